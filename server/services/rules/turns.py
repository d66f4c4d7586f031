"""The answers about a game between turns: setting it up, looking at it, and playing a turn."""

import random
from collections.abc import Sequence

from nippon.api.errors import RequestError, field
from nippon.api.messages.events import event_to_message
from nippon.api.messages.games import awaiting_a_turn, draw_from_message, fields_about, position_of
from nippon.api.messages.positions import components_id, position_to_message
from nippon.api.messages.scores import score_to_message, status_to_message
from nippon.api.messages.turns import turn_from_message
from nippon.engine import Colour, Fault, Position, Record, Turn
from nippon.engine.events import Event, WorkersDrawn, turn_events
from nippon.engine.explain.words import sentence
from nippon.server.services.catalogue import Catalogue
from nippon.server.services.rules.records import named
from nippon.v1 import rules_pb2 as pb

_SEED_BITS = 32


def new_game(request: pb.NewGameRequest, catalogue: Catalogue) -> pb.NewGameResponse:
    seed, components = _seed(request), catalogue.choose(request.components)
    with field("players"):
        record = Record.new(request.players, seed, components)
    return pb.NewGameResponse(
        position=position_to_message(record.position),
        record=str(named(record, request.names)),
        status=status_to_message(record.position),
        seed=seed,
        components=components_id(components),
    )


def get_position(request: pb.GetPositionRequest, catalogue: Catalogue) -> pb.GetPositionResponse:
    return standing(catalogue.game(request))


def standing(game: Record | Position) -> pb.GetPositionResponse:
    position = position_of(game)
    status, score = status_to_message(position), score_to_message(position)
    return pb.GetPositionResponse(
        position=position_to_message(position), status=status, score=score, **fields_about(game)
    )


def apply_turn(request: pb.ApplyTurnRequest, catalogue: Catalogue) -> pb.ApplyTurnResponse:
    before = position_of(game := catalogue.game(request))
    response = pb.ApplyTurnResponse(**fields_about(game))
    with field("turn"):
        turn = turn_from_message(request.turn)
    only_a_draw = before.draw_due and turn == Turn()
    if not only_a_draw:
        awaiting_a_turn(game)
        if turn == Turn():
            raise RequestError([Fault("turn", f"a turn is needed: seat {before.seat_to_move} is to move")])
        with field("turn"):
            game = game.play(turn) if isinstance(game, Record) else game.apply(turn)
        turn = before.canonical(turn)
        response.notation, response.sentence = str(turn), sentence(turn, before.components.numbers)
    with field("draw.workers"):
        if (draw := _draw(request, position_of(game), response)) is not None:
            game = game.draw(draw)
    after = position_of(game)
    drawn = [WorkersDrawn(draw)] if draw else []
    events: Sequence[Event] = drawn if only_a_draw else turn_events(before, turn, draw or ())
    response.position.CopyFrom(position_to_message(after))
    if isinstance(game, Record):
        response.record = str(game)
        response.taken_back.extend(line.content for line in game.taken_back)
    response.status.CopyFrom(status_to_message(after))
    response.events.extend(event_to_message(event, after) for event in events)
    return response


def _draw(
    request: pb.ApplyTurnRequest, position: Position, response: pb.ApplyTurnResponse
) -> tuple[Colour, ...] | None:
    """The workers to draw, if any. A seed that chose them goes into the response."""
    if request.HasField("draw"):
        return draw_from_message(request.draw) if request.draw.workers or position.draw_due else None
    if request.leave_draw_due or not position.draw_due:
        return None
    response.seed = _seed(request)
    return position.random_draw(random.Random(position.turns_played << _SEED_BITS | response.seed).getrandbits(64))


def _seed(request: pb.NewGameRequest | pb.ApplyTurnRequest) -> int:
    return request.seed if request.HasField("seed") else random.getrandbits(_SEED_BITS)
