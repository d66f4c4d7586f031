"""Finds the node of a state, so that other orders of the same turns, and the next search, can share its subtree."""

from libc.stdint cimport uint32_t, uint64_t

from nippon.search.mcts.atomics cimport acquire, peek, poke, publish
from nippon.search.mcts.game cimport last_bit


cdef struct Entry:  # two threads may each write half, so the check covers the data (Hyatt and Mann, 2002)
    uint64_t check
    uint64_t data  # the node's rank, above its link

cdef struct Bucket:
    Entry largest, latest  # of the states that fell on it: the most visited, and the newest of the others

cdef struct Transpositions:
    Bucket* buckets
    uint64_t size
    # A node's rank is the epoch plus the logarithm of its visits. It jumps for each new tree, so nothing is cleared.
    uint32_t epoch


cdef inline Bucket* bucket_for(const Transpositions* table, uint64_t key) noexcept nogil:
    return &table.buckets[(key >> 32) * table.size >> 32]


cdef inline uint32_t link_in(const Entry* entry, uint64_t key) noexcept nogil:
    cdef uint64_t data = acquire(&entry.data)
    return <uint32_t>data * (<uint64_t>peek(&entry.check) == key ^ data)


cdef inline uint32_t look_up(const Transpositions* table, uint64_t key) noexcept nogil:
    """The link to its node, or 0."""
    cdef const Bucket* bucket = bucket_for(table, key)
    return max(link_in(&bucket.largest, key ^ table.epoch), link_in(&bucket.latest, key ^ table.epoch))


cdef inline void remember(Transpositions* table, uint64_t key, uint32_t visits, uint32_t link) noexcept nogil:
    cdef Bucket* bucket = bucket_for(table, key)
    cdef uint64_t rank = table.epoch + last_bit(visits), held = <uint64_t>peek(&bucket.largest.data) >> 32
    cdef Entry* entry = &bucket.latest if held >= rank else &bucket.largest
    poke(&entry.check, key ^ table.epoch ^ (rank << 32 | link))
    publish(&entry.data, rank << 32 | link)
