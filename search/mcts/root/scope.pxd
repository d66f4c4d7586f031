"""The first turns that a search is asked about."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t

from nippon.search.mcts.game cimport MAX_TURN_STEPS, CompiledSet, State
from nippon.search.mcts.nodes cimport Path


cdef struct Prefix:  # the first steps of a turn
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
    cdef bint has_choice  # some beginning is not a whole turn
    cdef bint is_free  # nothing is asked for or left out

    cdef int steps_to_refusal(self, const Path* path, uint64_t key) noexcept nogil
