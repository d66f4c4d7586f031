"""Which of Nippon's steps are worth searching. Legality never leaves any out."""

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from nippon.engine.rules.bits cimport Bits, all_if, bit, bits_below, has, last_bit
from nippon.engine.rules.factories cimport factories_within
from nippon.engine.rules.state cimport (
    CHOOSE_ACTION, CHOOSE_CONTRACT, CHOOSE_MACHINE, CHOOSE_PLACEMENT, CHOOSE_PRODUCT, CHOOSE_PUSHED_OUT, CHOOSE_REWARD,
    CHOOSE_SITE, CHOOSE_SUPPLIER, CHOOSE_WORKER, CITY_SLOTS, COLOURS, CONSOLIDATE, CONTRACTS, EXTRA_REWARD, INVEST,
    KNOWLEDGE_TRACK, REWARD_KINDS, TRACKS, TURN_LIMIT, UPGRADE, WORKER_SLOTS, Components, Contract, Phase, Player,
    State, Step, Steps, mover,
)
from nippon.engine.rules.steps cimport legal_steps, slot_placed_on
from nippon.engine.rules.tracks cimport track_value
from nippon.engine.rules.workers cimport slot_of


cdef inline bint is_movers_last_turn(const State* state, const Components* box) noexcept nogil:
    return 0 < state.final_turns_left <= box.seats or state.turns_played + box.seats >= TURN_LIMIT


cdef inline bint knowledge_helps_invest(const State* state, const Components* box) noexcept nogil:
    """Whether, after a knowledge upgrade, the mover can build a factory that now takes blueprints."""
    cdef const Player* player = mover(state)
    cdef int now = track_value(player, box, KNOWLEDGE_TRACK)
    cdef int then = box.tracks[<int>KNOWLEDGE_TRACK].values[player.track[<int>KNOWLEDGE_TRACK] + 1]
    cdef Steps within_reach = factories_within(state, box, then + player.blueprints - box.upgrade_blueprints)
    return player.workers.size < box.max_held and within_reach & ~factories_within(state, box, now) != 0


cdef inline Steps timely_upgrades(const State* state, const Components* box, Steps upgrades) noexcept nogil:
    """Blueprints keep, so an upgrade waits until it counts: before Consolidate or Invest, or at the very end."""
    cdef Steps knowledge = bit(UPGRADE + KNOWLEDGE_TRACK)
    if state.phase != CHOOSE_ACTION:
        return upgrades & all_if(is_movers_last_turn(state, box))
    if state.move.upgraded:
        upgrades &= ~bits_below(UPGRADE + last_bit(state.move.upgraded))
    if upgrades & knowledge and (state.move.upgraded & ~bit(KNOWLEDGE_TRACK) or not knowledge_helps_invest(state, box)):
        upgrades &= ~knowledge
    return upgrades


cdef inline Steps best_of_each_kind(Steps rewards) noexcept nogil:
    cdef Steps tiles = rewards & bits_below(EXTRA_REWARD)
    return rewards & ~(tiles >> REWARD_KINDS | tiles >> 2 * REWARD_KINDS | tiles >> 3 * REWARD_KINDS)


cdef inline Steps promising_steps(const State* state, const Components* box) noexcept nogil:
    """The legal steps, less early upgrades, needless new colours, and rewards with a better twin."""
    cdef Steps legal = legal_steps(state, box)
    cdef Steps upgrades = legal & (bits_below(TRACKS) << UPGRADE)
    cdef Steps steps = legal & ~upgrades
    if state.phase == CHOOSE_WORKER and steps & mover(state).workers.colours:
        steps &= mover(state).workers.colours
    elif state.phase == CHOOSE_REWARD:
        steps = best_of_each_kind(steps)
    elif state.phase == CHOOSE_ACTION and state.move.upgraded:
        steps &= bit(INVEST if has(state.move.upgraded, KNOWLEDGE_TRACK) else CONSOLIDATE)
    if upgrades:
        steps |= timely_upgrades(state, box, upgrades)
    return steps


cdef inline Step usual_minor_step(const State* state) noexcept nogil:
    """A worker's colour, without asking a judge: one that the mover holds, and of those the commonest on the slots."""
    cdef Bits colours = state.slots[slot_of(state.move.action)].colours, held = mover(state).workers.colours
    cdef uint64_t counts, on_slots = 0  # a byte for each colour
    cdef int index, rating, best = 0
    for index in range(WORKER_SLOTS):
        memcpy(&counts, &state.slots[index], sizeof(counts))
        on_slots += counts
    for index in range(COLOURS):
        rating = (has(held, index) << 8 | on_slots >> 8 * index & 0xFF) << 3 | index
        best = max(best, rating * has(colours, index))
    return best & 7


# Sleep sets (Godefroid): once a step has been tried first, the branches of its later siblings leave it out for as
# long as it commutes with what they do. So each set of factories, regions or contracts is searched in one order.
# Suppliers sleep in the bits above the contracts, because their choices alternate.

cdef inline Steps awake(const State* state, Steps steps, Bits asleep) noexcept nogil:
    cdef Steps left = steps & ~asleep
    if state.phase == CHOOSE_SUPPLIER:
        left = steps & ~(asleep >> CONTRACTS)
    elif state.phase == CHOOSE_PUSHED_OUT:
        left = steps
    return left if left else steps


cdef inline Bits asleep_after(
    const State* state, const Components* box, Step step, Bits asleep, Steps earlier
) noexcept nogil:
    """What sleeps once `step` is taken, given the siblings that come before it."""
    cdef Phase phase = <Phase>state.phase
    cdef const Contract* contract
    if step >= UPGRADE:
        return (asleep | earlier) & (bits_below(TRACKS) << UPGRADE) & all_if(phase != CHOOSE_ACTION) & ~bit(step)
    earlier &= bits_below(UPGRADE)
    if has(mover(state).triggers, state.move.action):
        return 0  # what one part gains can pay for the next, or be lost at a limit
    if phase == CHOOSE_CONTRACT and box.contracts[step].pay.wild_goods:
        return 0
    if phase == CHOOSE_SITE or phase == CHOOSE_PRODUCT or phase == CHOOSE_MACHINE or phase == CHOOSE_CONTRACT:
        return asleep | earlier
    elif phase == CHOOSE_SUPPLIER:
        contract = &box.contracts[state.move.contract]
        if mover(state).wild_goods or state.move.wild_goods:
            return asleep & bits_below(CONTRACTS)
        if state.move.next_amount + 1 < contract.parts and (
            contract.amounts[state.move.next_amount] == contract.amounts[state.move.next_amount + 1]
        ):
            return asleep | earlier << CONTRACTS
        return asleep & bits_below(CONTRACTS)
    elif phase == CHOOSE_PLACEMENT:
        return (asleep | earlier) & independent_placements(state, step)
    elif phase == CHOOSE_PUSHED_OUT:
        return asleep
    return 0


cdef inline Steps independent_placements(const State* state, Step step) noexcept nogil:
    """Those in the region's other city, unless the mover might get a tile back to use there."""
    cdef int city = slot_placed_on(state, step) // CITY_SLOTS
    cdef int slot
    for slot in range(city * CITY_SLOTS, (city + 1) * CITY_SLOTS):
        if state.map.tile[slot] and state.map.owner[slot] == state.mover:
            return 0
    return 0x0F0F0F if city % 2 else 0xF0F0F0
