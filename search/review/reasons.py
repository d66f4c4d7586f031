"""Why one turn is better than another: the two forecasts, and the two tables after equally many expected turns."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from nippon.common.text import counted, listed
from nippon.engine import Position, Turn, names
from nippon.engine.explain.clock import next_scoring
from nippon.engine.explain.words import ORDINALS, effects_text
from nippon.search.reasons import best_rival, changes_by_source
from nippon.search.result import Suggestion
from nippon.search.review.verdict import Verdict


class _Amount(NamedTuple):
    """Something that a seat would rather have more of. A debt is negative."""

    size: int
    more: Callable[[int], str]  # words for a difference of this size
    less: Callable[[int], str]


def why_better(position: Position, verdict: Verdict, better: Suggestion, worse: Suggestion) -> tuple[str, ...]:
    seat, rival = verdict.seat, best_rival(verdict.expected_vp, verdict.seat)
    turns = min(len(verdict.line), len(verdict.best_line))
    played, best = _Line(position, verdict.line[:turns]), _Line(position, verdict.best_line[:turns])
    own_more, own_less = _differences(played, best, seat)
    rival_more, rival_less = _differences(played, best, rival)
    gains, costs = _who_has({seat: own_more, rival: rival_less}), _who_has({seat: own_less, rival: rival_more})
    when = "at once" if turns == 1 else f"{turns} turns into the two lines"
    by_source = {each: list(changes_by_source(better, worse, each)) for each in (seat, rival)}
    sentences = [
        _forecast(verdict, rival, is_exact=bool(played.end.winners and best.end.winners and turns == 1)),
        *(f"By source, seat {each} {', and '.join(found)}." for each, found in by_source.items() if found),
        f"The gain {when}: {gains}." if gains else f"The table shows no gain {when}; the search expects it later.",
        costs and f"The price, which the search finds worth paying: {costs}.",
        *_timing(played, best, seat, rival),
    ]
    return tuple(filter(None, sentences))


class _Line:
    """The table after some turns, and the scoring that they brought, if any. A line ends at a draw, so one at most."""

    def __init__(self, start: Position, turns: Sequence[Turn]) -> None:
        self.end, self.scoring = start, next_scoring(start).number
        for turn in turns:
            self.end = self.end.apply(turn)
        self.has_scored = bool(self.end.winners) or next_scoring(self.end).number > self.scoring
        self.regions = self.end.region_scores(self.scoring)
        self.scores = self.end.scores()

    def region_vp(self, seat: int) -> int:
        return sum(region.seats[seat].vp for region in self.regions)

    def amounts(self, seat: int) -> Iterator[_Amount]:
        """VP first, then what lasts, then stock."""
        score = self.scores[seat]
        scored = self.region_vp(seat) if self.has_scored and self.scoring < 3 else 0
        yield _measured(score.earned - scored + (score.unpaid_wages if self.end.winners else 0), "VP earned")
        for region in self.regions:
            yield _measured(
                region.seats[seat].vp, f"VP {'from' if self.has_scored else 'in prospect in'} region {region.region}"
            )
        yield _measured(sum(each.vp for each in score.achievements), "VP from achievements")
        if self.end.winners:
            return
        board, outlook = self.end.table.players[seat], self.end.outlook(seat)
        owned, numbers = {factory.id for factory in board.factories}, self.end.components.numbers
        for factory in names.FACTORIES:
            bonus = effects_text(numbers.factories[factory]) if factory in owned else ""
            yield _Amount(factory in owned, _fixed(f"the factory {factory} ({bonus})"), _fixed(f"no {factory}"))
        yield _counted(board.spare_machines + sum(each.machine for each in board.factories), "machine step")
        yield _counted(sum(board.ships), "ship")
        yield _counted(sum(board.trains), "train")
        for track in names.TRACKS:
            yield _counted(board.step(track), f"{track} step")
        yield _counted(board.wild_goods + sum(each.goods for each in board.factories), "good")
        yield _measured(board.yen, "yen")
        yield _measured(board.coal, "coal")
        yield _counted(board.blueprints, "blueprint")
        yield _Amount(-outlook.wage_bill, "{} yen less in wages due".format, "{} yen more in wages due".format)
        reward = f"an x{outlook.best_multiplier} reward due" if outlook.best_multiplier else "no reward due"
        yield _Amount(outlook.best_multiplier, _fixed(reward), _fixed(reward))


def _fixed(words: str) -> Callable[[int], str]:
    return lambda _: words


def _counted(count: int, noun: str) -> _Amount:
    return _Amount(count, lambda size: counted(size, f"more {noun}"), lambda size: counted(size, f"fewer {noun}"))


def _measured(count: int, noun: str) -> _Amount:
    return _Amount(count, f"{{}} more {noun}".format, f"{{}} less {noun}".format)


def _differences(played: _Line, best: _Line, seat: int) -> tuple[list[str], list[str]]:
    """What a seat has more of in the better line, and what less."""
    more: list[str] = []
    less: list[str] = []
    for old, new in zip(played.amounts(seat), best.amounts(seat), strict=False):  # a finished game has only VP
        if difference := abs(new.size - old.size):
            found, words = (more, new.more) if new.size > old.size else (less, new.less)
            found.append(words(difference))
    return more, less


def _who_has(differences: dict[int, list[str]]) -> str:
    return "; ".join(f"seat {seat} has {listed(found, 'and')}" for seat, found in differences.items() if found)


def _forecast(verdict: Verdict, rival: int, is_exact: bool) -> str:
    seats = dict.fromkeys((verdict.seat, rival, best_rival(verdict.best_expected_vp, verdict.seat)))
    gains = {seat: round(verdict.best_expected_vp[seat] - verdict.expected_vp[seat], 1) for seat in seats}
    changes = [
        f"seat {seat} {'ends' if is_exact else 'should end'} with {abs(gain):.1f} VP {'more' if gain > 0 else 'less'}"
        for seat, gain in gains.items()
        if gain
    ]
    return f"After the better turn, {listed(changes, 'and') if changes else 'the expected VP are the same'}."


def _timing(played: _Line, best: _Line, seat: int, rival: int) -> Iterator[str]:
    if played.has_scored != best.has_scored:
        line, name = (played, "played") if played.has_scored else (best, "better")
        paid = listed((f"seat {each} {counted(line.region_vp(each), 'VP', 'VP')}" for each in (seat, rival)), "and")
        yield f"Only the {name} turn's line has brought the {ORDINALS[line.scoring - 1]} scoring, which pays {paid}."
