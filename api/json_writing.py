"""Messages as JSON: protobuf's mapping, in snake_case and with zeros printed.

`json_format` gives the same values, but looks up a field's type anew for each value, which costs more than most calls.
"""

import base64
import json
import math
from collections.abc import Callable
from functools import cache
from typing import Any

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

_Convert = Callable[[Any], Any]


def to_json(message: Message, indent: int | None = 2) -> str:
    if message.DESCRIPTOR.file.package == "nippon.v1":  # ours have no maps, 64-bit numbers or well-known types
        values = _values(message)
    else:
        values = MessageToDict(message, always_print_fields_with_no_presence=True, preserving_proto_field_name=True)
    return json.dumps(values, indent=indent, check_circular=False)


def _values(message: Any) -> dict[str, Any]:
    values = {}
    for name, may_be_unset, convert in _plan(message.DESCRIPTOR):
        if not may_be_unset or message.HasField(name):
            values[name] = convert(getattr(message, name)) if convert else getattr(message, name)
    return values


@cache
def _plan(descriptor: Any) -> list[tuple[str, bool, _Convert | None]]:
    return [(field.name, field.has_presence, _converter(field)) for field in descriptor.fields]


def _converter(field: Any) -> _Convert | None:
    scalars: dict[int, _Convert] = {field.TYPE_DOUBLE: _double, field.TYPE_BYTES: _base64}
    one = scalars.get(field.type)
    if field.message_type:
        one = _values
    elif field.enum_type:
        one = _Names({value.number: value.name for value in field.enum_type.values}).__getitem__
    if not field.is_repeated:
        return one
    return (lambda values: list(map(one, values[:]))) if one else (lambda values: values[:])  # a slice is a list


class _Names(dict[int, str | int]):
    def __missing__(self, number: int) -> int:
        return number


def _double(number: float) -> float | str:
    return number if math.isfinite(number) else json.dumps(number)


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
