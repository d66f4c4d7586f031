"""A game from its set-up or from any position on, with every chance event and correction."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from nippon.common.text import counted, file_name, plain, printable, quoted, read_file
from nippon.engine import names
from nippon.engine.components import Components
from nippon.engine.errors import NipponError, RecordError
from nippon.engine.names import Colour
from nippon.engine.position import Position, deal
from nippon.engine.records.pieces import corrected, lines_between, lines_of_opening
from nippon.engine.records.reader import FROM_ANYWHERE, FROM_SET_UP, MAGIC, TURN, Entry, Reader
from nippon.engine.table.opening import check_player_count, check_rewards, opening_table
from nippon.engine.turns.notation import read_colours, read_number
from nippon.engine.turns.turn import Turn


@dataclass(frozen=True, slots=True)
class PlayedTurn:
    before: Position
    turn: Turn
    draw: tuple[Colour, ...] = ()  # the workers drawn after it
    comment: str = field(default="", compare=False)
    line: int | None = field(default=None, compare=False)  # where it was read from text

    @property
    def number(self) -> int:
        """Its number in the game, from 1. The turns played before the record's opening count too."""
        return self.before.turns_played + 1


@dataclass(frozen=True, slots=True)
class Fix:
    """A correction of the table, between two turns. It stands before the draw if `before.draw_due`."""

    before: Position
    change: str  # like "seat 0 yen 4000; seat 1 coal 2"
    after: Position
    comment: str = field(default="", compare=False)
    line: int | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Record:
    """Immutable: `play`, `draw` and `fix` return a longer record. `str(record)` is its text."""

    opening: Position  # a set-up before its first draw, or any position
    first_draw: tuple[Colour, ...]  # if one was due in the opening
    turns: tuple[PlayedTurn, ...]
    position: Position  # after the last turn, draw or correction
    fixes: tuple[Fix, ...] = ()

    @staticmethod
    def new(players: int = 2, seed: int | None = None, components: Components | None = None) -> Record:
        """A random set-up, the same as `Position.new` makes."""
        opening, first_draw = deal(players, seed, components)
        return Record.from_position(opening).draw(first_draw)

    @staticmethod
    def set_up(
        players: int,
        cities: Sequence[Sequence[names.Product]],
        rewards: Sequence[Sequence[int]],
        components: Components | None = None,
    ) -> Record:
        """A given set-up, laid out as in `Table`. Its first draw is due."""
        check_player_count(players)
        components = components or Components.default()
        opening = Position(opening_table(components.numbers, players, cities, rewards), components)
        for multiplier, piles in zip(names.MULTIPLIERS, rewards, strict=True):
            check_rewards(components.numbers, players, multiplier, piles)
        return Record.from_position(opening)

    @staticmethod
    def from_position(position: Position) -> Record:
        """A game that starts from this position."""
        return Record(position, (), (), position)

    @staticmethod
    def parse(text: str | bytes, components: Components | None = None, source: str | None = None) -> Record:
        """Replay a record's text, or raise `RecordError`. `source` names it in errors."""
        reader = Reader(components)
        try:
            record = Record.from_position(reader.read_opening(text))
            for entry in reader.entries():
                record = enter(record, entry)
        except NipponError as error:
            raise RecordError(str(error), reader.line, source) from error
        return record

    @staticmethod
    def load(path: str | os.PathLike[str], components: Components | None = None) -> Record:
        return Record.parse(read_file(path), components, file_name(path))

    def play(self, turn: Turn | str, comment: str = "", line: int | None = None) -> Record:
        walk = self.position._walk(turn)
        after = self.position._with(walk.end())
        played = PlayedTurn(self.position, walk.turn, (), comment, line)
        return Record(self.opening, self.first_draw, (*self.turns, played), after, self.fixes)

    def draw(self, colours: Iterable[Colour | str]) -> Record:
        drawn = read_colours(colours)
        after = self.position.draw(drawn)
        if not self.turns:
            return replace(self, first_draw=drawn, position=after)
        return replace(self, turns=(*self.turns[:-1], replace(self.turns[-1], draw=drawn)), position=after)

    def fix(self, change: str | Position, comment: str = "", line: int | None = None) -> Record:
        """Correct the table: to a position, or as in `seat 0 yen 4000; slot 2 red`."""
        before = self.position
        after = corrected(before, change) if isinstance(change, str) else change
        _check_correction(before, after)
        written = "; ".join(lines_between(before.table, after.table, before.components))
        if not (written := written or (plain(change) if isinstance(change, str) else "")):
            return self
        return replace(self, position=after, fixes=(*self.fixes, Fix(before, written, after, comment, line)))

    def truncated(self, turns: int) -> Record:
        """The record of its first so many turns, with the draws and corrections that follow them."""
        if not (dropped := self.turns[turns:]):
            return self
        fixes = tuple(fix for fix in self.fixes if fix.before.turns_played < dropped[0].number)
        return replace(self, turns=self.turns[:turns], position=dropped[0].before, fixes=fixes)

    def after_turn(self, number: int) -> Record:
        """The record as it stood when the turn after this one was due, or `NipponError` if it does not reach there."""
        first, last = self.opening.turns_played, self.position.turns_played
        if number < first:
            raise NipponError(f"the record starts after turn {first}, so it has no table after turn {number}")
        if number > last:
            raise NipponError(f"the record has {counted(last, 'turn')}, not {number}")
        return self.truncated(number - first)

    def __str__(self) -> str:
        components = self.opening.components
        lines = [f"{MAGIC} {version_of(self)}", f"players {self.opening.players}"]
        lines.append(f"components {components.name} {components.fingerprint}")
        lines += lines_of_opening(self.opening, is_set_up=_is_set_up(self.opening))
        lines += map(line_of, entries_of(self))
        return "".join(f"{line}\n" for line in lines)


def version_of(record: Record) -> int:
    """The lowest that can hold it."""
    return FROM_SET_UP if record.first_draw and not record.fixes and _is_set_up(record.opening) else FROM_ANYWHERE


def entries_of(record: Record) -> Iterator[Entry]:
    """What follows the opening in the record's text."""
    fixes = defaultdict(list)
    for fix in record.fixes:
        entry = Entry("fix", f"fix {fix.change}", fix.comment, fix.line or 0)
        fixes[fix.before.turns_played, bool(fix.before.draw_due)].append(entry)

    def after(number: int, draw: Sequence[Colour]) -> Iterator[Entry]:
        yield from fixes[number, True]
        if draw:
            yield Entry("draw", " ".join(["draw", *draw]))
        yield from fixes[number, False]

    yield from after(record.opening.turns_played, record.first_draw)
    for played in record.turns:
        yield Entry(TURN, str(played.turn), played.comment, played.line or 0)
        yield from after(played.number, played.draw)
    if record.position.finished:
        yield Entry("result", " ".join(["result", *map(str, record.position.vp)]))


def line_of(entry: Entry) -> str:
    comment = printable(" ".join(entry.comment.split()))
    return f"{entry.content:42}  # {comment}" if comment else entry.content


def enter(record: Record, entry: Entry) -> Record:
    """The record with one more of its text's entries."""
    match entry.keyword:
        case "draw":
            return record.draw(entry.words[1:])
        case "fix":
            return record.fix(entry.content.partition("fix")[2], entry.comment, entry.line or None)
        case "result":
            _check_result(record.position, entry.words[1:])
            return record
        case _:
            return record.play(entry.content, entry.comment, entry.line or None)


def _check_result(position: Position, words: list[str]) -> None:
    if not position.finished:
        state = "a draw is due" if position.draw_due else f"seat {position.seat_to_move} is to move"
        raise NipponError(f"a 'result' line ends a finished game, but {state}")
    if tuple(read_number(word, "a seat's VP") for word in words) != position.vp:
        raise NipponError(f"the result is {' '.join(map(str, position.vp))}, not {quoted(' '.join(words))}")


def _check_correction(before: Position, after: Position) -> None:
    if (after.players, after.components) != (before.players, before.components):
        raise NipponError("a correction can't change the number of players or the components")
    if after.turns_played != before.turns_played:
        raise NipponError("'turns-played' can't be corrected: the record's turns are counted on from its start")
    if after.draw_due and not before.draw_due:
        raise NipponError("a correction can't make a draw due; give the workers that are on the board now")


def _is_set_up(opening: Position) -> bool:
    table, numbers = opening.table, opening.components.numbers
    cities = [[slot.product for slot in city] for city in table.cities]
    untouched = table == opening_table(numbers, opening.players, cities, table.rewards)
    return untouched and all(sum(piles) == numbers.rewards_left(opening.players) for piles in table.rewards)
