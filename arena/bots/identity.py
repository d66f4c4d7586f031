"""Who a bot is. Games of bots with different identities are not pooled."""

import hashlib
import os
from collections.abc import Callable, Iterator
from functools import cache

from nippon.engine import Components, Position

Identity = dict[str, str]  # like {"my_bot.py": "9f3a01c2d4e5"}

_DIGITS = 12
_TURNS_BETWEEN_PROBES = 8


def file_hash(path: str | os.PathLike[str]) -> str:
    with open(path, "rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()[:_DIGITS]


def play_signature(answer: Callable[[Position, int], object], components: Components, players: int) -> str:
    """A hash of a bot's answers to fixed positions and seeds. It follows what code does, whatever its version says."""
    answers = [str(answer(position, seed)) for seed, position in enumerate(_probes(components, players))]
    return hashlib.sha256("\n".join(answers).encode()).hexdigest()[:_DIGITS]


@cache
def _probes(components: Components, players: int) -> list[Position]:
    return list(_random_game(Position.new(players, 1, components)))[::_TURNS_BETWEEN_PROBES]


def _random_game(position: Position) -> Iterator[Position]:
    while not position.finished:
        yield position
        position = position.apply(position.random_turn(position.turns_played))
        if position.draw_due:
            position = position.draw(position.random_draw(position.turns_played))
