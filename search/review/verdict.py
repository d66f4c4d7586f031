"""What one turn gave away, in figures and as a word."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from nippon.engine import Turn
from nippon.search.reasons import lead


class Grade(StrEnum):
    BEST = auto()  # no better turn was found
    GOOD = auto()
    INACCURACY = auto()
    MISTAKE = auto()
    BLUNDER = auto()


class Floor(NamedTuple):
    """Either loss earns the grade: the chance counts in a close game, and the lead in a decided one."""

    win_probability_loss: float
    lead_loss: float


GRADE_FLOORS = {Grade.BLUNDER: Floor(0.20, 20), Grade.MISTAKE: Floor(0.10, 10), Grade.INACCURACY: Floor(0.05, 5)}


def widest_lead(verdicts: "Sequence[Verdict]") -> int:
    """A round number of VP that no seat leads or trails by, for a chart's scale."""
    return 10 * (1 + int(max((max(each.expected_vp) - min(each.expected_vp) for each in verdicts), default=0) // 10))


def loss_text(win_probability_loss: float, lead_loss: float) -> str:
    """Like `12.5% win chance and 6.0 VP of lead`, without a part that would read as zero."""
    parts = f"{win_probability_loss:.1%} win chance", f"{lead_loss:.1f} VP of lead"
    return " and ".join(part for part in parts if not part.startswith("0.0")) or "nothing"


@dataclass(frozen=True, slots=True)
class Verdict:
    index: int  # of the turn in the record, from 0
    seat: int
    played: Turn
    best: Turn  # `played` itself if nothing better was found
    win_probability: tuple[float, ...]  # by seat, after the turn played
    expected_vp: tuple[float, ...]
    best_win_probability: tuple[float, ...]  # by seat, after the best turn
    best_expected_vp: tuple[float, ...]
    iterations: int
    cut_short: bool  # the stop flag or the time cap ended a search, so the verdict is less sure
    line: tuple[Turn, ...] = ()  # the play that the search expects, from `played` on
    best_line: tuple[Turn, ...] = ()
    why: tuple[str, ...] = ()  # sentences on why `best` is better; none if it is the turn played
    uncompared: bool = False  # there was no time to compare turns, so the losses and the grade say nothing

    @property
    def win_probability_loss(self) -> float:
        return max(0.0, self.best_win_probability[self.seat] - self.win_probability[self.seat])

    @property
    def vp_loss(self) -> float:
        return max(0.0, self.best_expected_vp[self.seat] - self.expected_vp[self.seat])

    @property
    def lead_loss(self) -> float:
        """The expected VP given away against the best rival."""
        return max(0.0, lead(self.best_expected_vp, self.seat) - lead(self.expected_vp, self.seat))

    @property
    def grade(self) -> Grade:
        if self.best == self.played and not self.uncompared:
            return Grade.BEST
        for grade, floor in GRADE_FLOORS.items():
            if self.win_probability_loss >= floor.win_probability_loss or self.lead_loss >= floor.lead_loss:
                return grade
        return Grade.GOOD

    @property
    def is_error(self) -> bool:
        """An inaccuracy or worse."""
        return self.grade in GRADE_FLOORS
