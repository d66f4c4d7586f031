"""Shorthand that lets a test read like its rule."""

import json
import tomllib
from functools import cache

import pytest
import tomlkit

from nippon.engine import Components, IllegalTurnError
from nippon.engine.stepping import cursor_of, position_at
from tests.helpers import standard


def after(position, turn):
    """The mover's board after a turn."""
    return position.apply(turn).table.players[position.seat_to_move]


def refusal(position, turn):
    with pytest.raises(IllegalTurnError) as caught:
        position.apply(turn)
    return str(caught.value)


def played_out(position, seed=1):
    """The end of a random game, played in compiled code alone."""
    return position_at(cursor_of(position).played_out(seed), position)


def tiles_on(position):
    """The map's tiles, as `position_with` takes them."""
    return {
        f"{index // 2 + 1}{'ab'[index % 2]}:{slot.product}": (slot.tile.seat, slot.tile.value)
        for index, city in enumerate(position.table.cities)
        for slot in city
        if slot.tile
    }


def workers(colours):
    return tuple(colours.split())


def toml_text(document):
    """Most documents share most sections, and writing is slow, so each section's text is remembered."""
    sections = [_section_text(json.dumps({key: value})) for key, value in document.items()]
    return "".join(sorted(sections, key=lambda text: text.startswith("[")))  # bare keys come before any table


@cache
def _section_text(as_json):
    return tomlkit.dumps(json.loads(as_json))


def changed_text(changes):
    """The shipped set with the values at paths like `costs.wage` changed. None removes a key."""
    document = tomllib.loads(standard().text)
    for path, value in changes.items():
        *sections, key = path.split(".")
        section = document
        for name in sections:
            section = section.setdefault(name, {})
        if value is None:
            del section[key]
        else:
            section[key] = value
    return toml_text(document)


def changed(changes):
    return _changed(json.dumps(changes))


@cache
def _changed(as_json):
    return Components(changed_text(json.loads(as_json)))
