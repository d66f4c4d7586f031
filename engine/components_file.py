"""TOML text to checked numbers, with every fault named by its key."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from nippon.engine import names
from nippon.engine.errors import ComponentsError, Fault
from nippon.engine.schema import KEYED_SECTIONS, Numbers, contradictions
from nippon.engine.text import quoted, unknown

_MAX_NESTING = 16
_MAX_VALUES = 20_000
_MAX_FAULTS = 100
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^\\]|\\.)*?(?:"""|\Z)' r"|'''.*?(?:'''|\Z)" r'|"(?:[^"\\\n]|\\.)*+"?' r"|'[^'\n]*+'?|#[^\n]*+", re.DOTALL
)
_EXPECTED = {
    "int_type": "a whole number",
    "bool_type": "true or false",
    "string_type": "text in quotes",
    "tuple_type": "a list in [ ]",
    "dict_type": "a table of keys",
    "model_type": "a table of keys",
}


def read_numbers(text: str, source: str | None) -> Numbers:
    document = _parse(text, source)
    faults = list(_key_faults(document))
    try:
        numbers = Numbers.model_validate(document)
    except ValidationError as error:
        faults += [_fault(details) for details in error.errors()[:_MAX_FAULTS]]
    if faults := faults or list(contradictions(numbers)):
        raise ComponentsError(faults[:_MAX_FAULTS], source)
    return numbers


def _parse(text: str, source: str | None) -> dict[str, Any]:
    # Comments go first: one saved in another encoding may hold characters that TOML forbids.
    text = _STRING_OR_COMMENT.sub(lambda found: "" if found[0].startswith("#") else found[0], text)
    text = text.replace("\u00a0", " ")
    try:
        _check_size(_STRING_OR_COMMENT.sub("", text))
        return tomllib.loads(text)
    except ValueError as error:
        raise ComponentsError([Fault("", f"not a readable TOML file: {error}")], source) from None


def _check_size(bare: str) -> None:
    """Keep what would make the TOML parser recurse or crawl away from it."""
    depth = dots = 0
    for count, mark in enumerate(re.finditer(r"[][{}.,=]", bare)):
        depth += (mark[0] in "[{") - (mark[0] in "]}")
        dots = dots + 1 if mark[0] == "." else 0
        if max(depth, dots) > _MAX_NESTING:
            line = bare.count("\n", 0, mark.start()) + 1
            raise ValueError(f"nested more than {_MAX_NESTING} deep (at line {line})")
        if count > _MAX_VALUES:
            raise ValueError(f"more than {_MAX_VALUES} keys and values")


def _key_faults(document: dict[str, Any]) -> Iterator[Fault]:
    for section, keys in KEYED_SECTIONS.items():
        found = document.get(section)
        if isinstance(found, dict):
            strangers = [key for key in found if key not in keys][:_MAX_FAULTS]
            yield from (Fault(_path((section, key)), unknown("key", key, keys)) for key in strangers)
            yield from (Fault(f"{section}.{key}", "this key is missing") for key in keys if key not in found)


def _path(location: Sequence[int | str]) -> str:
    parts = (f"[{part}]" if isinstance(part, int) else "." + quoted(part)[1:-1] for part in location)
    return "".join(parts).removeprefix(".")


def _keys_at(location: Sequence[int | str]) -> list[str]:
    kind: Any = Numbers
    for part in location:
        if get_origin(kind) is None:
            kind = kind.model_fields[part].annotation
        else:
            kind = get_args(kind)[get_origin(kind) is dict]
    return list(kind.model_fields) if issubclass(kind, BaseModel) else []


def _fault(details: ErrorDetails) -> Fault:
    location, kind, context = details["loc"], details["type"], details.get("ctx", {})
    value = quoted(details["input"]) if not isinstance(details["input"], int) else _number(details["input"])
    if kind == "extra_forbidden":
        reason = unknown("key", location[-1], _keys_at(location[:-1]))
    elif kind == "missing":
        reason = "this key is missing"
    elif kind == "enum":
        reason = unknown("product", details["input"], names.PRODUCTS)
    elif kind == "literal_error":
        reason = f"this version reads format {context['expected']}, not {value}"
    elif kind == "less_than_equal":
        reason = f"must be at most {context['le']}, not {value}"
    elif kind == "greater_than_equal":
        reason = f"must be at least {context['ge']}, not {value}"
    elif kind in _EXPECTED:
        reason = f"must be {_EXPECTED[kind]}, not {value}"
    else:
        reason = details["msg"].removeprefix("Value error, ")
    return Fault(_path(location), reason)


def _number(value: int) -> str:
    return str(value).lower() if abs(value) < 10**20 else "a number this large"
