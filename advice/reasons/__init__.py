"""Why one turn is better than another, in at most two sentences.

They name what the two turns do to the table, which a player can check. VP are put to a source only if the forecast is
sure of it (`forecast.py`), and then the second sentence says how the whole difference comes about.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from nippon.advice.reasons.aftermath import Aftermath, Board
from nippon.advice.reasons.choosing import best_of_each, case_for
from nippon.advice.reasons.facts import Fact
from nippon.advice.reasons.forecast import Forecast
from nippon.advice.reasons.plans import plan
from nippon.advice.reasons.wording import account, contrast, told
from nippon.engine import Position, Turn
from nippon.engine.people import People
from nippon.search import Suggestion


@dataclass(frozen=True, slots=True)
class Reason:
    sentences: tuple[str, ...]
    sources: dict[str, float]  # those that it names, with the VP by which the first turn should do better in each


class Reasoner:
    """Compares turns of one position. A turn's name is the subject of its sentence, like "It" or "your turn"."""

    def __init__(self, position: Position, people: People) -> None:
        self._start, self._people = Board(position, position.seat_to_move), people
        self._boards: dict[Turn, Board] = {}

    def winners_after(self, turn: Turn) -> tuple[int, ...]:
        return self._board(turn).position.winners

    def why_better(self, better: Suggestion, name: str, worse: Suggestion, worse_name: str, more_lead: int) -> Reason:
        """`more_lead` is the difference in VP as it is shown, which the parts add up to."""
        one, other = self._aftermath(better), self._aftermath(worse)
        forecast = Forecast(better, worse, one, other)
        parts = forecast.main_parts(more_lead) if more_lead > 0 else {}
        gains, against, is_echo = case_for(one, other, forecast, has_room=not parts)
        first = contrast(name, gains, worse_name, against) or f"{name} shows its gain only later in the game."
        if parts:
            sentences = [first, account(parts, more_lead, forecast.is_exact, worse_name)]
        elif against and not is_echo:
            sentences = [told(name, gains), told(worse_name, against)]
        else:
            sentences = [first, "" if against else plan(one)]
        return _reason(sentences, [*gains, *against], forecast, parts)

    def trade_off(self, first: Suggestion, name: str, second: Suggestion, second_name: str) -> Reason:
        """For two turns that are too close to call: the best of each."""
        one, other = self._aftermath(first), self._aftermath(second)
        forecast = Forecast(first, second, one, other)
        own, its = best_of_each(one, other, forecast)
        sentences = f"Too close to call against {second_name}.", contrast(name, own, second_name, its)
        return _reason(sentences, [*own, *its], forecast, {})

    def _aftermath(self, suggestion: Suggestion) -> Aftermath:
        return Aftermath(self._start, self._board(suggestion.turn), suggestion.line, self._people)

    def _board(self, turn: Turn) -> Board:
        if turn not in self._boards:
            self._boards[turn] = Board(self._start.position.apply(turn), self._start.seat)
        return self._boards[turn]


def _reason(sentences: Iterable[str], facts: Iterable[Fact], forecast: Forecast, parts: dict[str, float]) -> Reason:
    return Reason(
        tuple(filter(None, sentences)),
        {each.source: forecast.sure[each.source] for each in facts if each.with_vp} | parts,
    )
