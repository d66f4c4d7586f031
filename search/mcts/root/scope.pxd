"""The first turns that a search is asked about."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t

from nippon.search.mcts.game cimport MAX_TURN_STEPS, CompiledSet, State


cdef struct Prefix:  # the first steps of a turn, or all
    int count
    uint8_t steps[MAX_TURN_STEPS]


@cython.final
cdef class Scope:
    cdef readonly CompiledSet compiled
    cdef State state
    cdef Prefix* beginnings
    cdef Prefix* banned
    cdef uint64_t* excluded  # the keys of states
    cdef readonly int beginning_count
    cdef int banned_count, excluded_count
    cdef bint unpruned

    cdef int steps_to_refusal(self, const Prefix* turn, uint64_t key) noexcept nogil
