"""A set beside the shipped set that it was made from."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from nippon.engine.components import SHIPPED_SETS, Components
from nippon.engine.components.schema import Numbers

STAND_IN, LIKELY = "STAND-IN", "LIKELY"
_ONE_VALUE_EACH = ("contracts", "factories")


class Mark(NamedTuple):
    """How sure a shipped value is."""

    entry: str  # of `[provenance]`
    word: str


def sections(numbers: Numbers) -> dict[str, Any]:
    """All that the rules read, as plain values under the file's keys. Effects that are zero are left out."""
    values = numbers.model_dump(mode="json", exclude_defaults=True) | {"end": numbers.end.model_dump()}
    values["contracts"] = {key: {"goods": each["goods"]} | each for key, each in values["contracts"].items()}
    return {key: values[key] for key in Numbers.model_fields if key not in ("format", "name", "provenance")}


def by_key(numbers: Numbers) -> dict[str, Any]:
    """The same under keys like `costs.wage`. A contract or a factory is one value."""

    def walk(key: str, value: Any) -> Iterator[tuple[str, Any]]:
        if isinstance(value, dict) and key.rpartition(".")[0] not in _ONE_VALUE_EACH:
            for name, inner in value.items():
                yield from walk(f"{key}.{name}".lstrip("."), inner)
        else:
            yield key, value

    return dict(walk("", sections(numbers)))


def differences(numbers: Numbers, shipped: Numbers) -> list[tuple[str, Any, Any]]:
    """Each key whose value differs, with the shipped value and the given one."""
    given = by_key(numbers)
    return [(key, value, given[key]) for key, value in by_key(shipped).items() if value != given[key]]


def nearest_shipped(numbers: Numbers) -> Numbers:
    shipped = (Components.shipped(name).numbers for name in SHIPPED_SETS)
    return min(shipped, key=lambda each: len(differences(numbers, each)))


def mark_of(key: str, shipped: Numbers) -> Mark | None:
    """None for a confirmed value. An entry may leave numbers out, and the most exact one holds."""
    provenance = shipped.provenance
    marks = [Mark(entry, LIKELY) for entry in provenance.likely]
    marks += [Mark(entry, STAND_IN) for entry in (*provenance.stand_in, "end")]  # a shared win has no source
    spellings = (key, re.sub(r"\.[0-9]+\b", "", key))
    fitting = (mark for mark in marks if any(overlap(spelling, mark.entry) for spelling in spellings))
    return max(fitting, key=lambda mark: mark.entry.count("."), default=None)


def overlap(key: str, other: str) -> bool:
    """Whether one of two keys is the other, or a part of it."""
    return f"{key}.".startswith(f"{other}.") or f"{other}.".startswith(f"{key}.")


def stand_ins_left(numbers: Numbers, shipped: Numbers) -> Iterator[str]:
    """The stand-ins that still have their made-up values."""
    changed = {key for key, _, _ in differences(numbers, shipped)}
    groups: dict[str, list[str]] = {}
    for key in by_key(shipped):
        if (mark := mark_of(key, shipped)) and mark.word == STAND_IN:
            part_of_key = mark.entry.startswith(f"{key}.")
            groups.setdefault(key.partition(".")[0] if part_of_key else mark.entry, []).append(key)
    for entry, keys in groups.items():
        same = [key for key in keys if key not in changed]
        yield from [entry] if same == keys and len(keys) > 1 else same
