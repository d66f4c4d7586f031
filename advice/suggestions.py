"""A search's result as advice: the answer, and why one turn ranks above another."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from nippon.advice.figures import margin, outlook, percent, with_article
from nippon.advice.prospects import Prospect, too_close_to_call
from nippon.advice.reasons import Reasoner
from nippon.engine import Position, Turn
from nippon.engine.explain import Explainer, Explanation
from nippon.engine.people import People
from nippon.search import Result, Suggestion
from nippon.search.forecasts import best_rival, lead, merit


class VariantWords(NamedTuple):
    sentence: str
    outlook: str


@dataclass(frozen=True, slots=True)
class Choice:
    """One suggestion in words."""

    suggestion: Suggestion
    explanation: Explanation  # its sentence and its consequences
    outlook: str  # like "60% to win, 4 VP ahead"
    too_close_to_call: bool  # against the first; for the first, against the second
    reason: str  # at most two sentences, on the same pair; empty for a lone suggestion
    variants: tuple[VariantWords, ...]


@dataclass(frozen=True, slots=True)
class Advice:
    summary: str  # like "You have a 60% chance to win, and should end 4 VP ahead of Guest."
    choices: tuple[Choice, ...]


def advise(position: Position, result: Result, people: People | None = None) -> Advice:
    """Words for a search of this position. Unless `people` says otherwise, the mover is "you"."""
    adviser = Adviser(position, people or People(you=position.seat_to_move))
    return Advice(adviser.summary(result.suggestions[0]), tuple(adviser.choices(result)))


class Adviser:
    """Words for any number of results about one position. What it works out about a turn, it keeps."""

    def __init__(self, position: Position, people: People) -> None:
        self._position, self._seat, self._people = position, position.seat_to_move, people
        self._explainer, self._reasoner = Explainer(position, people), Reasoner(position, people)
        self._explanations: dict[Turn, Explanation] = {}

    def summary(self, first: Suggestion) -> str:
        seat, people, prospect = self._seat, self._people, Prospect.of(first, self._seat)
        preposition = "with" if not round(prospect.lead) else "of" if prospect.lead > 0 else ""
        rival = people.name(best_rival(first.expected_vp, seat))
        place = " ".join(filter(None, (margin(prospect.lead), preposition, rival)))
        if winners := self._reasoner.winners_after(first.turn):
            return f"This ends the game: {people.outcome(winners)}. {people.does(seat, 'end', first=True)} {place}."
        chance = with_article(percent(prospect.chance))
        return f"{people.does(seat, 'have', first=True)} {chance} chance to win, and should end {place}."

    def choices(self, result: Result) -> Iterator[Choice]:
        first, *others = result.suggestions
        yield self._choice(first, "It", others[0] if others else None, "the second choice")
        for each in others:
            yield self._choice(each, "This turn", first, "the first choice")

    def _choice(self, own: Suggestion, own_name: str, other: Suggestion | None, others_name: str) -> Choice:
        if (explanation := self._explanations.get(own.turn)) is None:
            explanation = self._explanations[own.turn] = self._explainer.explain(own.turn)
        seat, is_close, sentences = self._seat, False, tuple[str, ...]()
        if other:
            is_close = too_close_to_call(Prospect.of(own, seat), Prospect.of(other, seat))
            if is_close:
                sentences = self._reasoner.trade_off(own, own_name, other, others_name).sentences
            elif merit(own, seat) >= merit(other, seat):
                sentences = self._why_better(own, own_name, other, others_name)
            else:
                sentences = self._why_better(other, others_name.capitalize(), own, "this turn")
        variants = tuple(
            VariantWords(self._explainer.sentence(turn), outlook(Prospect(chances[seat], lead(vp, seat))))
            for turn, chances, vp in own.variants
        )
        return Choice(own, explanation, outlook(Prospect.of(own, seat)), is_close, " ".join(sentences), variants)

    def _why_better(self, better: Suggestion, name: str, worse: Suggestion, worse_name: str) -> tuple[str, ...]:
        more_lead = round(Prospect.of(better, self._seat).lead) - round(Prospect.of(worse, self._seat).lead)
        return self._reasoner.why_better(better, name, worse, worse_name, more_lead).sentences
