"""A game under way."""

from nippon.arena.schedule import derived_seed
from nippon.engine import Colour, PlayedTurn, Record, Turn
from nippon.engine.stepping import position_at
from nippon.engine.turn_reader import TurnReader

Event = int | list[int]  # one of the engine's steps, or the colours of a draw


class Game:
    """Like a `Record`, but it grows in place, and keeps the steps, which another process can follow cheaply."""

    def __init__(self, start: Record, reader: TurnReader) -> None:
        self._start = start
        self._reader = reader
        self.position = start.position
        self.turns: list[PlayedTurn] = []
        self.events: list[Event] = []

    def play(self, turn: Turn | str, draw_seed: int) -> None:
        """Play a turn, and make any draw after it. An illegal turn raises `NipponError` and changes nothing."""
        before = self.position
        turn, steps, cursor = self._reader.read(before, turn)
        self.position = position_at(cursor, before)
        self.events += steps
        draw: tuple[Colour, ...] = ()
        if self.position.draw_due:
            seed = derived_seed(draw_seed, len(self.turns), bits=64)
            self.events.append(cursor.random_draw(seed))
            draw = self.position.random_draw(seed)
            self.position = self.position.draw(draw)
        self.turns.append(PlayedTurn(before, turn, draw))

    def record(self) -> Record:
        return Record(self._start.opening, self._start.first_draw, tuple(self.turns), self.position)
