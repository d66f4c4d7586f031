"""Asking a person, with the commands that work at any prompt."""

from collections.abc import Callable, Iterator, Mapping

from rich.console import Group, RenderableType

from nippon.cli.play.input import Completions, Keyboard
from nippon.cli.play.table import Undo
from nippon.cli.screen import columns, complain, heading, indented, say
from nippon.common.text import closest, plain, unknown
from nippon.engine import names

COMMANDS = {
    "hint": "the best turns, or the best ways to finish the one begun",
    "back": "take back the last choice of this turn",
    "undo": "take back your last turn, or the last draw that you typed",
    "table": "draw the table again",
    "factories": "the factories and their bonuses",
    "contracts": "the contracts and what they pay",
    "tracks": "the values and stars on the tracks",
    "score": "the score if the game ended now",
    "help": "this list",
    "quit": "leave; the game is saved after every turn",
}
_GAME_WORDS = (*names.ACTIONS, *names.COLOURS, *names.PRODUCTS, "spare")
_SYNONYMS = {"?": "help", "exit": "quit", "q": "quit", "show": "table", "board": "table"}
_EXAMPLES = {
    "knowledge red 2": "buy 2 steps with a red worker; `mines` is alike",
    "invest red silk-2": "build that factory",
    "produce grey silk bento": "run these factories",
    "machinery white silk spare": "a machine step for silk, and a spare one",
    "ships red 1 3": "build in regions 1 and 3; `trains` is alike",
    "export black 1=silk+paper": "fulfil contract 1 from these factories",
    "market red 2a:silk=3": "place a 3 on silk in city 2a",
    "consolidate coal x3 ships": "put the x3 coal reward on the ships achievement",
    "upgrade coal; consolidate": "upgrades go before or after the main move",
}


class Prompt:
    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard
        self.comment = ""  # of the last line

    def ask(
        self, prompt: str, completions: Completions, commands: Mapping[str, Callable[[], None]] | None = None
    ) -> str:
        """The next line that is not one of the commands, tidied. `quit` raises `EOFError`, and `undo` raises `Undo`."""
        known = {"help": lambda: say(_help()), "undo": _undo, "back": _undo, "quit": _quit, **(commands or {})}

        def with_commands(typed: str) -> Iterator[tuple[str, str]]:
            yield from completions(typed)
            yield from ((word, COMMANDS[word]) for word in known if typed and word.startswith(typed.lower()))

        while True:
            content, is_comment, comment = self._keyboard.read(prompt, with_commands).partition("#")
            typed, self.comment = plain(content), comment.strip()
            word = _SYNONYMS.get(typed, typed)
            if word and any(word == option for option, _ in completions(typed[:-1])):
                return typed  # `contracts` and `factories` are achievements too
            if word in known:
                known[word]()
            elif word in COMMANDS:
                complain(f"'{word}' can't be used at this prompt")
            elif word.isalpha() and closest(word, [*known, *_GAME_WORDS], 0.75) in known:
                complain(unknown("command", word, known))
            elif typed or not is_comment:
                return typed


def _undo() -> None:
    raise Undo


def _quit() -> None:
    raise EOFError


def _help() -> RenderableType:
    commands, examples = columns("", ""), columns("", "")
    for grid, rows in ((commands, COMMANDS), (examples, _EXAMPLES)):
        for row in rows.items():
            grid.add_row(*row)
    how = "Pick a number from the menu, step by step, or type a turn; Tab completes it."
    return Group(how, indented(examples), heading("Commands"), indented(commands))
