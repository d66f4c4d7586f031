"""The faults of a components file that no single value shows."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from nippon.common.text import listed
from nippon.engine import names
from nippon.engine.components.effects import ONE_OF
from nippon.engine.components.schema import KEYED_SECTIONS
from nippon.engine.errors import Fault

_LONGEST_NAME = 64


class _SoundValues:
    """A file's values by path. A faulty one reads as None, so that the rest can be compared in the same pass."""

    def __init__(self, document: dict[str, Any], faults: Iterable[Fault]) -> None:
        self._document = document
        self._faulty = {fault.path.partition("[")[0] for fault in faults}

    def __getitem__(self, path: str) -> Any:
        value: Any = self._document
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return None if path in self._faulty else value


def contradictions(document: dict[str, Any], known_faults: Iterable[Fault]) -> Iterator[Fault]:
    values = _SoundValues(document, known_faults)
    for check in (_name, _workers, _tracks, _levels, _cities, _rewards, _contracts, _factories):
        yield from check(values)


def _name(values: _SoundValues) -> Iterator[Fault]:
    if (name := values["name"]) is None:
        return
    if not (0 < len(name) <= _LONGEST_NAME and name.isprintable() and name == " ".join(name.split())) or "#" in name:
        reason = f"must be 1 to {_LONGEST_NAME} printable characters with single spaces and no '#'"
        yield Fault("name", f"{reason}, as records repeat it")


def _workers(values: _SoundValues) -> Iterator[Fault]:
    per_slot, max_held = values["workers.per_slot"], values["workers.max_held"]
    for players in names.PLAYER_COUNTS:
        path, row_size = f"players.{players}.workers_per_colour", values[f"players.{players}.row_size"]
        if None in (per_slot, max_held, row_size, values[path]):
            continue
        on_slots = per_slot + (names.WORKER_SLOTS - 1) * max(per_slot, row_size)  # a slot may hold a whole row
        needed = -(-(on_slots + players * max_held) // len(names.COLOURS))
        if values[path] < needed:
            reason = f"to fill the slots while every player holds {max_held} workers"
            yield Fault(path, f"must be at least {needed}, not {values[path]}, {reason}")


def _tracks(values: _SoundValues) -> Iterator[Fault]:
    for track in ("tracks.coal", "tracks.knowledge"):
        steps, stars = values[f"{track}.values"], values[f"{track}.stars"]
        if steps and stars and len(stars) != len(steps):
            yield Fault(f"{track}.stars", f"needs {len(steps)} entries, one for each value, not {len(stars)}")


def _levels(values: _SoundValues) -> Iterator[Fault]:
    levels = [values[f"levels.{level}.products"] for level in KEYED_SECTIONS["levels"]]
    if None not in levels:
        for product in names.PRODUCTS:
            if (count := sum(products.count(product) for products in levels)) != 1:
                yield Fault("levels", f"{product} must be in the products of one level, not {count}")
    for level in KEYED_SECTIONS["levels"]:
        path = f"levels.{level}.influence"
        if any(low >= high for low, high in pairwise(values[path] or ())):
            yield Fault(path, "must rise, so that a tile's value tells how many goods it takes")


def _cities(values: _SoundValues) -> Iterator[Fault]:
    for index, tile in enumerate(values["cities.tiles"] or ()):
        if len(set(tile)) != len(tile):
            yield Fault(f"cities.tiles[{index}]", "must have four different products")


def _rewards(values: _SoundValues) -> Iterator[Fault]:
    best, max_held = values["rewards.best_multiplier"], values["workers.max_held"]
    if None not in (best, max_held) and len(best) != max_held + 1:
        reason = f"needs {max_held + 1} entries, for 0 to {max_held} workers, not {len(best)}"
        yield Fault("rewards.best_multiplier", reason)
    if best and 1 in best:
        yield Fault(f"rewards.best_multiplier[{best.index(1)}]", "must be 0 (no reward) or 2 to 5, not 1")
    for players in names.PLAYER_COUNTS:
        path, per_pile = f"players.{players}.rewards_removed", values["rewards.per_pile"]
        if None not in (per_pile, values[path]) and values[path] > (tiles := len(names.PILE_KINDS) * per_pile):
            yield Fault(path, f"must be at most {tiles}, the tiles of one multiplier, not {values[path]}")


def _contracts(values: _SoundValues) -> Iterator[Fault]:
    storage = values["goods.storage"]
    for contract in names.CONTRACTS:
        path = f"contracts.{contract}.goods"
        if storage and (largest := max(values[path] or [0])) > storage:
            yield Fault(path, f"an amount must be at most goods.storage, {storage}, not {largest}")


def _factories(values: _SoundValues) -> Iterator[Fault]:
    for factory in names.FACTORIES:
        path = f"factories.{factory}.once"
        if len(given := [key for key in ONE_OF if values[f"{path}.{key}"]]) > 1:
            yield Fault(path, f"may give {listed(given)}, but {'not both' if len(given) == 2 else 'only one of them'}")
