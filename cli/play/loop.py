"""A game between people and bots, from wherever it stands to its end."""

import random
from contextlib import suppress
from dataclasses import replace

from rich.console import RenderableType
from rich.rule import Rule
from rich.text import Text

from nippon.api.saved_settings import Settings
from nippon.cli.advisers import Adviser
from nippon.cli.play.asking.input import Completions, Restart, Undo, word_completions
from nippon.cli.play.asking.menu import TurnMenu
from nippon.cli.play.asking.prompt import Command, Prompt
from nippon.cli.play.game_file import GameFile
from nippon.cli.play.news import fix_news, history_view, turn_news
from nippon.cli.play.real_table.corrections import ask_correction, correction_completions
from nippon.cli.play.real_table.set_up import ask_draw
from nippon.cli.screen import FAINT, complain, indented, say, waiting
from nippon.cli.views.advice import AdviceView, warning_lines
from nippon.cli.views.scores import scores_view
from nippon.cli.views.supply import contracts_view, factories_view, tracks_view
from nippon.cli.views.table import table_view
from nippon.common.text import printable, quoted
from nippon.engine import NipponError, Position, Record, Turn
from nippon.engine.people import People
from nippon.engine.records.lines import DRAW, FIX, TURN, Line
from nippon.engine.turns.notation import read_number
from nippon.search import Evaluator, Query
from nippon.v1.advisor_pb2 import SuggestResponse

_HINTS = 3
_SEED_BITS = 31


class _MenuChanged(Exception):
    pass


class GameLoop:
    def __init__(self, record: Record, settings: Settings, file: GameFile, adviser: Adviser, prompt: Prompt) -> None:
        self.record, self.saved = record, True
        self._settings, self._file, self._adviser, self._prompt = settings, file, adviser, prompt
        self._redoing = False  # everything, for as long as it is legal
        self._warned: set[str] = set()
        self._news: list[RenderableType] = []  # shown under the table, where a short terminal still has it in view

    @property
    def _position(self) -> Position:
        return self.record.position

    def play(self) -> None:
        """Until the people leave."""
        try:
            while True:
                try:
                    self._advance()
                except Undo:
                    self._undo()
                except Restart:
                    pass
        except EOFError:
            pass
        finally:
            self._tell_news()

    def _advance(self) -> None:
        position = self._position
        is_typed = self._settings.table if position.draw_due else position.seat_to_move in self._settings.people
        waiting = [line for line in self._waiting() if self._redoing or line.kind in (TURN, DRAW)]
        if (self._redoing or not is_typed) and self._repeat(waiting):
            return
        if position.finished:
            self._linger()
        elif not is_typed:
            self._move_by_itself()
        elif position.draw_due:
            self._tell_news()
            self._offer_redo()
            self._enter(self.record.draw(ask_draw(self._ask, position)))
        else:
            self._redraw()
            turn = self._ask_turn()
            self._enter(self.record.play(turn, self._prompt.comment))

    def _linger(self) -> None:
        """The last turn can be taken back like any other."""
        self._redraw()
        say("", scores_view(self._position))
        if self._settings.people:
            say("", "Enter leaves, and `undo` takes back your last turn.")
            self._ask("game over> ", word_completions(()))
        raise EOFError

    def _move_by_itself(self) -> None:
        """A draw on the screen, or a bot's turn."""
        position = self._position
        if position.draw_due:
            self._keep(self.record.draw(position.random_draw(self._seed("draw"))))
        else:
            if not self._settings.people:
                self._redraw()
            query = replace(self._query(), level=self._settings.level, elo=self._settings.elo, max_suggestions=1)
            response = self._search(query, f"Seat {position.seat_to_move} is thinking")
            self._keep(self.record.play(response.suggestions[0].notation, keep_taken_back=True))
            self._news += turn_news(self.record)

    def _repeat(self, waiting: list[Line]) -> bool:
        """Enter again the first of these that is still legal."""
        is_a_bot = self._settings.table and self._position.seat_to_move not in self._settings.people
        for line in waiting:
            on_the_table = is_a_bot and line.kind == TURN
            try:
                record = self.record.redo(line)
            except NipponError as error:
                instead = " Take it back on the table too; the bot has chosen anew." * on_the_table
                self._news.append(printable(f"'{line.content}' is no longer legal: {error}.{instead}"))
                continue
            self._keep(record)
            self._tell_of(line)
            if on_the_table:
                self._news.append(indented(Text("This turn is kept: it is on the table already.", FAINT)))
            return True
        self._redoing = False
        return False

    def _enter(self, record: Record) -> None:
        """Go on with a move that a person typed. On the screen, a new line of play leaves nothing of the old."""
        move = record.moves[-1]
        is_new = all(move.content != line.content for line in self._waiting())
        self._keep(record.forget() if is_new and not self._settings.table else record)
        self._tell_of(move)

    def _tell_of(self, move: Line) -> None:
        if move.kind == TURN:
            self._news += turn_news(self.record)
        elif move.kind == FIX:
            self._news += fix_news(self.record.fixes[-1])

    def _waiting(self) -> list[Line]:
        """What came next, when the game stood here before."""
        not_now = TURN if self._position.draw_due else DRAW
        here = (line for line in self.record.taken_back if line.turns_before == self._position.turns_played)
        return [line for line in here if line.kind != not_now]

    def _keep(self, record: Record) -> None:
        """A failed save does not end the game: the next one may work."""
        self.record, self.saved = record, False
        try:
            self._file.save(record, self._settings)
            self.saved = True
        except NipponError as error:
            complain(f"the game is not saved: {error}")

    def _seed(self, purpose: str) -> int:
        """Fixed by the turn's number, so that neither undoing nor resuming changes the luck."""
        return random.Random(f"{self._settings.seed}/{purpose}/{self._position.turns_played}").getrandbits(_SEED_BITS)

    def _query(self) -> Query:
        settings = self._settings
        return Query(
            self._position,
            time_ms=settings.time_ms,
            iterations=settings.iterations,
            seed=self._seed("search"),
            evaluator=Evaluator(settings.evaluator) if settings.evaluator else None,
        )

    def _search(self, query: Query, meanwhile: str) -> SuggestResponse:
        with waiting(meanwhile):
            response = self._adviser.suggest(query, self.record.names)
        for warning in warning_lines(response):
            if warning not in self._warned:
                self._warned.add(warning)
                complain(warning)
        return response

    def _typed_moves(self) -> list[Line]:
        """Those that a person entered. The opening's draw is part of the set-up."""
        people = {played.number for played in self.record.turns if played.before.seat_to_move in self._settings.people}

        def is_typed(move: Line) -> bool:
            if move.kind == DRAW:
                return self._settings.table and move.turns_before > self.record.opening.turns_played
            return move.kind != TURN or move.turns_before + 1 in people

        return list(filter(is_typed, self.record.moves))

    def _undo(self) -> None:
        """Go back to just before the last thing that a person entered."""
        if typed := self._typed_moves():
            self._take_back(typed[-1])
        else:
            self._news.append("There is nothing to undo." + " `fix` corrects the set-up." * self._settings.table)

    def _undo_to(self, typed: str) -> None:
        if not typed:
            raise Undo
        number = read_number(typed.removeprefix("turn "), "a turn's number")
        for move in self._typed_moves():
            if (move.turns_before + 1, move.kind) == (number, TURN):
                self._take_back(move)
                raise Restart
        raise NipponError(f"no person has played a turn {number}; `history` lists the turns")

    def _take_back(self, move: Line) -> None:
        what = {TURN: f"turn {move.turns_before + 1}: {move.content}", DRAW: "the last draw"}
        self._news.append(f"Took back {what.get(move.kind, move.content)}.")
        self._keep(self.record.take_back(move))

    def _redo(self, typed: str) -> None:
        if typed not in ("", "all"):
            raise NipponError(f"expected `redo` or `redo all`, not {quoted(typed)}")
        if not (waiting := self._waiting()):
            raise NipponError("nothing was taken back here")
        self._redoing = self._repeat(waiting) and typed == "all"
        raise Restart

    def _offer_redo(self) -> None:
        for line in self._waiting()[:1]:
            offer = f"Taken back here: {line.content}. `redo` enters it again, and `redo all` the rest too."
            say("", Text(printable(offer), FAINT))

    def _forget(self, _: str) -> None:
        self._keep(self.record.forget())
        say("Nothing that was taken back will be entered again.")

    def _fix(self, typed: str) -> None:
        comment = self._prompt.comment
        with suppress(Undo):
            record = self.record.fix(ask_correction(self._prompt.ask, self._position, typed), comment)
            if record.position == self._position:
                raise NipponError("that is how the table stands already")
            self._enter(record)
            raise Restart

    def _table(self) -> RenderableType:
        person = "you" if len(self._settings.people) == 1 else ""
        people, names = self._settings.people, enumerate(self.record.names)
        return table_view(self._position, {seat: name or (person if seat in people else "bot") for seat, name in names})

    def _redraw(self) -> None:
        say("", Rule(style=FAINT, characters="="), self._table())
        self._tell_news()

    def _tell_news(self) -> None:
        news, self._news = self._news, []
        if news:
            say("", *news)

    def _ask(self, prompt: str, completions: Completions, **more: Command) -> str:
        commands = {
            "undo": Command(self._undo_to, word_completions(())),
            "redo": Command(self._redo, word_completions(["all"])),
            "forget": Command(self._forget),
            "fix": Command(self._fix, correction_completions(self._position)),
            "history": Command(lambda _: say(history_view(self.record))),
            "table": Command(lambda _: say(self._table())),
            "factories": Command(lambda _: say(factories_view(self._position))),
            "contracts": Command(lambda _: say(contracts_view(self._position))),
            "tracks": Command(lambda _: say(tracks_view(self._position))),
            "score": Command(lambda _: say(scores_view(self._position))),
        }
        return self._prompt.ask(prompt, completions, commands | more)

    def _ask_turn(self) -> Turn:
        menu = TurnMenu(self._position)

        def back(_: str) -> None:
            if menu.back():
                raise _MenuChanged
            raise NipponError("no choice of this turn is made yet; 'undo' takes back your last turn")

        def undo(typed: str) -> None:
            nonlocal menu
            if typed or not menu.back():
                self._undo_to(typed)
            menu = TurnMenu(self._position)
            raise _MenuChanged

        commands = {
            "hint": Command(lambda _: self._hint(menu.partial)),
            "back": Command(back),
            "undo": Command(undo, word_completions(())),
        }
        self._offer_redo()
        say("", menu.view())
        while True:
            try:
                prompt = f"seat {self._position.seat_to_move}: {menu.partial}".rstrip(": ") + "> "
                typed = self._ask(prompt, menu.completions, **commands)
                if (typed or self._position.is_complete(menu.partial)) and (turn := menu.take(typed)):
                    return turn
            except _MenuChanged:
                pass
            except NipponError as error:
                complain(error)
                continue
            say("", menu.view())

    def _hint(self, partial: Turn) -> None:
        query = replace(self._query(), max_suggestions=_HINTS, partial_turn=partial if partial != Turn() else None)
        response = self._search(query, "Thinking")
        people = People.of(self.record.names, usual_you=query.position.seat_to_move)
        say("", AdviceView(response, query.position, people).short(), "")
