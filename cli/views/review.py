"""A review as tables, and as JSON."""

import json
from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from nippon.cli.screen import FAINT, columns, heading, seat_name, seat_style
from nippon.engine import Record
from nippon.search.review import Grade, Verdict, summarise

_STYLES = {Grade.INACCURACY: "yellow", Grade.MISTAKE: "dark_orange3", Grade.BLUNDER: "bold red"}


def review_view(record: Record, verdicts: Sequence[Verdict]) -> RenderableType:
    players = record.position.players
    summaries = [summarise(verdicts, seat) for seat in range(players)]
    totals = columns("", *map(seat_name, range(players)), right=1)
    for grade in Grade:
        totals.add_row(grade.capitalize(), *(str(summary.grades[grade]) for summary in summaries))
    totals.add_row("Win lost a turn", *(f"{summary.mean_win_probability_loss:.1%}" for summary in summaries))
    totals.add_row("VP lost a turn", *(f"{summary.mean_vp_loss:.1f}" for summary in summaries))
    worst = [verdict for summary in summaries for verdict in summary.worst]
    lowlights = Group("", heading("Worst turns"), _turns(record, worst)) if worst else Group()
    return Group(_turns(record, verdicts), _corrections(record), lowlights, "", totals)


def _corrections(record: Record) -> RenderableType:
    """They change the chances, but are nobody's mistake."""
    grid = columns("After turn", "The table was corrected")
    for fix in record.fixes:
        grid.add_row(str(fix.before.turns_played), fix.change)
    return Group("", grid) if record.fixes else Group()


def _turns(record: Record, verdicts: Sequence[Verdict]) -> RenderableType:
    grid = columns("Turn", "Seat", "Played, and the best found", "Win", "Lost", "VP lost", "", right=3)
    for index in (0, 1, 3, 4, 5, 6):
        grid.columns[index].no_wrap = True
    grid.columns[-1].justify = "left"
    for each in verdicts:
        turns, losses = Text(str(each.played)), ["", ""]
        if each.grade is not Grade.BEST:
            turns.append(f"\nbest: {each.best}", FAINT)
            losses = [f"{each.win_probability_loss:.1%}", f"{each.vp_loss:.1f}"]
        seat, grade = Text(str(each.seat), seat_style(each.seat)), Text(each.grade, _STYLES.get(each.grade, ""))
        number = str(record.turns[each.index].number)
        grid.add_row(number, seat, turns, f"{each.win_probability[each.seat]:.1%}", *losses, grade)
    return grid


def review_json(record: Record, verdicts: Sequence[Verdict], about: dict[str, object]) -> str:
    turns = [
        {
            "turn": record.turns[each.index].number,
            "seat": each.seat,
            "played": str(each.played),
            "best": str(each.best),
            "win_probability_loss": each.win_probability_loss,
            "vp_loss": each.vp_loss,
            "grade": each.grade,
            "win_probability": each.win_probability,
            "expected_vp": each.expected_vp,
            "best_win_probability": each.best_win_probability,
            "best_expected_vp": each.best_expected_vp,
            "iterations": each.iterations,
            "cut_short": each.cut_short,
        }
        for each in verdicts
    ]
    return json.dumps({**about, "turns": turns}, indent=2)
