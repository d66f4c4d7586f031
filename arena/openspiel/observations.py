"""What OpenSpiel's algorithms see of a moment: everything, as text and as a tensor."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from nippon.arena.openspiel.moments import Drawing, Moment, SetUp
from nippon.engine import Components, PlayerBoard, names
from nippon.engine.arrays import layout_for, parts_of
from nippon.engine.table.amounts import has_wild_goods

_WILD_PARTS = ("wild_goods", "move_wild_goods")  # the last of an array


class Observer:
    """OpenSpiel's observer protocol. `dict` names the parts of `tensor`, which are those of `position_array`.

    A set that gives no wild goods has no parts for them, so that a model of such a game keeps fitting it.
    """

    def __init__(self, players: int, components: Components) -> None:
        self.players = players
        self._layout = layout_for(players, components)
        self._array = np.zeros(self._layout.size, np.float32)
        left_out = () if has_wild_goods(components) else _WILD_PARTS
        self.dict = {name: part for name, part in parts_of(self._array, self._layout).items() if name not in left_out}
        self.tensor = self._array[: sum(part.size for part in self.dict.values())]

    def string_from(self, state: Any, player: int) -> str:
        return described(state.moment)

    def set_from(self, state: Any, player: int) -> None:
        if isinstance(state.moment, SetUp):
            self._array.fill(0)
        else:
            self._layout.write(state.moment.cursor, player % self.players, self._array)

    def values(self, moment: Moment, player: int) -> list[float]:
        """What `tensor` would hold. It is left alone, so threads may share the observer."""
        if isinstance(moment, SetUp):
            return [0.0] * len(self.tensor)
        return self._layout.values(moment.cursor, player, len(self.tensor))


class HistoryObserver:
    """The information state: where the game started, if not before its set-up, and every action since."""

    tensor = None

    def __init__(self, public: bool) -> None:
        self._public = public  # nothing is private
        self.dict: dict[str, Any] = {}

    def set_from(self, state: Any, player: int) -> None:
        pass

    def string_from(self, state: Any, player: int) -> str:
        start = "" if isinstance(state._start, SetUp) else f"{described(state._start)}\n"
        return f"{start}{state.history_str()}" if self._public else ""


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
        drawn = (names.COLOURS[colour] for colour in moment.drawn)
        lines.append(" ".join([f"before seat {table.seat_to_move}, drawing:", *drawn]))
    elif moment.position.finished:
        lines.append(f"over, before seat {table.seat_to_move}")
    else:
        lines.append(f"seat {table.seat_to_move} plays: {moment.turn}{moment.unspoken}")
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
        "wild goods": [board.wild_goods] if board.wild_goods else [],
    }
    supplies = f"vp {board.vp}, yen {board.yen}, coal {board.coal}, blueprints {board.blueprints}"
    rest = (" ".join([name, *map(str, items)]) for name, items in lists.items() if items)
    return ", ".join([supplies, f"spare machines {board.spare_machines}", *rest])
