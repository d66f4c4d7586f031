"""The searches behind a verdict."""

import random
from dataclasses import replace

from nippon.engine import NipponError, Position, Record, Turn
from nippon.search.evaluators import Evaluator
from nippon.search.mcts.stop import StopFlag
from nippon.search.network import Network
from nippon.search.query import Query
from nippon.search.reasons import lead
from nippon.search.result import Result, StopReason, Suggestion
from nippon.search.review.reasons import why_better
from nippon.search.review.verdict import Verdict
from nippon.search.searcher import Searcher

_SEED_BITS = 31
_LAPS = 2  # of a line; further on, it rests on few visits
_CUT_SHORT = (StopReason.TIME_CAP, StopReason.STOPPED)
# With less than either, the difference between two turns is noise.
LEAST_CAP_MS = 2
_LEAST_ITERATIONS = 32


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
        Where the cap or the flag leaves too little for a comparison, the verdict only values the turn played.
        """
        position, played = self.record.turns[index].before, self.record.turns[index].turn
        seeds = random.Random(f"{self.seed}/{index}")

        def search(*only_turns: Turn, cap_ms: float | None = _half(time_cap_ms)) -> Result:
            query = replace(self._half, position=position, seed=seeds.getrandbits(_SEED_BITS), only_turns=only_turns)
            return searcher.search(query, time_cap_ms=cap_ms, stop=stop)

        if time_cap_ms is not None and time_cap_ms < LEAST_CAP_MS:
            results = [search(played, cap_ms=0)]
            own, uncompared = results[0].suggestions[0], True
        else:
            results, outcome = [search()], position.apply(played)
            if position.apply(results[0].turn) != outcome:
                results.append(search(played, results[0].turn))
            own = next(each for each in results[-1].suggestions if position.apply(each.turn) == outcome)
            uncompared = any(_is_cut_short(each) and each.stats.iterations < _LEAST_ITERATIONS for each in results)
        longest = _LAPS * position.players
        line, best = (played, *own.line[1:longest]), results[-1].suggestions[0]
        verdict = Verdict(
            index=index,
            seat=position.seat_to_move,
            played=played,
            best=played,
            win_probability=own.win_probability,
            expected_vp=own.expected_vp,
            best_win_probability=own.win_probability,
            best_expected_vp=own.expected_vp,
            iterations=sum(result.stats.iterations for result in results),
            cut_short=uncompared or any(map(_is_cut_short, results)),
            line=line,
            best_line=line,
            uncompared=uncompared,
        )
        if uncompared or not _is_better(best, own, verdict.seat):
            return verdict
        verdict = replace(
            verdict,
            best=best.turn,
            best_win_probability=best.win_probability,
            best_expected_vp=best.expected_vp,
            best_line=best.line[:longest],
        )
        return replace(verdict, why=why_better(position, verdict, best, own))


def indexes_of(record: Record, seat: int | None) -> list[int]:
    """Those of one seat's turns, or of all."""
    if seat is not None and not 0 <= seat < record.position.players:
        raise NipponError(f"the seats are 0 to {record.position.players - 1}, not {seat}")
    return [index for index, played in enumerate(record.turns) if seat in (None, played.before.seat_to_move)]


def _is_cut_short(result: Result) -> bool:
    return result.stats.stop_reason in _CUT_SHORT


def _is_better(other: Suggestion, own: Suggestion, seat: int) -> bool:
    """The turn played can rank second without being worse: in a tie, or where a game drags and time has a price."""
    is_likelier = other.win_probability[seat] > own.win_probability[seat]
    return is_likelier or lead(other.expected_vp, seat) > lead(own.expected_vp, seat)


def _half(limit: float | None) -> float | None:
    return None if limit is None else limit / 2
