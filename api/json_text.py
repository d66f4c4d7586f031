"""Messages as JSON. Protobuf's own reader stops at the first fault and guesses at nothing, so reading is done here."""

import base64
import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from nippon.api.messages.enums import short_names
from nippon.common.errors import FaultsError
from nippon.common.nesting import check_nesting
from nippon.common.text import decode, listed, plain, quoted, unknown
from nippon.engine import Fault, NipponError, names
from nippon.engine.turns.notation import read_word
from nippon.v1.position_pb2 import Position

_MAX_FAULTS = 100
_INT32 = range(-(2**31), 2**31)
_RANGES = {
    FieldDescriptor.TYPE_INT32: _INT32,
    FieldDescriptor.TYPE_UINT32: range(2**32),
    FieldDescriptor.TYPE_INT64: range(-(2**63), 2**63),
    FieldDescriptor.TYPE_UINT64: range(2**64),
}
_DOTTED_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_COMMA_THOUSANDS = re.compile(r"(?<![0-9])[1-9][0-9]{0,2},[0-9]{3}(?![0-9])")


class JsonObject(tuple[tuple[str, Any], ...]):
    """An object's pairs. Unlike a dict, it keeps a key that comes twice."""


class _Decimal(float):
    """A number with a point or an exponent, which remembers how it was typed."""

    def __init__(self, typed: str) -> None:
        self.typed = typed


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


def read_json(message: Message, body: bytes | str) -> tuple[Fault, ...]:
    """Fill a message, or raise `FaultsError`. Returns the warnings that only the text can show."""
    warnings: list[Fault] = []
    try:
        document = parse_json(body if isinstance(body, str) else decode(body))
    except NipponError as error:
        raise FaultsError([Fault("", str(error))]) from None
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


def fill_message(message: Message, document: Any, warnings: list[Fault] | None = None) -> list[Fault]:
    """Set a message's fields from parsed JSON, and return the faults. What is probably not meant joins `warnings`."""
    filler = _Filler([] if warnings is None else warnings)
    filler.fill(message, document, "")
    return filler.faults


@cache
def _fields(kind: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    """A message's fields by their names, and by those without underscores."""
    fields = dict(kind.fields_by_name)
    return fields, {name.replace("_", ""): field for name, field in fields.items()}


class _Filler:
    def __init__(self, warnings: list[Fault]) -> None:
        self.faults: list[Fault] = []
        self.warnings = warnings

    def fill(self, message: Message, value: Any, path: str) -> None:
        fields, spellings = _fields(message.DESCRIPTOR)
        if not isinstance(value, JsonObject):
            example = f' like {{"{list(fields)[-1]}": ...}}' if fields else ""
            self.faults.append(Fault(path, f"must be an object{example}, not {_shown(value)}"))
            return
        message.SetInParent()
        given: dict[str, Any] = {}
        for key, item in value:
            if len(self.faults) >= _MAX_FAULTS:
                return
            place = _below(path, key if key in fields else quoted(key)[1:-1])
            field = fields.get(key) or spellings.get(plain(key).replace("_", ""))
            if field is None:
                self.faults.append(Fault(place, unknown("field", key, fields)))
            elif field.name in given:
                self.faults.append(Fault(place, "this field is given twice"))
            else:
                given[field.name] = item
                if item is not None:
                    self._set(message, field, item, place)
        if isinstance(message, Position):
            self.warnings += (Fault(_below(path, name), reason) for name, reason in _left_out(message, given))

    def _set(self, message: Message, field: Any, value: Any, path: str) -> None:
        target, choice = getattr(message, field.name), field.containing_oneof
        if choice and message.WhichOneof(choice.name):
            self.faults.append(Fault(path, f"give only one of {listed((each.name for each in choice.fields), 'and')}"))
            return
        if field.is_repeated and not isinstance(value, list):
            self.faults.append(Fault(path, f"must be a list in [ ], not {_shown(value)}"))
            return
        items = ((f"{path}[{at}]", item) for at, item in enumerate(value)) if field.is_repeated else [(path, value)]
        for place, item in items:
            if len(self.faults) >= _MAX_FAULTS:
                return
            try:
                if field.message_type:
                    self.fill(target.add() if field.is_repeated else target, item, place)
                elif field.is_repeated:
                    target.append(_scalar(field, item))
                else:
                    setattr(message, field.name, _scalar(field, item))
            except NipponError as error:
                self.faults.append(Fault(place, str(error)))
            if field.type in _RANGES and isinstance(item, _Decimal) and _DOTTED_THOUSANDS.fullmatch(item.typed):
                advice = f"for thousands, write {item.typed.replace('.', '')}"
                self.warnings.append(Fault(place, f"{item.typed} reads as {item:g}; {advice}"))


def _below(path: str, name: str) -> str:
    return f"{path}.{name}".removeprefix(".")


def _left_out(position: Position, given: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """The fields whose silent zero changes the game. In the message itself, they can't be told from a typed 0."""
    if given.get("extra_tiles") is None:
        yield "extra_tiles", "it is left out, so no extra x2 tile is left; give the number beside the board, or 0"
    if given.get("final_turns_left") is None and position.marker >= names.GOLDEN_SPACE:
        reason = f"it is left out with the marker on space {position.marker}, so the game is over"
        yield "final_turns_left", f"{reason}; give the turns that all seats have left, or 0"


def _scalar(field: Any, value: Any) -> float | str | bytes:
    if field.enum_type:
        return _enum(field.enum_type, value)
    if field.type == FieldDescriptor.TYPE_BOOL:
        if not isinstance(value, bool):
            raise NipponError(f"must be true or false, not {_shown(value)}")
        return value
    if field.type in _RANGES:
        return _whole_number(value, _RANGES[field.type])
    if field.type in (FieldDescriptor.TYPE_DOUBLE, FieldDescriptor.TYPE_FLOAT):
        if not _is_number(value):
            raise NipponError(f"must be a number, not {_shown(value)}")
        return float(value)
    if not isinstance(value, str):
        raise NipponError(f"must be text in quotes, not {_shown(value)}")
    if field.type == FieldDescriptor.TYPE_BYTES:
        return _from_base64(value)
    text = value if "\n" in value else value.strip()  # a file's lines keep their numbers
    return text.encode(errors="replace").decode()  # protobuf refuses half a surrogate pair


def _from_base64(text: str) -> bytes:
    """In either alphabet, and padded or not, as protobuf's JSON allows."""
    bare = "".join(text.split()).rstrip("=").replace("-", "+").replace("_", "/")
    try:
        return base64.b64decode(bare + "=" * (-len(bare) % 4), validate=True)
    except ValueError:
        raise NipponError(f"must be bytes in base64, not {_shown(text)}") from None


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _whole_number(value: Any, allowed: range) -> int:
    if isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,30}", value.strip()):
        value = int(value)
    if not _is_number(value) or value % 1 != 0:
        raise NipponError(f"must be a whole number, not {_shown(value)}")
    if int(value) not in allowed:
        raise NipponError(f"{_shown(value)} is out of range")
    return int(value)


def _enum(enum: Any, value: Any) -> int:
    if _is_number(value):
        return _whole_number(value, _INT32)
    if not isinstance(value, str):
        raise NipponError(f'must be a name like "{enum.values[1].name}", not {_shown(value)}')
    if value in enum.values_by_name:  # as `to_json` writes it, also for a field that is not set
        return int(enum.values_by_name[value].number)
    numbers = short_names(enum)
    word = plain(value).removeprefix(enum.values[0].name.removesuffix("UNSPECIFIED").lower())
    return numbers[read_word(word, list(numbers), enum.name.lower())]


def _shown(value: Any) -> str:
    if isinstance(value, JsonObject | list):
        return "a list" if isinstance(value, list) else "an object"
    if isinstance(value, str):
        return quoted(value)
    return value.typed if isinstance(value, _Decimal) else json.dumps(value)
