"""Whatever a reader is given, it returns something sound or raises a `NipponError` that is fit to print."""

import random
import re
import tomllib
from dataclasses import fields, is_dataclass, replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nippon.engine import Components, NipponError, Position, Record, names, parse_turn
from tests.engine.generators import component_set, random_table
from tests.engine.support import played_out, toml_text
from tests.helpers import GAMES, OPENING, random_game, reference_game

SCRAPS = [*"0129-=+:;/#,x[]{}\"'.\\ \t\n\r\x00\x1b\u00d7\u00b2\u0663\u202e\ud800", "", "-1", "256", "9" * 30, "1e9"]
NUMBERS = [-(2**63), -1, 0, 1, 2, 3, 4, 5, 6, 7, 9, 13, 15, 16, 41, 100, 255, 256, 600, 2**31, 2**32 + 1]
WORDS = ["", "?\x1b", *names.COLOURS, *names.PRODUCTS, *names.ACTIONS, *names.ACHIEVEMENTS, "1a", "4b", "lens-4"]


def attempt(read, *arguments):
    try:
        return read(*arguments)
    except NipponError as error:
        lines = str(error).split("\n")
    assert all(line.isprintable() and 10 < len(line) < 500 and "None" not in line for line in lines), lines
    return None


def mangled_text(text, generator):
    tokens = re.findall(r"\w+|\W", text)
    for _ in range(generator.choice((1, 1, 2, 5))):
        index = generator.randrange(len(tokens))
        tokens[index] = generator.choice((generator.choice(SCRAPS), generator.choice(tokens), tokens[index] * 2))
    return "".join(tokens)


def mangled_value(value, generator):
    """A copy with one part changed for another of its type."""
    if is_dataclass(value):
        name = generator.choice(fields(value)).name
        return replace(value, **{name: mangled_value(getattr(value, name), generator)})
    if isinstance(value, tuple) and value:
        index = generator.randrange(len(value))
        inner = (mangled_value(value[index], generator),)
        return value[:index] + generator.choice((inner, inner, inner, (), (value[index],) * 2)) + value[index + 1 :]
    if isinstance(value, bool):
        return not value
    return generator.choice(NUMBERS if isinstance(value, int) else WORDS) if isinstance(value, int | str) else value


def test_records():
    generator = random.Random(1)
    text = "".join(re.sub(r" *#.*", "", (GAMES / "standard/2p-1.txt").read_text()).splitlines(keepends=True)[:45])
    records = [attempt(Record.parse, mangled_text(text, generator)) for _ in range(800)]
    assert 10 < sum(record is not None for record in records) < 400
    assert all(Record.parse(str(record)) == record for record in filter(None, records))


@pytest.mark.parametrize("name", ["standard/2p-3.txt", "standard/4p-3.txt", "scarce/3p-2.txt"])
def test_turns(name):
    generator, accepted = random.Random(name), 0
    turns = reference_game(name).turns
    for played in turns:
        position = played.before
        others = [generator.choice(turns).turn for _ in range(3)]
        mangled = [mangled_value(played.turn, generator) for _ in range(10)]
        typed = [mangled_text(str(played.turn), generator) for _ in range(4)]
        for turn in [*others, *(replace(other, worker=played.turn.worker) for other in others), *mangled, *typed]:
            if after := attempt(position.apply, turn):
                assert Position(after.table, after.components) == after == position.apply(str(position.canonical(turn)))
                accepted += 1
    assert 0 < accepted < 15 * len(turns)


@pytest.mark.parametrize("name", ["shipped", "scarce", "smallest", "largest"])
def test_tables(name):
    generator, components = random.Random(name), component_set(name)
    tables = [random_table(components, 2 + seed % 3, seed) for seed in range(30)]
    positions = [attempt(Position, mangled_value(table, generator), components) for table in tables * 40]
    assert 100 < sum(position is not None for position in positions) < 1000
    for position in filter(None, positions):
        assert Position(position.table, components) == position
        assert position.finished or position.draw_due or position.choices()
        assert played_out(position).finished


def test_the_text_of_components_files():
    generator = random.Random(1)
    sets = [attempt(Components, mangled_text(Components.default().text, generator)) for _ in range(500)]
    assert 20 < sum(box is not None for box in sets) < 400
    assert all(played_out(Position.new(4, 1, box)).finished for box in filter(None, sets))


def test_the_values_of_components_files():
    generator, accepted = random.Random(1), 0
    for _ in range(400):
        document = tomllib.loads(Components.default().text)
        for _ in range(generator.choice((1, 1, 3))):
            parent, key = document, generator.choice(list(document))
            while isinstance(parent[key], dict | list) and parent[key] and generator.random() < 0.85:
                parent = parent[key]
                key = generator.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
            parent[key] = generator.choice([*NUMBERS, *WORDS[:9], True, 0.5, [], [1], [[1]], {}, {"?": 1}])
        if box := attempt(Components, toml_text(document)):
            assert played_out(random_game(2 + accepted % 3, 1, box, turns=3).position).finished
            accepted += 1
    assert 20 < accepted < 300


@settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.binary() | st.text().map(str.encode))
def test_arbitrary_bytes(data):
    assert attempt(Record.parse, data) is None
    assert attempt(Components, data) is None
    attempt(Record.parse, OPENING.encode() + data)
    attempt(parse_turn, data.decode(errors="replace"))
