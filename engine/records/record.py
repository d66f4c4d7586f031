"""A game from its set-up on, with every chance event."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from nippon.common.text import file_name, printable, read_file
from nippon.engine import names
from nippon.engine.components import Components
from nippon.engine.names import Colour
from nippon.engine.position import Position, deal
from nippon.engine.table.opening import check_player_count, check_rewards, opening_table
from nippon.engine.turns.notation import read_colours
from nippon.engine.turns.turn import Turn

MAGIC = "nippon-record"
VERSION = 1


@dataclass(frozen=True, slots=True)
class PlayedTurn:
    before: Position
    turn: Turn
    draw: tuple[Colour, ...] = ()  # the workers drawn after it
    comment: str = field(default="", compare=False)
    line: int | None = field(default=None, compare=False)  # where it was read from text


@dataclass(frozen=True, slots=True)
class Record:
    """Immutable: `play` and `draw` return a longer record. `str(record)` is its text."""

    opening: Position  # before the first draw
    first_draw: tuple[Colour, ...]
    turns: tuple[PlayedTurn, ...]
    position: Position  # after the last turn or draw

    @staticmethod
    def new(players: int = 2, seed: int | None = None, components: Components | None = None) -> Record:
        """A random set-up, the same as `Position.new` makes."""
        opening, first_draw = deal(players, seed, components)
        return Record(opening, (), (), opening).draw(first_draw)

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
        return Record(opening, (), (), opening)

    @staticmethod
    def parse(text: str | bytes, components: Components | None = None, source: str | None = None) -> Record:
        """Replay a record's text, or raise `RecordError`. `source` names it in errors."""
        from nippon.engine.records.reader import read_record  # noqa: PLC0415 - the reader builds on this class

        return read_record(text, components or Components.default(), source)

    @staticmethod
    def load(path: str | os.PathLike[str], components: Components | None = None) -> Record:
        return Record.parse(read_file(path), components, file_name(path))

    def play(self, turn: Turn | str, comment: str = "", line: int | None = None) -> Record:
        walk = self.position._walk(turn)
        after = self.position._with(walk.end())
        played = PlayedTurn(self.position, walk.turn, (), comment, line)
        return Record(self.opening, self.first_draw, (*self.turns, played), after)

    def draw(self, colours: Iterable[Colour | str]) -> Record:
        drawn = read_colours(colours)
        after = self.position.draw(drawn)
        if not self.turns:
            return replace(self, first_draw=drawn, position=after)
        return replace(self, turns=(*self.turns[:-1], replace(self.turns[-1], draw=drawn)), position=after)

    def truncated(self, turns: int) -> Record:
        """The record of the first so many turns, with their draws."""
        dropped = self.turns[turns:]
        return replace(self, turns=self.turns[:turns], position=dropped[0].before) if dropped else self

    def __str__(self) -> str:
        table, components = self.opening.table, self.opening.components
        lines = [f"{MAGIC} {VERSION}", f"players {len(table.players)}"]
        lines.append(f"components {components.name} {components.fingerprint}")
        for name, city in zip(names.CITIES, table.cities, strict=True):
            lines.append(_line(f"city {name}", [slot.product for slot in city]))
        for multiplier, piles in zip(names.MULTIPLIERS, table.rewards, strict=True):
            lines.append(_line(f"rewards x{multiplier}", piles))
        lines.append(_line("draw", self.first_draw))
        for played in self.turns:
            comment = printable(" ".join(played.comment.split()))
            lines.append(f"{played.turn!s:42}  # {comment}" if comment else str(played.turn))
            lines.append(_line("draw", played.draw))
        lines.append(_line("result", self.position.vp if self.position.finished else ()))
        return "".join(f"{line}\n" for line in lines if line)


def _line(start: str, values: Sequence[object]) -> str:
    return " ".join([start, *map(str, values)]) if values else ""
