"""The memory of a search: one array of nodes, handed out to the threads in blocks, and the transposition table."""

cimport cython
from libc.stdlib cimport calloc, free
from posix.stdlib cimport posix_memalign

from nippon.search.mcts.atomics cimport add, peek
from nippon.search.mcts.nodes cimport TRANSPOSED
from nippon.search.mcts.transpositions cimport Entry


cdef extern from "pages.h":
    void prefer_huge_pages(void* start, size_t size)


cdef enum:
    CACHE_LINE = 64
    FIRST_INDEX = 2  # past the Index that means none, and on a cache line
    MOST_ENTRIES = 1 << 15  # from 16 MiB on, a seed's answer then does not depend on the memory until that is full


@cython.final
cdef class Tree:
    def __cinit__(self, size_t size_in_bytes):
        cdef size_t entries = min(size_in_bytes // 16 // sizeof(Entry) + 1, <size_t>MOST_ENTRIES)
        self.capacity = min((size_in_bytes - entries * sizeof(Entry)) // sizeof(Node), <size_t>TRANSPOSED)
        self.transpositions.size = entries
        self.transpositions.entries = <Entry*>calloc(entries, sizeof(Entry))
        # Pages become resident only as the tree grows.
        if posix_memalign(<void**>&self.nodes, CACHE_LINE, self.capacity * sizeof(Node)):
            raise MemoryError
        if self.transpositions.entries == NULL:
            raise MemoryError
        prefer_huge_pages(self.nodes, self.capacity * sizeof(Node))

    def __dealloc__(self):
        free(self.nodes)
        free(self.transpositions.entries)

    @property
    def fill(self):
        return min(1.0, peek(&self.handed_out) / <double>self.capacity)

    cdef void clear(self) noexcept nogil:
        self.handed_out = FIRST_INDEX
        self.transpositions.salt += 0x9E3779B97F4A7C15ULL

    cdef Index hand_out(self, int count) noexcept nogil:
        """The first of so many nodes, or 0 if the tree is full."""
        cdef int64_t end = add(&self.handed_out, count)
        return end - count if end <= self.capacity else 0
