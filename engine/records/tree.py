"""A record's variations as a tree of lines of play, which grows and is pruned by whole games."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from nippon.engine.errors import NipponError
from nippon.engine.position import Position
from nippon.engine.records import taken_back, variations
from nippon.engine.records.lines import VARIATION, Line
from nippon.engine.records.record import Record


class Branch(NamedTuple):
    game: Record  # with the variation as its play
    start: int  # the index of its line in the game that it leaves, and of its first line in its own
    line: Line


def branches(record: Record, start: int = 0) -> Iterator[Branch]:
    """The variations from this index of its lines on. Those before belong to the game that it left."""
    for index, line in enumerate(record.lines[start:], start):
        if line.before and line.kind == VARIATION:
            yield Branch(record._until(index)._through(line.inner), index, line)


def bare(record: Record) -> Record:
    """Without its variations."""
    return replace(record, lines=tuple(line for line in record.lines if line.kind != VARIATION))


def with_line(record: Record, other: Record, start: int = 0) -> Record:
    """With the play of `other` among its variations, unless it is there already. The game itself never grows."""
    if record.opening != other.opening:
        raise NipponError("the line is of another game")
    shared = _shared_moves(record, other)
    if shared == len(other.moves):
        return record
    for branch in branches(record, start):
        if _shared_moves(branch.game, other) > shared:
            return _with_branch(record, branch, with_line(branch.game, other, branch.start))
    new = bare(other).lines
    new = new[[id(line) for line in new].index(id(other.moves[shared])) :]
    new = tuple(line for line in new if line.waits_after is None)
    moves = record.moves
    if start and shared == len(moves):
        return record._through(line._replace(text=textwrap.dedent(line.text)) for line in new)
    index = record._index_of(moves[shared]) if shared < len(moves) else taken_back.end_of_play(record.lines)
    line = _variation(new, "", record)._replace(before=new[0].before)
    return replace(record, lines=(*record.lines[:index], line, *record.lines[index:]))


def without_line(record: Record, other: Record) -> Record:
    """Without the variation whose play is that of `other`, and those that leave it."""
    if (pruned := _pruned(record, other, 0)) is None:
        raise NipponError("the record has no such variation")
    return pruned


def _pruned(record: Record, other: Record, start: int) -> Record | None:
    for branch in branches(record, start):
        if branch.game == other:
            return replace(record, lines=(*record.lines[: branch.start], *record.lines[branch.start + 1 :]))
        if (pruned := _pruned(branch.game, other, branch.start)) is not None:
            return _with_branch(record, branch, pruned)
    return None


def _tables(record: Record) -> list[Position | None]:
    """After each move."""
    return [*(line.before for line in record.moves), record.position][1:]


def _shared_moves(one: Record, other: Record) -> int:
    same = [first == second for first, second in zip(_tables(one), _tables(other), strict=False)]
    return [*same, False].index(False)


def _with_branch(record: Record, branch: Branch, game: Record) -> Record:
    if game is branch.game:
        return record
    line = _variation(game.lines[branch.start :], branch.line.comment, record)._replace(before=branch.line.before)
    return replace(record, lines=(*record.lines[: branch.start], line, *record.lines[branch.start + 1 :]))


def _variation(lines: Sequence[Line], comment: str, record: Record) -> Line:
    """Each line is indented afresh, as it may come from another depth."""
    flush = (line._replace(text=textwrap.dedent(line.written()), waits_after=None) for line in lines)
    return variations.variation_of(flush, comment, record.frame.newline)
