"""Going on with a game after its box has been corrected."""

from dataclasses import replace
from typing import NamedTuple

from nippon.engine.components import Components
from nippon.engine.errors import NipponError, RecordError
from nippon.engine.position import Position
from nippon.engine.records import writing
from nippon.engine.records.games import GameText
from nippon.engine.records.lines import RESULT, Line
from nippon.engine.records.record import Record, replay


class Renumbered(NamedTuple):
    record: Record
    misfit: str = ""  # if its play does not fit the new numbers: why. The record then starts from the present table


def with_new_numbers(game: GameText, new: Components, old: Components | None, source: str | None = None) -> Renumbered:
    """The game played again with the new numbers, or else its table as it stands, for which the old ones are needed."""
    try:
        return Renumbered(_replayed(game, new, source))
    except RecordError as misfit:
        if old is None:
            raise
        record, fault = replay(game, old, source)
        if fault:
            raise fault from None
        try:
            table = Position(record.position.table, new)
        except NipponError as error:
            raise NipponError(f"neither its turns nor its table fit the corrected numbers: {error}") from None
        return Renumbered(Record.from_position(table).with_names(record.names).with_title(record.title), str(misfit))


def _replayed(game: GameText, new: Components, source: str | None) -> Record:
    said = writing.components_line(new)
    header = [line.saying(said) if line.kind == "components" else line for line in game.frame.header]
    if not any(line.kind == "components" for line in header):
        header.insert(1, Line.new("components", said, newline=game.frame.newline))
    play = tuple(line for line in game.play if line.kind != RESULT)
    record, fault = replay(GameText(replace(game.frame, header=tuple(header)), play), new, source)
    if fault:
        raise fault
    return record._with_result()
