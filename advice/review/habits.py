"""What a seat's losses have in common, and what to do instead."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from nippon.advice.figures import loss_words
from nippon.advice.review.verdict import Verdict
from nippon.common.text import listed
from nippon.engine import Action, Record, Turn
from nippon.engine.turns.turn import parts_of

_MOST_HABITS = 3
_WORTH_COUNTING = 0.3  # of an inaccuracy


class _Words(NamedTuple):
    doing: str  # like "going to market"
    when: str  # the sign on the table that this action is due
    how: str  # what to weigh when doing it


_ACTIONS = {
    Action.KNOWLEDGE: _Words(
        "buying knowledge",
        "Buy knowledge when the steps reach a factory that you want, or a star.",
        "Count the steps to the next knowledge value or star, and buy just so many.",
    ),
    Action.MINES: _Words(
        "buying coal steps",
        "Buy coal steps when your coal income can't run your factories, before you consolidate.",
        "Count the steps to the coal that your factories need, or to the next star, and buy just so many.",
    ),
    Action.INVEST: _Words(
        "building a factory",
        "Build a factory as soon as you have the yen and the knowledge, while there is time to run it.",
        "Put a factory's free pieces or tile where they score most.",
    ),
    Action.PRODUCE: _Words(
        "producing",
        "Produce when you have the coal for several factories with room in them.",
        "Run the factories whose goods your next tiles or contracts need, those with machines first.",
    ),
    Action.MACHINERY: _Words(
        "buying machines",
        "Buy machines when you have yen to spare, before you produce: each adds a good to every run.",
        "Put machines on the factories that you will run most, and bring them to +2 for the achievement.",
    ),
    Action.SHIPS: _Words(
        "building ships",
        "Build ships when you hold high places in several regions, before a scoring.",
        "Build ships in the regions where you will hold a high place at the scorings.",
    ),
    Action.TRAINS: _Words(
        "building trains",
        "Build trains when their influence would win or keep a place, before a scoring.",
        "Build trains in the regions where their influence changes your place.",
    ),
    Action.EXPORT: _Words(
        "exporting",
        "Export when your goods can fulfil several contracts at once: early, for the income.",
        "Pay contracts with your cheapest goods, and keep the best for the market.",
    ),
    Action.MARKET: _Words(
        "going to market",
        "Go to market when your goods can win a place in a region, above all before a scoring.",
        "Pick the region where your tiles gain the most places, and cover rivals' tiles or high foreign numbers.",
    ),
    Action.CONSOLIDATE: _Words(
        "consolidating",
        "Consolidate when your yen and coal no longer pay for a full action.",
        "Put your highest multipliers on the achievements in which you will end with the most units.",
    ),
}


class _Pattern(NamedTuple):
    text: str
    advice: str  # `{instead}` stands for the actions that were better


@dataclass(frozen=True, slots=True)
class Habit:
    text: str  # like "Consolidating too early"
    advice: str  # what to do instead
    cost_text: str
    indexes: tuple[int, ...]  # of its turns in the record; two or more
    win_probability_loss: float  # in all
    lead_loss: float


def habits(record: Record, verdicts: Sequence[Verdict]) -> Iterator[Habit]:
    """The pattern that fits the costliest of a seat's turns, then the same for the turns that are left."""
    losses = [each for each in verdicts if each.is_clear_loss and each.severity >= _WORTH_COUNTING]
    for _ in range(_MOST_HABITS):
        fitting = defaultdict(list)
        for loss in losses:
            for pattern in _patterns(loss.played, loss.best):
                fitting[pattern].append(loss)
        repeated = {pattern: turns for pattern, turns in fitting.items() if len(turns) > 1}
        if not repeated:
            return
        pattern, turns = max(repeated.items(), key=lambda item: _cost(item[1]))
        yield _habit(record, pattern, turns)
        losses = [loss for loss in losses if loss not in turns]


def _cost(turns: Sequence[Verdict]) -> tuple[int, int]:
    """In VP of lead, and then in points of chance, which depend on how close the game happens to be."""
    return sum(each.shown_loss.vp for each in turns), sum(each.shown_loss.points for each in turns)


def _habit(record: Record, pattern: _Pattern, turns: Sequence[Verdict]) -> Habit:
    better = Counter(each.best.action for each in turns if each.best.action)
    instead = listed(_ACTIONS[action].doing for action, _ in better.most_common(2))
    numbers = listed((record.turns[each.index].number for each in turns), "and")
    vp, points = _cost(turns)
    return Habit(
        text=pattern.text,
        advice=pattern.advice.format(instead=instead),
        cost_text=f"Turns {numbers} gave away {loss_words(0 if vp else points, vp)} in all.",
        indexes=tuple(each.index for each in turns),
        win_probability_loss=sum(each.win_probability_loss for each in turns),
        lead_loss=sum(each.lead_loss for each in turns),
    )


def _patterns(played: Turn, best: Turn) -> Iterator[_Pattern]:
    """The most exact first, which so wins where two fit the same turns."""
    assert played.action
    assert best.action
    own, better = _ACTIONS[played.action], _ACTIONS[best.action]
    if played.action is best.action:
        yield from _details(played, best, own)
        return
    if played.action is Action.CONSOLIDATE:
        advice = "Before you consolidate, use up the yen and coal that it would discard: look first at {instead}."
        yield _Pattern("Consolidating too early", advice)
    else:
        yield _Pattern(f"{own.doing.capitalize()} when {better.doing} was worth more", better.when)
        yield _Pattern(
            f"{own.doing.capitalize()} at the wrong times", f"{own.when} Otherwise look first at {{instead}}."
        )
    missed = "Consolidating too late" if best.action is Action.CONSOLIDATE else f"Putting off {better.doing}"
    yield _Pattern(missed, better.when)
    yield from _too_little(played, best)


def _details(played: Turn, best: Turn, words: _Words) -> Iterator[_Pattern]:
    with_best_worker = replace(played, worker=best.worker)
    if played.factory != best.factory:
        advice = "Pick the product that the cities of your regions ask for, and the bonus that will pay most often."
        yield _Pattern("Building the wrong factory", advice)
    elif with_best_worker == best:
        advice = "Take a colour that you hold already, or one with many left on the board: each colour costs a wage."
        yield _Pattern("Taking the wrong worker", advice)
    elif replace(with_best_worker, upgrades_before=best.upgrades_before, upgrades_after=best.upgrades_after) == best:
        advice = "Spend blueprints on the step that raises a value or reaches a star, and before you consolidate."
        yield _Pattern("Not making the best use of blueprints", advice)
    else:
        badly = f"{words.doing.capitalize()}, but not in the best way"
        yield _Pattern("Taking the wrong reward or achievement" if played.reward else badly, words.how)
        yield from _too_little(played, best)


def _too_little(played: Turn, best: Turn) -> Iterator[_Pattern]:
    is_small = played.action is best.action or parts_of(played) == 1
    if is_small and played.action not in (Action.INVEST, Action.CONSOLIDATE) and parts_of(played) < parts_of(best):
        advice = "An action takes a turn and a worker however little it does, so pick one that you can do in full."
        yield _Pattern("Doing too little with an action", advice)
