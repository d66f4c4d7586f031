"""Each seat's chance and lead, turn by turn. A seat's line has its own dashes, and its marks its own shape."""

from collections.abc import Iterator, Mapping, Sequence

from nippon.advice.review import Grade
from nippon.advice.review.chart import Chart
from nippon.drawing.art import badge, element, text
from nippon.drawing.colours import FAINT, INK, LINE, SEAT_COLOURS
from nippon.engine import Record
from nippon.engine.people import People

_WIDTH, _HEIGHT = 580, 236
_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 568, 46, 208
_DASHES = (None, "8 4", "2 4", "12 4 2 4")
_MARKED = (Grade.MISTAKE, Grade.BLUNDER)
_TURNS_FOR_WIDE_TICKS = 130


def chart_svg(chart: Chart, record: Record, milestones: Mapping[int, str], people: People) -> str:
    """It has a column to click for each turn, and one for the end. `milestones` names some turns, by index."""
    turns, first = len(record.turns), record.opening.turns_played + 1
    step = (_RIGHT - _LEFT) / (turns + 1)

    def x(index: int) -> float:
        return round(_LEFT + step * (index + 0.5), 1)

    def points(seat: int) -> list[tuple[float, float]]:
        return [
            (x(each.verdict.index), _y(chart, at[seat])) for each in chart.steps for at in (each.before, each.after)
        ]

    marks = [
        badge(x(verdict.index), _y(chart, after[verdict.seat]), verdict.seat, "!", scale=0.6)
        for verdict, _, after, shows_error in chart.steps
        if shows_error and verdict.grade in _MARKED
    ]
    seats = range(record.position.players)
    columns = [
        element("rect", x=x(index) - step / 2, y=_TOP, width=step, height=_BOTTOM - _TOP, data_go=index)
        for index in range(turns + 1)
    ]
    every = 10 if turns < _TURNS_FOR_WIDE_TICKS else 50
    ticks = [0, *(index for index in range(every // 2, turns) if (first + index) % every == 0)]
    return element(
        "svg",
        text(4, 18, chart.title, 18, bold=True),
        *_axis(chart),
        *(text(x(index), _HEIGHT - 8, first + index, 14, FAINT, "middle") for index in ticks),
        *(element("path", d=f"M{x(index)} {_TOP - 4}V{_BOTTOM}", stroke=FAINT) for index in milestones),
        *(text(x(index), _TOP - 8, name, 13, FAINT, "middle") for index, name in milestones.items()),
        *(_line(seat, points(seat), chart.name) for seat in seats),
        *marks,
        *_legend(seats, people),
        element("g", *columns, data_role="columns"),
        id=chart.name,
        viewBox=f"0 0 {_WIDTH} {_HEIGHT}",
        fill=INK,
        role="img",
        aria_label=f"{chart.title}, for each seat before and after each turn",
    )


def _y(chart: Chart, value: float) -> float:
    return round(_BOTTOM - chart.height(value) * (_BOTTOM - _TOP), 1)


def _axis(chart: Chart) -> Iterator[str]:
    for value, label in chart.ticks:
        yield element("path", d=f"M{_LEFT} {_y(chart, value)}H{_RIGHT}", stroke=LINE)
        yield text(_LEFT - 8, _y(chart, value) + 5, label, 14, FAINT, "end")
    yield text(_LEFT - 8, _HEIGHT - 8, "turn", 14, FAINT, "end")


def _line(seat: int, points: Sequence[tuple[float, float]], role: str) -> str:
    return element(
        "polyline",
        points=" ".join(f"{x:g},{y:g}" for x, y in points),
        fill="none",
        stroke=SEAT_COLOURS[seat],
        stroke_width=2.5,
        stroke_linejoin="round",
        stroke_dasharray=_DASHES[seat],
        data_role=role,
    )


def _legend(seats: range, people: People) -> Iterator[str]:
    for seat in seats:
        left = _RIGHT + 12 - 76 * (len(seats) - seat)
        yield _line(seat, [(left, 13), (left + 40, 13)], "legend")
        yield badge(left + 54, 13, seat, seat, people.heading(seat), scale=0.65)
