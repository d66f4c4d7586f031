"""What `docs/notation.md` and `docs/components.md` show and promise."""

import doctest
import re
import tomllib
from functools import reduce
from pathlib import Path

import pytest

from nippon.engine import Components, ComponentsError, Record, parse_turn
from tests.engine.support import changed

PAGE = Path(__file__).parents[2] / "docs/notation.md"
TEXT = PAGE.read_text(encoding="utf-8")


def test_the_python_examples_print_what_they_show():
    outcome = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted) == (0, TEXT.count("\n>>> "))


def test_the_records_replay():
    first, second, third = map(Record.parse, re.findall(r"```text\n((?:.*\n)?nippon-record [^`]*)```", TEXT))
    assert len(first.turns) == 3
    assert (second.turns[0].number, second.position.vp[1], second.position.warnings) == (31, 18, ())
    assert (third.names, len(third.variation(0).turns)) == (("Host", "Guest"), 3)


def test_the_turns_are_written_as_the_engine_writes_them():
    first_cells = re.findall(r"(?m)^\| (`.*?) \|", TEXT.partition("## Records")[0])
    turns = re.findall(r"`(.*?)`", " ".join(first_cells))
    assert len(turns) == 17
    assert [str(parse_turn(turn)) for turn in turns] == turns


def test_the_bounds_of_numbers_are_those_that_are_enforced():
    rows = re.findall(
        r"(?m)^\| (`.*`) \| (\d+) \| (\d+) \|", PAGE.with_name("components.md").read_text(encoding="utf-8")
    )
    assert len(rows) == 16
    for keys, low, high in rows:
        for path in re.findall(r"`(.*?)`", keys.replace(".N.", ".2.")):
            shipped = reduce(dict.get, path.split("."), tomllib.loads(Components.default().text))
            for value, bound in ((int(low) - 1, f"at least {low}"), (int(high) + 1, f"at most {high}")):
                with pytest.raises(ComponentsError, match=f"must be {bound}, not {value}"):
                    changed({path: [value, *shipped[1:]] if isinstance(shipped, list) else value})
