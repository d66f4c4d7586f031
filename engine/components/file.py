"""TOML text to checked numbers, with every fault named by its key."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from nippon.common.nesting import MAX_WORD, STRING_OR_COMMENT, check_nesting
from nippon.common.text import printable, quoted, unknown
from nippon.engine import names
from nippon.engine.components.contradictions import contradictions
from nippon.engine.components.schema import FORMAT, KEYED_SECTIONS, Numbers
from nippon.engine.errors import ComponentsError, Fault

_MAX_FAULTS = 100
_SEARCHED_FOR_AMOUNTS = 1000  # characters of a line
_EXPECTED = {
    "int_type": "a whole number",
    "bool_type": "true or false",
    "string_type": "text in quotes",
    "tuple_type": "a list in [ ]",
    "dict_type": "a table of keys",
    "model_type": "a table of keys",
}
_GROUPED = r"[1-9]\d{0,2}(?:[. '\u2019\u202f]\d{3}|,(?!100)\d{3})"  # 100 may be the next count of a list
_NUMBER = rf"{_GROUPED}|\d{{1,9}}(?:\.\d{{1,3}})? ?[kK]|\d{{1,9}}"
_AMOUNT = re.compile(rf"(?<![\w.-])(?:[\u00a5\uffe5$x\u00d7] ?)?(?:{_NUMBER})(?: ?(?i:yen)|[\u5186\u00a5])?(?![\w.-])")
_TABLE_OR_KEY = re.compile(r"^[ \t]*+(?:\[ *([a-z][\w.-]{0,40}) *\]|([\w.-]{1,40}) *=)|^[a-z]", re.MULTILINE)
_TWICE = "this key is given twice; keep one"
_NO_ASSIGNMENT = "write 'key = value', or put # before a remark"
_SYNTAX_ADVICE = {  # by how the parser's own words begin
    "Cannot overwrite": _TWICE,
    "Cannot declare": _TWICE,
    "Duplicate inline": _TWICE,
    "Expected '=' after": _NO_ASSIGNMENT,
    "Invalid statement": _NO_ASSIGNMENT,
    "Expected newline": "write one value after the =, with a list in [ ] and # before a remark",
    "Invalid value": "write a whole number, true or false, text in straight quotes, a list in [ ] or a table in { }",
    "Unclosed array": "put a comma between a list's entries and ] after the last, here or on the line above",
    "Unclosed inline": "put a comma between a table's entries and } after the last, all on one line",
    "Illegal character '\\n'": "end the text with a quote",
}


def check_numbers(document: dict[str, Any]) -> Numbers:
    if whole_file_fault := _wrong_kind_of_file(document):
        raise ComponentsError([whole_file_fault])
    faults = list(_key_faults(document))
    try:
        numbers = Numbers.model_validate(document)
    except ValidationError as error:
        faults += map(_fault, error.errors(include_url=False)[:_MAX_FAULTS])
    if len(faults) < _MAX_FAULTS:  # else some faulty values are not among them
        faults += list(contradictions(document, faults))
    if faults:
        raise ComponentsError(faults[:_MAX_FAULTS])
    return numbers


def parse_toml(text: str) -> dict[str, Any]:
    text = text.replace("\u00a0", " ")
    check_nesting(text)
    # Comments go first: one saved in another encoding may hold characters that TOML forbids.
    text = STRING_OR_COMMENT.sub(lambda found: "" if found[0].startswith("#") else found[0], text)
    try:
        return tomllib.loads(text, parse_float=Decimal)  # which keeps the zeros of 6.000
    except ValueError as error:
        raise ComponentsError([_syntax_fault(text, str(error))]) from None


def _syntax_fault(text: str, message: str) -> Fault:
    cause, _, place = message.rpartition(" (at ")
    lines = text.rstrip().split("\n")
    number, *column = re.findall(r"\d+", place) or [str(len(lines))]  # else it is at the end of the text
    if cause.startswith("Unclosed inline") and column == ["1"]:  # from Python 3.15, the parser looks for } further down
        above = "\n".join(lines[: int(number) - 1]).rstrip().split("\n")
        number, column = str(len(above)), [str(len(above[-1]) + 1)]
    line, key = "".join(lines[int(number) - 1 : int(number)]).strip(), _last_key("\n".join(lines[: int(number)]))
    if advice := _amount_advice(re.sub(r'^[^=]*=|"[^"]*"', "", line[:_SEARCHED_FOR_AMOUNTS])):
        return Fault(key, f"line {number}: {advice}")
    advice = next((words for start, words in _SYNTAX_ADVICE.items() if cause.startswith(start)), _shortened(cause))
    place = ", column ".join([number, *column])
    return Fault(key, f"line {place}: cannot read '{printable(_shortened(line))}' as TOML: {advice}")


def _last_key(text: str) -> str:
    """The key that the text's last line stands under, as a reader would see it."""
    table = key = ""
    for new_table, new_key in _TABLE_OR_KEY.findall(text):
        table, key = new_table or table, new_key
    return f"{table}.{key}".strip(".")


def _amount_advice(values: str) -> str:
    """About the first amount that is written as people write them, such as 6,000 or 6k."""
    for typed in _AMOUNT.findall(values):
        thousands = re.search(r"([\d.]+) ?[kK]", typed)
        meant = int(Decimal(thousands[1]) * 1000) if thousands else int(re.sub(r"\D", "", typed))
        if str(meant) != typed:
            return f"write {meant} instead of {printable(typed)}"
    return ""


def _shortened(text: str) -> str:
    return text if len(text) <= MAX_WORD else f"{text[: MAX_WORD // 2]}...{text[-MAX_WORD // 2 :]}"


def _wrong_kind_of_file(document: dict[str, Any]) -> Fault | None:
    """One fault where a list of every missing or unknown key would mislead."""
    if not document.keys() & Numbers.model_fields.keys():
        what = "this is not a components file" if document else "the file is empty"
        return Fault("", f"{what}: a components file begins with 'format = {FORMAT}'")
    if isinstance(version := document.get("format"), int) and version != FORMAT:
        return Fault("format", f"this version reads format {FORMAT}, not {_described(version)}")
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
    elif kind == "int_type" and isinstance(details["input"], Decimal) and (advice := _amount_advice(value)):
        reason = advice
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
