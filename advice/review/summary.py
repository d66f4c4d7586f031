"""A game's verdicts, summed up."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from nippon.advice.review.deciding import DecidingTurn, deciding_title, deciding_turns
from nippon.advice.review.habits import Habit, habits
from nippon.advice.review.rating import RATING_NOTE, Rating, accuracy, rating, rating_text
from nippon.advice.review.verdict import Grade, Verdict
from nippon.engine import Record
from nippon.engine.people import People

_WORST_TURNS = 3
_WORTH_NAMING = 0.2  # of an inaccuracy


@dataclass(frozen=True, slots=True)
class SeatSummary:
    """Unjudged turns count only among the grades."""

    seat: int
    name: str  # for a heading
    turns: int  # that were judged
    grades: dict[Grade, int]  # the best first; UNJUDGED only if some turn was
    mean_win_probability_loss: float
    mean_lead_loss: float
    accuracy: float | None  # 0 to 100
    rating: Rating | None
    rating_text: str  # or why there is none
    worst: tuple[Verdict, ...]  # the worst first; only turns that gave away something worth naming
    habits: tuple[Habit, ...]  # the costliest first; no turn is in two


@dataclass(frozen=True, slots=True)
class Summary:
    seats: tuple[SeatSummary, ...]  # all of them, by seat
    deciding_turns: tuple[DecidingTurn, ...]
    deciding_title: str
    rating_note: str  # empty if no seat has a rating

    @property
    def reviewed(self) -> list[SeatSummary]:
        """The seats that have a verdict."""
        return [each for each in self.seats if any(each.grades.values())]


def summarise(record: Record, verdicts: Sequence[Verdict], people: People) -> Summary:
    """`verdicts` are any of the record's, in order."""
    seats = tuple(
        _of_seat(record, [each for each in verdicts if each.seat == seat], seat, people)
        for seat in range(record.position.players)
    )
    note = RATING_NOTE if any(each.rating for each in seats) else ""
    return Summary(seats, deciding_turns(record, verdicts, people), deciding_title(record, verdicts), note)


def _of_seat(record: Record, verdicts: Sequence[Verdict], seat: int, people: People) -> SeatSummary:
    judged, counts = [each for each in verdicts if not each.uncompared], Counter(each.grade for each in verdicts)
    losses = [each for each in judged if each.loss_text and each.severity >= _WORTH_NAMING]
    estimate = rating(judged, record.position.players)
    return SeatSummary(
        seat=seat,
        name=people.heading(seat),
        turns=len(judged),
        grades={grade: counts[grade] for grade in Grade if counts[grade] or grade is not Grade.UNJUDGED},
        mean_win_probability_loss=fmean([each.win_probability_loss for each in judged] or [0]),
        mean_lead_loss=fmean([each.lead_loss for each in judged] or [0]),
        accuracy=accuracy([each.lead_loss for each in judged]) if judged else None,
        rating=estimate,
        rating_text=rating_text(estimate, judged),
        worst=tuple(sorted(losses, key=lambda each: each.severity, reverse=True)[:_WORST_TURNS]),
        habits=tuple(habits(record, judged)),
    )
