"""A review's verdicts as messages, and back."""

import math
from dataclasses import asdict

from nippon.api.errors import field
from nippon.api.messages.enums import Vocabulary
from nippon.api.messages.positions import components_id
from nippon.api.messages.turns import turn_from_message, turn_to_message
from nippon.common.text import quoted
from nippon.engine import NipponError, Record, Turn, parse_turn
from nippon.engine.explain.words import sentence
from nippon.engine.records.vp_sources import LABELS, score_by_source
from nippon.search.review import Grade, Review, Verdict, summarise
from nippon.v1 import advisor_pb2 as pb

_GRADES = Vocabulary(Grade, pb.Grade)


def verdict_to_message(verdict: Verdict, review: Review) -> pb.ReviewResponse:
    components = review.record.position.components

    def judged(turn: Turn, win: tuple[float, ...], vp: tuple[float, ...], line: tuple[Turn, ...]) -> pb.JudgedTurn:
        return pb.JudgedTurn(
            turn=turn_to_message(turn),
            notation=str(turn),
            win_probability=win,
            expected_vp=vp,
            line=map(str, line),
            sentence=sentence(turn, components.numbers),
        )

    return pb.ReviewResponse(
        index=verdict.index,
        number=review.record.turns[verdict.index].number,
        turns=len(review),
        seat=verdict.seat,
        played=judged(verdict.played, verdict.win_probability, verdict.expected_vp, verdict.line),
        best=judged(verdict.best, verdict.best_win_probability, verdict.best_expected_vp, verdict.best_line),
        win_probability_loss=verdict.win_probability_loss,
        vp_loss=verdict.vp_loss,
        lead_loss=verdict.lead_loss,
        why=verdict.why,
        uncompared=verdict.uncompared,
        grade=_GRADES.numbers[verdict.grade],
        iterations=verdict.iterations,
        cut_short=verdict.cut_short,
        seed=review.seed,
        components=components_id(components),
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
    )


def summary_response(request: pb.SummariseRequest, record: Record) -> pb.SummariseResponse:
    verdicts: dict[int, Verdict] = {}
    for place, message in enumerate(request.verdicts):
        with field(f"verdicts[{place}]"):
            if message.index in verdicts:
                raise NipponError(f"an earlier verdict has the index {message.index} too")
            verdicts[message.index] = _verdict_on(record, message)
    response = pb.SummariseResponse(components=components_id(record.position.components))
    score = score_by_source(record)
    for seat in range(record.position.players):
        summary = summarise([verdicts[index] for index in sorted(verdicts)], seat)
        response.seats.add(
            seat=seat,
            turns=summary.grades.total(),
            mean_win_probability_loss=summary.mean_win_probability_loss,
            mean_lead_loss=summary.mean_lead_loss,
            worst=[verdict.index for verdict in summary.worst],
            recurring_errors=[pb.RecurringError(**asdict(error)) for error in summary.recurring_errors],
            vp_sources=[pb.VpSource(source=source, label=LABELS[source], vp=vp[seat]) for source, vp in score.items()],
        )
    return response


def _verdict_on(record: Record, message: pb.ReviewResponse) -> Verdict:
    verdict, players = verdict_from_message(message), record.position.players
    played = record.turns[verdict.index] if 0 <= verdict.index < len(record.turns) else None
    if played is None or (played.before.seat_to_move, played.turn) != (verdict.seat, verdict.played):
        raise NipponError(
            f"the record has no turn {quoted(verdict.played)} of seat {verdict.seat} at index {verdict.index}"
        )
    figures = verdict.win_probability, verdict.expected_vp, verdict.best_win_probability, verdict.best_expected_vp
    if not all(len(by_seat) == players and all(map(math.isfinite, by_seat)) for by_seat in figures):
        raise NipponError(f"each win_probability and expected_vp needs {players} numbers, one for each seat")
    played.before.apply(verdict.best)
    return verdict
