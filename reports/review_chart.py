"""Each seat's chance and lead, turn by turn. A seat's line has its own dashes, and its marks its own shape."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from nippon.drawing.art import badge, element, text
from nippon.drawing.colours import FAINT, INK, LINE, SEAT_COLOURS
from nippon.engine import Record
from nippon.search.review import Grade, Verdict, lead, widest_lead

_WIDTH, _HEIGHT = 580, 236
_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 568, 46, 208
_DASHES = (None, "8 4", "2 4", "12 4 2 4")
_MARKED = (Grade.MISTAKE, Grade.BLUNDER)
_TURNS_FOR_WIDE_TICKS = 130


@dataclass(frozen=True, slots=True)
class _Scale:
    name: str
    title: str
    value: Callable[[Verdict, int], float]  # for a seat
    low: float
    high: float
    label: Callable[[float], str]

    def y(self, value: float) -> float:
        return round(_BOTTOM - (value - self.low) / (self.high - self.low) * (_BOTTOM - _TOP), 1)


def charts(record: Record, verdicts: Sequence[Verdict], milestones: Mapping[int, str]) -> list[str]:
    """Each has a column to click for each turn, and one for the end. `milestones` names some turns, by index."""
    widest = widest_lead(verdicts)
    scales = (
        _Scale("chances", "Chance to win", lambda each, seat: each.win_probability[seat], 0, 1, "{:.0%}".format),
        _Scale(
            "leads",
            "Expected lead, in VP",
            lambda each, seat: lead(each.expected_vp, seat),
            -widest,
            widest,
            lambda vp: f"{vp:+.0f}" if vp else "0",
        ),
    )
    return [_chart(scale, record, verdicts, milestones) for scale in scales]


def _chart(scale: _Scale, record: Record, verdicts: Sequence[Verdict], milestones: Mapping[int, str]) -> str:
    turns, first = len(record.turns), record.opening.turns_played + 1
    step = (_RIGHT - _LEFT) / (turns + 1)

    def x(index: int) -> float:
        return round(_LEFT + step * (index + 0.5), 1)

    def point(verdict: Verdict, seat: int) -> tuple[float, float]:
        return x(verdict.index), scale.y(scale.value(verdict, seat))

    seats = range(record.position.players)
    columns = [
        element("rect", x=x(index) - step / 2, y=_TOP, width=step, height=_BOTTOM - _TOP, data_go=index)
        for index in range(turns + 1)
    ]
    every = 10 if turns < _TURNS_FOR_WIDE_TICKS else 50
    ticks = [0, *(index for index in range(every // 2, turns) if (first + index) % every == 0)]
    return element(
        "svg",
        text(4, 18, scale.title, 18, bold=True),
        *_axis(scale),
        *(text(x(index), _HEIGHT - 8, first + index, 14, FAINT, "middle") for index in ticks),
        *(element("path", d=f"M{x(index)} {_TOP - 4}V{_BOTTOM}", stroke=FAINT) for index in milestones),
        *(text(x(index), _TOP - 8, name, 13, FAINT, "middle") for index, name in milestones.items()),
        *(_line(seat, [point(each, seat) for each in verdicts], scale.name) for seat in seats),
        *(badge(*point(each, each.seat), each.seat, "!", scale=0.6) for each in verdicts if each.grade in _MARKED),
        *_legend(seats),
        element("g", *columns, data_role="columns"),
        id=scale.name,
        viewBox=f"0 0 {_WIDTH} {_HEIGHT}",
        fill=INK,
        role="img",
        aria_label=f"{scale.title}, for each seat after each turn",
    )


def _axis(scale: _Scale) -> Iterator[str]:
    for quarter in range(5):
        value = scale.low + (scale.high - scale.low) * quarter / 4
        yield element("path", d=f"M{_LEFT} {scale.y(value)}H{_RIGHT}", stroke=LINE)
        yield text(_LEFT - 8, scale.y(value) + 5, scale.label(value), 14, FAINT, "end")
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


def _legend(seats: range) -> Iterator[str]:
    for seat in seats:
        left = _RIGHT + 12 - 76 * (len(seats) - seat)
        yield _line(seat, [(left, 13), (left + 40, 13)], "legend")
        yield badge(left + 54, 13, seat, seat, f"seat {seat}", scale=0.65)
