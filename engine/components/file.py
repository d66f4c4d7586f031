"""TOML text to checked numbers, with every fault named by its key."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from nippon.common.nesting import MAX_WORD, STRING_OR_COMMENT, check_nesting
from nippon.common.text import quoted, unknown
from nippon.engine import names
from nippon.engine.components.contradictions import contradictions
from nippon.engine.components.schema import FORMAT, KEYED_SECTIONS, Numbers
from nippon.engine.errors import ComponentsError, Fault

_MAX_FAULTS = 100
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
    if whole_file_fault := _wrong_kind_of_file(document):
        raise ComponentsError([whole_file_fault], source)
    faults = list(_key_faults(document))
    try:
        numbers = Numbers.model_validate(document)
    except ValidationError as error:
        faults += map(_fault, error.errors(include_url=False)[:_MAX_FAULTS])
    if len(faults) < _MAX_FAULTS:  # else some faulty values are not among them
        faults += list(contradictions(document, faults))
    if faults:
        raise ComponentsError(faults[:_MAX_FAULTS], source)
    return numbers


def _parse(text: str, source: str | None) -> dict[str, Any]:
    # Comments go first: one saved in another encoding may hold characters that TOML forbids.
    text = STRING_OR_COMMENT.sub(lambda found: "" if found[0].startswith("#") else found[0], text)
    text = text.replace("\u00a0", " ")
    try:
        check_nesting(text)
        return tomllib.loads(text)
    except ValueError as error:
        place = re.search(r"\(at line (\d+)[^()]*\)$", str(error))
        line = ": " + quoted(text.split("\n")[int(place[1]) - 1].strip()) if place else ""
        raise ComponentsError([Fault("", f"not a readable TOML file: {_shortened(error)}{line}")], source) from None


def _shortened(error: ValueError) -> str:
    """The TOML parser repeats a key in full, however long it is."""
    message = str(error)
    return message if len(message) <= 2 * MAX_WORD else f"{message[:MAX_WORD]}...{message[-MAX_WORD:]}"


def _wrong_kind_of_file(document: dict[str, Any]) -> Fault | None:
    """One fault where a list of every missing or unknown key would mislead."""
    if not document.keys() & Numbers.model_fields.keys():
        what = "this is not a components file" if document else "the file is empty"
        return Fault("", f"{what}: a components file begins with 'format = {FORMAT}'")
    if document.get("format", FORMAT) != FORMAT:
        return Fault("format", f"this version reads format {FORMAT}, not {_described(document['format'])}")
    return None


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
    value = _described(details["input"])
    if kind == "extra_forbidden":
        reason = unknown("key", location[-1], _keys_at(location[:-1]))
    elif kind == "missing":
        reason = "this key is missing"
    elif kind == "enum":
        reason = unknown("product", details["input"], names.PRODUCTS)
    elif kind == "less_than_equal":
        reason = f"must be at most {context['le']}, not {value}"
    elif kind == "greater_than_equal":
        reason = f"must be at least {context['ge']}, not {value}"
    elif kind in _EXPECTED:
        reason = f"must be {_EXPECTED[kind]}, not {value}"
    else:
        reason = details["msg"].removeprefix("Value error, ")
    return Fault(_path(location), reason)


def _described(value: object) -> str:
    match value:
        case str():
            return f"the text {quoted(value)}"
        case list():
            return "a list"
        case dict():
            return "a table"
        case _:
            return str(value).lower()
