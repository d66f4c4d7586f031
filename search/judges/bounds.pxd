"""The final VP that a set allows. A guess could fall outside them, on a set unlike those that a judge was made for."""

from libc.stdint cimport int32_t

from nippon.engine.rules.state cimport (
    ACHIEVEMENTS, ACTIONS, CONTRACTS, FACTORIES, INCOME_TRACK, MAX_HELD, MAX_PLACES, MAX_TRACK, MOST_PER_ACTION,
    MULTIPLIER_LIMIT, PIECES, PRODUCTS, REGIONS, REWARD_KINDS, SCORINGS, TRACKS, TURN_LIMIT, VEHICLES, Components,
    Factory, State,
)


cdef inline float highest(const int32_t* numbers, int count) noexcept nogil:
    cdef int index, most = 0
    for index in range(count):
        most = max(most, numbers[index])
    return most


cdef inline float most_vp_to_gain(const Components* box) noexcept nogil:
    """Generously: as if one seat had every factory, and each of its turns paid all that any turn can."""
    cdef float once = 0, per_part = 0, ship_vp = box.ship_vp
    cdef float income = highest(box.tracks[<int>INCOME_TRACK].values, MAX_TRACK)
    cdef float units = 2 * PRODUCTS + CONTRACTS + highest(box.region_units, REGIONS + 1)
    cdef float multiplier = max(highest(box.uncovered, ACHIEVEMENTS), highest(box.best_multiplier, MAX_HELD + 1))
    cdef const Factory* factory
    cdef int index, action
    for index in range(FACTORIES):
        factory = &box.factories[index]
        once += factory.once.vp
        ship_vp += factory.lasting.ship_vp
        income += factory.lasting.income_yen
        units += factory.lasting.coal_stars + factory.lasting.knowledge_stars
        multiplier = MULTIPLIER_LIMIT if factory.multiplier else multiplier
        per_part += factory.lasting.export_vp + factory.lasting.market_vp
        for action in range(<int>ACTIONS):
            per_part += box.on[index][action].vp + box.each[index][action].vp
    for index in range(REGIONS):
        per_part += box.region_bonus[index].vp
    for index in range(REWARD_KINDS):
        per_part += box.reward_bonus[index].vp
    for index in range(CONTRACTS):
        once += box.contracts[index].pay.vp
    for index in range(SCORINGS):
        once += REGIONS * highest(box.region_vp[index], MAX_PLACES) + PIECES * ship_vp
    for index in range(<int>TRACKS):
        units += highest(box.tracks[index].stars, MAX_TRACK)
    for index in range(<int>VEHICLES):
        units += highest(box.vehicle_stars[index], PIECES + 1)
    return once + per_part * MOST_PER_ACTION * TURN_LIMIT / box.seats + (units + income / box.yen_per_unit) * multiplier


cdef inline float possible_vp(float vp, const State* state, const Components* box, int seat, float most) noexcept nogil:
    """The nearest to `vp`. Only an unpaid wage costs VP, and each needs a worker. `most` is `most_vp_to_gain`."""
    cdef int turns = state.final_turns_left if state.final_turns_left else TURN_LIMIT - state.turns_played
    cdef int own_turns = (turns + box.seats - 1) // box.seats
    cdef float now = state.players[seat].vp
    return max(now - (state.players[seat].workers.size + own_turns) * box.unpaid_wage_vp, min(vp, now + most))
