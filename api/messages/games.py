"""The game that a request is about."""

import re

from nippon.api.errors import RequestError, field
from nippon.api.messages.positions import position_from_message
from nippon.engine import Components, Fault, Position, Record
from nippon.v1.advisor_pb2 import AnalyzeRequest, ReviewRequest, SuggestRequest
from nippon.v1.rules_pb2 import ApplyTurnRequest, GetPositionRequest, ListChoicesRequest

GameRequest = (
    SuggestRequest | AnalyzeRequest | ReviewRequest | GetPositionRequest | ListChoicesRequest | ApplyTurnRequest
)

_COMPONENTS_LINE = re.compile(r"(?:^|[\r\n])components ([^\r\n#]{1,200}?)(?: [0-9a-f]{8})? {0,80}(?:[\r\n#]|$)")


def set_named_by(request: GameRequest) -> str:
    """The name of the component set in a request's position or record, if it has one as the product writes it."""
    if isinstance(request, ReviewRequest) or request.HasField("record"):
        found = _COMPONENTS_LINE.search(request.record)
        return found[1] if found else ""
    return request.position.components.name


def game_from_request(request: GameRequest, components: Components) -> Record | Position:
    if isinstance(request, ReviewRequest) or request.HasField("record"):
        with field("record"):
            return Record.parse(request.record, components)
    if not request.HasField("position"):
        raise RequestError([Fault("position", "a position or a record is needed")])
    with field("position"):
        return position_from_message(request.position, components)


def position_of(game: Record | Position) -> Position:
    return game.position if isinstance(game, Record) else game


def game_field(game: Record | Position) -> str:
    """The field of the request that held the game."""
    return "record" if isinstance(game, Record) else "position"
