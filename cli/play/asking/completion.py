"""Completion of a turn's notation. It offers only what is legal."""

import re
from collections.abc import Iterator

from nippon.cli.play.asking.input import last_word
from nippon.engine import Position, Turn
from nippon.engine.turns.choices import Choice


def turn_completions(position: Position, typed: str) -> Iterator[tuple[str, str]]:
    """Ways to write the last word of what is typed, each with its choice's label."""
    tidy = re.sub(r" ?; ?", "; ", re.sub(r"\s+", " ", typed.lower().lstrip()))
    start = len(tidy) - len(last_word(tidy))

    def after(partial: Turn) -> Iterator[Choice]:
        for choice in position.choices(partial):
            notation = str(choice.turn)
            if tidy.startswith(notation) or (notation.startswith(tidy) and joiner(position, choice.turn)):
                yield from after(choice.turn)
            elif notation.startswith(tidy):
                yield choice

    return ((str(choice.turn)[start:], choice.label) for choice in after(Turn()))


def joiner(position: Position, partial: Turn) -> str:
    """The sign that joins a contract's factories, or a tile to send back, to the last word; else nothing."""
    if not partial.action or position.is_complete(partial):
        return ""
    return str(position.choices(partial)[0].turn)[len(str(partial))].strip(" ;")
