"""A run of plain turns, which is nearly all of a record, replayed without a new record for each."""

cimport cython

from nippon.engine.bridge.cursor cimport Cursor
from nippon.engine.rules.state cimport CHOOSE_ACTION

from nippon.engine.errors import NipponError
from nippon.engine.records.history import PlayedTurn
from nippon.engine.records.lines import TURN, Line
from nippon.engine.turns.notation import parse_turn
from nippon.engine.turns.walk import Walk


@cython.final
cdef class Stretch:
    cdef readonly object position
    cdef readonly list turns, lines
    cdef object numbers

    def __cinit__(self, start):
        self.position, self.turns, self.lines, self.numbers = start, [], [], start.components.numbers

    def takes(self, line):
        """Play the line, if it is a legal turn with no number before it. The record itself reads any other."""
        cdef Cursor cursor = self.position._cursor
        text, kind, content, comment, number, _, waits_after, _ = line
        if kind != TURN or waits_after is not None or cursor.state.phase != CHOOSE_ACTION:
            return False
        if not (<str>text).startswith(content):
            return False
        try:
            walk = Walk(cursor, self.numbers, parse_turn(content))
            after = self.position._with(walk.end())
        except NipponError:
            return False
        self.turns.append(PlayedTurn(self.position, walk.turn, (), comment, number or None))
        self.lines.append(tuple.__new__(Line, (text, kind, content, comment, number, (), None, self.position)))
        self.position = after
        return True
