"""The searches behind a verdict."""

import random
from dataclasses import replace

from nippon.advice.prospects import Prospect
from nippon.advice.reasons import Reason, Reasoner
from nippon.advice.review.verdict import Verdict
from nippon.engine import NipponError, Position, Record, Turn
from nippon.engine.people import People
from nippon.search import Evaluator, Network, Query, Result, Searcher, StopFlag, StopReason, Suggestion

_SEED_BITS = 31
_LAPS = 2  # of a line; further on, it rests on few visits
_CUT_SHORT = (StopReason.TIME_CAP, StopReason.STOPPED)
_SAME_CHANCE = 0.002  # in a decided game, the chances differ only by accident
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
        people: People | None = None,
    ) -> None:
        """Raises `QueryError` for a faulty budget or seed."""
        self.record, self.people = record, people or People.of(record.names)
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
        return self.verdicts(index, [self.record.turns[index].turn], searcher, stop=stop, time_cap_ms=time_cap_ms)[0]

    def verdicts(
        self,
        index: int,
        turns: list[Turn],
        searcher: Searcher,
        *,
        stop: StopFlag | None = None,
        time_cap_ms: float | None = None,
    ) -> list[Verdict]:
        """On several canonical turns in the place of one of the record's, all from the same search."""
        position, seeds = self.record.turns[index].before, random.Random(f"{self.seed}/{index}")
        outcomes = {position.apply(turn): turn for turn in turns}

        def search(*only_turns: Turn, cap_ms: float | None = _half(time_cap_ms)) -> Result:
            query = replace(self._half, position=position, seed=seeds.getrandbits(_SEED_BITS), only_turns=only_turns)
            return searcher.search(query, time_cap_ms=cap_ms, stop=stop)

        if time_cap_ms is not None and time_cap_ms < LEAST_CAP_MS:
            results, uncompared = [search(*outcomes.values(), cap_ms=0)], True
        else:
            results = [search()]
            outcomes.setdefault(position.apply(results[0].turn), results[0].turn)
            if len(outcomes) > 1:
                results.append(search(*outcomes.values()))
            uncompared = any(_is_cut_short(each) and each.stats.iterations < _LEAST_ITERATIONS for each in results)
        found = {position.apply(each.turn): each for each in results[-1].suggestions}
        return [self._verdict(index, turn, found[position.apply(turn)], results, uncompared) for turn in turns]

    def _verdict(self, index: int, played: Turn, own: Suggestion, results: list[Result], uncompared: bool) -> Verdict:
        position = self.record.turns[index].before
        seat, longest = position.seat_to_move, _LAPS * position.players
        own, best = replace(own, turn=played, line=(played, *own.line[1:])), results[-1].suggestions[0]
        if uncompared or not _is_better(Prospect.of(best, seat), Prospect.of(own, seat)):
            best = own
        verdict = Verdict(
            index=index,
            seat=seat,
            played=played,
            best=best.turn,
            win_probability=own.win_probability,
            expected_vp=own.expected_vp,
            best_win_probability=best.win_probability,
            best_expected_vp=best.expected_vp,
            iterations=sum(result.stats.iterations for result in results),
            cut_short=uncompared or any(map(_is_cut_short, results)),
            line=own.line[:longest],
            best_line=best.line[:longest],
            uncompared=uncompared,
            errors=(own.standard_error, own.lead_standard_error),
            best_errors=(best.standard_error, best.lead_standard_error),
            evaluator=results[-1].stats.evaluator,
        )
        return verdict if best is own else replace(verdict, why=self._reason(position, verdict, best, own).sentences)

    def _reason(self, position: Position, verdict: Verdict, best: Suggestion, own: Suggestion) -> Reason:
        reasoner = Reasoner(position, self.people)
        played = "your turn" if verdict.seat == self.people.you else "the turn played"
        if verdict.too_close_to_call:
            return reasoner.trade_off(best, "The other turn", own, played)
        return reasoner.why_better(best, "The better turn", own, played, verdict.shown_loss.vp)


def indexes_of(record: Record, seat: int | None) -> list[int]:
    """Those of one seat's turns, or of all."""
    if seat is not None and not 0 <= seat < record.position.players:
        raise NipponError(f"the seats are 0 to {record.position.players - 1}, not {seat}")
    return [index for index, played in enumerate(record.turns) if seat in (None, played.before.seat_to_move)]


def _is_cut_short(result: Result) -> bool:
    return result.stats.stop_reason in _CUT_SHORT


def _is_better(other: Prospect, own: Prospect) -> bool:
    """The turn played can rank second without being worse: in a tie, where it gives up VP to make the win surer, or
    where a game drags and time has a price.
    """
    return other.chance > own.chance or (other.lead > own.lead and other.chance > own.chance - _SAME_CHANCE)


def _half(limit: float | None) -> float | None:
    return None if limit is None else limit / 2
