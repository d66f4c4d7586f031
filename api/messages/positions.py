"""Positions as messages, and back."""

import re
from collections.abc import Iterable

from nippon.api.messages.enums import COLOURS
from nippon.api.messages.wire.reading import read_position
from nippon.api.messages.wire.writing import position_bytes
from nippon.common.text import quoted
from nippon.engine import Colour, Components, Fault, Position, PositionError
from nippon.engine.components import set_for
from nippon.engine.position import impossible_scores
from nippon.v1 import position_pb2 as pb
from nippon.v1.components_pb2 import ComponentsId

FORMAT = 1
_MAX_BYTES = 1 << 14  # a real position has about 1 KiB


def components_id(components: Components) -> ComponentsId:
    return ComponentsId(name=components.name, fingerprint=components.fingerprint)


def workers_to_message(workers: Iterable[Colour]) -> pb.Workers:
    return pb.Workers(workers=[COLOURS.numbers[colour] for colour in workers])


def workers_from_message(message: pb.Workers) -> tuple[Colour, ...]:
    return tuple([COLOURS.words[number] for number in message.workers[:]])


def position_to_message(position: Position) -> pb.Position:
    message, components = pb.Position.FromString(position_bytes(position)), position.components
    message.format = FORMAT
    message.components.name, message.components.fingerprint = components.name, components.fingerprint
    if impossible_scores(position):  # of a game that began at an impossible table; it must open again
        message.final_scoring_due = False
    return message


def position_from_message(message: pb.Position, components: Components | None = None) -> Position:
    """Check a message, and raise `PositionError` with the paths of its faulty fields."""
    components = components or set_for(message.components.name)
    check_format(message.format)
    if len(data := message.SerializeToString()) > _MAX_BYTES:
        raise PositionError([Fault("", "this is far larger than any position: some list or text in it is too long")])
    _check_components(message.components, components)
    sheet, faults = read_position(data)
    try:
        position = Position(sheet, components, final_scoring_due=message.final_scoring_due)
        if not message.HasField("final_scoring_due"):
            faults += impossible_scores(position)
    except PositionError as error:
        faults += [Fault(re.sub(r"\]\[", "].workers[", fault.path), fault.reason) for fault in error.faults]
    if faults:
        raise PositionError(faults)
    return position


def check_format(version: int) -> None:
    if version > FORMAT:
        raise PositionError([Fault("format", f"this version reads format {FORMAT}, not {version}")])


def _check_components(given: ComponentsId, components: Components) -> None:
    if given.name not in ("", components.name) or given.fingerprint.lower() not in ("", components.fingerprint):
        theirs = quoted(f"{given.name} {given.fingerprint}".strip())
        other = "one with other numbers" if given.name == components.name else "another set"
        reason = (
            f"the position is for the components {theirs}, but {other}, {quoted(components.name)} "
            f"{components.fingerprint}, is in use; give the components file that it was played with"
        )
        raise PositionError([Fault("components", reason)])
