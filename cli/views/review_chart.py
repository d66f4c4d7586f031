"""The chances and the leads side by side, in characters. A seat's mark is its number."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from nippon.advice.review import Grade
from nippon.advice.review.chart import Chart, Step
from nippon.cli.screen import FAINT, columns, seat_style
from nippon.common.text import printable
from nippon.engine import Record
from nippon.engine.people import People

_COLUMNS, _ROWS = 32, 9
_MARKED = (Grade.MISTAKE, Grade.BLUNDER)


def charts_view(record: Record, charts: Sequence[Chart], people: People) -> RenderableType:
    steps = charts[0].steps
    seats, count = sorted({step.verdict.seat for step in steps}), min(_COLUMNS, len(steps))
    spans = [slice(len(steps) * at // count, len(steps) * (at + 1) // count) for at in range(count)]
    drawn = [[_column(chart, chart.steps[span], seats) for span in spans] for chart in charts]
    grid = columns(*(title for chart in charts for title in ("", chart.title)))
    grid.columns[0].justify = grid.columns[2].justify = "right"
    for row in range(_ROWS):
        cells: list[str | Text] = []
        for chart, marks in zip(charts, drawn, strict=True):
            labels = {_row(chart, value): label for value, label in chart.ticks[::2]}
            blank = Text("." if row == _ROWS // 2 else " ", FAINT)
            cells += [labels.get(row, ""), Text().join(column.get(row, blank) for column in marks)]
        grid.add_row(*cells)
    first, last = (record.turns[steps[at].verdict.index].number for at in (0, -1))
    turns = Text(f"turns {first} to {last}", FAINT)
    grid.add_row("", turns, "", turns)
    key = [f"{seat} {people.name(seat)}" for seat in seats if people.name(seat) != f"seat {seat}"]
    return Group(grid, Text(printable("; ".join([*key, "v a mistake or blunder, and | how far it fell"])), FAINT))


def _column(chart: Chart, steps: Sequence[Step], seats: Sequence[int]) -> dict[int, Text]:
    """The marks for some turns, by row: as they stood after the worst error among them, or else after the last."""
    errors = [step for step in steps if step.shows_error and step.verdict.grade in _MARKED]
    shown = max(errors, key=lambda step: step.verdict.severity, default=steps[-1])
    marks: dict[int, Text] = {}
    for seat in seats:
        row = _row(chart, shown.after[seat])
        marks[row] = Text("*") if row in marks else Text(str(seat), seat_style(seat))
    if errors:
        seat = shown.verdict.seat
        top, bottom = _row(chart, shown.before[seat]), _row(chart, shown.after[seat])
        marks |= dict.fromkeys(range(top, bottom), Text("|", seat_style(seat))) | {bottom: Text("v", seat_style(seat))}
    return marks


def _row(chart: Chart, value: float) -> int:
    return round((1 - chart.height(value)) * (_ROWS - 1))
