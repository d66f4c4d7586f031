"""A game as stored text: a position's JSON, or a record."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from nippon.api.json_reading import JsonObject, fill_message, left_out, parse_json
from nippon.api.json_writing import to_json
from nippon.api.messages.positions import check_format, position_from_message, position_to_message
from nippon.common.errors import faults_as
from nippon.common.text import as_saved, decode, tidied
from nippon.engine import Components, Fault, NipponError, Position, PositionError, Record, RecordError
from nippon.engine.records.games import GameText, games_of_text
from nippon.engine.records.header import fingerprint_in, set_named_in
from nippon.engine.records.record import replay
from nippon.v1 import position_pb2 as pb

_JSON_START = re.compile(r"\A\s*\[|^[^\S\n]*\{", re.MULTILINE)
_RECORD_HEADER = re.compile(r"^(?:[^\S\n]|>)*nippon.{1,3}record", re.IGNORECASE | re.MULTILINE)


Stored = GameText | str
"""One game of a file, before it is checked: a record's lines, or a position's JSON."""


class OpenedGame(NamedTuple):
    game: Record | Position
    warnings: tuple[Fault, ...]  # what is legal in its position, but probably not meant
    fault: RecordError | None = None  # of the line before which a record stops


def stored_games(data: str | bytes, source: str | None = None) -> Sequence[Stored]:
    with faults_as(PositionError, source):
        saved, encoding = as_saved(data)
    text = tidied(saved)
    is_json = _JSON_START.search(text) and not _RECORD_HEADER.search(text)  # a title may begin with a bracket
    return [text] if is_json else games_of_text(saved, encoding, source)


def open_game(stored: Stored, components: Components | None = None, source: str | None = None) -> OpenedGame:
    warnings: list[Fault] = []
    game: Record | Position
    if isinstance(stored, str):
        game = typed = _read_position(stored, components, source, warnings)
        fault = None
    else:
        game, fault = replay(stored, components, source)
        typed = game.fixes[-1].after if game.fixes else game.opening  # the rules made every later table
    told = {warning.path for warning in warnings}
    of_table = (Fault(*warning.split(": ", 1)) for warning in typed.warnings)
    return OpenedGame(game, (*warnings, *(warning for warning in of_table if warning.path not in told)), fault)


def set_named_by_game(stored: Stored) -> str:
    """The name of its component set, or "" if there is none to be read."""
    return set_of_game(stored)[0]


def set_of_game(stored: Stored) -> tuple[str, str]:
    """The name and the fingerprint of its component set. Either may be empty."""
    if not isinstance(stored, str):
        return set_named_in(stored), fingerprint_in(stored)
    message = pb.Position()
    with suppress(NipponError):
        fill_message(message, _position_in(stored), [])
    return message.components.name, message.components.fingerprint


def position_to_json(position: Position) -> str:
    return to_json(position_to_message(position))


def position_from_json(text: str | bytes, components: Components | None = None, source: str | None = None) -> Position:
    """Read a position however it was saved, or raise `PositionError`. `source` names it in errors."""
    return _read_position(text, components, source, [])


def _position_in(text: str) -> Any:
    document = parse_json(text)
    if isinstance(document, JsonObject) and "players" not in (keys := dict(document)):
        return keys.get("position", document)  # a saved response
    return document


def _read_position(
    text: str | bytes, components: Components | None, source: str | None, warnings: list[Fault]
) -> Position:
    with faults_as(PositionError, source):
        message = pb.Position()
        faults = fill_message(message, document := _position_in(decode(text)), warnings)
        check_format(message.format)  # a later format explains any unknown fields
        if faults:
            raise PositionError(faults)
        warnings += left_out(message, document)
        return position_from_message(message, components)
