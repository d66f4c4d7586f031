"""Messages as JSON. `json_format` converts every value; this adds short enum names and each fault's place."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from google.protobuf.json_format import MessageToDict, ParseDict, ParseError
from google.protobuf.message import Message

from nippon.api.messages.enums import short_names
from nippon.common.errors import FaultsError, faults_as
from nippon.common.nesting import check_nesting
from nippon.common.text import listed, plain, printable, quoted, unknown
from nippon.engine import Fault, NipponError, names
from nippon.engine.turns.notation import read_word
from nippon.v1.position_pb2 import Position

_MAX_FAULTS = 100
_LONGEST_REASON = 200
_LONGEST_WORD = 100
_DOTTED_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_COMMA_THOUSANDS = re.compile(r"(?<![0-9])[1-9][0-9]{0,2},[0-9]{3}(?![0-9])")


class JsonObject(tuple[tuple[str, Any], ...]):
    """An object's pairs. Unlike a dict, it keeps a key that comes twice."""


class _Decimal(float):
    """A number with a point or an exponent, which remembers how it was typed."""

    def __init__(self, typed: str) -> None:
        self._typed = typed

    def __str__(self) -> str:
        return self._typed


def to_json(message: Message, indent: int | None = 2) -> str:
    """Protobuf's JSON mapping, in snake_case and with zeros printed."""
    values = MessageToDict(message, always_print_fields_with_no_presence=True, preserving_proto_field_name=True)
    return json.dumps(_in_field_order(values, message.DESCRIPTOR), indent=indent)


def _in_field_order(value: Any, kind: Any) -> Any:
    if isinstance(value, list):
        return [_in_field_order(item, kind) for item in value]
    if isinstance(value, dict):
        fields = (field for field in kind.fields if field.name in value)
        return {field.name: _in_field_order(value[field.name], field.message_type) for field in fields}
    return value


def read_json(message: Message, text: str) -> tuple[Fault, ...]:
    """Fill a message, or raise `FaultsError`. Returns the warnings that only the text can show."""
    warnings: list[Fault] = []
    with faults_as(FaultsError):
        document = parse_json(text)
    if faults := fill_message(message, document, warnings):
        raise FaultsError(faults)
    return tuple(warnings)


def parse_json(text: str) -> Any:
    text = text.replace("\u00a0", " ")
    check_nesting(text)
    try:
        return json.loads(text, object_pairs_hook=JsonObject, parse_float=_Decimal)
    except json.JSONDecodeError as error:
        raise NipponError(f"not readable JSON at line {error.lineno}, column {error.colno}: {_cause(error)}") from None


def _cause(error: json.JSONDecodeError) -> str:
    text, at = error.doc, error.pos
    if amount := _COMMA_THOUSANDS.search(text, max(0, at - len("000,0")), at + len("000,")):
        return f"write {amount[0].replace(',', '')}, not {amount[0]}"
    found = quoted(text[at:].partition("\n")[0]) if text[at:] else "the end"
    return f"{error.msg.removesuffix(' at')} at {found}"


def fill_message(message: Message, document: Any, warnings: list[Fault]) -> list[Fault]:
    """Set a message's fields from parsed JSON, and return the faults. What is probably not meant joins `warnings`."""
    return list(islice(_fill(message, document, "", warnings), _MAX_FAULTS))


def _fill(message: Message, document: Any, path: str, warnings: list[Fault]) -> Iterator[Fault]:
    fields, given = message.DESCRIPTOR.fields_by_name, {}
    if not isinstance(document, JsonObject):
        yield Fault(path, "must be an object in { }")
        return
    message.SetInParent()
    for key, value in document:
        name = key if key in fields else _field_spelt(key, fields)
        place = _below(path, key if key == name else quoted(key)[1:-1])
        if name is None or name in given:
            yield Fault(place, "this field is given twice" if name else unknown("field", key, fields))
            continue
        given[name] = value
        if value is not None:
            yield from _set(message, fields[name], value, place, warnings)
    if isinstance(message, Position):
        warnings += (Fault(_below(path, name), reason) for name, reason in _left_out(message, given))


def _field_spelt(key: str, fields: Any) -> str | None:
    """In camelCase, or in any other case."""
    letters = plain(key[:_LONGEST_WORD]).replace("_", "")
    return next((name for name in fields if name.replace("_", "") == letters), None)


def _set(message: Message, field: Any, value: Any, path: str, warnings: list[Fault]) -> Iterator[Fault]:
    if (choice := field.containing_oneof) and message.WhichOneof(choice.name):
        yield Fault(path, f"give only one of {listed((each.name for each in choice.fields), 'and')}")
    elif field.is_repeated and not isinstance(value, list):
        yield Fault(path, "must be a list in [ ]")
    elif field.message_type and field.is_repeated:
        for index, item in enumerate(value):
            yield from _fill(getattr(message, field.name).add(), item, f"{path}[{index}]", warnings)
    elif field.message_type:
        yield from _fill(getattr(message, field.name), value, path, warnings)
    else:
        try:
            value = [_tidied(field, item) for item in value] if field.is_repeated else _tidied(field, value)
            ParseDict({field.name: value}, message)
        except (NipponError, ParseError, OverflowError) as error:
            yield Fault(path, _reason(error, field))
        if field.type == field.TYPE_INT32 and _DOTTED_THOUSANDS.fullmatch(typed := str(value)):
            advice = f"for thousands, write {typed.replace('.', '')}"
            warnings.append(Fault(path, f"{typed} reads as {float(typed):g}; {advice}"))


def _reason(error: BaseException, field: Any) -> str:
    """Protobuf wraps the cause in words about its place, and some causes speak of Python's types."""
    while error.__cause__:
        error = error.__cause__
    if isinstance(error, NipponError | ParseError) or "range" in str(error):
        return printable(str(error)[:_LONGEST_REASON])
    kinds = {field.TYPE_STRING: "text in quotes", field.TYPE_BYTES: "bytes in base64"}
    return f"{'each entry ' * field.is_repeated}must be {kinds.get(field.type, 'a number')}"


def _tidied(field: Any, value: Any) -> Any:
    if (enum := field.enum_type) and type(value) is not int and str(value) not in enum.values_by_name:
        numbers = short_names(enum)
        word = plain(str(value)[:_LONGEST_WORD]).removeprefix(enum.values[0].name.removesuffix("UNSPECIFIED").lower())
        return numbers[read_word(word, list(numbers), enum.name.lower())]
    return value.strip() if isinstance(value, str) and "\n" not in value else value  # a file's lines keep their numbers


def _below(path: str, name: str) -> str:
    return f"{path}.{name}".removeprefix(".")


def _left_out(position: Position, given: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """The fields whose silent zero changes the game. In the message itself, they can't be told from a typed 0."""
    if given.get("extra_tiles") is None:
        yield "extra_tiles", "it is left out, so no extra x2 tile is left; give the number beside the board, or 0"
    if given.get("final_turns_left") is None and position.marker >= names.GOLDEN_SPACE:
        reason = f"it is left out with the marker on space {position.marker}, so the game is over"
        yield "final_turns_left", f"{reason}; give the turns that all seats have left, or 0"
