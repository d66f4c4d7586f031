"""A review as tables, and as JSON."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict

from rich.console import Group, RenderableType
from rich.text import Text

from nippon.cli.screen import FAINT, HEADING, columns, heading, indented, say, seat_name, seat_style
from nippon.cli.views.review_chart import charts_view
from nippon.common.text import listed
from nippon.engine import Record
from nippon.engine.records.vp_sources import LABELS, score_by_source
from nippon.search.review import Grade, SeatSummary, Verdict, lead, loss_text, summarise

_STYLES = {Grade.INACCURACY: "yellow", Grade.MISTAKE: "dark_orange3", Grade.BLUNDER: "bold red"}


def say_review(record: Record, verdicts: Sequence[Verdict], try_again: Callable[[Verdict], str]) -> None:
    """Of several seats only the worst turns are explained, and of one seat alone every error."""

    def coach(verdict: Verdict, *blocks: RenderableType) -> None:
        say(*blocks)
        print(f"  Try again: {try_again(verdict)}")  # on one line however long, to be copied

    summaries = _summaries(verdicts)
    say(_turns(record, verdicts), _corrections(record), "", charts_view(record, verdicts), "", _score(record))
    for summary in summaries:
        others = [
            each for each in verdicts if each.seat == summary.seat and each.is_error and each not in summary.worst
        ]
        explained, only_named = ([*summary.worst, *others], []) if len(summaries) == 1 else (summary.worst, others)
        if explained:
            say("", Text.assemble(heading("Worst turns: "), seat_name(summary.seat)))
        for verdict in explained:
            coach(verdict, "", _headline(record, verdict), indented(_lesson(verdict, record.position.players)))
        if only_named:
            say("", f"Its other errors, which --seat {summary.seat} explains:")
        for verdict in only_named:
            coach(verdict, _headline(record, verdict))
    say("", _totals(summaries), _recurring_errors(record, summaries))


def _summaries(verdicts: Sequence[Verdict]) -> list[SeatSummary]:
    return [summarise(verdicts, seat) for seat in sorted({verdict.seat for verdict in verdicts})]


def _turns(record: Record, verdicts: Sequence[Verdict]) -> RenderableType:
    grid = columns("Turn", "Seat", "Played, and the best found", "Win", "Lead", "", right=3)
    for index in (0, 1, 3, 4, 5):
        grid.columns[index].no_wrap = True
    grid.columns[-1].justify = "left"
    for each in verdicts:
        row = _figures(each.played, each.win_probability, each.expected_vp, each.seat)
        number, seat = str(record.turns[each.index].number), Text(str(each.seat), seat_style(each.seat))
        grid.add_row(number, seat, *row, _grade(each))
        if each.best != each.played:
            best = _figures(f"best: {each.best}", each.best_win_probability, each.best_expected_vp, each.seat)
            grid.add_row("", "", *(Text(cell, FAINT) for cell in best))
    return grid


def _figures(turn: object, win: Sequence[float], vp: Sequence[float], seat: int) -> list[str]:
    return [str(turn), f"{win[seat]:.1%}", f"{lead(vp, seat):+z.1f}"]


def _grade(verdict: Verdict) -> Text:
    return Text("not judged" if verdict.uncompared else verdict.grade, _STYLES.get(verdict.grade, ""))


def _corrections(record: Record) -> RenderableType:
    """They change the chances, but are nobody's mistake."""
    grid = columns("After turn", "The table was corrected")
    for fix in record.fixes:
        grid.add_row(str(fix.before.turns_played), fix.change)
    return Group("", grid) if record.fixes else Group()


def _score(record: Record) -> RenderableType:
    score, end = score_by_source(record), record.position
    grid = columns("Final score" if end.winners else "If it ended now", *map(seat_name, range(end.players)), right=1)
    for source, by_seat in score.items():
        grid.add_row(LABELS[source], *map(str, by_seat))
    grid.add_row("Total", *(str(each.total) for each in end.scores()), style=HEADING)
    return grid


def _headline(record: Record, verdict: Verdict) -> Text:
    loss = loss_text(verdict.win_probability_loss, verdict.lead_loss)
    return Text.assemble(f"Turn {record.turns[verdict.index].number}, ", _grade(verdict), f": gave away {loss}")


def _lesson(verdict: Verdict, players: int) -> RenderableType:
    grid = columns("", "")
    for label, turn, line in (("Played", verdict.played, verdict.line), ("Better", verdict.best, verdict.best_line)):
        grid.add_row(label, str(turn))
        for later, reply in enumerate(line[1:], 1):
            grid.add_row("", Text(f"then seat {(verdict.seat + later) % players}: {reply}", FAINT))
    return Group(grid, *verdict.why)


def _totals(summaries: Sequence[SeatSummary]) -> RenderableType:
    grid = columns("", *(seat_name(summary.seat) for summary in summaries), right=1)
    for grade in Grade:
        grid.add_row(grade.capitalize(), *(str(summary.grades[grade]) for summary in summaries))
    grid.add_row("Win lost a turn", *(f"{summary.mean_win_probability_loss:.1%}" for summary in summaries))
    grid.add_row("Lead lost a turn", *(f"{summary.mean_lead_loss:.1f}" for summary in summaries))
    return grid


def _recurring_errors(record: Record, summaries: Sequence[SeatSummary]) -> RenderableType:
    grid = columns("Seat", "Recurring errors")
    for summary in summaries:
        for error in summary.recurring_errors:
            turns = listed((record.turns[index].number for index in error.indexes), "and")
            loss = loss_text(error.win_probability_loss / len(error.indexes), error.lead_loss / len(error.indexes))
            text = Text.assemble(error.text, (f"\nturns {turns}; on average {loss}", FAINT))
            grid.add_row(Text(str(summary.seat), seat_style(summary.seat)), text)
    return Group("", grid) if grid.rows else Group()


def review_json(record: Record, verdicts: Sequence[Verdict], about: dict[str, object]) -> str:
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
            "why": each.why,
            "iterations": each.iterations,
            "cut_short": each.cut_short,
            "uncompared": each.uncompared,
        }
        for each in verdicts
    ]
    seats = [
        {
            "seat": summary.seat,
            "grades": {grade: summary.grades[grade] for grade in Grade},
            "mean_win_probability_loss": summary.mean_win_probability_loss,
            "mean_lead_loss": summary.mean_lead_loss,
            "worst": [verdict.index for verdict in summary.worst],
            "recurring_errors": [asdict(error) for error in summary.recurring_errors],
        }
        for summary in _summaries(verdicts)
    ]
    return json.dumps({**about, "turns": turns, "seats": seats, "vp_sources": score_by_source(record)}, indent=2)
