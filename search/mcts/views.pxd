"""Hashes of parts of a state. Seats seldom get in each other's way, so each part recurs all over a tree."""

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from nippon.search.mcts.game cimport Components, Player, State, last_mover
from nippon.search.mcts.hashes cimport hash_of, stir


cdef enum:
    MOVERS_HOLDINGS, LAST_MOVERS_HOLDINGS, MOVERS_INDUSTRY, THE_MAP, THE_TURN, VIEWS

cdef struct Views:
    uint64_t of[VIEWS]


cdef inline uint64_t hash_between(const void* start, const void* end) noexcept nogil:
    return hash_of(start, <const char*>end - <const char*>start)


cdef inline uint64_t industry_of(const Player* player) noexcept nogil:
    """Its tracks, factories, goods, contracts, pieces and multipliers."""
    return hash_between(player.track, player.multiplier + sizeof(player.multiplier))


cdef inline uint64_t means_of(const Player* player) noexcept nogil:
    """Its yen, coal, blueprints and influence, and how many workers it holds."""
    cdef uint64_t influence = 0
    memcpy(&influence, player.influence, sizeof(player.influence))
    return hash_between(&player.yen, &player.vp) + stir(influence, <uint64_t>player.workers.size << 32)


cdef inline void find_views(const State* state, const Components* box, Views* out) noexcept nogil:
    """Between two turns."""
    cdef const Player* mover = &state.players[state.mover]
    cdef const Player* last = &state.players[last_mover(state, box)]
    cdef int view
    out.of[MOVERS_INDUSTRY] = industry_of(mover)
    out.of[MOVERS_HOLDINGS] = out.of[MOVERS_INDUSTRY] + means_of(mover)
    out.of[LAST_MOVERS_HOLDINGS] = industry_of(last) + means_of(last)
    out.of[THE_MAP] = hash_of(state.map.tile, sizeof(state.map.tile))
    out.of[THE_TURN] = <uint64_t>state.turns_played << 32
    for view in range(VIEWS):
        out.of[view] = stir(out.of[view], view | state.mover << 8 | state.marker << 16)
