"""A reviewed game as one self-contained page."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from nippon.drawing.art import badge, element
from nippon.engine import Record, Turn
from nippon.engine.events import FinalLaps, Scoring, turn_events
from nippon.engine.explain import explain
from nippon.engine.explain.clock import status_text
from nippon.engine.explain.words import PLACES
from nippon.engine.records.vp_sources import LABELS, score_by_source
from nippon.reports.board import board_frame, board_parts
from nippon.reports.pages import render
from nippon.reports.review_chart import charts
from nippon.search.review import GRADE_FLOORS, Verdict, lead, loss_text, summarise


def review_page(
    record: Record,
    verdicts: Sequence[Verdict],
    title: str,
    method: str,
    *,
    try_again: Callable[[Verdict], str] | None = None,
) -> str:
    """`verdicts` are in order, for all turns or some. `method` says how they were reached.

    `try_again` gives the command that plays a turn anew.
    """
    end, seats = record.position, range(record.position.players)
    boards = [*((played.before, played.turn) for played in record.turns), (end, Turn())]
    first = record.opening.turns_played + 1
    judged = {verdict.index: verdict for verdict in verdicts}
    parts: dict[str, int] = {}
    frames = [[parts.setdefault(part, len(parts)) for part in board_parts(*board)] for board in boards]
    events = [turn_events(played.before, played.turn) for played in record.turns]
    milestones = {
        index: f"{PLACES[event.number - 1]} scoring" if isinstance(event, Scoring) else "last laps"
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
        turns=[(played, judged.get(index), events[index]) for index, played in enumerate(record.turns)],
        summaries=[summarise(verdicts, seat) for seat in sorted({verdict.seat for verdict in verdicts})],
        score=score_by_source(record),
        labels=LABELS,
        try_again=try_again,
        lead=lead,
        loss_text=loss_text,
        floors=GRADE_FLOORS,
        explain=explain,
        badges=[Markup(element("svg", badge(16, 16, seat, seat), viewBox="0 0 32 32", role="img")) for seat in seats],
        charts=Markup("".join(charts(record, verdicts, milestones))),
        board=Markup(board_frame(end.players)),
        parts=Markup("".join(parts)),
        frames=frames,
    )
