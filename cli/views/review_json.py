"""A review as JSON."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from nippon.advice.review import Grade, SeatSummary, Verdict, summarise
from nippon.engine import Record
from nippon.engine.people import People
from nippon.engine.records.vp_sources import score_by_source


def review_json(record: Record, verdicts: Sequence[Verdict], people: People, about: dict[str, object]) -> str:
    turns = [
        {
            "turn": record.turns[each.index].number,
            "index": each.index,
            "seat": each.seat,
            "played": str(each.played),
            "best": str(each.best),
            "win_probability_loss": each.win_probability_loss,
            "vp_loss": each.vp_loss,
            "lead_loss": each.lead_loss,
            "grade": each.grade,
            "win_probability": each.win_probability,
            "expected_vp": each.expected_vp,
            "line": [str(turn) for turn in each.line],
            "best_win_probability": each.best_win_probability,
            "best_expected_vp": each.best_expected_vp,
            "best_line": [str(turn) for turn in each.best_line],
            "too_close_to_call": each.too_close_to_call,
            "loss_text": each.loss_text,
            "why": each.why,
            "iterations": each.iterations,
            "cut_short": each.cut_short,
            "uncompared": each.uncompared,
        }
        for each in verdicts
    ]
    summary = summarise(record, verdicts, people)
    deciding = [
        {
            "turn": each.number,
            "index": each.verdict.index,
            "seat": each.verdict.seat,
            "text": each.text,
            "advice": each.advice,
        }
        for each in summary.deciding_turns
    ]
    findings = {
        "seats": list(map(_seat, summary.reviewed)),
        "deciding_turns": deciding,
        "rating_note": summary.rating_note,
    }
    return json.dumps({**about, "turns": turns, **findings, "vp_sources": score_by_source(record)}, indent=2)


def _seat(summary: SeatSummary) -> dict[str, object]:
    elo, low, high = summary.rating or (None, None, None)
    return {
        "seat": summary.seat,
        "name": summary.name,
        "accuracy": summary.accuracy,
        "estimated_elo": elo,
        "estimated_elo_low": low,
        "estimated_elo_high": high,
        "rating_text": summary.rating_text,
        "grades": {grade: summary.grades.get(grade, 0) for grade in Grade},
        "mean_win_probability_loss": summary.mean_win_probability_loss,
        "mean_lead_loss": summary.mean_lead_loss,
        "worst": [verdict.index for verdict in summary.worst],
        "habit": asdict(summary.habits[0]) if summary.habits else None,
        "recurring_errors": list(map(asdict, summary.habits)),
    }
