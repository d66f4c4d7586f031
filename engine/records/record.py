"""A game with all that its file holds, and the edits that every front end makes through it."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from nippon.common.text import counted, file_name, read_bytes
from nippon.engine.components import Components
from nippon.engine.errors import NipponError, RecordError
from nippon.engine.names import MULTIPLIERS, Colour, Product
from nippon.engine.position import Position, deal
from nippon.engine.records import header, taken_back, variations, writing
from nippon.engine.records.games import GameText, chosen_game, games_in
from nippon.engine.records.lines import DRAW, FIX, TURN, VARIATION, Line, is_ended
from nippon.engine.records.stretch import Stretch
from nippon.engine.records.transcript import Transcript
from nippon.engine.table.opening import check_player_count, check_rewards, opening_table
from nippon.engine.turns.turn import Turn


class Edited(NamedTuple):
    record: Record
    dropped: str = ""  # which later lines no longer fit, and why; they are taken back


class Variation(NamedTuple):
    after_turn: int
    first: str  # its first turn, draw or correction
    comment: str

    @staticmethod
    def of(line: Line) -> Variation:
        first = next((each.content for each in line.inner if each.kind in (TURN, DRAW, FIX)), "")
        return Variation(line.turns_before, first, line.comment)


@dataclass(frozen=True, slots=True)
class Record(Transcript):
    """Immutable: an edit returns another record, whose text differs only in what the edit names.

    `str(record)` is its text, and `bytes(record)` its file. Records of the same game are equal, whatever their words.
    """

    @staticmethod
    def new(players: int = 2, seed: int | None = None, components: Components | None = None) -> Record:
        """A random set-up, the same as `Position.new` makes."""
        opening, first_draw = deal(players, seed, components)
        return Record.from_position(opening).draw(first_draw)

    @staticmethod
    def set_up(
        players: int,
        cities: Sequence[Sequence[Product]],
        rewards: Sequence[Sequence[int]],
        components: Components | None = None,
    ) -> Record:
        """A given set-up, laid out as in `Table`. Its first draw is due."""
        check_player_count(players)
        components = components or Components.default()
        opening = Position(opening_table(components.numbers, players, cities, rewards), components)
        for multiplier, piles in zip(MULTIPLIERS, rewards, strict=True):
            check_rewards(components.numbers, players, multiplier, piles)
        return Record.from_position(opening)

    @staticmethod
    def from_position(position: Position) -> Record:
        """A game that starts from this position."""
        return Record(position, (), (), position)

    @staticmethod
    def parse(
        text: str | bytes, components: Components | None = None, source: str | None = None, *, game: int | None = None
    ) -> Record:
        """Replay a record's text, or raise `RecordError`. `source` names it in errors, and `game` counts from 1."""
        record, fault = replay(chosen_game(games_in(text, source), game, source), components, source)
        if fault:
            raise fault
        return record

    @staticmethod
    def load(path: str | os.PathLike[str], components: Components | None = None, *, game: int | None = None) -> Record:
        return Record.parse(read_bytes(path), components, file_name(path), game=game)

    @property
    def title(self) -> str:
        """All that stands above its first line."""
        return self.frame.title

    @property
    def names(self) -> tuple[str, ...]:
        """By seat, with "" for a seat that has none."""
        return header.read_names(self.frame.header, self.opening.players)

    @property
    def warnings(self) -> tuple[RecordError, ...]:
        """What was not read as play, but might have been meant so."""
        return tuple(RecordError(reason, line) for line, reason in self.frame.warnings)

    @property
    def moves(self) -> list[Line]:
        """Its turns, draws and corrections."""
        return [line for line in self.lines if line.before and line.kind in (TURN, DRAW, FIX)]

    @property
    def taken_back(self) -> list[Line]:
        """What `redo` can enter again, now or later."""
        ahead = self.lines[taken_back.end_of_play(self.lines) :]
        return [line for line in ahead if line.waits_after is not None and line.waits_after >= self._now]

    @property
    def variations(self) -> list[Variation]:
        return [Variation.of(line) for line in self._variations()]

    def play(self, turn: Turn | str, comment: str = "", *, keep_taken_back: bool = False) -> Record:
        """A turn that was taken back here is gone after this, unless `keep_taken_back`."""
        game = self._played(turn, comment)
        return self._with(game, self._line(TURN, str(game.turns[-1].turn), comment), passing=not keep_taken_back)

    def draw(self, colours: Iterable[Colour | str]) -> Record:
        game = self._drawn(colours)
        return self._with(game, self._line(DRAW, writing.draw_line(game._last_draw)))

    def fix(self, change: str | Position, comment: str = "") -> Record:
        """Correct the table: to a position, or as in `seat 0 yen 4000; slot 2 red`."""
        game = self._fixed(change, comment)
        return self if game is self else self._with(game, self._line(FIX, f"fix {game.fixes[-1].change}", comment))

    def replace_turn(self, number: int, turn: Turn | str) -> Edited:
        """What followed stays for as long as it is legal. An illegal turn raises `NipponError`."""
        if not self.opening.turns_played < number <= self._now:
            raise NipponError(f"the record has no turn {number}")
        played = self.after_turn(number - 1).play(turn).turns[-1]
        return self._replaced(self._index(TURN, number - 1), str(played.turn))

    def replace_draw(self, number: int, colours: Iterable[Colour | str]) -> Edited:
        """The same for the draw after the turn of this number. The opening's number stands for the first draw."""
        index = self._index(DRAW, number)
        return self._replaced(index, writing.draw_line(self._until(index)._drawn(colours)._last_draw))

    def take_back(self, to: int | Line) -> Record:
        """Go back to the table after the turn of this number, or to just before one of `moves`."""
        if isinstance(to, int) and self.after_turn(to) is self:
            return self
        index = self._index(TURN, to) if isinstance(to, int) else self._index_of(to)
        return self._until(index)._followed_by(taken_back.taken_back(self.lines[index:]))

    def redo(self, line: Line) -> Record:
        """Enter one of `taken_back` again, or raise `NipponError` if it is no longer legal."""
        line = variations.reread(line)
        return self._with(self._entered(line), line)

    def redo_all(self) -> Edited:
        """Enter again what was taken back, for as long as it is legal."""
        end = taken_back.end_of_play(self.lines)
        record, dropped = replace(self, lines=self.lines[:end])._resumed(taken_back.taken_back(self.lines[end:]))
        return Edited(record._with_result(), dropped)

    def forget(self) -> Record:
        """Drop what was taken back. Its comments stay."""
        end = taken_back.end_of_play(self.lines)
        return replace(self, lines=(*self.lines[:end], *taken_back.forgotten(self.lines[end:])))

    def with_names(self, names: Sequence[str]) -> Record:
        """By seat. "" takes a name away, and seats past the list's end keep theirs."""
        if len(names) > self.opening.players:
            raise NipponError(f"the game has {self.opening.players} seats, so it can't have {len(names)} names")
        lines = writing.with_names(self._header(), [*map(header.checked_name, names)], self.frame.newline)
        return replace(self, frame=replace(self.frame, header=lines))

    def with_title(self, title: str) -> Record:
        ended = title if not title or is_ended(title) else title + self.frame.newline
        return replace(self, frame=replace(self.frame, title=ended))

    def with_warning(self, fault: RecordError) -> Record:
        return replace(self, frame=replace(self.frame, warnings=(*self.frame.warnings, (fault.line, fault.reason))))

    def with_variation(self, after_turn: int, other: Record, comment: str = "") -> Record:
        """Note how another record of this game goes on from the table after the turn of this number."""
        start, its_start = self.after_turn(after_turn), other.after_turn(after_turn)
        if start != its_start:
            raise NipponError(f"the other record is not the same game up to turn {after_turn}")
        moves = [line for line in other.lines[len(its_start.lines) :] if line.waits_after is None]
        index = taken_back.end_of_play(self.lines) if start is self else len(start.lines)
        line = variations.variation_of(moves, comment, self.frame.newline)._replace(before=start.position)
        return replace(self, lines=(*self.lines[:index], line, *self.lines[index:]))

    def variation(self, index: int) -> Record:
        """The game with this one of `variations` as its play. That has its own variations in turn."""
        line = self._variations()[index]
        return self._until(self._index_of(line))._through(line.inner)

    def truncated(self, turns: int) -> Record:
        """The record of its first so many turns, with the draws, corrections and comments that follow them."""
        dropped = self.turns[turns:]
        return self._until(self._index(TURN, dropped[0].number - 1)) if dropped else self

    def after_turn(self, number: int) -> Record:
        """The record as it stood when the turn after this one was due, or `NipponError` if it does not reach there."""
        if number < (first := self.opening.turns_played):
            raise NipponError(f"the record starts after turn {first}, so it has no table after turn {number}")
        if number > self._now:
            raise NipponError(f"the record has {counted(self._now, 'turn')}, not {number}")
        return self.truncated(number - first)

    def _variations(self) -> list[Line]:
        return [line for line in self.lines if line.before and line.kind == VARIATION]

    def _replaced(self, index: int, content: str) -> Edited:
        end = taken_back.end_of_play(self.lines)
        record = self._until(index)._extended(self.lines[index].saying(content))
        record, dropped = record._resumed(taken_back.taken_back(self.lines[index + 1 : end]))
        return Edited(record._followed_by(taken_back.taken_back(self.lines[end:]))._with_result(), dropped)


def replay(text: GameText, components: Components | None, source: str | None) -> tuple[Record, RecordError | None]:
    """The record up to its first faulty line of play, and that fault. A faulty header is raised."""
    record = None
    try:
        with header.at_line(text.frame.header[0].number):
            version = header.version_on(text.frame.header[0])
        opening = header.read_opening(text, version, components)
        header.read_names(text.frame.header, opening.players)
        record = Record(opening, (), (), opening, (), text.frame)
        if not text.play and str(record) == str(ours := replace(record, frame=replace(text.frame, header=()))):
            record = ours  # so that a set-up's first draw makes it version 1
        stretch = Stretch(opening)
        try:
            for line in variations.nested(text.play, version):
                if not stretch.takes(line):
                    record = record._after(stretch)  # by itself, so that a faulty line leaves it whole
                    record = record._read(line)
                    stretch = Stretch(record.position)
        finally:
            record = record._after(stretch)
    except RecordError as error:
        fault = RecordError(error.reason, error.line, source)
        if record is None:
            raise fault from error
        return record, fault
    return record, None
