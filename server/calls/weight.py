"""How much memory a request will take, told before it is decoded: two bytes can be a whole message."""

from typing import Any

from nippon.engine import NipponError

_MAX_STRUCTURE_BYTES = 256 << 10
_GROWTH = 32  # of all but texts, when decoded
_FIELDS_LOOKED_AT = 600
_VARINT, _WITH_LENGTH = 0, 2
_LONGEST_VARINT = 10
_LAST_FIELD = 2**29 - 1


def weight(descriptor: Any, data: bytes) -> int:
    structure = len(data) - _text_bytes(descriptor, data)
    if structure > _MAX_STRUCTURE_BYTES:
        raise NipponError(f"without its record and components, a request may have {_MAX_STRUCTURE_BYTES >> 10} KiB")
    return len(data) + _GROWTH * structure


def _text_bytes(descriptor: Any, data: bytes) -> int:
    """The bytes of the request's own fields that are text, or messages of nothing but text."""
    at = total = 0
    for _ in range(_FIELDS_LOOKED_AT):
        tag, at = _varint(data, at)
        number, at = _varint(data, at)
        if at > len(data) or tag & 7 not in (_VARINT, _WITH_LENGTH):
            break
        if tag & 7 == _WITH_LENGTH:
            if _is_text(descriptor.fields_by_number.get(min(tag >> 3, _LAST_FIELD))):
                total += min(number, len(data) - at)
            at += number
    return total


def _is_text(field: Any) -> bool:
    if field is None or field.is_repeated:
        return False
    if field.message_type:
        return all(map(_is_text, field.message_type.fields))
    return field.type in (field.TYPE_STRING, field.TYPE_BYTES)


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """A number and the place after it, which is past the end if there is no number."""
    number = 0
    for index, byte in enumerate(data[at : at + _LONGEST_VARINT]):
        number |= (byte & 0x7F) << 7 * index
        if byte < 0x80:
            return number, at + index + 1
    return 0, len(data) + 1
