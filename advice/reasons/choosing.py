"""Which of the many differences between two turns are told."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from nippon.advice.reasons.aftermath import Aftermath
from nippon.advice.reasons.costs import costs
from nippon.advice.reasons.facts import Fact
from nippon.advice.reasons.forecast import Forecast
from nippon.advice.reasons.means import means_gains
from nippon.advice.reasons.scores import score_gains

_LAST_RESORT = 0.01  # the worth of a fact that the forecast does not bear out
_WORTH_ADDING = 1.5  # VP; a second fact that counts for less would only distract


class Case(NamedTuple):
    """For one turn against another."""

    gains: list[Fact]  # of the first turn; one or two, if it has any
    against: list[Fact]  # of the other turn; one at most
    is_echo: bool  # that is the other turn's gain of the same kind, and not a cost


def case_for(better: Aftermath, worse: Aftermath, forecast: Forecast, *, has_room: bool) -> Case:
    """With `has_room`, there are two sentences for it."""
    own = [each for each in _ranked(_gains(better, worse), forecast, 1) if each.worth > 0]
    if own and (
        echoes := [each for each in _ranked(_gains(worse, better), forecast, -1) if each.topic == own[0].topic]
    ):
        return Case(own[:1], echoes, is_echo=True)
    against = [each for each in _ranked(costs(worse, better), forecast, 1) if each.worth > _LAST_RESORT][:1]
    topics = {each.topic for each in against}
    more = [each for each in own[1:] if each.worth >= _WORTH_ADDING and each.topic not in topics]
    return Case(own[:1] + more[: has_room or not against], against, is_echo=False)


def best_of_each(one: Aftermath, other: Aftermath, forecast: Forecast) -> tuple[list[Fact], list[Fact]]:
    """They describe the two turns and favour neither, so a forecast need not bear them out."""
    return (
        _ranked(_gains(one, other), forecast, 1, heed=False)[:1],
        _ranked(_gains(other, one), forecast, -1, heed=False)[:1],
    )


def _gains(own: Aftermath, other: Aftermath) -> list[Fact]:
    return [*score_gains(own, other), *means_gains(own, other)]


def _ranked(facts: Iterable[Fact], forecast: Forecast, sign: int, *, heed: bool = True) -> list[Fact]:
    """The weightiest first, and one of each topic. `sign` is that of the forecasts which bear these facts out.

    A fact whose source is not sure loses its VP. With `heed`, it also counts for no more than the forecast gives it.
    """
    kept = []
    for fact in facts:
        lean = sign * forecast.leans.get(fact.source, 0)
        if fact.with_vp and fact.source in forecast.sure and lean > 0:
            kept.append(fact._replace(words=fact.with_vp, worth=max(fact.worth, lean)))
        elif fact.words:
            worth = min(fact.worth, max(_LAST_RESORT, lean)) if fact.source and heed else fact.worth
            kept.append(fact._replace(worth=worth, with_vp=""))
    by_topic: dict[str, Fact] = {}
    for fact in sorted(kept, key=attrgetter("worth"), reverse=True):
        by_topic.setdefault(fact.topic, fact)
    return list(by_topic.values())
