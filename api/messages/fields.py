"""Engine objects as the messages whose fields have the same names."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeVar

from google.protobuf.message import Message

from nippon.api.messages.enums import short_names

Kind = TypeVar("Kind", bound=Message)


def message_of(kind: type[Kind], source: object, /, **given: Any) -> Kind:
    """Each field that is not given is the source's attribute of its name, at any depth. None leaves one unset."""
    return kind(**_values(kind.DESCRIPTOR, source, given))


def _values(descriptor: Any, source: object, given: dict[str, Any] | None = None) -> dict[str, Any]:
    values = given or {}
    for name, convert in _converters(descriptor):
        if name not in values:
            value = getattr(source, name)
            values[name] = convert(value) if convert and value else value
    return values


@cache
def _converters(descriptor: Any) -> list[tuple[str, Callable[[Any], Any] | None]]:
    return [(field.name, _converter(field)) for field in descriptor.fields]


def _converter(field: Any) -> Callable[[Any], Any] | None:
    if not (field.enum_type or field.message_type):
        return None
    one = short_names(field.enum_type).__getitem__ if field.enum_type else partial(_values, field.message_type)
    return partial(map, one) if field.is_repeated else one
