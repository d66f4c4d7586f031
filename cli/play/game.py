"""A game between people and bots, from wherever it stands to its end."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace

from rich.console import RenderableType
from rich.rule import Rule
from rich.text import Text

from nippon.cli.advisers import Adviser
from nippon.cli.play.completion import turn_completions
from nippon.cli.play.file import GameFile, Seating
from nippon.cli.play.input import Completions
from nippon.cli.play.menu import TurnMenu
from nippon.cli.play.prompt import Prompt
from nippon.cli.play.table import Undo, ask_draw
from nippon.cli.screen import FAINT, complain, heading, indented, say, seat_name, waiting
from nippon.cli.views.advice import ranking_view, reasons_view, sentences
from nippon.cli.views.scores import scores_view, scoring_view
from nippon.cli.views.supply import contracts_view, factories_view, tracks_view
from nippon.cli.views.table import table_view
from nippon.engine import NipponError, Position, Record, Turn, parse_turn
from nippon.engine.events import GameEnd, Scoring, turn_events
from nippon.engine.explain import ConsequenceKind, explain
from nippon.search import Query

_HINTS = 3
_SEED_BITS = 31
_LEFT_TO_THE_TABLE = (
    ConsequenceKind.WAGE_BILL,
    ConsequenceKind.REWARD,
    ConsequenceKind.SCORING_DISTANCE,
    ConsequenceKind.SCORE_IF_ENDED,
)


class _Redraw(Exception):
    """The menu has changed."""


class Game:
    def __init__(self, record: Record, seating: Seating, file: GameFile, adviser: Adviser, prompt: Prompt) -> None:
        self.record, self.saved = record, True
        self._seating, self._file, self._adviser, self._prompt = seating, file, adviser, prompt
        self._news: list[RenderableType] = []  # shown under the table, where a short terminal still has it in view

    @property
    def _position(self) -> Position:
        return self.record.position

    def play(self) -> None:
        """Raises `EOFError` if the people leave before the end."""
        try:
            while not self._position.finished:
                try:
                    self._advance()
                except Undo:
                    self._undo()
            self._redraw()
            say("", scores_view(self._position))
        finally:
            self._tell_news()

    def _advance(self) -> None:
        position = self._position
        if position.draw_due and self._seating.table:
            self._tell_news()
            self._keep(self.record.draw(ask_draw(self._ask, position)))
        elif position.draw_due:
            self._keep(self.record.draw(position.random_draw(self._seed("draw"))))
        elif position.seat_to_move in self._seating.people:
            self._redraw()
            turn = self._ask_turn()
            self._play(turn, self._prompt.comment)
        else:
            if not self._seating.people:
                self._redraw()
            with waiting(f"Seat {position.seat_to_move} is thinking"):
                response = self._adviser.suggest(replace(self._query(), level=self._seating.level, max_suggestions=1))
            self._play(parse_turn(response.suggestions[0].notation))

    def _seed(self, purpose: str) -> int:
        """Fixed by the turn's number, so that neither undoing nor resuming changes the luck."""
        return random.Random(f"{self._seating.seed}/{purpose}/{len(self.record.turns)}").getrandbits(_SEED_BITS)

    def _query(self) -> Query:
        seating = self._seating
        return Query(
            self._position,
            time_ms=seating.time_ms,
            iterations=seating.iterations,
            seed=self._seed("search"),
            evaluator=seating.evaluator,
        )

    def _play(self, turn: Turn, comment: str = "") -> None:
        before = self._position
        self._keep(self.record.play(turn, comment))
        self._news += _news_of(before, turn)

    def _keep(self, record: Record) -> None:
        """A failed save does not end the game: the next one may work."""
        self.record, self.saved = record, False
        try:
            self._file.save(record)
            self.saved = True
        except NipponError as error:
            complain(f"the game is not saved: {error}")

    def _undo(self) -> None:
        """Go back to just before the last thing that a person entered."""
        for index, played in reversed(list(enumerate(self.record.turns))):
            earlier = self.record.truncated(index)
            if played.draw and self._seating.table:
                self._news.append("Took back the last draw.")
                return self._keep(earlier.play(played.turn, played.comment))
            if played.before.seat_to_move in self._seating.people:
                self._news.append(f"Took back turn {index + 1}: {played.turn}.")
                return self._keep(earlier)
        advice = f" To correct the set-up, quit and edit {self._file.path}." * self._seating.table
        self._news.append(f"There is nothing to undo.{advice}")
        return None

    def _table(self) -> RenderableType:
        person = "you" if len(self._seating.people) == 1 else ""
        seats = range(self._position.players)
        return table_view(self._position, {seat: person if seat in self._seating.people else "bot" for seat in seats})

    def _redraw(self) -> None:
        say("", Rule(style=FAINT, characters="="), self._table())
        self._tell_news()

    def _tell_news(self) -> None:
        news, self._news = self._news, []
        if news:
            say("", *news)

    def _ask(self, prompt: str, completions: Completions, **more: Callable[[], None]) -> str:
        commands = {
            "table": lambda: say(self._table()),
            "factories": lambda: say(factories_view(self._position)),
            "contracts": lambda: say(contracts_view(self._position)),
            "tracks": lambda: say(tracks_view(self._position)),
            "score": lambda: say(scores_view(self._position)),
        }
        return self._prompt.ask(prompt, completions, commands | more)

    def _ask_turn(self) -> Turn:
        menu = TurnMenu(self._position)

        def back() -> None:
            if menu.back():
                raise _Redraw
            complain("no choice of this turn is made yet; 'undo' takes back your last turn")

        def undo() -> None:
            nonlocal menu
            if not menu.back():
                raise Undo
            menu = TurnMenu(self._position)
            raise _Redraw

        def completions(typed: str) -> Iterator[tuple[str, str]]:
            if not typed.strip().isdigit():
                yield from turn_completions(self._position, menu.prefix + typed)

        say("", menu.view())
        while True:
            try:
                prompt = f"seat {self._position.seat_to_move}: {menu.partial}".rstrip(": ") + "> "
                typed = self._ask(prompt, completions, hint=lambda: self._hint(menu.partial), back=back, undo=undo)
                if (typed or self._position.is_complete(menu.partial)) and (turn := menu.take(typed)):
                    return turn
            except _Redraw:
                pass
            except NipponError as error:
                complain(error)
                continue
            say("", menu.view())

    def _hint(self, partial: Turn) -> None:
        query = replace(self._query(), max_suggestions=_HINTS, partial_turn=partial if partial != Turn() else None)
        with waiting("Thinking"):
            response = self._adviser.suggest(query)
        say("", ranking_view(response), "", reasons_view(response), "")


def _news_of(before: Position, turn: Turn) -> Iterator[RenderableType]:
    explanation = explain(before, turn)
    yield Text.assemble(seat_name(before.seat_to_move), f": {explanation.sentence}. ", (f"({turn})", FAINT))
    facts = [each.text for each in explanation.consequences if each.kind not in _LEFT_TO_THE_TABLE]
    if facts:
        yield indented(Text(sentences(facts), FAINT))
    for event in turn_events(before, turn):
        yield heading(str(event)) if isinstance(event, Scoring | GameEnd) else str(event)
        if isinstance(event, Scoring):
            yield indented(scoring_view(event.regions))
