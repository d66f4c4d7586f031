"""Turns read as steps, with a memory, for whoever plays many games."""

from nippon.engine.bridge.cursor import Cursor
from nippon.engine.position import Position
from nippon.engine.turns.turn import Turn

MOST_KNOWN_TURNS = 20_000


class TurnReader:
    """Serves one set of components.

    Reading turns is most of what a fast game costs, and most come up again, so their steps are remembered. Each
    step is still checked.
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
        cursor, written = walk.end(), walk.turn
        if not written.placements and len(self._known) < MOST_KNOWN_TURNS:  # a placement's steps depend on the map
            self._known[turn] = written, walk.steps
        return written, walk.steps, cursor
