"""Finds the node that first reached a state, so that other orders of the same turns can share its subtree."""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from nippon.engine.rules.state cimport MAX_SEATS, Player, State


cdef struct Arrival:
    uint64_t key
    uint32_t search, node

cdef struct Arrivals:  # the latest for each place; those of earlier searches are ignored, which saves clearing them
    Arrival* places
    uint32_t size, search


cdef inline uint64_t stir(uint64_t key, uint64_t word) noexcept nogil:
    key = (key ^ word) * 0x9E3779B97F4A7C15ULL
    return key ^ key >> 32


cdef inline uint64_t key_of(const State* state, int seats) noexcept nogil:
    """Two chains, so that their multiplications overlap."""
    cdef const char* data = <const char*>state
    cdef size_t pair, size = sizeof(State) - (MAX_SEATS - seats) * sizeof(Player)
    cdef uint64_t words[2]
    cdef uint64_t first = 1, second = 2
    for pair in range((size - 1) // sizeof(words) + 1):
        memcpy(words, data + min(pair * sizeof(words), size - sizeof(words)), sizeof(words))
        first, second = stir(first, words[0]), stir(second, words[1])
    return stir(stir(first, 0), second)


cdef inline uint32_t first_to_reach(Arrivals* arrivals, const State* state, int seats, uint32_t node) noexcept nogil:
    """That is `node` itself, if the state is new."""
    cdef uint64_t key = key_of(state, seats)
    cdef Arrival* arrival = &arrivals.places[(key >> 32) * arrivals.size >> 32]
    if arrival.key != key or arrival.search != arrivals.search:
        arrival[0] = Arrival(key, arrivals.search, node)
    return arrival.node
