"""Each seat's chance to win, turn by turn. A seat's line has its own dashes, and its marks its own shape."""

from collections.abc import Iterator, Mapping, Sequence

from nippon.engine.drawing.art import FAINT, INK, LINE, SEAT_COLOURS, badge, element, text
from nippon.search.review import Grade, Verdict

_WIDTH, _HEIGHT = 1180, 236
_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 1164, 46, 208
_DASHES = (None, "8 4", "2 4", "12 4 2 4")
_MARKED = (Grade.MISTAKE, Grade.BLUNDER)
_TURNS_FOR_WIDE_TICKS = 200


def win_chart(verdicts: Sequence[Verdict], players: int, milestones: Mapping[int, str], first: int) -> str:
    """There is a column to click for each turn, and one for the end.

    `milestones` names some turns, by index. `first` is the number of the first turn.
    """
    step = (_RIGHT - _LEFT) / (len(verdicts) + 1)

    def x(index: int) -> float:
        return round(_LEFT + step * (index + 0.5), 1)

    marks = [
        badge(x(each.index), _y(each.win_probability[each.seat]), each.seat, "!", scale=0.65)
        for each in verdicts
        if each.grade in _MARKED
    ]
    columns = [
        element("rect", x=x(index) - step / 2, y=_TOP, width=step, height=_BOTTOM - _TOP, data_go=index)
        for index in range(len(verdicts) + 1)
    ]
    every = 10 if len(verdicts) < _TURNS_FOR_WIDE_TICKS else 50
    ticks = [0, *(index for index in range(every // 3, len(verdicts)) if (first + index) % every == 0)]
    return element(
        "svg",
        *_axis(),
        *(text(x(index), _HEIGHT - 8, first + index, 14, FAINT, "middle") for index in ticks),
        *(element("path", d=f"M{x(index)} {_TOP - 4}V{_BOTTOM}", stroke=FAINT) for index in milestones),
        *(text(x(index), _TOP - 8, name, 13, FAINT, "middle") for index, name in milestones.items()),
        *(
            _line(seat, [(x(each.index), _y(each.win_probability[seat])) for each in verdicts])
            for seat in range(players)
        ),
        *marks,
        *_legend(players),
        element("g", *columns, id="columns"),
        id="chart",
        viewBox=f"0 0 {_WIDTH} {_HEIGHT}",
        fill=INK,
        role="img",
        aria_label="Each seat's chance to win after each turn",
    )


def _y(chance: float) -> float:
    return round(_BOTTOM - chance * (_BOTTOM - _TOP), 1)


def _axis() -> Iterator[str]:
    for chance in (0, 0.25, 0.5, 0.75, 1):
        yield element("path", d=f"M{_LEFT} {_y(chance)}H{_RIGHT}", stroke=LINE)
        yield text(_LEFT - 8, _y(chance) + 5, f"{chance:.0%}", 14, FAINT, "end")
    yield text(_LEFT - 8, _HEIGHT - 8, "turn", 14, FAINT, "end")


def _line(seat: int, points: Sequence[tuple[float, float]], role: str = "chances") -> str:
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


def _legend(players: int) -> Iterator[str]:
    yield text(4, 18, "Chance to win", 18, bold=True)
    for seat in range(players):
        left = 180 + 150 * seat
        yield _line(seat, [(left, 13), (left + 44, 13)], "legend")
        yield badge(left + 60, 13, seat, seat, scale=0.65)
        yield text(left + 76, 18, f"Seat {seat}", 15)
    yield text(_RIGHT, 18, "! marks a mistake or a blunder", 14, FAINT, "end")
