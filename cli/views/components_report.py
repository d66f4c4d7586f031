"""How a components file differs from the shipped set, and how games go on it."""

import json
import random
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from nippon.engine import Components, Position, names

_ONE_LINE_EACH = ("contracts", "factories")


def differences(components: Components) -> Iterator[tuple[str, str, str]]:
    """Each key whose value differs, with the shipped value and the given one."""
    shipped, given = _flat(Components.default()), _flat(components)
    return ((key, _written(shipped[key]), _written(given[key])) for key in shipped if shipped[key] != given[key])


def stand_ins_left(components: Components) -> Iterator[str]:
    """The stand-ins that still have their made-up values."""
    shipped, given = _flat(Components.default()), _flat(components)
    for stand_in in Components.default().numbers.provenance.stand_in:
        keys = [key for key in shipped if f"{re.sub(r'[.][0-9]+', '', key)}.".startswith(f"{stand_in}.")]
        same = [key for key in keys if shipped[key] == given[key]]
        yield from [stand_in] if same == keys else same


def oddities(components: Components) -> Iterator[str]:
    """What is legal, but looks like a slip of the hand."""
    for key, value in _flat(components).items():
        rising = key.startswith("tracks.") or key.endswith(("_stars", "track_steps", "region_units", "best_multiplier"))
        if rising:
            yield from (f"{key} falls from {high} to {low}" for high, low in pairwise(value) if high > low)
    numbers = components.numbers
    placeable = {value for level in numbers.levels.values() for value in level.influence}
    for value in sorted(set(numbers.influence.tiles) - placeable):
        yield f"influence.tiles has a {value}, which no level's influence can place"


def random_game(components: Components, players: int, seed: int) -> Position:
    """The end of a game of random steps. Raises `PositionError` if that end is inconsistent."""
    generator = random.Random(seed)
    position = Position.new(players, seed, components)
    while not position.finished:
        chance = generator.getrandbits(32)
        due = position.draw_due
        position = position.draw(position.random_draw(chance)) if due else position.apply(position.random_turn(chance))
    return Position(position.table, components)


def hit_the_limit(end: Position) -> bool:
    return end.turns_played >= names.TURN_LIMIT


def _flat(components: Components) -> dict[str, Any]:
    def walk(prefix: str, value: Any) -> Iterator[tuple[str, Any]]:
        if isinstance(value, dict) and prefix.rpartition(".")[0] not in _ONE_LINE_EACH:
            for key, inner in value.items():
                yield from walk(f"{prefix}.{key}".lstrip("."), inner)
        else:
            yield prefix, value

    ignored = {"format", "name", "provenance"}
    return dict(walk("", components.numbers.model_dump(mode="json", exclude_defaults=True, exclude=ignored)))


def _written(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_written(inner)}" for key, inner in value.items()) + "}"
    return f"[{', '.join(map(_written, value))}]" if isinstance(value, list) else json.dumps(value)
