"""The engine step by step, for the project's own code outside `engine/`. Step numbers are never stored or sent."""

from nippon.engine.bridge.compiled_set import CompiledSet
from nippon.engine.bridge.cursor import Cursor
from nippon.engine.bridge.packing import unpack
from nippon.engine.position import Position
from nippon.engine.rules.constants import END_TURN, UPGRADE, WILD, Phase
from nippon.engine.turns.choices import turn_endings
from nippon.engine.turns.reading import extended, is_silent, read_turns
from nippon.engine.turns.turn import Turn
from nippon.engine.turns.walk import Walk

__all__ = [
    "END_TURN",
    "UPGRADE",
    "WILD",
    "CompiledSet",
    "Cursor",
    "Phase",
    "cursor_of",
    "extended",
    "is_silent",
    "position_at",
    "read_turns",
    "require_turn",
    "turn_endings",
    "unpack",
    "walk_turn",
]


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
