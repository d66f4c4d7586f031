"""How much memory a request will take, told before it is decoded.

Its length says little: two bytes can be a whole message, and 4 MiB of those decode to nearly 300 MiB.
"""

from functools import cache
from typing import Any

from google.protobuf.descriptor_pb2 import FileDescriptorProto
from google.protobuf.message_factory import GetMessages

from nippon.engine import NipponError

_MAX_STRUCTURE_BYTES = 256 << 10
_GROWTH = 32  # of all but texts, when decoded


def weight(descriptor: Any, data: bytes) -> int:
    texts = _texts_of(descriptor).FromString(data)
    texts.DiscardUnknownFields()
    structure: int = len(data) - texts.ByteSize()
    if structure > _MAX_STRUCTURE_BYTES:
        raise NipponError(f"without its record and components, a request may have {_MAX_STRUCTURE_BYTES >> 10} KiB")
    return len(data) + _GROWTH * structure


@cache
def _texts_of(descriptor: Any) -> Any:
    """A message type with only the request's texts. Decoding it leaves all else as the bytes that it came in."""
    file = FileDescriptorProto(name="texts.proto")
    texts = file.message_type.add(name="Texts")
    for field in descriptor.fields:
        is_text = field.type in (field.TYPE_STRING, field.TYPE_BYTES) and not field.is_repeated
        if is_text or field.name == "components":
            texts.field.add(name=field.name, number=field.number, type="TYPE_BYTES", label="LABEL_OPTIONAL")
    return GetMessages([file])["Texts"]
