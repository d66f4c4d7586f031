"""A turn in the making: picked from menus, typed in notation, or a mix of both."""

from collections.abc import Iterator
from dataclasses import replace

from rich.console import RenderableType
from rich.text import Text

from nippon.cli.play.asking.completion import joiner, turn_completions
from nippon.cli.play.asking.input import last_word
from nippon.cli.screen import FAINT, HEADING, columns
from nippon.common.text import whole_number
from nippon.engine import NipponError, NotationError, Position, Turn, names, parse_turn
from nippon.engine.explain.options import options

_MOVE_WORDS = (*names.ACTIONS, "upgrade")
_FINISH = 0


class TurnMenu:
    def __init__(self, position: Position) -> None:
        self.position = position
        self._stages = [Turn()]

    @property
    def partial(self) -> Turn:
        return self._stages[-1]

    @property
    def prefix(self) -> str:
        """What typed words are added to."""
        notation, in_main_move = str(self.partial), self.partial.action and not self.partial.upgrades_after
        return notation and notation + (joiner(self.position, self.partial) or (" " if in_main_move else "; "))

    def completions(self, typed: str) -> Iterator[tuple[str, str]]:
        if not typed.strip().isdigit():
            chosen = len(last_word(self.prefix + typed)) - len(last_word(typed))  # of a word begun in the menus
            yield from ((word[chosen:], note) for word, note in turn_completions(self.position, self.prefix + typed))

    def back(self) -> bool:
        """Take back the last choice, if there is one."""
        return len(self._stages) > 1 and bool(self._stages.pop())

    def take(self, typed: str) -> Turn | None:
        """Add a menu's number or some notation. Gives the turn once it is to be played, or raises `NipponError`."""
        choices, complete = self.position.choices(self.partial), self.position.is_complete(self.partial)
        number = whole_number(typed.removesuffix(".")) if typed else _FINISH
        if number is None:
            turn = self._read(typed)
            done = self.position.is_complete(turn)
        elif number == _FINISH and complete:
            turn, done = self.partial, True
        elif 1 <= number <= len(choices):
            turn = choices[number - 1].turn
            done = not self.position.choices(turn)
        else:
            raise NotationError(f"the menu goes from {int(not complete)} to {len(choices)}")
        if not done:
            self._go_on(turn)
        return turn if done else None

    def _go_on(self, turn: Turn) -> None:
        """Skip a menu of one entry, unless that would end the turn unasked."""
        while not self.position.is_complete(turn) and len(choices := self.position.choices(turn)) == 1:
            if not self.position.choices(choices[0].turn):
                break
            turn = choices[0].turn
        self._stages.append(turn)

    def _read(self, typed: str) -> Turn:
        """As the rest of the turn so far; or else, if it begins like one, as a turn of its own."""
        try:
            return self.position.canonical(self.prefix + "; " * typed.startswith("upgrade") + typed.lstrip("=+/"))
        except NipponError:
            if not (self.partial.action and typed.startswith(_MOVE_WORDS) and (turn := parse_turn(typed)).action):
                raise
        return self.position.canonical(
            replace(turn, upgrades_before=turn.upgrades_before or self.partial.upgrades_before)
        )

    def view(self) -> RenderableType:
        grid = columns("", "", "")
        grid.columns[0].justify = "right"
        if self.position.is_complete(self.partial):
            grid.add_row(Text(str(_FINISH), HEADING), "End the turn", Text("or just press Enter", FAINT))
        for number, option in enumerate(options(self.position, self.partial), 1):
            note = "; ".join(filter(None, [str(option.cost), option.text]))
            grid.add_row(Text(str(number), HEADING), option.label, Text(note, FAINT))
        return grid
