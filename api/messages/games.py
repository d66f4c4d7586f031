"""The game that a request is about."""

from collections.abc import Callable, Iterable
from typing import Any

from nippon.api.errors import RequestError, field
from nippon.api.messages.positions import position_from_message, workers_from_message
from nippon.engine import Colour, Components, Fault, NipponError, Position, Record, Turn
from nippon.engine.records.games import chosen_game, games_in
from nippon.engine.records.header import set_named_in
from nippon.engine.records.record import replay
from nippon.v1 import advisor_pb2, rules_pb2
from nippon.v1.position_pb2 import Workers

_LONGEST_DRAW = 1000

GameRequest = (
    advisor_pb2.ReviewRequest
    | advisor_pb2.SuggestRequest
    | advisor_pb2.AnalyzeRequest
    | rules_pb2.GetPositionRequest
    | rules_pb2.ListChoicesRequest
    | rules_pb2.PreviewTurnRequest
    | rules_pb2.DrawBoardRequest
    | rules_pb2.ApplyTurnRequest
)


SetChooser = Callable[[str | None], Components]
"""The set to read a game with, by the name that the game gives: "" if it gives none, None if it is new."""


def game_from_request(request: GameRequest, set_for: SetChooser) -> Record | Position:
    if isinstance(request, advisor_pb2.ReviewRequest):  # its `after_turn` says where the verdicts begin
        return record_from_text(request.record, set_for)
    if request.HasField("record"):
        return cut_short(record_from_text(request.record, set_for), request)
    if not request.HasField("position"):
        raise RequestError([Fault("position", "a position or a record is needed")])
    if request.HasField("after_turn"):
        raise RequestError([Fault("after_turn", "a position has no turns to go back through; send a record")])
    components = set_for(request.position.components.name)
    with field("position"):
        return position_from_message(request.position, components)


def record_from_text(text: str, set_for: SetChooser) -> Record:
    with field("record"):
        game = chosen_game(games_in(text), None)
    components = set_for(set_named_in(game))
    with field("record"):
        record, fault = replay(game, components, None)
        if fault:
            raise fault
    return record


def cut_short(record: Record, request: GameRequest | rules_pb2.ReadRecordRequest) -> Record:
    """The record as far as the request's `after_turn`, if it has one."""
    with field("after_turn"):
        return record.after_turn(request.after_turn) if request.HasField("after_turn") else record


def draw_from_message(message: Workers) -> tuple[Colour, ...]:
    if len(message.workers) > _LONGEST_DRAW:
        raise NipponError(f"no draw is of {len(message.workers)} workers")
    return workers_from_message(message)


def position_of(game: Record | Position) -> Position:
    return game.position if isinstance(game, Record) else game


def awaiting_a_turn(game: Record | Position) -> Position:
    """The game's position. If it is over, or a draw is due, that is the game's fault and not the turn's."""
    position = position_of(game)
    with field(game_field(game)):
        position.canonical(Turn())
    return position


def warnings_about(game: Record | Position) -> list[str]:
    of_text = [f"record: {warning}" for warning in game.warnings] if isinstance(game, Record) else []
    return [*of_text, *(f"position.{warning}" for warning in position_of(game).warnings)]


def add_warnings(response: Any, warnings: Iterable[str]) -> None:
    """Add to a response those about a path that it has no warning for yet."""
    paths = {warning.partition(": ")[0] for warning in response.warnings}
    response.warnings.extend(warning for warning in warnings if warning.partition(": ")[0] not in paths)


def game_field(game: Record | Position) -> str:
    """The field of the request that held the game."""
    return "record" if isinstance(game, Record) else "position"
