"""Suggestions: the answer, a table of the ideas, and on request all that is known of each."""

import re
from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from nippon.advice.figures import adding_up, percent, signed
from nippon.cli.screen import FAINT, HEADING, columns, height, person
from nippon.common.text import counted, printable
from nippon.engine import Position
from nippon.engine.people import People
from nippon.search.forecasts import lead
from nippon.v1 import advisor_pb2 as pb

MOST_LINES = 25  # of a short answer with the usual number of suggestions
_USUAL_SUGGESTIONS = 5
_TURNS_OF_A_LINE = 3
_COLUMNS_OF_SOURCES = 5
_WIDEST_NAME = 10
_OPTION = re.compile(r"^(?:\w+\.)?(\w+): ")  # a server may name it like `budget.iterations`
_STOPS = {
    pb.STOP_REASON_DEADLINE: "the deadline came",
    pb.STOP_REASON_MAX_TIME: "the server allows no longer",
    pb.STOP_REASON_SHUTDOWN: "the server is shutting down",
    pb.STOP_REASON_ONLY_TURN: "there is nothing to choose",
    pb.STOP_REASON_SOLVED: "every line was followed to the end",
    pb.STOP_REASON_CANCELLED: "interrupted",
}


class AdviceView:
    """Every figure is the mover's, or stands in a table whose first column is."""

    def __init__(self, response: pb.SuggestResponse, position: Position, people: People) -> None:
        self._response, self._position, self._people = response, position, people
        self._mover, self._suggestions = position.seat_to_move, response.suggestions

    def brief(self) -> RenderableType:
        return Group(self._answer(), "", self._ranking(in_words=False), "", self._effort())

    def short(self) -> RenderableType:
        """Where the other turns' sentences would make it too long, their notation stands alone."""
        for in_words in (True, False):
            view = Group(self._answer(with_reason=True), "", self._ranking(in_words), "", self._effort())
            if len(self._suggestions) > _USUAL_SUGGESTIONS or height(view) <= MOST_LINES:
                return view
        return self.brief()

    def whole(self) -> RenderableType:
        parts = self._answer(), self._ranking(in_words=False), *self._details(), self._seats(), self._sources()
        return Group(*(block for part in parts for block in (part, "")), self._effort())

    def _answer(self, *, with_reason: bool = False) -> RenderableType:
        first = self._suggestions[0]
        reason = [Text(sentences([first.comparison]))] if with_reason and first.comparison else []
        return Group(Text(sentences([first.sentence]), HEADING), Text(printable(self._response.summary)), *reason)

    def _ranking(self, in_words: bool) -> RenderableType:
        grid = columns("#", "Turn", "To win", "Lead", "", right=2)
        grid.columns[-1].justify = "left"
        for column in grid.columns[2:]:
            column.no_wrap = True
        for rank, each in enumerate(self._suggestions, 1):
            turn = Text(printable(each.notation))
            if each.variants:
                turn.append(f" (+{counted(len(each.variants), 'variant')})", FAINT)
            if in_words and rank > 1 and each.sentence.lower() != each.notation:
                turn.append(f"\n{printable(each.sentence)}", FAINT)
            chance, vp = percent(each.win_probability[self._mover]), signed(lead(each.expected_vp, self._mover))
            remark = "too close\nto call" if "\n" in turn else "too close"
            grid.add_row(str(rank), turn, chance, f"{vp} VP", remark if rank > 1 and each.too_close_to_call else "")
        return grid

    def _details(self) -> Iterator[RenderableType]:
        for rank, each in enumerate(self._suggestions, 1):
            later = (
                f"Then {self._people.name((self._mover + turns) % self._position.players)}: {turn}"
                for turns, turn in enumerate(each.line[1 : 1 + _TURNS_OF_A_LINE], 1)
            )
            parts = [
                Text(sentences([each.sentence or each.notation]), HEADING),
                *([Text(sentences([each.comparison]))] if each.comparison else []),
                Text(sentences(fact.text for fact in each.consequences), FAINT),
                *(Text(printable(turn), FAINT) for turn in later),
                *(Text(printable(f"Variant: {other.notation} ({other.outlook})")) for other in each.variants),
            ]
            grid = columns("", "")
            grid.add_row(str(rank), Group(*parts))
            yield grid

    def _seats(self) -> RenderableType:
        players = self._position.players
        seats = [(self._mover + later) % players for later in range(players)]
        grid = columns("Chance, final VP", *(person(self._people, seat) for seat in seats), "Visits", right=1)
        for column in grid.columns[1:]:
            column.max_width = _WIDEST_NAME
        for rank, each in enumerate(self._suggestions, 1):
            figures = (f"{percent(each.win_probability[seat])} {each.expected_vp[seat]:5.1f}" for seat in seats)
            grid.add_row(f"#{rank}", *figures, str(each.visits))
        return grid

    def _sources(self) -> RenderableType:
        shown = [each for each in self._suggestions[:_COLUMNS_OF_SOURCES] if each.expected_vp_by_source]
        title = Text(printable(f"{self._people.whose(self._mover, first=True)} expected VP"))
        grid = columns(title, *(f"#{rank}" for rank in range(1, len(shown) + 1)), right=1)
        by_turn = [
            adding_up([part.vp[self._mover] for part in each.expected_vp_by_source], each.expected_vp[self._mover], 1)
            for each in shown
        ]
        for part, *figures in zip(shown[0].expected_vp_by_source, *by_turn, strict=True):
            if any(figures):
                grid.add_row(printable(part.label), *(f"{vp:z.1f}" for vp in figures))
        grid.add_row("In all", *(f"{each.expected_vp[self._mover]:.1f}" for each in shown), style=HEADING)
        return grid

    def _effort(self) -> RenderableType:
        stats = self._response.stats
        evaluator = pb.Evaluator.Name(stats.evaluator).removeprefix("EVALUATOR_").lower()
        why = f"; {_STOPS[stats.stop_reason]}" if stats.stop_reason in _STOPS else ""
        effort = f"{counted(stats.iterations, 'iteration')} in {stats.elapsed_ms:.0f} ms"
        judge = f"network {stats.network_fingerprint}" if stats.network_fingerprint else f"{evaluator} evaluator"
        mover = self._people.own_name(self._mover) or f"seat {self._mover}"
        turn = printable(f"Turn {self._position.turns_played + 1}, {mover} to move.")
        return Text(f"{turn}\n{effort}, {judge}, seed {stats.seed}{why}.", FAINT)


def warning_lines(response: pb.SuggestResponse) -> list[str]:
    """Under the names of the options. Those about the position were given when it was read."""
    of_the_search = (warning for warning in response.warnings if not warning.startswith("position."))
    return ["warning: " + _OPTION.sub(r"--\1: ", warning) for warning in of_the_search]


def sentences(texts: Iterable[str]) -> str:
    return printable(" ".join(f"{text}." for text in texts))
