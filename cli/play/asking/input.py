"""Lines from a person: at a terminal, with completion and history, or through a pipe."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import BinaryIO

import typer
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from nippon.common.text import MAX_INPUT_BYTES, decode, listed, plain, printable, quoted
from nippon.engine import NotationError

Completions = Callable[[str], Iterable[tuple[str, str]]]  # what is typed, to ways to write its last word, with notes
Ask = Callable[[str, Completions], str]  # a tidied line; raises `Undo`


class Undo(Exception):
    """The person wants to take back what they last entered."""


class Restart(Exception):
    """A command has changed what the question was about."""


def at_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def agrees(question: str) -> bool:
    """Enter alone means yes."""
    while True:
        try:
            answer = plain(open_keyboard().read(f"{question} [yes]> ", word_completions(["yes", "no"])))
        except EOFError:
            raise typer.Exit from None
        if "yes".startswith(answer) or "no".startswith(answer):
            return "yes".startswith(answer)


def last_word(typed: str) -> str:
    return typed.replace(";", " ").rpartition(" ")[2]


def word_completions(known: Sequence[str]) -> Completions:
    return lambda typed: [(str(word), "") for word in known if word.startswith(last_word(typed).lower())]


def spelt_out(word: str, known: Sequence[str]) -> str:
    """The known word that begins with these letters. If there is none, they stay as they are."""
    meant = [each for each in known if each.startswith(word)]
    if len(meant) > 1:
        raise NotationError(f"{quoted(word)} could be {listed(meant)}; type more of it")
    return meant[0] if meant else word


class _Terminal:
    def __init__(self) -> None:
        self._session: PromptSession[str] = PromptSession(reserve_space_for_menu=5)

    def read(self, prompt: str, completions: Completions) -> str:
        while True:
            try:
                return self._session.prompt(prompt, completer=_Completer(completions))
            except KeyboardInterrupt:  # as in a shell, Ctrl-C first only drops the line
                if not self._session.default_buffer.text:
                    raise


class _Completer(Completer):
    def __init__(self, completions: Completions) -> None:
        self._completions = completions

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        if typed or complete_event.completion_requested:
            for word, note in self._completions(typed):
                yield Completion(word, -len(last_word(typed)), display_meta=note)


class _Pipe:
    def __init__(self) -> None:
        self._lines = _lines(sys.stdin.buffer) if sys.stdin else iter(())

    def read(self, prompt: str, completions: Completions) -> str:
        print(prompt, end="", flush=True)
        line = next(self._lines, None)
        print(printable(line or "")[:200], flush=True)
        if line is None:
            raise EOFError
        return line


Keyboard = _Terminal | _Pipe


def open_keyboard() -> Keyboard:
    """Its `read` gives the next line, and raises `EOFError` at the end of the input."""
    return _Terminal() if at_terminal() else _Pipe()


def _lines(stream: BinaryIO) -> Iterator[str]:
    """Each as soon as it comes, so that a program can hold a conversation."""
    while data := stream.readline(MAX_INPUT_BYTES + 1):
        if b"\0" in data or data.startswith((b"\xff\xfe", b"\xfe\xff")):  # UTF-16 can't be cut at a byte
            data += stream.read(MAX_INPUT_BYTES)
        yield from decode(data).removesuffix("\n").split("\n")
