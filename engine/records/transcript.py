"""A game together with its text. The two change only here, and always in step."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Self

from nippon.common.stopping import checkpoint
from nippon.common.text import encode, legible, quoted
from nippon.engine.components import FIRST_SET, Components
from nippon.engine.errors import NipponError, RecordError
from nippon.engine.position import Position
from nippon.engine.records import header, taken_back, variations, writing
from nippon.engine.records.games import Frame
from nippon.engine.records.history import History
from nippon.engine.records.lines import DRAW, FIX, NOTE, RESULT, TURN, Line, is_ended
from nippon.engine.records.stretch import Stretch
from nippon.engine.turns.notation import read_number


@dataclass(frozen=True, slots=True)
class Transcript(History):
    frame: Frame = field(default=Frame(), compare=False, repr=False)
    lines: tuple[Line, ...] = field(default=(), compare=False, repr=False)  # of its play

    def __str__(self) -> str:
        return legible(self._text())

    def __bytes__(self) -> bytes:
        return encode(self.frame.mark + self._text(), self.frame.encoding)

    @property
    def _now(self) -> int:
        return self.position.turns_played

    def _line(self, kind: str, content: str, comment: str = "") -> Line:
        return Line.new(kind, content, comment, self.frame.newline)

    def _index(self, kind: str, after_turn: int) -> int:
        for index, line in enumerate(self.lines):
            if line.kind == kind and line.before and line.turns_before == after_turn:
                return index
        raise NipponError(f"the record has no {kind} after turn {after_turn}")

    def _index_of(self, line: Line) -> int:
        return [id(each) for each in self.lines].index(id(line))

    def _until(self, index: int) -> Self:
        """Without the line of this index, which is in force, and all that follow it."""
        kept, position = self.lines[:index], self.lines[index].before
        assert position
        fixes = sum(line.kind == FIX and bool(line.before) for line in kept)
        return replace(self._rewound(position, fixes), lines=kept)

    def _followed_by(self, lines: Iterable[Line]) -> Self:
        return replace(self, lines=(*self.lines, *lines))

    def _entered(self, line: Line) -> Self:
        """The game after a line, which is not yet among its own."""
        match line.kind:
            case "turn":
                _check_label(line, self.position)
                return self._played(line.content, line.comment, line.number or None)
            case "draw":
                return self._drawn(line.words[1:])
            case "fix":
                return self._fixed(line.content.partition(FIX)[2], line.comment, line.number or None)
            case "variation":
                self._through(line.inner)
            case "result":
                _check_result(self.position, line.words[1:])
            case _:
                raise line.refusal()
        return self

    def _extended(self, line: Line) -> Self:
        checkpoint()
        return self._entered(line)._followed_by([line.in_force(self.position)])

    def _after(self, stretch: Stretch) -> Self:
        if stretch.position is self.position:
            return self
        turns, lines = (*self.turns, *stretch.turns), (*self.lines, *stretch.lines)
        return replace(self, turns=turns, position=stretch.position, lines=lines)

    def _read(self, line: Line) -> Self:
        if line.kind == NOTE or line.waits_after is not None:
            return self._followed_by([line])
        with header.at_line(line.number):
            if self._has_result:
                raise NipponError("nothing may follow the 'result' line")
            return self._extended(line)

    def _through(self, lines: Iterable[Line]) -> Self:
        return reduce(type(self)._read, lines, self)

    def _with(self, game: Self, line: Line, *, passing: bool = True) -> Self:
        """With a new move. `game` is this one after that move."""
        end = taken_back.end_of_play(self.lines)
        ahead = taken_back.placed(line.in_force(self.position), self.lines[end:], passing=passing)
        return replace(game, lines=(*self.lines[:end], *ahead))._with_result()

    @property
    def _has_result(self) -> bool:
        return self.position.finished and any(line.kind == RESULT for line in reversed(self.lines))

    def _with_result(self) -> Self:
        if self._has_result or not self.position.finished:
            return self
        return self._extended(self._line(RESULT, writing.result_line(self.position)))

    def _resumed(self, lines: Iterable[Line]) -> tuple[Self, str]:
        """With lines that were taken back, and why any of them no longer fit.

        The game can do without a correction or a variation, but it stops at a turn or a draw.
        """
        game, reasons, is_stopped = self, [], False
        for line in lines:
            if not is_stopped and line.waits_after is not None and line.waits_after >= game._now:
                try:
                    game = game._extended(variations.reread(line))
                    continue
                except NipponError as error:
                    where = f"turn {line.waits_after + 1}" if line.kind == TURN else f"after turn {line.waits_after}"
                    reason = error.reason if isinstance(error, RecordError) else error
                    reasons.append(f"{where}, {quoted(line.content)}: {reason}")
                    is_stopped = line.kind in (TURN, DRAW)
            game = game._followed_by([line])
        return game, "\n".join(reasons)

    def _header(self) -> tuple[Line, ...]:
        return self.frame.header or writing.new_header(self, self.frame.newline)

    def _text(self) -> str:
        first, *rest = self._header()
        lowest = header.FROM_SET_UP if self.first_draw else header.FROM_ANYWHERE
        kinds = {line.kind for line in (*rest, *self.lines) if line.waits_after is None}
        needed = max(header.VERSION_OF_KIND.get(kind, lowest) for kind in kinds)
        if needed > header.version_on(first):
            first = first.saying(re.sub(r"\d+$", str(needed), first.typed))
        if "components" not in kinds and self.opening.components != Components.shipped(FIRST_SET):
            rest.insert(0, self._line("components", writing.components_line(self.opening.components)))
        *texts, last = (line.written() for line in (first, *rest, *self.lines))
        ended = (text if is_ended(text) else text + self.frame.newline for text in texts)
        return "".join([self.frame.title, *ended, last, self.frame.foot])


def _check_label(line: Line, position: Position) -> None:
    number, seat = line.label
    if number not in (None, position.turns_played + 1):
        raise NipponError(f"this is turn {position.turns_played + 1}, but it is numbered {number}")
    if seat not in (None, position.seat_to_move):
        raise NipponError(f"this turn is seat {position.seat_to_move}'s, but it is given to seat {seat}")


def _check_result(position: Position, words: list[str]) -> None:
    if not position.finished:
        state = "a draw is due" if position.draw_due else f"seat {position.seat_to_move} is to move"
        raise NipponError(f"a 'result' line ends a finished game, but {state}")
    if tuple(read_number(word, "a seat's VP") for word in words) != position.vp:
        raise NipponError(f"the result is {' '.join(map(str, position.vp))}, not {quoted(' '.join(words))}")
