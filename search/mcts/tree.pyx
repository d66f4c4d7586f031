"""The memory of a search: one array of cache lines, handed out to the threads in blocks, and two hash tables."""

cimport cython
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memset

from nippon.search.mcts.atomics cimport add, peek
from nippon.search.mcts.game cimport STEP_LIMIT, bit, last_bit
from nippon.search.mcts.nodes cimport GROUP_BITS, MOST_EDGES, NODE_LINES, Node
from nippon.search.mcts.tallies cimport Tally
from nippon.search.mcts.transpositions cimport Bucket, look_up


cdef extern from "pages.h":
    void prefer_huge_pages(void* start, size_t size)


cdef enum:
    FIRST_LINE = 2  # past the link that means none
    MOST_BUCKETS = 1 << 13  # from 5 MiB on, a seed's answer then does not depend on the memory until that is full
    MOST_TALLIES = 1 << 14  # likewise
    EPOCH = 32
    LAST_EPOCH = 1 << 30

assert sizeof(Edges) == 64 and sizeof(Node) == NODE_LINES * sizeof(Edges) and <int>STEP_LIMIT <= <int>MOST_EDGES


@cython.final
cdef class Tree:
    def __cinit__(self, size_t size_in_bytes):
        cdef size_t buckets = min(size_in_bytes // 16 // sizeof(Bucket) + 1, <size_t>MOST_BUCKETS)
        cdef size_t tallies = bit(last_bit(min(size_in_bytes // 8 // sizeof(Tally), <size_t>MOST_TALLIES)))
        cdef size_t for_lines = size_in_bytes - buckets * sizeof(Bucket) - tallies * sizeof(Tally)
        self.capacity = min(for_lines // sizeof(Edges), <size_t>1 << 32 - GROUP_BITS)
        self.tallies.size, self.tallies.places = tallies, <Tally*>calloc(tallies, sizeof(Tally))
        self.transpositions.size = buckets
        self.transpositions.buckets = <Bucket*>calloc(buckets, sizeof(Bucket))
        # Pages become resident only as the tree grows.
        self.memory = <char*>malloc(self.capacity * sizeof(Edges) + sizeof(Node))
        if self.memory == NULL or self.transpositions.buckets == NULL or self.tallies.places == NULL:
            raise MemoryError
        self.lines = <Edges*>(self.memory + sizeof(Node) - <size_t>self.memory % sizeof(Node))
        prefer_huge_pages(self.lines, self.capacity * sizeof(Edges))

    def __dealloc__(self):
        free(self.memory)
        free(self.tallies.places)
        free(self.transpositions.buckets)

    @property
    def fill(self):
        return min(1.0, peek(&self.handed_out) / <double>self.capacity)

    cdef void move_to(self, uint64_t key, bint may_keep) noexcept nogil:
        """Begin a search from this state. The tree is kept if it has the state, and room to grow as it last did."""
        cdef bint has_room = 2 * self.handed_out - self.inherited < self.capacity
        if not (may_keep and has_room and look_up(&self.transpositions, key)):
            self.handed_out = FIRST_LINE
            self.tallies.epoch += 1
            self.transpositions.epoch += EPOCH
            if self.transpositions.epoch > LAST_EPOCH:
                self.transpositions.epoch = EPOCH
                memset(self.transpositions.buckets, 0, self.transpositions.size * sizeof(Bucket))
        self.inherited = self.handed_out

    cdef int64_t hand_out(self, int count) noexcept nogil:
        """The first of so many lines, or 0 if the tree is full."""
        cdef int64_t end = add(&self.handed_out, count)
        return end - count if end <= self.capacity else 0
