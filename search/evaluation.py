"""How a position stands: what a short search makes of it, also where a draw is due or the game is over.

The network alone would be quicker, but it is far less sure of the last turns than a search that sees the end.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from nippon.engine import Position
from nippon.search.forecasts import wins_of
from nippon.search.mcts.stop import StopFlag
from nippon.search.network import MAY_MISJUDGE, Network
from nippon.search.query import Query
from nippon.search.result import Result, StopReason
from nippon.search.searcher import Searcher

USUAL_ITERATIONS = 400
# `benchmarks/service/decided.py` counts how often a game that these call decided turns round.
DECIDING_CHANCE = 0.99
_DECIDING_ITERATIONS = 100
_DRAWS = 4


@dataclass(frozen=True, slots=True)
class Evaluation:
    turns_played: int
    win_probability: tuple[float, ...]  # by seat; sums to 1, with ties split
    expected_vp: tuple[float, ...]
    decided: bool
    finished: bool = False
    iterations: int = 0
    cut_short: bool = False
    warnings: tuple[str, ...] = field(default=(), repr=False)


@dataclass(frozen=True, slots=True)
class Assessor:
    """Evaluates positions, each with this budget."""

    iterations: int | None = USUAL_ITERATIONS
    time_ms: float | None = None
    seed: int = 0
    network: Network | None = None

    def evaluate(
        self, position: Position, searcher: Searcher, *, time_cap_ms: float | None = None, stop: StopFlag | None = None
    ) -> Evaluation:
        if position.winners:
            shares = tuple(wins_of(position))
            return Evaluation(position.turns_played, shares, tuple(map(float, position.vp)), True, finished=True)
        tables = self._after_draws(position) if position.draw_due else [position]
        cap_ms = time_cap_ms and time_cap_ms / len(tables)
        results = [searcher.search(self._query(each, len(tables)), time_cap_ms=cap_ms, stop=stop) for each in tables]
        chances = _mean(result.suggestions[0].win_probability for result in results)
        return Evaluation(
            position.turns_played,
            chances,
            _mean(result.suggestions[0].expected_vp for result in results),
            decided=max(chances) >= DECIDING_CHANCE and _can_decide(results),
            iterations=sum(result.stats.iterations for result in results),
            cut_short=any(result.stats.stop_reason in (StopReason.TIME_CAP, StopReason.STOPPED) for result in results),
            warnings=tuple(filter(_is_misjudging, results[0].warnings)),
        )

    def _after_draws(self, position: Position) -> list[Position]:
        return [position.draw(position.random_draw(self.seed * _DRAWS + draw)) for draw in range(_DRAWS)]

    def _query(self, position: Position, sharers: int) -> Query:
        return Query(
            position,
            iterations=self.iterations and max(1, self.iterations // sharers),
            time_ms=self.time_ms and self.time_ms / sharers,
            seed=self.seed,
            network=self.network,
            max_suggestions=1,
        )


def _mean(rows: Iterable[Sequence[float]]) -> tuple[float, ...]:
    return tuple(map(fmean, zip(*rows, strict=True)))


def _can_decide(results: list[Result]) -> bool:
    if all(result.stats.stop_reason == StopReason.SOLVED for result in results):
        return True
    is_deep_enough = sum(result.stats.iterations for result in results) >= _DECIDING_ITERATIONS
    return is_deep_enough and not any(map(_is_misjudging, results[0].warnings))


def _is_misjudging(warning: str) -> bool:
    """A search's other warnings are about the choice of a turn."""
    return warning.startswith(MAY_MISJUDGE)
