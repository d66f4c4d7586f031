"""A game under way."""

from dataclasses import replace

from nippon.engine import Colour, Record, Turn
from nippon.engine.names import COLOURS
from nippon.engine.records.history import History, PlayedTurn
from nippon.engine.stepping import cursor_of, position_at
from nippon.engine.turn_reader import TurnReader

Event = int | list[int]  # one of the engine's steps, or the colours of a draw


class Game:
    """Like a `Record`, but it grows in place, and keeps the steps, which another process can follow cheaply."""

    def __init__(self, start: Record, reader: TurnReader) -> None:
        self.start = start
        self._reader = reader
        self.position = start.position
        self.turns: list[PlayedTurn] = []  # since the start
        self.events: list[Event] = []
        self.times_us: list[list[int]] = [[] for _ in range(self.position.players)]  # that each seat took for its turns

    def play(self, turn: Turn | str, comment: str = "") -> None:
        """An illegal turn raises `NipponError` and changes nothing."""
        before = self.position
        turn, steps, cursor = self._reader.read(before, turn)
        self.position = position_at(cursor, before)
        self.events += steps
        self.turns.append(PlayedTurn(before, turn, (), comment))

    def draw(self, workers: tuple[Colour, ...]) -> None:
        """The draw that is due after the last turn."""
        cursor, colours = cursor_of(self.position).copy(), list(map(COLOURS.index, workers))
        cursor.draw(colours)
        self.position = position_at(cursor, self.position)
        self.events.append(colours)
        self.turns[-1] = replace(self.turns[-1], draw=workers)

    def since_start(self) -> History:
        return History(self.start.position, (), tuple(self.turns), self.position)
