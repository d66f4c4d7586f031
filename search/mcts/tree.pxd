cimport cython
from libc.stdint cimport int64_t

from nippon.search.mcts.nodes cimport Index, Node
from nippon.search.mcts.transpositions cimport Transpositions


@cython.final
cdef class Tree:
    cdef Node* nodes
    cdef Transpositions transpositions
    cdef Index capacity
    cdef char gap[64]  # keeps what threads write off the cache line that they only read
    cdef int64_t handed_out

    cdef void clear(self) noexcept nogil
    cdef Index hand_out(self, int count) noexcept nogil
