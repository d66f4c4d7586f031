"""Requests for advice as the search's own objects."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from nippon.advice.review import Review, indexes_of
from nippon.api.errors import FaultList, RequestError, field
from nippon.api.messages.enums import EVALUATORS
from nippon.api.messages.games import cut_short, game_field, position_of
from nippon.api.messages.people import people_from_request
from nippon.api.messages.turns import turn_from_message
from nippon.common.text import listed
from nippon.engine import Fault, NipponError, Position, Record, Turn
from nippon.engine.errors import FaultsError
from nippon.search import Evaluator, Network, Query
from nippon.search.query import MAX_LISTED_TURNS
from nippon.v1 import turn_pb2
from nippon.v1.advisor_pb2 import AnalyzeRequest, Budget, ReviewRequest, SuggestRequest

REQUEST_PATHS = {name: f"budget.{name}" for name in Budget.DESCRIPTOR.fields_by_name} | {"network": "evaluator"}
"""For the fields of a `Query` that a request calls otherwise."""
_MOST_SUGGESTIONS = 100
_EVALUATORS = {0: None} | {number: Evaluator(name) for name, number in EVALUATORS.items()}


def query_from_request(
    request: SuggestRequest | AnalyzeRequest, game: Record | Position, network: Network | None
) -> Query:
    """Raises `RequestError` with every faulty field."""
    faults = FaultList()
    fields = _shared_fields(request, faults)
    fields |= {"increment_ms": request.budget.increment_ms, "variety_vp": request.variety_vp}
    if request.budget.HasField("clock_ms"):
        fields["clock_ms"] = request.budget.clock_ms
    if request.HasField("elo"):
        fields["elo"] = request.elo
    if request.max_suggestions:
        fields["max_suggestions"] = min(request.max_suggestions, _MOST_SUGGESTIONS)
    if request.HasField("partial_turn"):
        with faults.field("partial_turn"):
            if (partial := turn_from_message(request.partial_turn)) != Turn():
                fields["partial_turn"] = partial
    fields["only_turns"] = _turns(request.only_turns, "only_turns", faults)
    fields["exclude_turns"] = _turns(request.exclude_turns, "exclude_turns", faults)
    with _request_paths(faults, game):
        return Query(position_of(game), level=request.level, network=network, **fields)


def review_from_request(request: ReviewRequest, record: Record, network: Network | None) -> Review:
    faults = FaultList()
    refuse_a_clock(request.budget, faults)
    with _request_paths(faults, record):
        people = people_from_request(request, record, request.seat if request.HasField("seat") else None)
        return Review(record, network=network, people=people, **_shared_fields(request, faults))


def review_indexes(request: ReviewRequest, review: Review) -> list[int]:
    """The turns to judge."""
    skipped = cut_short(review.record, request).turns if request.HasField("after_turn") else ()
    with field("seat"):
        indexes = indexes_of(review.record, request.seat if request.HasField("seat") else None)
    return [index for index in indexes if index >= len(skipped)]


def retried_turn(request: ReviewRequest, review: Review) -> tuple[int, Turn]:
    """The index of the turn that is tried again, and the try."""
    with field("after_turn"):
        if not request.HasField("after_turn"):
            raise NipponError("a retry needs the number of the turn before it")
    index = len(cut_short(review.record, request).turns)
    with field("after_turn"):
        if index == len(review):
            raise NipponError(f"the record has no turn after turn {request.after_turn} to try again")
    with field("retry"):
        before, turn = review.record.turns[index].before, turn_from_message(request.retry)
        before.apply(turn)
        return index, before.canonical(turn)


def refuse_a_clock(budget: Budget, faults: FaultList) -> None:
    given = {"clock_ms": budget.HasField("clock_ms"), "increment_ms": budget.increment_ms}
    reason = "only a turn to be played has a clock; give time_ms or iterations"
    faults.extend(Fault(f"budget.{name}", reason) for name in given if given[name])


def _shared_fields(request: SuggestRequest | AnalyzeRequest | ReviewRequest, faults: FaultList) -> dict[str, Any]:
    if request.evaluator not in _EVALUATORS:
        faults.append(Fault("evaluator", f"unknown evaluator {request.evaluator}; expected {listed(EVALUATORS)}"))
    return {
        "time_ms": request.budget.time_ms or None,
        "iterations": request.budget.iterations or None,
        "seed": request.seed if request.HasField("seed") else None,
        "evaluator": _EVALUATORS.get(request.evaluator),
    }


def _turns(messages: Sequence[turn_pb2.Turn], path: str, faults: FaultList) -> tuple[Turn, ...]:
    """All of the turns or none, so that the indexes in later faults stay true."""
    if len(messages) > MAX_LISTED_TURNS:
        faults.append(Fault(path, f"may have at most {MAX_LISTED_TURNS} turns, not {len(messages)}"))
        return ()
    turns = []
    for index, message in enumerate(messages):
        try:
            turns.append(turn_from_message(message))
        except NipponError as error:
            faults.append(Fault(f"{path}[{index}]", str(error)))
    return tuple(turns) if len(turns) == len(messages) else ()


@contextmanager
def _request_paths(faults: FaultList, game: Record | Position) -> Iterator[None]:
    """Raise the faults found so far together with the search's own, which get the request's names."""
    try:
        yield
    except FaultsError as error:
        paths = REQUEST_PATHS | {"position": game_field(game)}
        faults.extend(Fault(paths.get(fault.path, fault.path), fault.reason) for fault in error.faults)
        raise RequestError(faults) from None
    faults.raise_if_any()
