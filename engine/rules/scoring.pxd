"""The three scorings of the regions, and the achievements at the end."""

from libc.stdint cimport int32_t

from nippon.engine.rules.bits cimport Bits, bit, bit_if, count_bits, has
from nippon.engine.rules.consolidate cimport colours_held, wages_unpaid, yen_income
from nippon.engine.rules.state cimport (
    ACHIEVEMENTS, BEST_MACHINE, COAL_TRACK, FOR_COAL, FOR_CONTRACTS, FOR_FACTORIES, FOR_KNOWLEDGE, FOR_MACHINES,
    FOR_REGIONS, FOR_SHIPS, FOR_TRAINS, FOR_YEN, KNOWLEDGE_TRACK, MAX_SEATS, PRODUCTS, REGIONS, SHIP, TRAIN,
    Components, Player, State,
)


cdef enum:
    UNRANKED = -1

cdef struct Ranking:  # of one region; the foreign companies follow the last seat
    int influence[MAX_SEATS + 1]
    int above[MAX_SEATS]  # parties with strictly more
    int tied[MAX_SEATS]  # parties with as much, the player included

cdef struct EndScore:  # what the end adds to one player's VP, beside the third scoring
    int vp  # in all
    int32_t wage_vp, yen  # lost for unpaid wages, and left after the others
    int units[<int>ACHIEVEMENTS]
    int achievement_vp[<int>ACHIEVEMENTS]


cdef inline int influence_in(const Player* player, const Components* box, int region) noexcept nogil:
    cdef int trains = player.pieces[<int>TRAIN][region]
    cdef bint ranked = (player.influence[region] != 0) | ((trains != 0) & (box.trains_need_tile == 0))
    cdef int influence = player.influence[region] + trains * (box.train_influence + player.lasting.train_influence)
    return influence if ranked else <int>UNRANKED


cdef inline void rank_parties(Ranking* ranking, const Components* box) noexcept nogil:
    cdef int seat, party, above, tied
    for seat in range(box.seats):
        above = tied = 0
        for party in range(box.seats + 1):
            above += ranking.influence[party] > ranking.influence[seat]
            tied += ranking.influence[party] == ranking.influence[seat]
        ranking.above[seat] = above
        ranking.tied[seat] = tied


cdef inline void rank_region(const State* state, const Components* box, int region, Ranking* ranking) noexcept nogil:
    cdef int seat
    for seat in range(box.seats):
        ranking.influence[seat] = influence_in(&state.players[seat], box, region)
    ranking.influence[box.seats] = state.map.foreign[region] if state.map.foreign[region] else <int>UNRANKED
    rank_parties(ranking, box)


cdef inline int place_vp(const Ranking* ranking, const Components* box, int seat, int scoring) noexcept nogil:
    """Tied parties add up the places that they span and share them, rounded down."""
    cdef int place, total = 0
    if ranking.influence[seat] == UNRANKED:
        return 0
    if ranking.tied[seat] == 1:
        return box.region_vp[scoring][ranking.above[seat]]
    for place in range(ranking.above[seat], ranking.above[seat] + ranking.tied[seat]):
        total += box.region_vp[scoring][place]
    return total // ranking.tied[seat]


cdef inline int ships_vp(
    const State* state, const Components* box, const Ranking* ranking, int seat, int region
) noexcept nogil:
    cdef const Player* player = &state.players[seat]
    cdef bint placed = (ranking.influence[seat] != UNRANKED) & (ranking.above[seat] < box.ship_places)
    cdef bint scores = placed | (box.ship_places == 0)
    return scores * player.pieces[<int>SHIP][region] * (box.ship_vp + player.lasting.ship_vp)


cdef inline void score_regions(State* state, const Components* box, int scoring) noexcept nogil:
    cdef Ranking ranking
    cdef int region, seat
    for region in range(REGIONS):
        rank_region(state, box, region, &ranking)
        for seat in range(box.seats):
            state.players[seat].vp += place_vp(&ranking, box, seat, scoring)
            state.players[seat].vp += ships_vp(state, box, &ranking, seat, region)


cdef inline void count_units(const Player* player, const Components* box, int yen, int* units) noexcept nogil:
    """Each achievement's units, for a player who ends the game with this much yen."""
    cdef int index, regions = 0, machines = 0, factories = 0
    for index in range(REGIONS):
        regions += player.influence[index] != 0
    for index in range(PRODUCTS):
        machines += player.machine[index] == BEST_MACHINE
        factories += has(player.products, index) & (box.products[index].level > 1)
    units[<int>FOR_YEN] = yen // box.yen_per_unit
    units[<int>FOR_SHIPS] = box.vehicle_stars[<int>SHIP][player.built[<int>SHIP]]
    units[<int>FOR_TRAINS] = box.vehicle_stars[<int>TRAIN][player.built[<int>TRAIN]]
    units[<int>FOR_REGIONS] = box.region_units[regions]
    units[<int>FOR_MACHINES] = machines
    units[<int>FOR_FACTORIES] = factories
    units[<int>FOR_COAL] = box.tracks[<int>COAL_TRACK].stars[player.track[<int>COAL_TRACK]]
    units[<int>FOR_COAL] += player.lasting.coal_stars
    units[<int>FOR_KNOWLEDGE] = box.tracks[<int>KNOWLEDGE_TRACK].stars[player.track[<int>KNOWLEDGE_TRACK]]
    units[<int>FOR_KNOWLEDGE] += player.lasting.knowledge_stars
    units[<int>FOR_CONTRACTS] = count_bits(player.fulfilled) // box.contracts_per_unit


cdef inline int multiplier_on(const Player* player, const Components* box, int achievement) noexcept nogil:
    return player.multiplier[achievement] if player.multiplier[achievement] else box.uncovered[achievement]


cdef inline void count_end_score(
    const Player* player, const Components* box, int colours, EndScore* out
) noexcept nogil:
    """The last income, wages for so many colours, and then the achievements."""
    cdef int achievement
    out.yen = yen_income(player, box)
    out.vp = out.wage_vp = -wages_unpaid(player, box, colours, &out.yen) * box.unpaid_wage_vp
    count_units(player, box, out.yen, out.units)
    for achievement in range(<int>ACHIEVEMENTS):
        out.achievement_vp[achievement] = out.units[achievement] * multiplier_on(player, box, achievement)
        out.vp += out.achievement_vp[achievement]


cdef inline void score_the_end(State* state, const Components* box) noexcept nogil:
    cdef EndScore score
    cdef int seat
    score_regions(state, box, 2)
    for seat in range(box.seats):
        count_end_score(&state.players[seat], box, colours_held(&state.players[seat]), &score)
        state.players[seat].yen = score.yen
        state.players[seat].vp += score.vp


cdef inline Bits winners(const State* state, const Components* box) noexcept nogil:
    """The seats with the most VP once the game has ended, or of those only the one that moved last."""
    cdef Bits leaders = 0
    cdef int seat, best = state.players[0].vp
    for seat in range(box.seats):
        best = max(best, state.players[seat].vp)
    for seat in range(box.seats):
        leaders |= bit_if(state.players[seat].vp == best, seat)
    if not box.last_wins_tie:
        return leaders
    seat = state.mover  # who would be next
    while True:
        seat = (seat + box.seats - 1) % box.seats
        if has(leaders, seat):
            return bit(seat)
