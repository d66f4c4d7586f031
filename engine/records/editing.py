"""Changing an earlier turn or draw, and keeping what followed it for as long as that is legal."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from nippon.common.text import quoted
from nippon.engine.errors import NipponError
from nippon.engine.names import Colour
from nippon.engine.records.reader import TURN, Entry
from nippon.engine.records.record import Record, enter, entries_of
from nippon.engine.turns.turn import Turn


class Edited(NamedTuple):
    record: Record
    dropped: str = ""  # why the rest of the old record is not in it, if any is left out


def with_turn(record: Record, number: int, turn: Turn | str) -> Edited:
    """The record with another turn of this number. An illegal one raises `NipponError`."""
    record.after_turn(number)  # refuses a number that is past the end
    earlier = record.after_turn(number - 1)
    return _continued(earlier.play(turn), record)


def with_draw(record: Record, number: int, colours: Iterable[Colour | str]) -> Edited:
    """The record with other workers drawn after the turn of this number; the opening's number is for the first draw."""
    entries = moves_of(record.after_turn(number))
    while entries and entries[-1].keyword == "fix":
        entries.pop()
    if not entries or entries[-1].keyword != "draw":
        raise NipponError(f"the record has no draw after turn {number}")
    return _continued(rewound(record, len(entries) - 1).draw(colours), record)


def moves_of(record: Record) -> list[Entry]:
    """Its turns, draws and corrections, in order."""
    return [entry for entry in entries_of(record) if entry.keyword != "result"]


def numbered(record: Record, entries: Iterable[Entry]) -> Iterator[tuple[int, Entry]]:
    """The record's entries, each with the turns that were played before it."""
    turns = record.opening.turns_played
    for entry in entries:
        yield turns, entry
        turns += entry.keyword == TURN


def rewound(record: Record, moves: int) -> Record:
    """The record of the first so many of `moves_of(record)`."""
    kept = moves_of(record)[:moves]
    turns = [index for index, entry in enumerate(kept) if entry.keyword == TURN]
    earlier = record.truncated(len(turns) - 1) if turns else Record.from_position(record.opening)
    for entry in kept[turns[-1] if turns else 0 :]:
        earlier = enter(earlier, entry)
    return earlier


def _continued(record: Record, old: Record) -> Edited:
    for entry in moves_of(old)[len(moves_of(record)) :]:
        try:
            record = enter(record, entry)
        except NipponError as error:
            place = record.position.turns_played
            where = f"turn {place + 1}" if entry.keyword == TURN else f"after turn {place}"
            return Edited(record, f"{where}, {quoted(entry.content)}: {error}")
    return Edited(record)
