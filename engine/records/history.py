"""What happened in a game, without the words that it was written in."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from nippon.common.text import plain
from nippon.engine.errors import NipponError
from nippon.engine.names import Colour
from nippon.engine.position import Position
from nippon.engine.records.pieces import corrected, lines_between
from nippon.engine.turns.notation import read_colours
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
class History:
    opening: Position  # a set-up before its first draw, or any position
    first_draw: tuple[Colour, ...]  # if one was due in the opening
    turns: tuple[PlayedTurn, ...]
    position: Position  # after the last turn, draw or correction
    fixes: tuple[Fix, ...] = ()

    @property
    def _last_draw(self) -> tuple[Colour, ...]:
        return self.turns[-1].draw if self.turns else self.first_draw

    def _played(self, turn: Turn | str, comment: str, line: int | None = None) -> Self:
        walk = self.position._walk(turn)
        played = PlayedTurn(self.position, walk.turn, (), comment, line)
        return replace(self, turns=(*self.turns, played), position=self.position._with(walk.end()))

    def _drawn(self, colours: Iterable[Colour | str]) -> Self:
        drawn = read_colours(colours)
        return self._with_last_draw(drawn, self.position.draw(drawn))

    def _fixed(self, change: str | Position, comment: str, line: int | None = None) -> Self:
        before = self.position
        after = corrected(before, change) if isinstance(change, str) else change
        _check_correction(before, after)
        written = "; ".join(lines_between(before.table, after.table, before.components))
        if not (written := written or (plain(change) if isinstance(change, str) else "")):
            return self
        return replace(self, position=after, fixes=(*self.fixes, Fix(before, written, after, comment, line)))

    def _rewound(self, position: Position, fixes: int) -> Self:
        """As it was at this position of its own, when it had so many corrections."""
        turns = self.turns[: position.turns_played - self.opening.turns_played]
        earlier = replace(self, turns=turns, position=position, fixes=self.fixes[:fixes])
        return earlier._with_last_draw((), position) if position.draw_due else earlier

    def _with_last_draw(self, drawn: tuple[Colour, ...], position: Position) -> Self:
        if not self.turns:
            return replace(self, first_draw=drawn, position=position)
        return replace(self, turns=(*self.turns[:-1], replace(self.turns[-1], draw=drawn)), position=position)


def _check_correction(before: Position, after: Position) -> None:
    if (after.players, after.components) != (before.players, before.components):
        raise NipponError("a correction can't change the number of players or the components")
    if after.turns_played != before.turns_played:
        raise NipponError("'turns-played' can't be corrected: the record's turns are counted on from its start")
    if after.draw_due and not before.draw_due:
        raise NipponError("a correction can't make a draw due; give the workers that are on the board now")
