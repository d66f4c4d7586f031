"""A reviewed game as one self-contained page."""

from collections.abc import Sequence

from markupsafe import Markup

from nippon.engine import Record, Turn
from nippon.engine.drawing.art import badge, element
from nippon.engine.events import FinalLaps, Scoring, turn_events
from nippon.engine.explain import explain
from nippon.engine.explain.clock import status_text
from nippon.engine.explain.words import ORDINALS
from nippon.reports.board import board_frame, board_parts
from nippon.reports.pages import render
from nippon.reports.review_chart import win_chart
from nippon.search.review import GRADE_FLOORS, Verdict, summarise

__all__ = ["review_page"]


def review_page(record: Record, verdicts: Sequence[Verdict], title: str, method: str) -> str:
    """`verdicts` has one for each turn, in order. `method` says how they were reached."""
    end, seats = record.position, range(record.position.players)
    boards = [*((played.before, played.turn) for played in record.turns), (end, Turn())]
    first = record.opening.turns_played + 1
    parts: dict[str, int] = {}
    frames = [[parts.setdefault(part, len(parts)) for part in board_parts(*board)] for board in boards]
    events = [turn_events(played.before, played.turn) for played in record.turns]
    milestones = {
        index: f"{ORDINALS[event.number - 1]} scoring" if isinstance(event, Scoring) else "last laps"
        for index, brought in enumerate(events)
        for event in brought
        if isinstance(event, FinalLaps) or (isinstance(event, Scoring) and event.number < 3)
    }
    return render(
        "review.html",
        title=title,
        method=method,
        end=end,
        first=first,
        fixes=record.fixes,
        status=status_text(end),
        turns=list(zip(record.turns, verdicts, events, strict=True)),
        summaries=[summarise(verdicts, seat) for seat in seats],
        floors=GRADE_FLOORS,
        explain=explain,
        badges=[Markup(element("svg", badge(16, 16, seat, seat), viewBox="0 0 32 32", role="img")) for seat in seats],
        chart=Markup(win_chart(verdicts, end.players, milestones, first)),
        board=Markup(board_frame(end.players)),
        parts=Markup("".join(parts)),
        frames=frames,
    )
