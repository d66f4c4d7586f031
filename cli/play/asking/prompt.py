"""Asking a person, with the commands that work at any prompt."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from nippon.cli.play.asking.help import COMMANDS, help_view
from nippon.cli.play.asking.input import Completions, Keyboard, Undo, word_completions
from nippon.cli.screen import complain, say
from nippon.common.text import closest, plain, quoted, unknown
from nippon.engine import NipponError, names
from nippon.engine.explain.topics import Topic

_GAME_WORDS = (*names.ACTIONS, *names.COLOURS, *names.PRODUCTS, "spare")
_SYNONYMS = {"?": "help", "exit": "quit", "q": "quit", "show": "table", "board": "table", "rules": "help"}


class Command(NamedTuple):
    run: Callable[[str], None]  # takes the words after its name, and may raise `NipponError`
    completions: Completions | None = None  # of those words, if it takes any


class Prompt:
    def __init__(self, keyboard: Keyboard, rules: Sequence[Topic]) -> None:
        self._keyboard, self._rules = keyboard, rules
        self.comment = ""  # of the last line

    def ask(self, prompt: str, completions: Completions, commands: Mapping[str, Command] | None = None) -> str:
        """The next line that is not one of the commands, tidied. `quit` raises `EOFError`, and `undo` raises `Undo`."""
        topics = word_completions([*(rule.name for rule in self._rules), "fix"])
        known: dict[str, Command] = {
            "help": Command(lambda word: say(help_view(word, self._rules, known)), topics),
            "undo": Command(_undo),
            "back": Command(_undo),
            "quit": Command(_quit),
            **(commands or {}),
        }

        def with_commands(typed: str) -> Iterator[tuple[str, str]]:
            word, space, rest = typed.lower().lstrip().partition(" ")
            if space and word in known and (after := known[word].completions):
                yield from after(rest)
                return
            yield from completions(typed)
            yield from ((name, COMMANDS[name]) for name in known if word and not space and name.startswith(word))

        while True:
            content, is_comment, comment = self._keyboard.read(prompt, with_commands).partition("#")
            typed, self.comment = plain(content), comment.strip()
            if typed and any(typed == option for option, _ in completions(typed[:-1])):
                return typed  # `contracts` and `factories` are achievements too
            try:
                if not _obeyed(typed, known) and (typed or not is_comment):
                    return typed
            except NipponError as error:
                complain(error)


def _obeyed(typed: str, known: Mapping[str, Command]) -> bool:
    """Whether the line was a command."""
    word, _, rest = typed.partition(" ")
    word = _SYNONYMS.get(word, word)
    if word == "fix" and word in known and not rest:
        word, rest = "help", word
    if word in known and (not rest or known[word].completions):
        known[word].run(rest)
        return True
    if word in COMMANDS and word not in names.ACHIEVEMENTS:
        raise NipponError(f"{quoted(typed if word in known else word)} can't be used at this prompt")
    if typed.isalpha() and closest(typed, [*known, *_GAME_WORDS], 0.75) in known:
        raise NipponError(unknown("command", typed, known))
    return False


def _undo(_: str) -> None:
    raise Undo


def _quit(_: str) -> None:
    raise EOFError
