"""A review in the terminal: how well each seat played, and then what there is to learn."""

from collections.abc import Callable, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from nippon.advice.figures import percent, signed
from nippon.advice.prospects import Prospect
from nippon.advice.review import Grade, SeatSummary, Verdict, summarise
from nippon.advice.review.chart import charts
from nippon.cli.screen import FAINT, HEADING, columns, heading, indented, person, say
from nippon.cli.views.review_chart import charts_view
from nippon.common.text import printable
from nippon.engine import Record
from nippon.engine.explain.clock import status_text
from nippon.engine.explain.words import sentence
from nippon.engine.people import People
from nippon.engine.records.vp_sources import LABELS, score_by_source

_STYLES = {Grade.INACCURACY: "yellow", Grade.MISTAKE: "dark_orange3", Grade.BLUNDER: "bold red"}
_WIDEST_NAME = 14


class ReviewView:
    def __init__(
        self, record: Record, verdicts: Sequence[Verdict], people: People, try_again: Callable[[Verdict], str]
    ) -> None:
        self._record, self._verdicts, self._people, self._try_again = record, verdicts, people, try_again
        self._summary = summarise(record, verdicts, people)

    def say(self, explain: bool) -> None:
        """Beyond the deciding turns, errors are explained on request, and for one seat alone."""
        summary, record = self._summary, self._record
        say(heading(printable(status_text(record.position, self._people))), "", self._marks())
        if summary.rating_note:
            say(Text(summary.rating_note, FAINT))
        if summary.deciding_turns:
            say("", heading(summary.deciding_title))
        for each in summary.deciding_turns:
            self._say_lesson(each.verdict, each.text)
        say(*(block for seat in summary.reviewed for block in self._habits(seat, explain)))
        say("", charts_view(record, charts(self._verdicts), self._people), self._corrections())
        told = [each.verdict for each in summary.deciding_turns]
        others = [each for each in self._verdicts if each.is_error and each not in told]
        if others and (explain or len(summary.reviewed) == 1):
            say("", heading("The other errors"))
            for verdict in others:
                self._say_lesson(verdict, f"It gave away {verdict.loss_text}.")
        if explain:
            say("", self._turns(), "", self._score())

    def _marks(self) -> RenderableType:
        seats = self._summary.reviewed
        grid = columns("", *(person(self._people, each.seat) for each in seats), right=1)
        grid.columns[0].no_wrap = True
        for column in grid.columns[1:]:
            column.max_width = _WIDEST_NAME
        grid.add_row("Accuracy of 100", *("" if each.accuracy is None else f"{each.accuracy:.0f}" for each in seats))
        grid.add_row("Rating", *(each.rating_text.replace(" (", "\n(") for each in seats))
        for grade in Grade:
            if any(grade in each.grades for each in seats):
                grid.add_row(Text(grade.label, FAINT), *(Text(str(each.grades.get(grade, 0)), FAINT) for each in seats))
        return grid

    def _say_lesson(self, verdict: Verdict, loss: str) -> None:
        played, numbers = self._record.turns[verdict.index], self._record.position.components.numbers
        headline = Text.assemble(f"Turn {played.number}, ", person(self._people, verdict.seat), ": ", _grade(verdict))
        grid = columns("", "")
        for label, turn in (("Played", verdict.played), ("Better", verdict.best)):
            grid.add_row(label, printable(f"{sentence(turn, numbers)}."))
        grid.add_row("Why", printable(" ".join(verdict.why)))
        say("", headline.append(printable(f". {loss}")), indented(grid))
        print(f"  Try again: {self._try_again(verdict)}")  # on one line however long, to be copied

    def _habits(self, seat: SeatSummary, every_one: bool) -> list[RenderableType]:
        blocks: list[RenderableType] = []
        for rank, habit in enumerate(seat.habits if every_one else seat.habits[:1]):
            title = f"{self._people.whose(seat.seat, first=True)} {'next' if rank else 'costliest'} habit"
            blocks += ["", heading(printable(f"{title}: {habit.text.lower()}"))]
            blocks.append(indented(Group(habit.advice, Text(habit.cost_text, FAINT))))
        return blocks

    def _turns(self) -> RenderableType:
        grid = columns("Turn", "", "Played, and the best found", "To win", "Lead", "", right=3)
        for index in (0, 1, 3, 4, 5):
            grid.columns[index].no_wrap = True
        grid.columns[1].max_width, grid.columns[1].overflow = _WIDEST_NAME // 2, "crop"
        grid.columns[-1].justify = "left"
        for each in self._verdicts:
            number, who = str(self._record.turns[each.index].number), person(self._people, each.seat)
            grid.add_row(number, who, str(each.played), *_figures(each.shown_prospect), _grade(each))
            if each.best != each.played:
                best = f"best: {each.best}", *_figures(each.best_prospect), "too close" * each.too_close_to_call
                grid.add_row("", "", *(Text(cell, FAINT) for cell in best))
        return grid

    def _corrections(self) -> RenderableType:
        """They change the chances, but are nobody's mistake."""
        grid = columns("After turn", "The table was corrected")
        for fix in self._record.fixes:
            grid.add_row(str(fix.before.turns_played), fix.change)
        return Group("", grid) if self._record.fixes else Group()

    def _score(self) -> RenderableType:
        end = self._record.position
        names = (person(self._people, seat) for seat in range(end.players))
        grid = columns("Final score" if end.winners else "If it ended now", *names, right=1)
        for source, by_seat in score_by_source(self._record).items():
            grid.add_row(LABELS[source], *map(str, by_seat))
        grid.add_row("Total", *(str(each.total) for each in end.scores()), style=HEADING)
        return grid


def _figures(prospect: Prospect) -> tuple[str, str]:
    return percent(prospect.chance), signed(prospect.lead)


def _grade(verdict: Verdict) -> Text:
    return Text(verdict.grade.label.lower(), _STYLES.get(verdict.grade, ""))
