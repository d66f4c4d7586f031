"""Suggestions: a table of ranked turns, and the reasons for each."""

import re
from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.text import Text

from nippon.cli.screen import FAINT, HEADING, columns, seat_name
from nippon.common.text import counted, printable
from nippon.v1 import advisor_pb2 as pb

_TURNS_OF_A_LINE = 3
_COLUMNS_OF_SOURCES = 5
_OPTION = re.compile(r"^(?:\w+\.)?(\w+): ")  # a server may name it like `budget.iterations`
_STOPS = {
    pb.STOP_REASON_DEADLINE: "the deadline came",
    pb.STOP_REASON_MAX_TIME: "the server allows no longer",
    pb.STOP_REASON_SHUTDOWN: "the server is shutting down",
    pb.STOP_REASON_ONLY_TURN: "there is nothing to choose",
    pb.STOP_REASON_SOLVED: "every line was followed to the end",
    pb.STOP_REASON_CANCELLED: "interrupted",
}


def ranking_view(response: pb.SuggestResponse, mover: int) -> RenderableType:
    """The order is by the mover's figures, so its column is marked."""
    seats = range(len(response.suggestions[0].win_probability))
    headings = (Text("to move\n" if seat == mover else "") + seat_name(seat) + "\nwin  VP" for seat in seats)
    grid = columns("#", "Turn", *headings, "Visits", right=2)
    for column in grid.columns[2:]:
        column.no_wrap = True
    for rank, each in enumerate(response.suggestions, 1):
        odds = (f"{win:.1%} {vp:3.0f}" for win, vp in zip(each.win_probability, each.expected_vp, strict=True))
        grid.add_row(str(rank), printable(each.notation), *odds, str(each.visits))
    return grid


def reasons_view(response: pb.SuggestResponse) -> RenderableType:
    grid = columns("", "")
    for rank, each in enumerate(response.suggestions, 1):
        parts = [
            Text(printable(each.sentence) + ".", HEADING),
            *([Text(sentences([each.comparison]))] if each.comparison else []),
            Text(sentences(fact.text for fact in each.consequences), FAINT),
        ]
        if later := each.line[1 : 1 + _TURNS_OF_A_LINE]:
            parts.append(Text(printable(f"Expected next: {' | '.join(later)}"), FAINT))
        grid.add_row(str(rank), Group(*parts))
    return grid


def sources_view(response: pb.SuggestResponse, mover: int) -> RenderableType:
    """The mover's expected final VP by source, with a column for each of the first suggestions."""
    shown = [each for each in response.suggestions[:_COLUMNS_OF_SOURCES] if each.expected_vp_by_source]
    grid = columns(f"Expected VP of seat {mover}", *(f"#{rank}" for rank in range(1, len(shown) + 1)), right=1)
    for parts in zip(*(each.expected_vp_by_source for each in shown), strict=True):
        if any(round(part.vp[mover], 1) for part in parts):
            grid.add_row(printable(parts[0].label), *(f"{part.vp[mover]:z.1f}" for part in parts))
    grid.add_row("In all", *(f"{each.expected_vp[mover]:.1f}" for each in shown), style=HEADING)
    return grid


def stats_view(stats: pb.SearchStats) -> RenderableType:
    evaluator = pb.Evaluator.Name(stats.evaluator).removeprefix("EVALUATOR_").lower()
    why = f"; {_STOPS[stats.stop_reason]}" if stats.stop_reason in _STOPS else ""
    effort = f"{counted(stats.iterations, 'iteration')} in {stats.elapsed_ms:.0f} ms"
    judge = f"network {stats.network_fingerprint}" if stats.network_fingerprint else f"{evaluator} evaluator"
    return Text(f"{effort}, {judge}, seed {stats.seed}{why}.", FAINT)


def warning_lines(response: pb.SuggestResponse) -> list[str]:
    """Under the names of the options. Those about the position were given when it was read."""
    of_the_search = (warning for warning in response.warnings if not warning.startswith("position."))
    return ["warning: " + _OPTION.sub(r"--\1: ", warning) for warning in of_the_search]


def sentences(texts: Iterable[str]) -> str:
    return printable(" ".join(f"{text}." for text in texts))
