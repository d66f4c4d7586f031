"""What a correction of a set changes, in words."""

import json
from collections.abc import Iterator
from typing import Any

from nippon.engine.components.comparison import differences
from nippon.engine.components.effects import Gains
from nippon.engine.components.schema import Numbers
from nippon.engine.explain.words import effects_text, gains_text

_MOST_ENTRIES = 3  # of a list that are named one by one


def changes_in_words(old: Numbers, new: Numbers) -> list[str]:
    """Like `Costs, wage: 300 is now 3000`."""
    changes = []
    for key, was, now in differences(new, old):
        section, _, name = key.partition(".")
        if section == "factories":
            changes.append(f"Factory {name}: now {effects_text(new.factories[name])}")
        elif section == "contracts":
            contract = new.contracts[name]
            changes.append(
                f"Contract {name}: now {'+'.join(map(str, contract.goods))} goods for {gains_text(contract)}"
            )
        else:
            changes += _changes_of(key.replace(".", ", ").replace("_", " ").capitalize(), was, now)
    return changes


def _changes_of(what: str, was: Any, now: Any) -> Iterator[str]:
    if isinstance(was, list) and len(was) == len(now):
        entries = [(number, *pair) for number, pair in enumerate(zip(was, now, strict=True), 1) if pair[0] != pair[1]]
        if len(entries) <= _MOST_ENTRIES:
            yield from (f"{what}, entry {number}: {_words(old)} is now {_words(new)}" for number, old, new in entries)
            return
    yield f"{what}: {_words(was)} is now {_words(now)}"


def _words(value: Any) -> str:
    match value:
        case dict():
            return gains_text(Gains.model_validate(value))
        case list():
            return (" / " if isinstance(value[0] if value else 0, list | dict) else " ").join(map(_words, value))
        case _:
            return json.dumps(value).strip('"')
