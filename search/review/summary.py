"""One seat's verdicts, summed up."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from nippon.engine import Action, Turn
from nippon.search.review.verdict import GRADE_FLOORS, Grade, Verdict

_WORST_TURNS = 3
_RECURRING_ERRORS = 3
_WORTH_NAMING = 0.2  # of an inaccuracy
_DETAILS = {
    Action.KNOWLEDGE: "Bought the wrong number of knowledge steps",
    Action.MINES: "Bought the wrong number of coal steps",
    Action.INVEST: "Built the right factory, but placed its bonus badly",
    Action.PRODUCE: "Produced in the wrong factories",
    Action.MACHINERY: "Bought the wrong machine steps",
    Action.SHIPS: "Built too few or too many ships, or in the wrong regions",
    Action.TRAINS: "Built too few or too many trains, or in the wrong regions",
    Action.EXPORT: "Exported, but not the best contracts and goods",
    Action.MARKET: "Went to market, but not with the best tiles and cities",
    Action.CONSOLIDATE: "Took the wrong reward, or covered the wrong achievement",
}


@dataclass(frozen=True, slots=True)
class RecurringError:
    text: str  # like "Chose knowledge where invest was better"
    indexes: tuple[int, ...]  # of its turns in the record; two or more
    win_probability_loss: float  # in all
    lead_loss: float


@dataclass(frozen=True, slots=True)
class SeatSummary:
    """Verdicts that are `uncompared` don't count."""

    seat: int
    grades: Counter[Grade]
    mean_win_probability_loss: float
    mean_lead_loss: float
    worst: tuple[Verdict, ...]  # the worst first; only turns that gave away something worth naming
    recurring_errors: tuple[RecurringError, ...]  # the costliest first; no turn is in two


def summarise(verdicts: Sequence[Verdict], seat: int) -> SeatSummary:
    own = [verdict for verdict in verdicts if verdict.seat == seat and not verdict.uncompared]
    losses = sorted((each for each in own if _severity(each) >= _WORTH_NAMING), key=_severity, reverse=True)
    return SeatSummary(
        seat=seat,
        grades=Counter(verdict.grade for verdict in own),
        mean_win_probability_loss=sum(verdict.win_probability_loss for verdict in own) / max(1, len(own)),
        mean_lead_loss=sum(verdict.lead_loss for verdict in own) / max(1, len(own)),
        worst=tuple(losses[:_WORST_TURNS]),
        recurring_errors=tuple(_recurring([verdict for verdict in own if verdict.is_error])),
    )


def _severity(verdict: Verdict) -> float:
    """In inaccuracies, by the loss that decides the grade."""
    floor = GRADE_FLOORS[Grade.INACCURACY]
    return max(verdict.win_probability_loss / floor.win_probability_loss, verdict.lead_loss / floor.lead_loss)


def _recurring(errors: Sequence[Verdict]) -> Iterator[RecurringError]:
    """The description that fits the costliest turns, then the same for the turns that are left."""
    for _ in range(_RECURRING_ERRORS):
        fitting = defaultdict(list)
        for error in errors:
            for text in _descriptions(error.played, error.best):
                fitting[text].append(error)
        repeated = {text: turns for text, turns in fitting.items() if len(turns) > 1}
        if not repeated:
            return
        text, turns = max(repeated.items(), key=lambda item: sum(map(_severity, item[1])))
        yield RecurringError(
            text=text,
            indexes=tuple(each.index for each in turns),
            win_probability_loss=sum(each.win_probability_loss for each in turns),
            lead_loss=sum(each.lead_loss for each in turns),
        )
        errors = [error for error in errors if error not in turns]


def _descriptions(played: Turn, best: Turn) -> Iterator[str]:
    """The most exact first, which so wins where two fit the same turns."""
    assert played.action is not None
    with_best_worker = replace(played, worker=best.worker)
    if played.action != best.action:
        yield f"Chose {played.action} where {best.action} was better"
        yield f"Chose {played.action} where another action was better"
        yield f"Chose another action where {best.action} was better"
    elif played.factory != best.factory:
        yield "Built the wrong factory"
    elif with_best_worker == best:
        yield "Made the right move with the wrong worker"
    elif replace(with_best_worker, upgrades_before=best.upgrades_before, upgrades_after=best.upgrades_after) == best:
        yield "Made the right move, but not with the best use of blueprints"
    else:
        yield _DETAILS[played.action]
