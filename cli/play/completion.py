"""Completion of a turn's notation. It offers only what is legal."""

import re
from collections.abc import Iterator

from nippon.cli.play.input import last_word
from nippon.engine import Choice, Position, Turn


def turn_completions(position: Position, typed: str) -> Iterator[tuple[str, str]]:
    """Ways to write the last word of what is typed, each with its choice's label."""
    tidy = re.sub(r" ?; ?", "; ", re.sub(r"\s+", " ", typed.lower().lstrip()))
    start = len(tidy) - len(last_word(tidy))

    def after(partial: Turn) -> Iterator[Choice]:
        for choice in position.choices(partial):
            notation = str(choice.turn)
            if tidy.startswith(notation) or (notation.startswith(tidy) and _ends_within_a_word(position, choice)):
                yield from after(choice.turn)
            elif notation.startswith(tidy):
                yield choice

    return ((str(choice.turn)[start:], choice.label) for choice in after(Turn()))


def _ends_within_a_word(position: Position, choice: Choice) -> bool:
    """A contract's factories and a tile to send back join the word before them."""
    notation = str(choice.turn)
    return not choice.complete and str(position.choices(choice.turn)[0].turn)[len(notation)] not in " ;"
