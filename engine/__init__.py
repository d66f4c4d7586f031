"""The rules of Nippon: components, positions, turns, notation and records."""

from nippon.engine.components import Components, UnmodelledEffectWarning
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
from nippon.engine.events import Event, FinalLaps, GameEnd, MarkerMoved, RowMoved, Scoring, WorkersDrawn, turn_events
from nippon.engine.explain import Consequence, ConsequenceKind, Explanation, explain
from nippon.engine.names import Achievement, Action, Colour, Product, RewardKind, Track
from nippon.engine.position import Position
from nippon.engine.records.record import Fix, PlayedTurn, Record
from nippon.engine.table import CitySlot, Cover, Factory, PlayerBoard, Table, Tile
from nippon.engine.table.scores import AchievementScore, Outlook, RegionScore, SeatScore, Standing
from nippon.engine.turns.choices import Choice
from nippon.engine.turns.notation import parse_turn
from nippon.engine.turns.turn import Delivery, Placement, Reward, Turn

__all__ = [
    "Achievement",
    "AchievementScore",
    "Action",
    "AmbiguousTurnError",
    "Choice",
    "CitySlot",
    "Colour",
    "Components",
    "ComponentsError",
    "Consequence",
    "ConsequenceKind",
    "Cover",
    "Delivery",
    "Event",
    "Explanation",
    "Factory",
    "Fault",
    "FinalLaps",
    "Fix",
    "GameEnd",
    "IllegalTurnError",
    "MarkerMoved",
    "NipponError",
    "NotationError",
    "Outlook",
    "Placement",
    "PlayedTurn",
    "PlayerBoard",
    "Position",
    "PositionError",
    "Product",
    "Record",
    "RecordError",
    "RegionScore",
    "Reward",
    "RewardKind",
    "RowMoved",
    "Scoring",
    "SeatScore",
    "Standing",
    "Table",
    "Tile",
    "Track",
    "Turn",
    "UnmodelledEffectWarning",
    "WorkersDrawn",
    "explain",
    "parse_turn",
    "turn_events",
]
