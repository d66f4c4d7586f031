"""A question for the search, checked before any work is done."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import islice
from typing import NamedTuple

from nippon.common.text import quoted, unknown
from nippon.engine import Fault, NipponError, Position, Turn
from nippon.engine.errors import FaultsError
from nippon.engine.stepping import END_TURN, UPGRADE, Cursor, cursor_of, require_turn, walk_turn
from nippon.search.evaluators import Evaluator
from nippon.search.levels import LEVELS
from nippon.search.network import Network

DEFAULT_TIME_MS = 1000
MAX_COUNT = 2**32 - 1
MAX_LISTED_TURNS = 256


class QueryError(FaultsError):
    """A faulty `Query`. Each fault's path is one of its fields."""


class Scope(NamedTuple):
    """The first turns that a query allows, in the tree's terms."""

    beginnings: list[list[int]]
    excluded: list[Cursor]
    unpruned: bool
    lone_turn: bool


@dataclass(frozen=True)
class Query:
    """The first limit reached ends the search. With none, the limit is one second, or the level's iterations."""

    position: Position
    _: KW_ONLY
    time_ms: float | None = None
    iterations: int | None = None
    seed: int | None = None  # None: the search picks one, and reports it
    level: int = 0  # 1 to 8; 0 is the strongest
    max_suggestions: int = 5
    evaluator: Evaluator | None = None
    network: Network | None = None  # instead of the shipped one
    partial_turn: Turn | str | None = None  # finish this one
    only_turns: Sequence[Turn | str] = ()  # search these, equally deeply, and answer for each
    exclude_turns: Sequence[Turn | str] = ()  # leave out these, and any turn that leads to the same position
    _scope: Scope = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if faults := list(self._faults()):
            raise QueryError(faults)
        object.__setattr__(self, "_scope", self._find_scope())

    @property
    def time_limit_ms(self) -> float | None:
        if self.time_ms is None and self.iteration_limit is None:
            return DEFAULT_TIME_MS
        return self.time_ms

    @property
    def iteration_limit(self) -> int | None:
        limits = [self.iterations, LEVELS[self.level].iterations if self.level else None]
        return min(filter(None, limits), default=None)

    def _faults(self) -> Iterator[Fault]:
        try:
            require_turn(self.position)
        except NipponError as error:
            yield Fault("position", str(error))
        if self.time_ms is not None and not 0 < self.time_ms <= MAX_COUNT:
            yield Fault("time_ms", f"must be above 0 and at most {MAX_COUNT}, not {self.time_ms}")
        ranges = {"iterations": (1, MAX_COUNT), "seed": (0, MAX_COUNT), "level": (0, len(LEVELS))}
        for name, (low, high) in (ranges | {"max_suggestions": (1, MAX_COUNT)}).items():
            value = getattr(self, name)
            if value is not None and not (isinstance(value, int) and low <= value <= high):
                yield Fault(name, f"must be a whole number from {low} to {high}, not {value}")
        if self.evaluator is not None and self.evaluator not in tuple(Evaluator):
            yield Fault("evaluator", unknown("evaluator", self.evaluator, Evaluator))
        for name in ("only_turns", "exclude_turns"):
            turns = getattr(self, name)
            if isinstance(turns, str) or len(turns) > MAX_LISTED_TURNS:
                yield Fault(name, f"must be a list of at most {MAX_LISTED_TURNS} turns")

    def _find_scope(self) -> Scope:
        faults: list[Fault] = []
        start: list[int] = []
        if self.partial_turn:
            try:
                start = walk_turn(self.position, self.partial_turn).steps
            except NipponError as error:
                faults.append(Fault("partial_turn", str(error)))
        excluded = {cursor.key(): cursor for _, _, cursor in self._whole_turns("exclude_turns", faults)}
        only: list[list[int]] = []
        for path, steps, cursor in self._whole_turns("only_turns", faults):
            if steps[: len(start)] != start:
                faults.append(Fault(path, f"does not begin with the partial turn {quoted(self.partial_turn)}"))
            elif cursor.key() not in excluded and steps not in only:
                only.append(steps)
        if excluded and not faults and not (only if self.only_turns else self._has_turn_beyond(start, excluded)):
            faults.append(Fault("exclude_turns", "these leave no turn to suggest"))
        if faults:
            raise QueryError(faults)
        only_upgraded = bool(start) and all(step >= UPGRADE for step in start)
        lone_turn = not only and len(list(islice(_endings(cursor_of(self.position), set()), 2))) == 1
        return Scope(only or [start], list(excluded.values()), bool(excluded) or only_upgraded, lone_turn)

    def _whole_turns(self, name: str, faults: list[Fault]) -> Iterator[tuple[str, list[int], Cursor]]:
        for index, turn in enumerate(getattr(self, name)):
            try:
                walk = walk_turn(self.position, turn)
                yield f"{name}[{index}]", walk.steps, walk.end()
            except NipponError as error:
                faults.append(Fault(f"{name}[{index}]", str(error)))

    def _has_turn_beyond(self, start: list[int], excluded: dict[bytes, Cursor]) -> bool:
        cursor = cursor_of(self.position)
        for step in start:
            cursor = cursor.after(step)
        return any(ending not in excluded for ending in _endings(cursor, set()))


def _endings(cursor: Cursor, seen: set[bytes]) -> Iterator[bytes]:
    """The key of each state that the turn under way can end in."""
    for step in cursor.legal_steps():
        after = cursor.after(step)
        if (key := after.key()) not in seen:
            seen.add(key)
            yield from [key] if step == END_TURN else _endings(after, seen)
