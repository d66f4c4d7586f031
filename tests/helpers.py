"""Positions for tests: reference games, random games, and tables set up by hand."""

import random
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from nippon.api.files import open_game, stored_games
from nippon.engine import Components, Factory, Position, Record, Tile
from nippon.engine.names import CITIES

GAMES = Path(__file__).parent / "games"
RECORDS = sorted(GAMES.glob("*/*.txt"))
SENT = Path(__file__).parent / "engine/records/sent"

# Every slot holds a red, so that a test's turn needs no thought about colours.
OPENING = """\
nippon-record 1
players 2
city 1a silk paper bento lens
city 1b clock bulb silk paper
city 2a silk paper bento lens
city 2b clock bulb bento lens
city 3a silk paper bento lens
city 3b clock bulb silk paper
city 4a silk paper bento lens
city 4b clock bulb bento lens
rewards x2 2 1 1
rewards x3 2 1 1
rewards x4 2 1 1
rewards x5 2 1 1
draw red white blue red white blue red white blue red grey black red grey black yellow yellow yellow grey
"""


def standard():
    """The set of the reference games, of `OPENING`, and of any stored game that names none."""
    return Components.shipped("stand-in-1")


@cache
def reference_set(folder):
    return standard() if folder == "standard" else Components.load(GAMES / folder / "components.toml")


def scarce():
    return reference_set("scarce")


def effects():
    """The set with every trigger, wild goods, multiplier tiles, and ties won by the last mover."""
    return reference_set("effects")


def components_of(path):
    return reference_set(path.parent.name)


@cache
def reference_game(name):
    """A finished record, by a name like `standard/2p-1.txt`."""
    return Record.load(GAMES / name, components_of(GAMES / name))


def components_text(**changes):
    """The shipped file, with the first line that sets each key changed. `silk_1` stands for `silk-1`."""
    text = standard().text
    for key, value in changes.items():
        written = re.sub(r"_(\d)$", r"-\1", key)
        text, count = re.subn(rf"(?m)^{written} = .*$", f"{written} = {value}", text, count=1)
        assert count == 1, key
    return text


def components_with(**changes):
    return Components(components_text(**changes))


def position_with(components=None, *, table=None, other=None, tiles=None, **mover):
    """The two-player opening with seat 0 to move, changed.

    `mover` and `other` are fields of the two boards, with factories as `Factory` objects or ids. `tiles` maps slots
    like `1a:silk` to (seat, value). `table` holds fields of the table.
    """
    start = Record.parse(OPENING).position.table
    boards = []
    for board, changes in zip(start.players, (mover, other or {}), strict=True):
        factories = tuple(Factory(item) if isinstance(item, str) else item for item in changes.get("factories", ()))
        boards.append(replace(board, **changes | {"factories": factories}))
    placed = {slot: Tile(*tile) for slot, tile in (tiles or {}).items()}
    cities = tuple(
        tuple(replace(slot, tile=placed.pop(f"{name}:{slot.product}", None)) for slot in city)
        for name, city in zip(CITIES, start.cities, strict=True)
    )
    assert not placed, f"no such slots: {placed}"
    return Position(replace(start, players=tuple(boards), cities=cities, **table or {}), components or standard())


def random_game(players, seed, components=None, turns=600):
    """A record of random steps, to the end or for so many turns, with no draw left due."""
    generator = random.Random(seed)
    record = Record.new(players, seed, components or standard())
    while not record.position.finished and len(record.turns) < turns:
        record = record.play(record.position.random_turn(generator.getrandbits(32)))
        if record.position.draw_due:
            record = record.draw(record.position.random_draw(generator.getrandbits(32)))
    return record


def read_game(text, components=None):
    """A record or a position's JSON, as the commands and the service open it."""
    (stored,) = stored_games(text)
    opened = open_game(stored, components)
    if opened.fault:
        raise opened.fault
    return opened.game
