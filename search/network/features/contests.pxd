"""The inputs that describe the contest for each place in a region: its margins, and what going to market would change.

They are in VP of the next scoring. A party that is not ranked has an influence of 0 here.
"""

from libc.stdint cimport int16_t, uint32_t

from nippon.engine.rules.bits cimport Bits, first_bit, has
from nippon.engine.rules.factories cimport goods_made
from nippon.engine.rules.market cimport best_tile, slots_for, within
from nippon.engine.rules.scoring cimport Ranking, ships_vp
from nippon.engine.rules.state cimport MAX_SEATS, PIECES, REGION_SLOTS, REGIONS, TRAIN, Components, Player, State
from nippon.search.network.features.appraisal cimport PARTIES
from nippon.search.network.features.layout cimport (
    EVER, HORIZONS, NOW, SOON, ContestInputs, MarginInputs, RaceInputs, clipped,
)

ctypedef uint32_t ByRegion  # a byte for each region, so that one operation serves all four


cdef enum:
    EACH_REGION = 0x01010101
    MOST_INFLUENCE = 63  # so that it fits into seven bits with any reach added
    WIDEST_GAP = 10
    CLOSE = 2

cdef struct Reach:  # the tiles that a seat could place in each region, one of each product
    ByRegion at[HORIZONS]

cdef struct Field:  # all parties' influence; the foreign companies follow the last seat
    ByRegion influence[PARTIES]


cdef inline ByRegion regions_of(Bits slots) noexcept nogil:
    """1 for each region with one of the slots: a byte's lower seven bits carry into its highest."""
    return ((slots & 0x7F7F7F7FU) + 0x7F7F7F7FU | slots) >> 7 & 0x01010101U


cdef inline ByRegion at_least(ByRegion one, ByRegion other) noexcept nogil:
    """1 for each region where `one` is: the highest bit of its byte survives the subtraction."""
    return ((one | 0x80808080U) - other) >> 7 & 0x01010101U


cdef inline ByRegion capped(ByRegion values) noexcept nogil:
    cdef ByRegion over = at_least(values, <ByRegion>EACH_REGION * (MOST_INFLUENCE + 1)) * 0xFF
    return values & ~over | <ByRegion>EACH_REGION * MOST_INFLUENCE & over


cdef inline ByRegion pay_by_region(
    const Components* box, const int16_t* pay, const Field* field, int seat, ByRegion own
) noexcept nogil:
    """What the places pay a seat that has this influence in place of that in the field."""
    cdef ByRegion code = 0, paid = 0
    cdef int index, party, region
    for index in range(box.seats):
        party = index + (index >= seat)
        code += (PARTIES - 1) * at_least(field.influence[party], own + EACH_REGION)
        code += at_least(field.influence[party], own)
    for region in range(REGIONS):
        paid |= <ByRegion>pay[within(code, region)] << region * REGION_SLOTS
    return paid & regions_of(own) * 0xFF


cdef inline int total_of(ByRegion values) noexcept nogil:
    values = (values & 0x00FF00FF) + (values >> 8 & 0x00FF00FF)
    return (values & 0xFFFF) + (values >> 16)


cdef inline void read_field(const Components* box, const Ranking* rankings, Field* field) noexcept nogil:
    cdef int party, region, influence
    for party in range(box.seats + 1):
        field.influence[party] = 0
        for region in range(REGIONS):
            influence = max(0, min(rankings[region].influence[party], <int>MOST_INFLUENCE))
            field.influence[party] |= <ByRegion>influence << region * REGION_SLOTS


cdef inline void describe_margins(
    const State* state, const Components* box, const int16_t* pay, const Ranking* rankings, const Field* field,
    int seat, MarginInputs* out,
) noexcept nogil:
    """`out` is all 0 before."""
    cdef const Player* player = &state.players[seat]
    cdef ByRegion own = field.influence[seat], with_trains = own, paid = pay_by_region(box, pay, field, seat, own)
    cdef int region, party, slot, influence, gap, above, below, from_ships = 0
    cdef int train = box.train_influence + player.lasting.train_influence
    cdef Bits rest = state.map.slots_taking[box.highest_tile]
    for region in range(REGIONS):
        influence = within(own, region)
        above, below = WIDEST_GAP, min(influence, <int>WIDEST_GAP)
        for party in range(box.seats + 1):
            gap = <int>within(field.influence[party], region) - influence
            above = min(above, gap) if gap > 0 else above
            below = min(below, -gap) if (gap <= 0) & (party != seat) else below
        out.gap_above += above * (rankings[region].above[seat] != 0)
        out.gap_below += below
        if influence:
            out.close_above += 6 * (above <= CLOSE)
            out.close_below += 6 * ((below <= CLOSE) & (below < influence))
            out.ties += 6 * (below == 0)
            out.unpaid += 6 * (within(paid, region) == 0)
            with_trains += has(state.map.regions_with_space, region) * min(train, MOST_INFLUENCE) << region * 8
        from_ships += ships_vp(state, box, &rankings[region], seat, region)
    out.place_vp, out.ship_vp = total_of(paid) // 2, clipped(2 * from_ships)
    if player.built[<int>TRAIN] < PIECES:
        out.train_gain = total_of(pay_by_region(box, pay, field, seat, with_trains)) - total_of(paid)
    while rest:
        slot = first_bit(rest)
        rest &= rest - 1
        out.exposed_value += state.map.tile[slot] * (state.map.owner[slot] == seat)
        out.rivals_exposed_value += state.map.tile[slot] * (state.map.owner[slot] != seat)
    out.rivals_exposed_value //= 2


cdef inline ByRegion reach_of(
    const State* state, const Components* box, const Player* player, int product, int goods
) noexcept nogil:
    cdef int value = best_tile(player, box, product, goods)
    return value * regions_of(slots_for(state, product, value))


cdef inline Reach describe_gains(
    const State* state, const Components* box, const int16_t* pay, const Field* field, int seat, ContestInputs* out
) noexcept nogil:
    cdef const Player* player = &state.players[seat]
    cdef ByRegion own = field.influence[seat], more, paid = pay_by_region(box, pay, field, seat, own)
    cdef Reach reach = Reach([0, 0, 0])
    cdef Bits rest = player.products
    cdef int product, goods, horizon, region
    while rest:
        product = first_bit(rest)
        rest &= rest - 1
        goods = player.goods[product]
        reach.at[NOW] += reach_of(state, box, player, product, goods)
        reach.at[SOON] += reach_of(state, box, player, product, goods + goods_made(player, box, product))
        reach.at[EVER] += reach_of(state, box, player, product, box.storage)
    for horizon in reversed(range(HORIZONS)):
        reach.at[horizon] = capped(reach.at[horizon])
        more = pay_by_region(box, pay, field, seat, own + reach.at[horizon])
        out.reach[horizon] = total_of(reach.at[horizon]) // 2
        out.gain[horizon] = (total_of(more) - total_of(paid)) // 2
    out.best_gain = 0
    for region in range(REGIONS):
        out.best_gain = max(out.best_gain, <int>within(more, region) - <int>within(paid, region))
    return reach


cdef inline void describe_race(
    const Components* box, const int16_t* pay, const Field* field, const Reach* reaches, const int* promised,
    RaceInputs* out,
) noexcept nogil:
    """For every seat."""
    cdef Field reached = field[0]
    cdef int paid[MAX_SEATS]
    cdef int seat, horizon, total = 0
    cdef ByRegion own
    for seat in range(box.seats):
        paid[seat] = total_of(pay_by_region(box, pay, field, seat, field.influence[seat]))
        total += promised[seat]
    for horizon in reversed(range(HORIZONS)):
        for seat in range(box.seats):
            reached.influence[seat] = field.influence[seat] + reaches[seat].at[horizon]
        for seat in range(box.seats):
            own = reached.influence[seat]
            out[seat].change[horizon] = (total_of(pay_by_region(box, pay, &reached, seat, own)) - paid[seat]) // 2
    for seat in range(box.seats):
        out[seat].threat = (paid[seat] - total_of(pay_by_region(box, pay, &reached, seat, field.influence[seat]))) // 2
        out[seat].lead = clipped((promised[seat] - promised[strongest_rival(box, promised, seat)]) // 4)
        out[seat].lead_over_mean = clipped(<int>((promised[seat] - total * (<float>1 / box.seats)) * <float>0.5))
        out[seat].promised = clipped(promised[seat] // 16)


cdef inline int strongest_rival(const Components* box, const int* promised, int seat) noexcept nogil:
    cdef int other, best = 1 if seat == 0 else 0
    for other in range(box.seats):
        best = other if (other != seat) & (promised[other] > promised[best]) else best
    return best
