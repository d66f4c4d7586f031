"""The answers about a turn in the making."""

from nippon.api.errors import field
from nippon.api.messages.enums import ACHIEVEMENTS, ACTIONS, COLOURS, PRODUCTS, REWARD_KINDS, TRACKS, Vocabulary
from nippon.api.messages.explanations import add_explanation
from nippon.api.messages.games import awaiting_a_turn, position_of, warnings_about
from nippon.api.messages.positions import components_id, position_to_message
from nippon.api.messages.scores import score_to_message
from nippon.api.messages.status import status_to_message
from nippon.api.messages.turns import turn_from_message, turn_to_message
from nippon.drawing import panels_svg, place_of
from nippon.engine import Position, Record, Turn, explain
from nippon.engine.explain.obstacles import obstacles
from nippon.engine.explain.options import Cost, Option, options, preview
from nippon.engine.explain.targets import Target, TargetKind, targets
from nippon.v1 import choice_pb2
from nippon.v1 import rules_pb2 as pb

_KINDS = Vocabulary(TargetKind, choice_pb2.TargetKind)


def list_choices(request: pb.ListChoicesRequest, game: Record | Position) -> pb.ListChoicesResponse:
    position = awaiting_a_turn(game)
    with field("partial_turn"):
        partial = position.canonical(turn_from_message(request.partial_turn))
    return pb.ListChoicesResponse(
        choices=map(_choice, options(position, partial)),
        complete=position.is_complete(partial),
        components=components_id(position.components),
        warnings=warnings_about(game),
        obstacles=[
            choice_pb2.Obstacle(label=str(target), target=_target(target), reason=reason)
            for target, reason in obstacles(position, partial)
        ],
    )


def preview_turn(request: pb.PreviewTurnRequest, game: Record | Position) -> pb.PreviewTurnResponse:
    position = awaiting_a_turn(game)
    with field("turn"):
        turn = position.canonical(turn_from_message(request.turn))
    shown = preview(position, turn)
    response = pb.PreviewTurnResponse(
        position=position_to_message(shown),
        status=status_to_message(shown, turn_start=position),
        score=score_to_message(shown),
        turn=turn_to_message(turn),
        notation=str(turn),
        targets=map(_target, targets(turn, position.table.players[position.seat_to_move])),
        complete=position.is_complete(turn),
        components=components_id(position.components),
        warnings=warnings_about(game),
    )
    if response.complete:
        add_explanation(response, explain(position, turn))
    return response


def draw_board(request: pb.DrawBoardRequest, game: Record | Position) -> pb.DrawBoardResponse:
    position = shown = position_of(game)
    with field("turn"):
        turn = turn_from_message(request.turn)
    if turn != Turn():
        awaiting_a_turn(game)
        with field("turn"):
            shown = preview(position, turn)
    return pb.DrawBoardResponse(
        panels=[pb.Panel(name=name, svg=svg) for name, svg in panels_svg(shown, dark=request.dark).items()],
        components=components_id(position.components),
        warnings=warnings_about(game),
    )


def _choice(option: Option) -> pb.Choice:
    return pb.Choice(
        label=option.label,
        turn=turn_to_message(option.turn),
        notation=str(option.turn),
        complete=option.complete,
        text=option.text,
        cost=_cost(option.cost),
        target=_target(option.target),
    )


def _cost(cost: Cost) -> choice_pb2.Cost:
    return choice_pb2.Cost(
        yen=cost.yen,
        coal=cost.coal,
        blueprints=cost.blueprints,
        goods=cost.goods,
        wild_goods=cost.wild_goods,
        text=str(cost),
    )


def _target(target: Target) -> choice_pb2.Target:
    return choice_pb2.Target(
        kind=_KINDS.numbers[target.kind],
        place=place_of(target),
        action=ACTIONS.numbers[target.action] or None,
        slot=target.slot,
        worker=COLOURS.numbers[target.worker] or None,
        track=TRACKS.numbers[target.track] or None,
        steps=target.steps,
        factory=target.factory,
        product=PRODUCTS.numbers[target.product] or None,
        region=target.region,
        contract=target.contract,
        city=target.city,
        value=target.value,
        reward_kind=REWARD_KINDS.numbers[target.reward_kind] or None,
        multiplier=target.multiplier,
        achievement=ACHIEVEMENTS.numbers[target.achievement] or None,
    )
