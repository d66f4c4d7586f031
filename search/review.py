"""A verdict for each turn of a record: what it gave away against the best turn found."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from nippon.engine import Position, Record, Turn
from nippon.search.evaluators import Evaluator
from nippon.search.mcts.stop import StopFlag
from nippon.search.network import Network
from nippon.search.query import Query
from nippon.search.result import Result, StopReason, Suggestion
from nippon.search.searcher import Searcher

__all__ = ["Grade", "Review", "SeatSummary", "Verdict", "summarise"]

_SEED_BITS = 31
_WORST_TURNS = 3
_CUT_SHORT = (StopReason.TIME_CAP, StopReason.STOPPED)


class Grade(StrEnum):
    BEST = auto()  # no better turn was found
    GOOD = auto()
    INACCURACY = auto()
    MISTAKE = auto()
    BLUNDER = auto()


GRADE_FLOORS = {Grade.BLUNDER: 0.20, Grade.MISTAKE: 0.10, Grade.INACCURACY: 0.05, Grade.GOOD: 0.0}


@dataclass(frozen=True, slots=True)
class Verdict:
    index: int  # of the turn in the record, from 0
    seat: int
    played: Turn
    best: Turn  # `played` itself if nothing better was found
    win_probability: tuple[float, ...]  # by seat, after the turn played
    expected_vp: tuple[float, ...]
    best_win_probability: tuple[float, ...]  # by seat, after the best turn
    best_expected_vp: tuple[float, ...]
    iterations: int
    cut_short: bool  # the stop flag or the time cap ended a search, so the verdict is less sure

    @property
    def win_probability_loss(self) -> float:
        return max(0.0, self.best_win_probability[self.seat] - self.win_probability[self.seat])

    @property
    def vp_loss(self) -> float:
        return max(0.0, self.best_expected_vp[self.seat] - self.expected_vp[self.seat])

    @property
    def grade(self) -> Grade:
        if self.best == self.played:
            return Grade.BEST
        return next(grade for grade, floor in GRADE_FLOORS.items() if self.win_probability_loss >= floor)


class Review:
    """The turns of a record, to be judged in any order and on any thread. The budget is for each turn."""

    def __init__(
        self,
        record: Record,
        *,
        time_ms: float | None = None,
        iterations: int | None = None,
        seed: int | None = None,
        evaluator: Evaluator | None = None,
        network: Network | None = None,
    ) -> None:
        """Raises `QueryError` for a faulty budget or seed."""
        self.record = record
        self.seed = random.getrandbits(_SEED_BITS) if seed is None else seed
        start = record.turns[0].before if record.turns else Position.new(seed=0)  # any will do to check the budget
        whole = Query(start, time_ms=time_ms, iterations=iterations, seed=seed, evaluator=evaluator, network=network)
        self._half = replace(
            whole,
            time_ms=_half(whole.time_limit_ms),
            iterations=iterations and max(1, iterations // 2),
            max_suggestions=1,
        )

    def __len__(self) -> int:
        return len(self.record.turns)

    def verdict(
        self, index: int, searcher: Searcher, *, stop: StopFlag | None = None, time_cap_ms: float | None = None
    ) -> Verdict:
        """Half of the budget looks for the best turn. If it is another, the rest searches both equally deeply.

        The second search starts afresh: the first one's favourite is partly so by luck, and its figures flatter it.
        """
        position, played = self.record.turns[index].before, self.record.turns[index].turn
        seeds, outcome = random.Random(f"{self.seed}/{index}"), position.apply(played)

        def search(*only_turns: Turn) -> Result:
            query = replace(self._half, position=position, seed=seeds.getrandbits(_SEED_BITS), only_turns=only_turns)
            return searcher.search(query, time_cap_ms=_half(time_cap_ms), stop=stop)

        results = [search()]
        if position.apply(results[0].turn) != outcome:
            results.append(search(played, results[0].turn))
        best = results[-1].suggestions[0]
        own = next(each for each in results[-1].suggestions if position.apply(each.turn) == outcome)
        if not _is_better(best, own, position.seat_to_move):
            best = own
        return Verdict(
            index=index,
            seat=position.seat_to_move,
            played=played,
            best=played if best is own else best.turn,
            win_probability=own.win_probability,
            expected_vp=own.expected_vp,
            best_win_probability=best.win_probability,
            best_expected_vp=best.expected_vp,
            iterations=sum(result.stats.iterations for result in results),
            cut_short=any(result.stats.stop_reason in _CUT_SHORT for result in results),
        )


def _is_better(other: Suggestion, own: Suggestion, seat: int) -> bool:
    """By enough to show in a verdict's figures."""
    win, vp = other.win_probability[seat] - own.win_probability[seat], other.expected_vp[seat] - own.expected_vp[seat]
    return win >= 0.001 or vp >= 0.1


def _half(limit: float | None) -> float | None:
    return None if limit is None else limit / 2


@dataclass(frozen=True, slots=True)
class SeatSummary:
    seat: int
    grades: Counter[Grade]
    mean_win_probability_loss: float
    mean_vp_loss: float
    worst: tuple[Verdict, ...]  # the worst first; only turns that gave away something worth naming


def summarise(verdicts: Sequence[Verdict], seat: int) -> SeatSummary:
    own = [verdict for verdict in verdicts if verdict.seat == seat]
    losses = [each for each in own if each.win_probability_loss >= 0.01 or each.vp_loss >= 1]
    losses.sort(key=lambda each: (round(each.win_probability_loss, 2), each.vp_loss), reverse=True)
    return SeatSummary(
        seat=seat,
        grades=Counter(verdict.grade for verdict in own),
        mean_win_probability_loss=sum(verdict.win_probability_loss for verdict in own) / max(1, len(own)),
        mean_vp_loss=sum(verdict.vp_loss for verdict in own) / max(1, len(own)),
        worst=tuple(losses[:_WORST_TURNS]),
    )
