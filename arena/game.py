"""A game under way."""

from functools import lru_cache

from nippon.arena.schedule import derived_seed
from nippon.engine import Colour, PlayedTurn, Record, Turn, parse_turn

Event = int | list[int]  # one of the engine's steps, or the colours of a draw

_parsed = lru_cache(maxsize=4096)(parse_turn)  # most turns come up again and again


class Game:
    """Like a `Record`, but it grows in place, and keeps the steps, which another process can follow cheaply."""

    def __init__(self, start: Record) -> None:
        self.start = start
        self.position = start.position
        self.turns: list[PlayedTurn] = []
        self.events: list[Event] = []

    def play(self, turn: Turn | str, draw_seed: int) -> None:
        """Play a turn, and make any draw after it. An illegal turn raises `NipponError` and changes nothing."""
        before = self.position
        walk = before._walk(_parsed(turn) if isinstance(turn, str) else turn)
        self.position = before._with(walk.end())
        self.events += walk.steps
        draw: tuple[Colour, ...] = ()
        if self.position.draw_due:
            seed = derived_seed(draw_seed, len(self.turns), bits=64)
            self.events.append(self.position._cursor.random_draw(seed))
            draw = self.position.random_draw(seed)
            self.position = self.position.draw(draw)
        self.turns.append(PlayedTurn(before, walk.turn, draw))

    def record(self) -> Record:
        return Record(self.start.opening, self.start.first_draw, tuple(self.turns), self.position)
