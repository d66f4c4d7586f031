"""A table of weighted means, in rows that a hash finds. A new one pushes out whatever had its place.

Threads share it without a lock. Whatever they do to one another, a mean stays between figures that were entered.
"""

from libc.stdint cimport uint64_t

from nippon.search.mcts.atomics cimport peek, peek_float, poke, poke_float


cdef struct Tally:
    uint64_t check
    float weight, mean

cdef struct Tallies:
    Tally* places
    uint64_t size
    uint64_t epoch  # another one empties the table, and moves no row, so earlier searches leave no trace


cdef inline Tally* place_of(const Tallies* table, uint64_t row, int column) noexcept nogil:
    return &table.places[((row >> 32) + column) & (table.size - 1)]


cdef inline uint64_t check_of(const Tallies* table, uint64_t row) noexcept nogil:
    """A row's columns have different places, so they can share it."""
    return row + table.epoch


cdef inline Tally tally_of(const Tallies* table, uint64_t row, int column) noexcept nogil:
    """It has no weight if nothing was entered."""
    cdef const Tally* place = place_of(table, row, column)
    cdef uint64_t check = check_of(table, row)
    cdef float is_own = <uint64_t>peek(&place.check) == check
    return Tally(check, is_own * peek_float(&place.weight), is_own * peek_float(&place.mean))


cdef inline void enter(Tallies* table, uint64_t row, int column, float figure, float weight) noexcept nogil:
    cdef Tally* place = place_of(table, row, column)
    cdef Tally old = tally_of(table, row, column)
    poke(&place.check, old.check)
    poke_float(&place.weight, old.weight + weight)
    poke_float(&place.mean, old.mean + (figure - old.mean) * (weight / (old.weight + weight)))
