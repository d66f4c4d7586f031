"""A game as stored text: a position's JSON, or a record."""

import re

from nippon.api.json_text import JsonObject, fill_message, parse_json, to_json
from nippon.api.messages.positions import check_format, position_from_message, position_to_message
from nippon.common.text import decode
from nippon.engine import Components, Fault, NipponError, Position, PositionError, Record
from nippon.v1 import position_pb2 as pb

_JSON_START = re.compile(r"\A\s*\[|^[^\S\n]*\{", re.MULTILINE)
_RECORD_HEADER = re.compile(r"^[^\S\n]*nippon.{1,3}record", re.IGNORECASE | re.MULTILINE)


def read_game(text: str | bytes, components: Components | None = None, source: str | None = None) -> Record | Position:
    """A record or a position's JSON, told apart by content. `source` names it in errors."""
    try:
        text = decode(text)
    except NipponError as error:
        raise PositionError([Fault("", str(error))], source) from None
    if _JSON_START.search(text) and not _RECORD_HEADER.search(text):  # a record's title may begin with a bracket
        return position_from_json(text, components, source)
    return Record.parse(text, components, source)


def position_to_json(position: Position) -> str:
    return to_json(position_to_message(position))


def position_from_json(text: str | bytes, components: Components | None = None, source: str | None = None) -> Position:
    """Read a position however it was saved, or raise `PositionError`. `source` names it in errors."""
    try:
        document = parse_json(decode(text))
        if isinstance(document, JsonObject) and "players" not in (keys := dict(document)):
            document = keys.get("position", document)  # a saved response
        message = pb.Position()
        faults = fill_message(message, document)
        check_format(message.format)  # a later format explains any unknown fields
        if faults:
            raise PositionError(faults)
        return position_from_message(message, components)
    except PositionError as error:
        raise PositionError(error.faults, source) from None
    except NipponError as error:
        raise PositionError([Fault("", str(error))], source) from None
