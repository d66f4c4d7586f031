"""The turns on which a game turned."""

from collections.abc import Sequence
from dataclasses import dataclass

from nippon.advice.figures import margin, percent
from nippon.advice.review.verdict import Verdict
from nippon.engine import Record
from nippon.engine.explain.words import sentence
from nippon.engine.people import People

_TURNS = 3
_POINTS_PER_VP = 0.1  # so that the lead orders the losses of a game that was decided already


@dataclass(frozen=True, slots=True)
class DecidingTurn:
    verdict: Verdict
    number: int  # in the game, from 1
    text: str  # like "Guest's chance to win fell from 62% to 31%."
    advice: str  # like "Better: buy 2 coal steps with a red worker."


def deciding_turns(record: Record, verdicts: Sequence[Verdict], people: People) -> tuple[DecidingTurn, ...]:
    """Those that gave away the most chance to win, in the order played. A winner's errors did not decide the game, so
    they only fill the list.
    """
    winners = record.position.winners

    def weight(verdict: Verdict) -> tuple[bool, float]:
        points = 100 * verdict.win_probability_loss + _POINTS_PER_VP * verdict.lead_loss
        return verdict.is_error and verdict.seat not in winners, points

    heaviest = sorted((each for each in verdicts if each.loss_text), key=weight, reverse=True)[:_TURNS]
    return tuple(_deciding(record, each, people) for each in sorted(heaviest, key=lambda each: each.index))


def deciding_title(record: Record, verdicts: Sequence[Verdict]) -> str:
    """Only a loser's turns can have decided a game."""
    winners = record.position.winners
    is_decided = winners and any(each.loss_text and each.seat not in winners for each in verdicts)
    return "The turns that decided the game" if is_decided else "The turns that cost most"


def _deciding(record: Record, verdict: Verdict, people: People) -> DecidingTurn:
    before, after, whose = verdict.best_prospect, verdict.shown_prospect, people.whose(verdict.seat, first=True)
    if verdict.shown_loss.points >= verdict.shown_loss.vp / 2:
        text = f"{whose} chance to win fell from {percent(before.chance)} to {percent(after.chance)}."
    else:
        text = f"{whose} expected finish fell from {margin(before.lead)} to {margin(after.lead)}."
    better = sentence(verdict.best, record.position.components.numbers)
    return DecidingTurn(verdict, record.turns[verdict.index].number, text, f"Better: {better[0].lower()}{better[1:]}.")
