"""A review's verdicts as messages, and back."""

from nippon.api.messages.enums import Vocabulary
from nippon.api.messages.positions import components_id
from nippon.api.messages.turns import turn_from_message, turn_to_message
from nippon.engine import Turn
from nippon.search.review import Grade, Review, Verdict
from nippon.v1 import advisor_pb2 as pb

_GRADES = Vocabulary(Grade, pb.Grade)


def verdict_to_message(verdict: Verdict, review: Review) -> pb.ReviewResponse:
    return pb.ReviewResponse(
        index=verdict.index,
        number=review.record.turns[verdict.index].number,
        turns=len(review),
        seat=verdict.seat,
        played=_judged(verdict.played, verdict.win_probability, verdict.expected_vp),
        best=_judged(verdict.best, verdict.best_win_probability, verdict.best_expected_vp),
        win_probability_loss=verdict.win_probability_loss,
        vp_loss=verdict.vp_loss,
        grade=_GRADES.numbers[verdict.grade],
        iterations=verdict.iterations,
        cut_short=verdict.cut_short,
        seed=review.seed,
        components=components_id(review.record.position.components),
    )


def _judged(turn: Turn, win_probability: tuple[float, ...], expected_vp: tuple[float, ...]) -> pb.JudgedTurn:
    return pb.JudgedTurn(
        turn=turn_to_message(turn), notation=str(turn), win_probability=win_probability, expected_vp=expected_vp
    )


def verdict_from_message(message: pb.ReviewResponse) -> Verdict:
    return Verdict(
        index=message.index,
        seat=message.seat,
        played=turn_from_message(message.played.turn),
        best=turn_from_message(message.best.turn),
        win_probability=tuple(message.played.win_probability),
        expected_vp=tuple(message.played.expected_vp),
        best_win_probability=tuple(message.best.win_probability),
        best_expected_vp=tuple(message.best.expected_vp),
        iterations=message.iterations,
        cut_short=message.cut_short,
    )
