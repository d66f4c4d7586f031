"""Who a bot is. Games of bots with different identities are not pooled."""

import hashlib
import os
from collections.abc import Callable
from functools import cache

from nippon.engine import Components, Position
from nippon.engine.position import random_game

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
    return random_game(Position.new(players, 1, components), 0)[:-1:_TURNS_BETWEEN_PROBES]
