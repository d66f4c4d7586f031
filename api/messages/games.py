"""The game that a request is about."""

from collections.abc import Iterable
from typing import Any

from nippon.api.errors import field
from nippon.api.messages.positions import components_id, workers_from_message
from nippon.engine import Colour, NipponError, Position, Record, Turn
from nippon.v1 import advisor_pb2, rules_pb2
from nippon.v1.position_pb2 import Workers

_LONGEST_DRAW = 1000

GameRequest = (
    advisor_pb2.SuggestRequest
    | advisor_pb2.AnalyzeRequest
    | advisor_pb2.EvaluateRequest
    | rules_pb2.GetPositionRequest
    | rules_pb2.ListChoicesRequest
    | rules_pb2.PreviewTurnRequest
    | rules_pb2.DrawBoardRequest
    | rules_pb2.ApplyTurnRequest
)


def turns_asked_for(request: GameRequest | rules_pb2.ReadRecordRequest) -> int | None:
    return request.after_turn if request.HasField("after_turn") else None


def cut_short(record: Record, request: GameRequest | advisor_pb2.ReviewRequest | rules_pb2.ReadRecordRequest) -> Record:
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


def fields_about(game: Record | Position) -> dict[str, Any]:
    """The fields that every response about a game has."""
    return {"components": components_id(position_of(game).components), "warnings": warnings_about(game)}
