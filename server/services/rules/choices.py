"""The answers about a turn in the making."""

from nippon import drawing
from nippon.api.errors import field
from nippon.api.messages.drafts import draft_from_message
from nippon.api.messages.explanations import add_explanation
from nippon.api.messages.fields import message_of
from nippon.api.messages.games import awaiting_a_turn, fields_about, position_of
from nippon.api.messages.positions import components_id, position_to_message
from nippon.api.messages.scores import score_to_message, status_to_message
from nippon.api.messages.turns import turn_from_message, turn_to_message
from nippon.drawing import place_of, target_at
from nippon.drawing.colours import darkened
from nippon.drawing.subject import Subject
from nippon.engine import Position, Record, Turn, explain
from nippon.engine.explain.obstacles import obstacles
from nippon.engine.explain.options import Option, options, preview
from nippon.engine.explain.routes import routes
from nippon.engine.explain.targets import Target, targets
from nippon.engine.people import People
from nippon.server.services.catalogue import Catalogue
from nippon.server.services.rules.turns import standing
from nippon.v1 import choice_pb2
from nippon.v1 import rules_pb2 as pb


def list_choices(request: pb.ListChoicesRequest, catalogue: Catalogue) -> pb.ListChoicesResponse:
    position = awaiting_a_turn(game := catalogue.game(request))
    with field("partial_turn"):
        partial = position.canonical(turn_from_message(request.partial_turn))
    with field("toward"):
        goal = target_at(request.toward) if request.toward else None
    return _choices(game, partial, goal)


def _choices(game: Record | Position, partial: Turn, goal: Target | None = None) -> pb.ListChoicesResponse:
    position = position_of(game)
    ways, barred = routes(position, partial, goal) if goal else ([], obstacles(position, partial))
    return pb.ListChoicesResponse(
        choices=map(_choice, options(position, partial)),
        complete=position.is_complete(partial),
        obstacles=[
            choice_pb2.Obstacle(label=str(target), target=_target(target), reason=reason) for target, reason in barred
        ],
        routes=[pb.Route(choices=map(_choice, way)) for way in ways],
        **fields_about(game),
    )


def preview_turn(request: pb.PreviewTurnRequest, catalogue: Catalogue) -> pb.PreviewTurnResponse:
    position = awaiting_a_turn(game := catalogue.game(request))
    with field("turn"):
        turn = position.canonical(turn_from_message(request.turn))
    return _preview(game, turn, preview(position, turn))


def _preview(game: Record | Position, turn: Turn, shown: Position) -> pb.PreviewTurnResponse:
    position = position_of(game)
    response = pb.PreviewTurnResponse(
        position=position_to_message(shown),
        status=status_to_message(shown, turn_start=position),
        score=score_to_message(shown),
        turn=turn_to_message(turn),
        notation=str(turn),
        targets=map(_target, targets(turn, position.table.players[position.seat_to_move])),
        complete=position.is_complete(turn),
        **fields_about(game),
    )
    if response.complete:
        people = People.of(game.names if isinstance(game, Record) else ())
        add_explanation(response, explain(position, turn, people))
    return response


def draw_board(request: pb.DrawBoardRequest, catalogue: Catalogue) -> pb.DrawBoardResponse:
    if request.HasField("draft"):
        components = catalogue.choose(request.components, request.draft.components.name)
        with field("draft"):
            subject = Subject(draft_from_message(request.draft), components)
        return pb.DrawBoardResponse(panels=_panels(subject, request), components=components_id(components))
    position = shown = position_of(game := catalogue.game(request))
    with field("turn"):
        turn = turn_from_message(request.turn)
    if turn != Turn():
        awaiting_a_turn(game)
        with field("turn"):
            turn = position.canonical(turn)
        shown = preview(position, turn)
    response = pb.DrawBoardResponse(panels=_panels(Subject.of(shown), request), **fields_about(game))
    if request.with_table and shown is position:
        response.standing.CopyFrom(standing(game))
    elif request.with_table:
        response.preview.CopyFrom(_preview(game, turn, shown))
    if request.with_choices and not (position.finished or position.draw_due):
        response.choices.CopyFrom(_choices(game, turn))
    return response


def _panels(subject: Subject, request: pb.DrawBoardRequest) -> list[pb.Panel]:
    panels, known = [], set(request.known_tags)
    for panel in drawing.panels(subject):
        tag = panel.digest + "-dark" * request.dark
        svg = "" if tag in known else panel.svg()
        panels.append(pb.Panel(name=panel.name, tag=tag, svg=darkened(svg) if request.dark else svg))
    return panels


def _choice(option: Option) -> pb.Choice:
    cost, turn = message_of(choice_pb2.Cost, option.cost, text=str(option.cost)), turn_to_message(option.turn)
    return message_of(pb.Choice, option, turn=turn, notation=str(option.turn), cost=cost, target=_target(option.target))


def _target(target: Target) -> choice_pb2.Target:
    return message_of(choice_pb2.Target, target, place=place_of(target))
