"""Messages as JSON. Protobuf's own reader stops at the first fault and guesses at nothing, so reading is done here."""

import json
import re
from typing import Any

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from nippon.api.messages.enums import short_names
from nippon.common.text import plain, quoted, unknown
from nippon.engine import Fault, NipponError
from nippon.engine.turns.notation import read_word

_MAX_NESTING = 16
_MAX_MARKS = 20_000
_MAX_FAULTS = 100
_STRING_OR_MARK = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|[][{},]')
_RANGES = {FieldDescriptor.TYPE_INT32: range(-(2**31), 2**31), FieldDescriptor.TYPE_UINT32: range(2**32)}


class JsonObject(tuple[tuple[str, Any], ...]):
    """An object's pairs. Unlike a dict, it keeps a key that comes twice."""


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


def parse_json(text: str) -> Any:
    text = text.replace("\u00a0", " ")
    _check_size(text)
    try:
        return json.loads(text, object_pairs_hook=JsonObject, parse_int=float)  # exact for all 32-bit numbers
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        found = quoted(text[error.pos :].partition("\n")[0]) if text[error.pos :] else "the end"
        raise NipponError(f"not readable JSON at {place}: {error.msg.removesuffix(' at')} at {found}") from None


def _check_size(text: str) -> None:
    depth = 0
    for count, mark in enumerate(_STRING_OR_MARK.finditer(text)):
        depth += (mark[0] in "[{") - (mark[0] in "]}")
        if depth > _MAX_NESTING:
            line = text.count("\n", 0, mark.start()) + 1
            raise NipponError(f"the JSON is nested more than {_MAX_NESTING} deep (at line {line})")
        if count > _MAX_MARKS:
            raise NipponError("the JSON has far more keys and values than any position")


def fill_message(message: Message, document: Any) -> list[Fault]:
    """Set a message's fields from parsed JSON, and return the faults."""
    faults: list[Fault] = []
    _fill(message, document, "", faults)
    return faults


def _fill(message: Message, value: Any, path: str, faults: list[Fault]) -> None:
    fields: dict[str, Any] = dict(message.DESCRIPTOR.fields_by_name)
    if not isinstance(value, JsonObject):
        faults.append(Fault(path, f'must be an object like {{"{list(fields)[-1]}": ...}}, not {_shown(value)}'))
        return
    message.SetInParent()
    spellings = {name.replace("_", ""): field for name, field in fields.items()}
    seen = set()
    for key, item in value:
        if len(faults) >= _MAX_FAULTS:
            return
        place = f"{path}.{quoted(key)[1:-1]}".removeprefix(".")
        field = spellings.get(plain(key).replace("_", ""))
        if field is None:
            faults.append(Fault(place, unknown("field", key, fields)))
        elif field.name in seen:
            faults.append(Fault(place, "this field is given twice"))
        else:
            seen.add(field.name)
            if item is not None:
                _set(message, field, item, place, faults)


def _set(message: Message, field: Any, value: Any, path: str, faults: list[Fault]) -> None:
    target = getattr(message, field.name)
    if field.is_repeated and not isinstance(value, list):
        faults.append(Fault(path, f"must be a list in [ ], not {_shown(value)}"))
        return
    items = ((f"{path}[{index}]", item) for index, item in enumerate(value)) if field.is_repeated else [(path, value)]
    for place, item in items:
        if len(faults) >= _MAX_FAULTS:
            return
        try:
            if field.message_type:
                _fill(target.add() if field.is_repeated else target, item, place, faults)
            elif field.is_repeated:
                target.append(_scalar(field, item))
            else:
                setattr(message, field.name, _scalar(field, item))
        except NipponError as error:
            faults.append(Fault(place, str(error)))


def _scalar(field: Any, value: Any) -> int | str:
    if field.enum_type:
        return _enum(field.enum_type, value)
    if field.type == FieldDescriptor.TYPE_BOOL:
        if not isinstance(value, bool):
            raise NipponError(f"must be true or false, not {_shown(value)}")
        return value
    if field.type == FieldDescriptor.TYPE_STRING:
        if not isinstance(value, str):
            raise NipponError(f"must be text in quotes, not {_shown(value)}")
        return value.strip().encode(errors="replace").decode()  # protobuf refuses half a surrogate pair
    return _whole_number(value, _RANGES[field.type])


def _whole_number(value: Any, allowed: range) -> int:
    if isinstance(value, str) and re.fullmatch(r"-?[0-9]+", value.strip()):
        value = float(value)
    if not isinstance(value, float) or not value.is_integer():
        raise NipponError(f"must be a whole number, not {_shown(value)}")
    if int(value) not in allowed:
        raise NipponError(f"{_shown(value)} is out of range")
    return int(value)


def _enum(enum: Any, value: Any) -> int:
    if not isinstance(value, str):
        if isinstance(value, float):
            return _whole_number(value, _RANGES[FieldDescriptor.TYPE_INT32])
        raise NipponError(f'must be a name like "{enum.values[1].name}", not {_shown(value)}')
    numbers = short_names(enum)
    word = plain(value).removeprefix(enum.values[0].name.removesuffix("UNSPECIFIED").lower())
    return numbers[read_word(word, list(numbers), enum.name.lower())]


def _shown(value: Any) -> str:
    if isinstance(value, JsonObject | list):
        return "a list" if isinstance(value, list) else "an object"
    if isinstance(value, str):
        return quoted(value)
    return f"{value:.15g}" if isinstance(value, float) else json.dumps(value)
