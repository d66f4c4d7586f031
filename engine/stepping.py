"""The engine step by step, for the project's own code outside `engine/`. Step numbers are never stored or sent."""

from nippon.engine.bridge.compiled_set import CompiledSet as CompiledSet
from nippon.engine.bridge.cursor import Cursor as Cursor
from nippon.engine.bridge.figures import Figures as Figures
from nippon.engine.bridge.packing import unpack as unpack
from nippon.engine.position import Position
from nippon.engine.rules.constants import END_TURN as END_TURN
from nippon.engine.rules.constants import UPGRADE as UPGRADE
from nippon.engine.rules.constants import Phase as Phase
from nippon.engine.turns.choices import turn_endings as turn_endings
from nippon.engine.turns.reading import extended as extended
from nippon.engine.turns.reading import is_silent as is_silent
from nippon.engine.turns.reading import read_turns as read_turns
from nippon.engine.turns.turn import Turn
from nippon.engine.turns.walk import Walk


def cursor_of(position: Position) -> Cursor:
    """The position's own state: copy it before taking a step."""
    return position._cursor


def position_at(cursor: Cursor, start: Position) -> Position:
    """The position of a cursor that was stepped from `start` to the end of a turn or a draw."""
    return start._with(cursor)


def walk_turn(position: Position, turn: Turn | str) -> Walk:
    """A whole or partial turn as steps. An illegal one raises `NipponError`."""
    return position._walk(turn)


def require_turn(position: Position) -> None:
    """Raise `IllegalTurnError` unless a seat is to move."""
    position._require_turn()
