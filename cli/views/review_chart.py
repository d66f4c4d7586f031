"""The chances and the leads side by side, in characters. A seat's mark is its number."""

from collections.abc import Sequence
from statistics import fmean

from rich.console import RenderableType
from rich.text import Text

from nippon.cli.screen import FAINT, columns, seat_style
from nippon.engine import Record
from nippon.search.review import Verdict, lead, widest_lead

_COLUMNS, _ROWS = 32, 9


def charts_view(record: Record, verdicts: Sequence[Verdict]) -> RenderableType:
    seats, widest = sorted({verdict.seat for verdict in verdicts}), widest_lead(verdicts)
    count = min(_COLUMNS, len(verdicts))
    spans = [verdicts[len(verdicts) * at // count : len(verdicts) * (at + 1) // count] for at in range(count)]
    chances = [{seat: fmean(each.win_probability[seat] for each in span) for seat in seats} for span in spans]
    leads = [
        {seat: 0.5 + fmean(lead(each.expected_vp, seat) for each in span) / (2 * widest) for seat in seats}
        for span in spans
    ]
    labels = {0: ("100%", f"+{widest}"), _ROWS // 2: ("50%", "0"), _ROWS - 1: ("0%", f"-{widest}")}
    grid = columns("", "Chance to win", "", "Expected lead, in VP")
    grid.columns[0].justify = grid.columns[2].justify = "right"
    for row in range(_ROWS):
        chance, vp = labels.get(row, ("", ""))
        grid.add_row(chance, _row(chances, row), vp, _row(leads, row))
    first, last = (record.turns[verdicts[at].index].number for at in (0, -1))
    turns = Text(f"turns {first} to {last}", FAINT)
    grid.add_row("", turns, "", turns)
    return grid


def _row(heights: Sequence[dict[int, float]], row: int) -> Text:
    """Heights are from 0 to 1, by column and seat. `*` is where seats meet."""
    marks = Text()
    for column in heights:
        match [seat for seat, height in column.items() if round((1 - height) * (_ROWS - 1)) == row]:
            case []:
                marks.append("." if row == _ROWS // 2 else " ", FAINT)
            case [seat]:
                marks.append(str(seat), seat_style(seat))
            case _:
                marks.append("*")
    return marks
