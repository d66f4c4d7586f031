"""The rules of Nippon: components, positions, turns, notation and records."""

from nippon.engine.components import Components
from nippon.engine.errors import (
    AmbiguousTurnError,
    ComponentsError,
    Fault,
    IllegalTurnError,
    NipponError,
    NotationError,
    PositionError,
    RecordError,
)
from nippon.engine.events import turn_events
from nippon.engine.explain import explain
from nippon.engine.names import Action, Colour, Product
from nippon.engine.position import Position
from nippon.engine.records.record import Record
from nippon.engine.table import CitySlot, Cover, Factory, PlayerBoard, Table, Tile
from nippon.engine.turns.notation import parse_turn
from nippon.engine.turns.turn import Turn

__all__ = [
    "Action",
    "AmbiguousTurnError",
    "CitySlot",
    "Colour",
    "Components",
    "ComponentsError",
    "Cover",
    "Factory",
    "Fault",
    "IllegalTurnError",
    "NipponError",
    "NotationError",
    "PlayerBoard",
    "Position",
    "PositionError",
    "Product",
    "Record",
    "RecordError",
    "Table",
    "Tile",
    "Turn",
    "explain",
    "parse_turn",
    "turn_events",
]
