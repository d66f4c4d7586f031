"""What is legal in a set, but looks like a slip of the hand."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

from nippon.engine.components import FIRST_SET, Components
from nippon.engine.components.comparison import by_key
from nippon.engine.components.effects import EFFECTS
from nippon.engine.components.schema import Numbers
from nippon.engine.errors import Fault

_RISING = re.compile(r"tracks\..*|.*(_stars|track_steps|region_units|best_multiplier)")
_WITH_EFFECTS = ("regions", "contracts", "factories")
_LEAST_YEN = 1000  # of the shipped set, where no count comes near it
_TIMES_OFF = 5  # half way to a zero too many or too few


def doubts(components: Components) -> list[Fault]:
    numbers = components.numbers
    return [*_falling(numbers), *_out_of_scale(numbers), *_unplaceable(numbers)]


def _falling(numbers: Numbers) -> Iterator[Fault]:
    for key, values in by_key(numbers).items():
        if _RISING.fullmatch(key):
            yield from (Fault(key, f"it falls from {high} to {low}") for high, low in pairwise(values) if high > low)


def _out_of_scale(numbers: Numbers) -> Iterator[Fault]:
    """The first such value under each key."""
    faults: dict[str, Fault] = {}
    for key, value in _amounts(numbers):
        least, most = _usual_ranges()[_kind(key)]
        if value >= _TIMES_OFF * max(2, most):
            size = "large"
        elif least >= _LEAST_YEN and value * _TIMES_OFF <= least:
            size = "small, as yen are written in full"
        else:
            continue
        guesses = [max(1, round(value * 10**zeros)) for zeros in range(-2, 5)]
        meant = min(guesses, key=lambda guess: max(least / guess, guess / most))
        faults.setdefault(key, Fault(key, f"{value} looks too {size}; did you mean {meant}?"))
    return iter(faults.values())


@cache
def _usual_ranges() -> dict[str, tuple[int, int]]:
    """For each kind of number, the least and the most in the first shipped set, apart from 0."""
    found = defaultdict(list)
    for key, value in _amounts(Components.shipped(FIRST_SET).numbers):
        found[_kind(key)].append(value)
    for effect in EFFECTS:
        found[effect.key].append(_LEAST_YEN if effect.is_yen else 1)
    return defaultdict(lambda: (1, 1), {kind: (min(values), max(values)) for kind, values in found.items()})


def _kind(key: str) -> str:
    """A gain or an effect is the same kind of number wherever it stands."""
    return key.rpartition(".")[2] if key.startswith(_WITH_EFFECTS) else re.sub(r"\.[0-9]+\b", "", key)


def _amounts(numbers: Numbers) -> Iterator[tuple[str, int]]:
    def walk(key: str, value: Any) -> Iterator[tuple[str, int]]:
        if isinstance(value, dict):
            for name, inner in value.items():
                yield from walk(f"{key}.{name}".lstrip("."), inner)
        elif isinstance(value, list):
            for inner in value:
                yield from walk(key, inner)
        elif type(value) is int and value:
            yield key, value

    return walk("", by_key(numbers))


def _unplaceable(numbers: Numbers) -> Iterator[Fault]:
    placeable = {value for level in numbers.levels.values() for value in level.influence}
    for value in sorted(set(numbers.influence.tiles) - placeable):
        yield Fault("influence.tiles", f"it has a {value}, which no level's influence can place")
