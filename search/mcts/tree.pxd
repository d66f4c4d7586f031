cimport cython
from libc.stdint cimport int64_t, uint64_t

from nippon.search.mcts.nodes cimport Edges
from nippon.search.mcts.tallies cimport Tallies
from nippon.search.mcts.transpositions cimport Transpositions


@cython.final
cdef class Tree:
    cdef char* memory
    cdef Edges* lines  # within it, where a node is aligned
    cdef Transpositions transpositions
    cdef Tallies tallies
    cdef int64_t capacity, inherited  # in cache lines
    cdef char gap[64]  # keeps what threads write off the cache line that they only read
    cdef int64_t handed_out

    cdef void move_to(self, uint64_t key, bint may_keep) noexcept nogil
    cdef int64_t hand_out(self, int count) noexcept nogil
