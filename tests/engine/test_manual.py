"""What `docs/notation.md` shows and promises."""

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


def test_the_record_replays():
    assert len(Record.parse(re.search(r"```text\n(.*?)```", TEXT, re.DOTALL)[1]).turns) == 3


def test_the_turns_are_written_as_the_engine_writes_them():
    first_cells = re.findall(r"(?m)^\| (`.*?) \|", TEXT.partition("## Records")[0])
    turns = re.findall(r"`(.*?)`", " ".join(first_cells))
    assert len(turns) == 15
    assert [str(parse_turn(turn)) for turn in turns] == turns


def test_the_bounds_of_numbers_are_those_that_are_enforced():
    rows = re.findall(r"(?m)^\| (`.*`) \| (\d+) \| (\d+) \|", TEXT)
    assert len(rows) == 16
    for keys, low, high in rows:
        for path in re.findall(r"`(.*?)`", keys.replace(".N.", ".2.")):
            shipped = reduce(dict.get, path.split("."), tomllib.loads(Components.default().text))
            for value, bound in ((int(low) - 1, f"at least {low}"), (int(high) + 1, f"at most {high}")):
                with pytest.raises(ComponentsError, match=f"must be {bound}, not {value}"):
                    changed({path: [value, *shipped[1:]] if isinstance(shipped, list) else value})
