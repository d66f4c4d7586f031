"""A question for the search, checked before any work is done."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field

from nippon.common.text import unknown
from nippon.engine import Fault, NipponError, Position, Turn
from nippon.engine.errors import FaultsError
from nippon.engine.stepping import require_turn
from nippon.search.evaluators import Evaluator
from nippon.search.first_turns import FirstTurns
from nippon.search.levels import HIGHEST_ELO, LEVELS, LOWEST_ELO, MAX_ELO, Level, rated
from nippon.search.network import Network

DEFAULT_TIME_MS = 1000
MAX_COUNT = 2**32 - 1
MAX_LISTED_TURNS = 256


class QueryError(FaultsError):
    """A faulty `Query`. Each fault's path is one of its fields."""


@dataclass(frozen=True)
class Query:
    """The first limit reached ends the search. With none, the limit is one second, or a set strength's iterations."""

    position: Position
    _: KW_ONLY
    time_ms: float | None = None
    iterations: int | None = None
    clock_ms: float | None = None  # the mover's time for the rest of the game, which the search shares out
    increment_ms: float = 0  # added to the clock after each turn
    seed: int | None = None  # None: the search picks one, and reports it
    level: int = 0  # 1 to 8; 0 is the strongest
    elo: int | None = None  # a rating to play at, in place of a level; above `HIGHEST_ELO` is the strongest
    max_suggestions: int = 5  # they share the budget
    variety_vp: float = 0  # play any turn whose lead is within so many VP of the best's
    evaluator: Evaluator | None = None
    network: Network | None = None  # instead of the fitted or the shipped one
    partial_turn: Turn | str | None = None  # finish this one
    # In both lists, an incomplete turn stands for every turn that begins so.
    only_turns: Sequence[Turn | str] = ()  # search these, equally deeply, and answer for each
    exclude_turns: Sequence[Turn | str] = ()  # leave out these, and any turn that leads to the same position
    _first_turns: FirstTurns = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if faults := list(self._faults()):
            raise QueryError(faults)
        asked = FirstTurns(self.position, self.partial_turn, self.only_turns, self.exclude_turns)
        if asked.faults:
            raise QueryError(asked.faults)
        object.__setattr__(self, "_first_turns", asked)

    @property
    def strength(self) -> Level | None:
        """None at full strength."""
        if self.elo is not None and self.elo <= HIGHEST_ELO:
            return rated(self.elo)
        return LEVELS.get(self.level)

    @property
    def time_limit_ms(self) -> float | None:
        if self.time_ms is None and self.clock_ms is None and self.iteration_limit is None:
            return DEFAULT_TIME_MS
        return self.time_ms

    @property
    def iteration_limit(self) -> int | None:
        limits = [self.iterations, strength.iterations if (strength := self.strength) else None]
        return min(filter(None, limits), default=None)

    def _faults(self) -> Iterator[Fault]:
        try:
            require_turn(self.position)
        except NipponError as error:
            yield Fault("position", str(error))
        if self.time_ms is not None and not 0 < self.time_ms <= MAX_COUNT:
            yield Fault("time_ms", f"must be above 0 and at most {MAX_COUNT}, not {self.time_ms}")
        for name in ("clock_ms", "increment_ms", "variety_vp"):
            if (value := getattr(self, name)) is not None and not 0 <= value <= MAX_COUNT:
                yield Fault(name, f"must be from 0 to {MAX_COUNT}, not {value}")
        if self.increment_ms and self.clock_ms is None:
            yield Fault("increment_ms", "it needs a clock, which is the time left for the game")
        ranges = {"iterations": (1, MAX_COUNT), "seed": (0, MAX_COUNT), "level": (0, len(LEVELS))}
        for name, (low, high) in (ranges | {"elo": (LOWEST_ELO, MAX_ELO), "max_suggestions": (1, MAX_COUNT)}).items():
            value = getattr(self, name)
            if value is not None and not (isinstance(value, int) and low <= value <= high):
                yield Fault(name, f"must be a whole number from {low} to {high}, not {value}")
        if self.level and self.elo is not None:
            yield Fault("elo", "give a level or a rating, not both")
        if self.evaluator is not None and self.evaluator not in tuple(Evaluator):
            yield Fault("evaluator", unknown("evaluator", self.evaluator, Evaluator))
        for name in ("only_turns", "exclude_turns"):
            turns = getattr(self, name)
            if isinstance(turns, str) or len(turns) > MAX_LISTED_TURNS:
                yield Fault(name, f"must be a list of at most {MAX_LISTED_TURNS} turns")
