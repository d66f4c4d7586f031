"""What a request wants the players to be called."""

from nippon.api.errors import FaultList
from nippon.api.messages.games import position_of
from nippon.engine import Fault, NipponError, Position, Record
from nippon.engine.people import People
from nippon.engine.records.header import checked_name
from nippon.v1.advisor_pb2 import AnalyzeRequest, ReviewRequest, SuggestRequest, SummariseRequest

NOBODY = -1


def people_from_request(
    request: SuggestRequest | AnalyzeRequest | ReviewRequest | SummariseRequest,
    game: Record | Position,
    usual_you: int | None = None,
) -> People:
    players, faults = position_of(game).players, FaultList()
    names = list(game.names) if isinstance(game, Record) else [""] * players
    with faults.field("names"):
        if len(request.names) > players:
            raise NipponError(f"the game has {players} seats, so it can't have {len(request.names)} names")
        for seat, name in enumerate(request.names):
            names[seat] = checked_name(name) or names[seat]
    if not NOBODY <= request.you < players:
        faults.append(Fault("you", f"must be a seat from 0 to {players - 1}, or {NOBODY} for none, not {request.you}"))
    faults.raise_if_any()
    return People.of(names, request.you if request.HasField("you") else None, usual_you=usual_you)
