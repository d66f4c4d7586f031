"""A game under way."""

from nippon.arena.schedule import derived_seed
from nippon.engine import Colour, PlayedTurn, Position, Record, Turn
from nippon.engine.cursor import Cursor

Event = int | list[int]  # one of the engine's steps, or the colours of a draw

MOST_KNOWN_TURNS = 20_000


class TurnReader:
    """Turns as the engine's steps, for one set of components.

    Reading turns is most of what a game costs the runner, and most come up again, so their steps are remembered. The
    engine still checks each step.
    """

    def __init__(self) -> None:
        self._known: dict[Turn | str, tuple[Turn, list[int]]] = {}

    def read(self, position: Position, turn: Turn | str) -> tuple[Turn, list[int], Cursor]:
        """The turn as records write it, its steps, and the state after it. An illegal turn raises `NipponError`."""
        if known := self._known.get(turn):
            cursor = position._cursor.copy()
            if all(map(cursor.take, known[1])):
                return *known, cursor
        walk = position._walk(turn)
        cursor = walk.end()
        if not walk.turn.placements and len(self._known) < MOST_KNOWN_TURNS:  # a placement's steps depend on the map
            self._known[turn] = walk.turn, walk.steps
        return walk.turn, walk.steps, cursor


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
        self.position = before._with(cursor)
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
