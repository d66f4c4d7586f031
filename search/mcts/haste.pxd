"""Finishing a won game. Only taking workers moves the marker, and rivals who are behind need not help.

The evaluators expect every seat to play on, so they see no reason to hurry, and use up the leader's actions.
"""

from nippon.engine.rules.bits cimport bit, bit_if, bits_below, first_bit, has
from nippon.engine.rules.market cimport placements
from nippon.engine.rules.scoring cimport score_the_end
from nippon.engine.rules.state cimport (
    CHOOSE_ACTION, CHOOSE_PLACEMENT, CHOOSE_REGION, CHOOSE_TRACK_STEPS, CONSOLIDATE, END_TURN, EXPORT, GOLDEN_SPACE,
    MARKET, MAX_TILE, PRODUCE, REGION_SLOTS, REGIONS, UPGRADE, WORKER_SLOTS, Components, Player, State, Steps,
)
from nippon.engine.rules.workers cimport slot_of
from nippon.search.mcts.pruning cimport promising_steps


cdef inline bint is_dragged_out(const State* state, const Components* box) noexcept nogil:
    """Whether the mover would win if the game ended now, and it has taken more turns than its boards had workers."""
    cdef int seat, workers = WORKER_SLOTS * box.per_slot + box.rows * box.row_size
    cdef State end
    if state.marker >= GOLDEN_SPACE or state.turns_played <= workers * state.marker:
        return False
    end = state[0]
    score_the_end(&end, box)
    for seat in range(box.seats):
        if seat != state.mover and end.players[seat].vp >= end.players[state.mover].vp:
            return False
    return True


cdef inline Steps actions_on_emptiest_slots(const State* state, Steps actions) noexcept nogil:
    cdef Steps emptiest = 0
    cdef int workers, fewest = 0
    while actions:
        workers = state.slots[slot_of(first_bit(actions))].size
        if workers < fewest or not emptiest:
            emptiest, fewest = 0, workers
        if workers == fewest:
            emptiest |= bit(first_bit(actions))
        actions &= actions - 1
    if has(emptiest, PRODUCE):  # goods that are spent after it make room for one more
        return emptiest & ~(bit(MARKET) | bit(EXPORT))
    return emptiest


cdef inline Steps placements_rising(const State* state, const Components* box, int region, int rise) noexcept nogil:
    """Those whose tile is at most `rise` above the one that it must beat."""
    cdef Steps thrifty = 0, rest = placements(state, box, region)
    cdef int step, slot, value
    while rest:
        step = first_bit(rest)
        rest &= rest - 1
        slot = region * REGION_SLOTS + step % REGION_SLOTS
        value = box.products[state.map.product[slot]].influence[step // REGION_SLOTS]
        thrifty |= bit_if(not has(state.map.slots_taking[max(0, value - rise)], slot), step)
    return thrifty


cdef inline Steps thriftiest_market_steps(const State* state, const Components* box) noexcept nogil:
    """The map's tiles only ever rise, so the least rise leaves the most placements for later."""
    cdef Steps steps = 0
    cdef int rise, region
    for rise in range(1, MAX_TILE + 1):
        if state.phase == CHOOSE_PLACEMENT:
            steps = placements_rising(state, box, state.move.region, rise)
        else:
            for region in range(REGIONS):
                steps |= bit_if(placements_rising(state, box, region, rise) != 0, region)
        if steps:
            break
    return steps


cdef inline Steps hasty_steps(const State* state, const Components* box) noexcept nogil:
    """Empty a slot soon, and do as little as the action allows, so that it stays possible."""
    cdef Steps steps = promising_steps(state, box) & (bits_below(UPGRADE) | bit(END_TURN))
    cdef const Player* player = &state.players[state.mover]
    cdef Steps after_income = bit(PRODUCE) if player.unfilled and player.workers.size else 0
    if state.phase == CHOOSE_ACTION:
        return actions_on_emptiest_slots(state, steps & ~bit(CONSOLIDATE) | after_income) & steps or bit(CONSOLIDATE)
    if state.phase == CHOOSE_TRACK_STEPS:
        return bit(first_bit(steps))
    if has(steps, END_TURN):
        return bit(END_TURN)
    return thriftiest_market_steps(state, box) if state.phase in (CHOOSE_REGION, CHOOSE_PLACEMENT) else steps
