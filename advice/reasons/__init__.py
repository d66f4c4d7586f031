"""Why one turn is better than another, in at most two sentences.

The first names what the two turns do to the table, which a player can check. The second says where the difference in
VP comes from. A source of VP is named in either only if the forecast is sure of it (`forecast.py`).
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter

from nippon.advice.reasons.aftermath import Aftermath, Board
from nippon.advice.reasons.costs import costs
from nippon.advice.reasons.facts import Fact
from nippon.advice.reasons.forecast import sure_differences
from nippon.advice.reasons.gains import gains
from nippon.advice.sources import source_words
from nippon.common.text import listed
from nippon.engine import Position, Turn
from nippon.engine.people import People
from nippon.search import Suggestion

_MOST_SOURCES = 2
_WORTH_ADDING = 1.5  # VP; a second fact that counts for less would only distract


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
        sure = sure_differences(better, worse, one, other)
        own = _ranked(gains(one, other), sure, 1)[:2]
        echoes = [each for each in gains(other, one) if own and each.topic == own[0].topic]
        against = [*echoes[:1], *_ranked(costs(other, one), sure, 1)][:1]
        if against and (len(own) < 2 or echoes or against[0].worth >= own[1].worth):
            own = own[:1]
        else:
            own, against = [*own[:1], *(each for each in own[1:] if each.worth >= _WORTH_ADDING)], []
        named = {each.source: sure[each.source] for each in (*own, *against) if each.source in sure}
        parts = _largest(sure) if more_lead > 0 else {}
        is_exact = bool(one.board.position.winners and other.board.position.winners)
        sentences = [
            _contrast(name, own, worse_name, against)
            or f"{name} shows no gain on the table yet, but should pay later.",
            *([_account(parts, more_lead, is_exact)] if parts else []),
        ]
        return Reason(tuple(sentences), named | parts)

    def trade_off(self, first: Suggestion, name: str, second: Suggestion, second_name: str) -> Reason:
        """For two turns that are too close to call: the best of each."""
        one, other = self._aftermath(first), self._aftermath(second)
        sure = sure_differences(first, second, one, other)
        own, its = _ranked(gains(one, other), sure, 1)[:1], _ranked(gains(other, one), sure, -1)[:1]
        sentences = f"Too close to call against {second_name}.", _contrast(name, own, second_name, its)
        named = {each.source: sure[each.source] for each in (*own, *its) if each.source in sure}
        return Reason(tuple(filter(None, sentences)), named)

    def _aftermath(self, suggestion: Suggestion) -> Aftermath:
        return Aftermath(self._start, self._board(suggestion.turn), suggestion.line, self._people)

    def _board(self, turn: Turn) -> Board:
        if turn not in self._boards:
            self._boards[turn] = Board(self._start.position.apply(turn), self._start.seat)
        return self._boards[turn]


def _ranked(facts: Iterable[Fact], sure: dict[str, float], sign: int) -> list[Fact]:
    """The weightiest first, and one of each topic. A fact about VP counts only if the forecast bears it out."""
    kept = [
        fact._replace(worth=min(fact.worth, sign * sure[fact.source]) + 1) if fact.source else fact
        for fact in facts
        if not fact.source or sign * sure.get(fact.source, 0) > 0
    ]
    by_topic: dict[str, Fact] = {}
    for fact in sorted(kept, key=attrgetter("worth"), reverse=True):
        by_topic.setdefault(fact.topic, fact)
    return list(by_topic.values())


def _contrast(name: str, own: Sequence[Fact], others_name: str, others: Sequence[Fact]) -> str:
    if not own:
        return f"{others_name[0].upper()}{others_name[1:]} {others[0].words}." if others else ""
    joint = ", and " if any("," in each.words or " and " in each.words for each in own) else " and "
    words = f"{name} {joint.join(each.words for each in own)}"
    return f"{words}, while {others_name} {others[0].words}." if others else f"{words}."


def _largest(sure: dict[str, float]) -> dict[str, float]:
    """The largest gain, and then the largest other difference either way."""
    if not sure or sure[gain := max(sure, key=sure.__getitem__)] <= 0:
        return {}
    others = sorted(sure.keys() - {gain}, key=lambda source: (-abs(sure[source]), source))
    return {source: sure[source] for source in (gain, *others)[:_MOST_SOURCES]}


def _account(parts: dict[str, float], total: int, is_exact: bool) -> str:
    """The figures add up, with what is left over as "elsewhere"."""
    opening = f"The difference is {total} VP" if is_exact else f"The difference should come to {total} VP by the end"
    amounts = [(round(vp), f"{'from' if vp > 0 else 'on'} {source_words(source)}") for source, vp in parts.items()]
    amounts.append((total - sum(vp for vp, _ in amounts), "elsewhere"))
    more = [f"{vp} VP {words}" for vp, words in amounts if vp > 0]
    less = [f"{-vp} VP {words}" for vp, words in amounts if vp < 0]
    if len(more) == 1 and not less:
        return f"{opening}, all {amounts[0][1]}."
    return f"{opening}: {listed(more, 'and')}{', less ' + listed(less, 'and') if less else ''}."
