"""What a search found."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from nippon.engine import Turn
from nippon.search.evaluators import Evaluator


class StopReason(StrEnum):
    TIME = auto()  # the query's time was used up
    ITERATIONS = auto()  # the query's or the level's iterations were used up
    TIME_CAP = auto()  # the caller's `time_cap_ms` came first
    STOPPED = auto()  # the caller set the `StopFlag`
    ONLY_TURN = auto()  # there was nothing to choose
    SOLVED = auto()  # every line was followed to the end of the game


class ExpectedVp(NamedTuple):
    source: str  # "earned" for the VP on the track now, one of those to come, like "regions", or "unexplained"
    vp: tuple[float, ...]  # by seat


class Variant(NamedTuple):
    """Another way to play a suggestion's idea, which was searched about as far."""

    turn: Turn
    win_probability: tuple[float, ...]
    expected_vp: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Suggestion:
    turn: Turn
    visits: int
    win_probability: tuple[float, ...]  # by seat; sums to 1, with ties split
    expected_vp: tuple[float, ...]  # by seat, at the end of the game
    line: tuple[Turn, ...]  # the play that the search expects, from `turn` on, as far as the next draw
    expected_vp_by_source: tuple[ExpectedVp, ...] = ()  # they add up to `expected_vp`
    comparison: str = field(default="", compare=False)  # a server's words; `nippon.advice` has them for a search here
    standard_error: float = 0.0  # of the mover's chance to win, against what a far deeper search would say
    lead_standard_error: float = 0.0  # the same of the mover's lead over its best rival, in VP
    variants: tuple[Variant, ...] = ()  # the best first


@dataclass(frozen=True, slots=True)
class Stats:
    iterations: int
    elapsed_ms: float
    seed: int
    stop_reason: StopReason | None  # None while the search goes on
    evaluator: Evaluator
    threads: int
    nodes: int
    tree_fill: float  # from 0 to 1; a full tree stops growing
    depth: int  # the most turns that a line looked ahead
    network: str = ""  # the fingerprint of the weights that judged, if any did


@dataclass(frozen=True, slots=True)
class Result:
    suggestions: tuple[Suggestion, ...]  # never empty; by their figures, but a level that errs puts its pick first
    stats: Stats
    warnings: tuple[str, ...] = ()  # sentences, such as that an option had no effect

    @property
    def turn(self) -> Turn:
        return self.suggestions[0].turn
