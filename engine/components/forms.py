"""A set written out: as a file for somebody who has the game in front of them, and from the JSON of a form."""

import json
import re
import textwrap
from collections.abc import Iterator
from typing import Any

import tomlkit
from tomlkit.items import Item, Table

from nippon.common.nesting import check_nesting
from nippon.common.text import decode
from nippon.engine.components import Components
from nippon.engine.components.comparison import differences, mark_of, nearest_shipped, overlap, sections
from nippon.engine.components.file import check_numbers
from nippon.engine.components.notes import INTRODUCTION, NOTES
from nippon.engine.components.schema import Numbers
from nippon.engine.errors import ComponentsError, Fault

_WIDTH = 100
_OF_SUBTABLES = ("players", "tracks")
_ONE_ENTRY_A_LINE = "cities.tiles"


def components_from_json(text: str | bytes) -> Components:
    """A set from JSON with the file's keys. Its text is its `guided_file`."""
    try:
        check_nesting(text := decode(text))
        document = json.loads(text)
    except ValueError as error:
        raise ComponentsError([Fault("", f"not readable JSON: {error}")]) from None
    if not isinstance(document, dict):
        raise ComponentsError([Fault("", 'must be an object like {"format": 1, ...}')])
    return Components(guided_file(check_numbers(document)))


def guided_file(numbers: Numbers) -> str:
    """With notes on where to look in the box, and a mark on each value that is still an unsure shipped one."""
    shipped, notes = nearest_shipped(numbers), dict(NOTES)
    changed = [key for key, _, _ in differences(numbers, shipped)]

    def filled(section: str, values: dict[str, Any]) -> Table:
        table = tomlkit.table()
        for name, value in values.items():
            key = f"{section}.{name}"
            for line in _wrapped(notes.pop(key, "") or notes.pop(re.sub(r"\.[0-9]+\.", ".", key), "")):
                table.add(tomlkit.comment(line))
            mark = None if any(overlap(key, other) for other in changed) else mark_of(key, shipped)
            table.add(name, _marked(key, value, mark and mark.word))
        return table

    blocks = [
        _noted(INTRODUCTION, {}),
        _noted("", {"format": numbers.format}),
        _noted(notes["name"], {"name": numbers.name}),
    ]
    for section, values in sections(numbers).items():
        if section in _OF_SUBTABLES:
            for name, inner in values.items():
                key = f"{section}.{name}"
                blocks.append(_noted(notes.get(key, ""), {section: {name: filled(key, inner)}}))
        else:
            blocks.append(_noted(notes.get(section, ""), {section: filled(section, values)}))
    return "\n".join(blocks)


def _marked(key: str, value: Any, mark: str | None) -> Item:
    if key == _ONE_ENTRY_A_LINE:
        array = tomlkit.array()
        for entry in value:
            array.add_line(entry, indent="  ", comment=mark)
        array.add_line(indent="")
        return array
    item = inline(value)
    if mark:
        item.comment(mark).trivia.comment_ws = "  "
    return item


def inline(value: Any) -> Item:
    """A value as TOML writes it on one line."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: inline(inner) for key, inner in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(inline, value))
        return array
    item: Item = tomlkit.item(value)
    return item


def _noted(note: str, values: dict[str, Any]) -> str:
    return "".join(f"# {line}".rstrip() + "\n" for line in _wrapped(note)) + tomlkit.dumps(values)


def _wrapped(note: str) -> Iterator[str]:
    for paragraph in note.splitlines():
        yield from textwrap.wrap(paragraph, _WIDTH) or [""]
