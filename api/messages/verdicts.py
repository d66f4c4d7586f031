"""A review's verdicts as messages, and back."""

from dataclasses import asdict

from nippon.advice.figures import outlook
from nippon.advice.prospects import Prospect
from nippon.advice.review import Grade, Review, SeatSummary, Verdict, summarise
from nippon.advice.review.habits import Habit
from nippon.advice.review.retry import Retry
from nippon.api.errors import field
from nippon.api.messages.advice import EVALUATOR_WORDS
from nippon.api.messages.enums import Vocabulary
from nippon.api.messages.people import people_from_request
from nippon.api.messages.positions import components_id
from nippon.api.messages.turns import turn_from_message, turn_to_message
from nippon.common.text import quoted
from nippon.engine import NipponError, Record, Turn, parse_turn
from nippon.engine.explain.words import sentence
from nippon.engine.records.vp_sources import LABELS, score_by_source
from nippon.search import Evaluator
from nippon.v1 import advisor_pb2 as pb

_GRADES = Vocabulary(Grade, pb.Grade)
_ROUNDING = 1e-6
_MOST_VP = 1e12  # far beyond any set's; the sum of such figures is still a number


def verdict_to_message(verdict: Verdict, review: Review, retry: Retry | None = None) -> pb.ReviewResponse:
    components = review.record.position.components

    def judged(
        line: tuple[Turn, ...],
        win: tuple[float, ...],
        vp: tuple[float, ...],
        errors: tuple[float, float],
        shown: Prospect,
    ) -> pb.JudgedTurn:
        return pb.JudgedTurn(
            turn=turn_to_message(line[0]),
            notation=str(line[0]),
            win_probability=win,
            expected_vp=vp,
            line=map(str, line),
            sentence=sentence(line[0], components.numbers),
            outlook=outlook(shown),
            standard_error=errors[0],
            lead_standard_error=errors[1],
        )

    played = verdict.line, verdict.win_probability, verdict.expected_vp, verdict.errors
    best = verdict.best_line, verdict.best_win_probability, verdict.best_expected_vp, verdict.best_errors
    return pb.ReviewResponse(
        index=verdict.index,
        number=review.record.turns[verdict.index].number,
        turns=len(review),
        seat=verdict.seat,
        played=judged(*played, verdict.shown_prospect),
        best=judged(*best, verdict.best_prospect),
        win_probability_loss=verdict.win_probability_loss,
        vp_loss=verdict.vp_loss,
        lead_loss=verdict.lead_loss,
        loss_text=verdict.loss_text,
        why=verdict.why,
        uncompared=verdict.uncompared,
        too_close_to_call=verdict.too_close_to_call,
        grade=_GRADES.numbers[verdict.grade],
        grade_text=verdict.grade.label,
        iterations=verdict.iterations,
        cut_short=verdict.cut_short,
        evaluator=EVALUATOR_WORDS.numbers[verdict.evaluator],
        seed=review.seed,
        components=components_id(components),
        retry=retry and pb.Retry(solved=retry.solved, text=retry.text),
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
        line=tuple(map(parse_turn, message.played.line)),
        best_line=tuple(map(parse_turn, message.best.line)),
        why=tuple(message.why),
        uncompared=message.uncompared,
        errors=(message.played.standard_error, message.played.lead_standard_error),
        best_errors=(message.best.standard_error, message.best.lead_standard_error),
        evaluator=EVALUATOR_WORDS.words[message.evaluator] if message.evaluator else Evaluator.NETWORK,
    )


def summary_response(request: pb.SummariseRequest, record: Record) -> pb.SummariseResponse:
    verdicts: dict[int, Verdict] = {}
    for place, message in enumerate(request.verdicts):
        with field(f"verdicts[{place}]"):
            if message.index in verdicts:
                raise NipponError(f"an earlier verdict has the index {message.index} too")
            verdicts[message.index] = _verdict_on(record, message)
    summary = summarise(record, [verdicts[index] for index in sorted(verdicts)], people_from_request(request, record))
    score = score_by_source(record)
    return pb.SummariseResponse(
        seats=[_seat_summary(each, score) for each in summary.seats],
        components=components_id(record.position.components),
        deciding_turns=[
            pb.DecidingTurn(
                index=each.verdict.index, number=each.number, seat=each.verdict.seat, text=each.text, advice=each.advice
            )
            for each in summary.deciding_turns
        ],
        deciding_title=summary.deciding_title,
        rating_note=summary.rating_note,
    )


def _seat_summary(summary: SeatSummary, score: dict[str, tuple[int, ...]]) -> pb.SeatSummary:
    elo, low, high = summary.rating or (None, None, None)
    return pb.SeatSummary(
        seat=summary.seat,
        name=summary.name,
        turns=summary.turns,
        accuracy=summary.accuracy,
        estimated_elo=elo,
        estimated_elo_low=low,
        estimated_elo_high=high,
        rating_text=summary.rating_text,
        grades=[
            pb.GradeCount(grade=_GRADES.numbers[grade], label=grade.label, turns=turns)
            for grade, turns in summary.grades.items()
        ],
        mean_win_probability_loss=summary.mean_win_probability_loss,
        mean_lead_loss=summary.mean_lead_loss,
        worst=[verdict.index for verdict in summary.worst],
        habit=_recurring_error(summary.habits[0]) if summary.habits else None,
        recurring_errors=map(_recurring_error, summary.habits),
        vp_sources=[pb.VpSource(source=key, label=LABELS[key], vp=vp[summary.seat]) for key, vp in score.items()],
    )


def _recurring_error(habit: Habit) -> pb.RecurringError:
    return pb.RecurringError(**asdict(habit))


def _verdict_on(record: Record, message: pb.ReviewResponse) -> Verdict:
    verdict, players = verdict_from_message(message), record.position.players
    played = record.turns[verdict.index] if 0 <= verdict.index < len(record.turns) else None
    if played is None or (played.before.seat_to_move, played.turn) != (verdict.seat, verdict.played):
        raise NipponError(
            f"the record has no turn {quoted(verdict.played)} of seat {verdict.seat} at index {verdict.index}"
        )
    chances, vp = (
        (verdict.win_probability, verdict.best_win_probability),
        (verdict.expected_vp, verdict.best_expected_vp),
    )
    if any(len(by_seat) != players for by_seat in (*chances, *vp)):
        raise NipponError(f"each win_probability and expected_vp needs {players} numbers, one for each seat")
    if not all(-_ROUNDING <= each <= 1 + _ROUNDING for by_seat in chances for each in by_seat):
        raise NipponError("each win_probability needs numbers from 0 to 1")
    if not all(abs(each) < _MOST_VP for figures in (*vp, verdict.errors, verdict.best_errors) for each in figures):
        raise NipponError(f"each expected_vp and standard error needs numbers below {_MOST_VP:g}")
    played.before.apply(verdict.best)
    return verdict
