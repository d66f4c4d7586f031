"""What OpenSpiel's algorithms see of a moment: everything, as text and as a tensor."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nippon.arena.openspiel.moments import Drawing, Moment, Playing, SetUp
from nippon.engine import Components, PlayerBoard, Table, names
from nippon.engine.stepping import Phase, unpack

_YEN_UNIT, _VP_UNIT = 10_000, 100
_MOVE_COUNTERS = (  # those of one row are never in use together
    ("done",),
    ("limit",),
    ("regions_used", "products_used"),
    ("vehicle", "contract", "region", "multiplier"),
    ("next_amount", "city"),
)


class Observer:
    """OpenSpiel's observer protocol. `dict` names the parts of `tensor`; the observing seat is first in each."""

    def __init__(self, players: int, components: Components) -> None:
        self._players = players
        slots = len(names.CITIES) * names.CITY_SLOTS
        colours, products = len(names.COLOURS), len(names.PRODUCTS)
        shapes = {
            "to_move": (players,),
            "clock": (3,),  # the marker, the final turns left, the share of the turn limit
            "phase": (len(Phase),),
            "action": (len(names.ACTIONS),),
            "move": (5,),  # the engine's counters for the move under way
            "slots": (names.WORKER_SLOTS, colours),
            "rows": (components.numbers.for_players(players).rows, colours),
            "rewards": (len(names.MULTIPLIERS), len(names.PILE_KINDS)),
            "extra_tiles": (1,),
            "city_products": (slots, products),
            "tiles": (players, slots),
            "supplies": (players, 8),  # VP, yen, coal, blueprints, the three tracks, spare machines
            "workers": (players, colours),
            "factories": (players, len(names.FACTORIES)),
            "goods": (players, products),
            "machines": (players, products),
            "contracts": (players, len(names.CONTRACTS)),
            "ships": (players, len(names.REGIONS)),
            "trains": (players, len(names.REGIONS)),
            "multipliers": (players, len(names.ACHIEVEMENTS)),
        }
        ends = np.cumsum([np.prod(shape) for shape in shapes.values()])
        self.tensor = np.zeros(ends[-1], np.float32)
        self.dict: dict[str, NDArray[np.float32]] = {
            name: part.reshape(shape)
            for (name, shape), part in zip(shapes.items(), np.split(self.tensor, ends[:-1]), strict=True)
        }

    def string_from(self, state: Any, player: int) -> str:
        return described(state.moment)

    def set_from(self, state: Any, player: int) -> None:
        self.tensor.fill(0)
        moment: Moment = state.moment
        if isinstance(moment, SetUp):
            return
        table, parts = _table(moment), self.dict
        self._set_move(moment)
        parts["to_move"][(table.seat_to_move - player) % self._players] = 1
        parts["clock"][:] = table.marker, table.final_turns_left, table.turns_played / names.TURN_LIMIT
        for name, groups in ("slots", table.slots), ("rows", table.rows):
            for counts, workers in zip(parts[name], groups, strict=True):
                counts[:] = [workers.count(colour) for colour in names.COLOURS]
        parts["rewards"][:], parts["extra_tiles"][:] = table.rewards, table.extra_tiles
        for index, slot in enumerate(slot for city in table.cities for slot in city):
            parts["city_products"][index, names.PRODUCTS.index(slot.product)] = 1
            if slot.tile:
                parts["tiles"][(slot.tile.seat - player) % self._players, index] = slot.tile.value
        for seat, board in enumerate(table.players):
            self._set_board((seat - player) % self._players, board)

    def _set_move(self, moment: Drawing | Playing) -> None:
        self.dict["phase"][moment.cursor.phase if isinstance(moment, Playing) else Phase.DRAW] = 1
        if isinstance(moment, Playing) and moment.turn.action:
            move = moment.cursor.move
            self.dict["action"][names.ACTIONS.index(moment.turn.action)] = 1
            self.dict["move"][:] = [sum(move[key] for key in keys) for keys in _MOVE_COUNTERS]

    def _set_board(self, row: int, board: PlayerBoard) -> None:
        parts = self.dict
        goods = board.vp / _VP_UNIT, board.yen / _YEN_UNIT, board.coal, board.blueprints
        parts["supplies"][row] = *goods, *map(board.step, names.TRACKS), board.spare_machines
        parts["workers"][row] = [board.workers.count(colour) for colour in names.COLOURS]
        parts["ships"][row], parts["trains"][row] = board.ships, board.trains
        for factory in board.factories:
            product = names.PRODUCTS.index(factory.product)
            parts["factories"][row, names.FACTORIES.index(factory.id)] = 1
            parts["goods"][row, product], parts["machines"][row, product] = factory.goods, factory.machine
        for contract in board.contracts_fulfilled:
            parts["contracts"][row, contract - 1] = 1
        for cover in board.achievements:
            parts["multipliers"][row, names.ACHIEVEMENTS.index(cover.achievement)] = cover.multiplier


@lru_cache(maxsize=8)
def described(moment: Moment) -> str:
    if isinstance(moment, SetUp):
        return f"set-up: laid {list(moment.laid)}, removed {list(moment.removed)}"
    table = moment.position.table
    lines = [
        f"turn {table.turns_played}, marker {table.marker}, final turns left {table.final_turns_left}",
        *(
            f"{name}: {' | '.join(map(' '.join, groups))}"
            for name, groups in (("slots", table.slots), ("rows", table.rows))
        ),
        f"rewards: {' | '.join(' '.join(map(str, piles)) for piles in table.rewards)} | extra {table.extra_tiles}",
    ]
    for name, city in zip(names.CITIES, table.cities, strict=True):
        slots = (slot.product + (f"={slot.tile.value}@{slot.tile.seat}" if slot.tile else "") for slot in city)
        lines.append(f"city {name}: {' '.join(slots)}")
    lines += [f"seat {seat}: {_described_board(board)}" for seat, board in enumerate(table.players)]
    if isinstance(moment, Drawing):
        lines.append(" ".join(["drawing:", *(names.COLOURS[colour] for colour in moment.drawn)]))
    elif not moment.position.finished:
        choosing = moment.cursor.phase == Phase.PLACEMENT
        region = f" (region {names.REGIONS[moment.cursor.move['region']]})" if choosing else ""
        lines.append(f"seat {table.seat_to_move} plays: {moment.turn}{region}")
    return "\n".join(lines)


def _described_board(board: PlayerBoard) -> str:
    lists: dict[str, Sequence[object]] = {
        "tracks": list(map(board.step, names.TRACKS)),
        "workers": board.workers,
        "factories": [f"{factory.id}+{factory.machine}:{factory.goods}" for factory in board.factories],
        "contracts": board.contracts_fulfilled,
        "ships": board.ships,
        "trains": board.trains,
        "covered": [f"{cover.achievement}x{cover.multiplier}" for cover in board.achievements],
    }
    supplies = f"vp {board.vp}, yen {board.yen}, coal {board.coal}, blueprints {board.blueprints}"
    rest = (" ".join([name, *map(str, items)]) for name, items in lists.items() if items)
    return ", ".join([supplies, f"spare machines {board.spare_machines}", *rest])


@lru_cache(maxsize=8)
def _table(moment: Drawing | Playing) -> Table:
    """With the steps of the turn under way done."""
    return unpack(moment.cursor) if isinstance(moment, Playing) and moment.steps else moment.position.table
