"""Finds the node that first reached a state, so that other orders of the same turns can share its subtree."""

from libc.stdint cimport uint32_t, uint64_t

from nippon.search.mcts.atomics cimport acquire, peek, poke, publish


cdef struct Entry:  # two threads may each write half, so the check covers the node (Hyatt and Mann, 2002)
    uint64_t check, node

cdef struct Transpositions:  # each entry holds the latest state that fell on it
    Entry* entries
    uint64_t size
    uint64_t salt  # new for each search, so that old entries match nothing and need no clearing


cdef inline uint32_t first_to_reach(Transpositions* table, uint64_t key, uint32_t node) noexcept nogil:
    """That is `node` itself, if the state is new."""
    cdef Entry* entry = &table.entries[(key >> 32) * table.size >> 32]
    cdef uint64_t first = acquire(&entry.node)
    if <uint64_t>peek(&entry.check) == key ^ table.salt ^ first:
        return first
    poke(&entry.check, key ^ table.salt ^ node)
    publish(&entry.node, node)
    return node
