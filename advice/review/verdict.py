"""What one turn gave away, in figures and as a grade."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from nippon.advice.figures import loss_words
from nippon.advice.prospects import Prospect, too_close_to_call
from nippon.engine import Turn
from nippon.search import Evaluator
from nippon.search.forecasts import lead


class Grade(StrEnum):
    BEST = auto()  # no better turn was found
    GOOD = auto()
    INACCURACY = auto()
    MISTAKE = auto()
    BLUNDER = auto()
    UNJUDGED = auto()  # there was no time to compare turns

    @property
    def label(self) -> str:
        return "Not judged" if self is Grade.UNJUDGED else self.capitalize()


class Loss(NamedTuple):
    points: int  # of the chance to win, in percent
    vp: int  # of lead


# Either loss earns the grade: the chance counts in a close game, and the lead in a decided one.
GRADE_FLOORS = {Grade.BLUNDER: Loss(20, 20), Grade.MISTAKE: Loss(10, 10), Grade.INACCURACY: Loss(5, 5)}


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
    why: tuple[str, ...] = ()  # at most two sentences on why `best` is better; none if it is the turn played
    uncompared: bool = False  # there was no time to compare turns, so the losses say nothing
    errors: tuple[float, float] = (0, 0)  # the standard errors of the mover's chance and lead after the turn played
    best_errors: tuple[float, float] = (0, 0)
    evaluator: Evaluator = Evaluator.NETWORK

    @property
    def prospect(self) -> Prospect:
        return Prospect(self.win_probability[self.seat], lead(self.expected_vp, self.seat), *self.errors)

    @property
    def best_prospect(self) -> Prospect:
        return Prospect(self.best_win_probability[self.seat], lead(self.best_expected_vp, self.seat), *self.best_errors)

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
    def too_close_to_call(self) -> bool:
        """Another turn looked best, but by no more than the search's noise."""
        return self.best != self.played and too_close_to_call(self.prospect, self.best_prospect)

    @property
    def is_clear_loss(self) -> bool:
        """Another turn was better beyond the noise, however little."""
        return self.best != self.played and not self.too_close_to_call

    @property
    def grade(self) -> Grade:
        if self.uncompared:
            return Grade.UNJUDGED
        if not self.is_clear_loss:
            return Grade.BEST if self.best == self.played else Grade.GOOD
        for grade, floor in GRADE_FLOORS.items():
            if self.win_probability_loss >= floor.points / 100 or self.lead_loss >= floor.vp:
                return grade
        return Grade.GOOD

    @property
    def is_error(self) -> bool:
        """An inaccuracy or worse."""
        return self.grade in GRADE_FLOORS

    @property
    def severity(self) -> float:
        """In inaccuracies, by the loss that decides the grade."""
        floor = GRADE_FLOORS[Grade.INACCURACY]
        return max(100 * self.win_probability_loss / floor.points, self.lead_loss / floor.vp)

    @property
    def shown_loss(self) -> Loss:
        """Rounded, but down where up would reach a limit that the loss has not."""
        chance, vp, floors = self.win_probability_loss, self.lead_loss, GRADE_FLOORS.values()
        return Loss(
            min([round(100 * chance), *(floor.points - 1 for floor in floors if chance < floor.points / 100)]),
            min([round(vp), *(floor.vp - 1 for floor in floors if vp < floor.vp)]),
        )

    @property
    def loss_text(self) -> str:
        """Like "12% win chance and 6 VP of lead". Empty for no loss, and for one within the noise."""
        return loss_words(*self.shown_loss) if self.is_clear_loss else ""

    @property
    def shown_prospect(self) -> Prospect:
        """Rounded so that the best turn's figures, less the loss, give it. It is within one unit of `prospect`."""
        own, best, loss = self.prospect, self.best_prospect, self.shown_loss
        points = round(100 * best.chance) - loss.points
        keeps_chance = own.chance >= best.chance or points == round(100 * own.chance)
        vp = own.lead if own.lead >= best.lead else round(best.lead) - loss.vp
        # Rounding must not make a result certain.
        return Prospect(own.chance if keeps_chance else min(0.999, max(0.001, points / 100)), vp)
