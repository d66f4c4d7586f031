"""How much memory a request will take, told before it is decoded.

Its length says little: two bytes can be a whole message, and 4 MiB of those decode to nearly 300 MiB.
"""

from functools import cache
from typing import Any

from google.protobuf.descriptor_pb2 import FileDescriptorProto
from google.protobuf.message_factory import GetMessages

from nippon.engine import NipponError
from nippon.engine.names import TURN_LIMIT
from nippon.v1.advisor_pb2 import ReviewResponse, SummariseRequest

_MAX_STRUCTURE_BYTES = 256 << 10
_GROWTH = 32  # of all but texts, when decoded
_MOST_VERDICT_BYTES = 3 << 10  # a review of the longest game, with the longest lines, has less for each turn


def weight(descriptor: Any, data: bytes) -> int:
    texts = _texts_of(descriptor).FromString(data)
    texts.DiscardUnknownFields()
    structure: int = len(data) - texts.ByteSize()
    if descriptor is SummariseRequest.DESCRIPTOR and structure <= TURN_LIMIT * _MOST_VERDICT_BYTES:
        structure -= _words_in_verdicts(data)
    if structure > _MAX_STRUCTURE_BYTES:
        raise NipponError(f"without its record and components, a request may have {_MAX_STRUCTURE_BYTES >> 10} KiB")
    return len(data) + _GROWTH * structure


def _words_in_verdicts(data: bytes) -> int:
    """Most of a verdict is sentences, notation and lists of figures, which don't grow. Each is decoded by itself."""
    verdicts = _view("verdicts", SummariseRequest.VERDICTS_FIELD_NUMBER).FromString(data).verdicts
    if len(verdicts) > TURN_LIMIT:
        raise NipponError(f"a game has at most {TURN_LIMIT} turns, so it can't have {len(verdicts)} verdicts")
    size = 0
    for verdict in map(ReviewResponse.FromString, (each for each in verdicts if len(each) < _MAX_STRUCTURE_BYTES)):
        size += sum(map(len, (*verdict.why, *verdict.warnings, verdict.loss_text, verdict.components.name)))
        for turn in (verdict.played, verdict.best):
            size += sum(map(len, (*turn.line, turn.notation, turn.sentence, turn.outlook)))
            size += 8 * (len(turn.win_probability) + len(turn.expected_vp))
    return size


@cache
def _view(name: str, number: int) -> Any:
    """A message type with only this repeated field, whose items it leaves as bytes."""
    file = FileDescriptorProto(name="view.proto")
    file.message_type.add(name="View").field.add(name=name, number=number, type="TYPE_BYTES", label="LABEL_REPEATED")
    return GetMessages([file])["View"]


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
