"""A reviewed game as one self-contained page."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from nippon.advice.figures import outlook
from nippon.advice.review import GRADE_FLOORS, Verdict, summarise
from nippon.advice.review.chart import charts
from nippon.drawing.art import badge, element
from nippon.engine import Record, Turn
from nippon.engine.events import FinalLaps, Scoring, event_text, turn_events
from nippon.engine.explain import explain
from nippon.engine.explain.clock import status_text
from nippon.engine.explain.words import PLACES
from nippon.engine.people import People
from nippon.engine.records.vp_sources import LABELS, score_by_source
from nippon.reports.board import board_frame, board_parts
from nippon.reports.pages import render
from nippon.reports.review_chart import chart_svg


def review_page(
    record: Record,
    verdicts: Sequence[Verdict],
    title: str,
    method: str,
    people: People | None = None,
    *,
    try_again: Callable[[Verdict], str] | None = None,
) -> str:
    """`verdicts` are in order, for all turns or some. `method` says how they were reached.

    `try_again` gives the command that plays a turn anew.
    """
    people = people or People.of(record.names)
    end, seats = record.position, range(record.position.players)
    boards = [*((played.before, played.turn) for played in record.turns), (end, Turn())]
    first = record.opening.turns_played + 1
    judged = {verdict.index: verdict for verdict in verdicts}
    parts: dict[str, int] = {}
    frames = [[parts.setdefault(part, len(parts)) for part in board_parts(*board, people)] for board in boards]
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
        status=status_text(end, people),
        people=people,
        turns=[
            (played, judged.get(index), [event_text(each, people) for each in events[index]])
            for index, played in enumerate(record.turns)
        ],
        summary=summarise(record, verdicts, people),
        score=score_by_source(record),
        labels=LABELS,
        try_again=try_again,
        outlook=outlook,
        floors=GRADE_FLOORS,
        explain=explain,
        badges=[Markup(element("svg", badge(16, 16, seat, seat), viewBox="0 0 32 32", role="img")) for seat in seats],
        charts=Markup("".join(chart_svg(each, record, milestones, people) for each in charts(verdicts))),
        board=Markup(board_frame(end.players)),
        parts=Markup("".join(parts)),
        frames=frames,
    )
