"""The inputs that describe the map: how each seat stands in the regions, and what its goods can reach there."""

from libc.stdint cimport int16_t, int32_t, uint8_t, uint32_t
from libc.string cimport memcpy, memset

from nippon.engine.rules.bits cimport Bits, all_if, bit_if, bytes_up_to, count_bits, first_bit, has, last_bit
from nippon.engine.rules.market cimport best_tile, slots_for, within
from nippon.engine.rules.scoring cimport UNRANKED, Ranking
from nippon.engine.rules.state cimport (
    MAP_SLOTS, MAX_SEATS, MOST_PER_ACTION, PRODUCTS, REGION_SLOTS, REGIONS, SHIP, VEHICLES, Components, Gains, Player,
    State,
)
from nippon.search.judges.forecast cimport next_scoring, rank_regions, regions_ahead
from nippon.search.network.features.appraisal cimport Appraisal
from nippon.search.network.features.contests cimport (
    ByRegion, Field, Reach, describe_gains, describe_margins, read_field, regions_of,
)
from nippon.search.network.features.layout cimport ABSENT, PLACES, Inputs, MapInputs, MarginInputs
from nippon.search.network.kernels.format cimport ON


cdef struct Pieces:
    uint8_t on_map[<int>VEHICLES][REGIONS]
    int16_t ship_vp, train_influence

cdef struct MapKey:  # all that these inputs may depend on, beside a player's holdings
    uint8_t product[MAP_SLOTS]
    uint8_t tile[MAP_SLOTS]
    uint8_t owner[MAP_SLOTS]
    Pieces pieces[MAX_SEATS]
    int32_t next_scoring

cdef struct Footing:  # one seat's, whatever its goods
    MapInputs inputs  # but for those of the pieces and the reach
    MarginInputs margins
    int32_t region_vp
    int32_t to_take[REGIONS]  # the least reach that could take a region, or more than any if it leads there
    ByRegion absent, without_tile
    Bits rival_tiles  # that can be ousted

cdef struct Survey:
    Field field
    Footing footings[MAX_SEATS]


cdef inline void read_map_key(const State* state, const Components* box, MapKey* key) noexcept nogil:
    cdef const Player* player
    cdef int seat
    memset(key, 0, sizeof(MapKey))
    memcpy(key.product, state.map.product, sizeof(key.product))
    memcpy(key.tile, state.map.tile, sizeof(key.tile))
    memcpy(key.owner, state.map.owner, sizeof(key.owner))
    key.next_scoring = next_scoring(state)
    for seat in range(box.seats):
        player = &state.players[seat]
        memcpy(key.pieces[seat].on_map, player.pieces, sizeof(player.pieces))
        key.pieces[seat].ship_vp = player.lasting.ship_vp
        key.pieces[seat].train_influence = player.lasting.train_influence


cdef inline Bits cities_of(Bits slots) noexcept nogil:
    """All slots of the cities that have one of these: each city's are gathered in its lowest, then spread."""
    slots |= slots >> 1
    return ((slots | slots >> 2) & 0x11111111U) * 15


cdef inline int lead_in(const Ranking* ranking, const Components* box, int seat) noexcept nogil:
    """The seat's influence, less that of the strongest other party."""
    cdef int party, rival = 0
    for party in range(box.seats + 1):
        rival = max(rival, ranking.influence[party] * (party != seat))
    return max(0, ranking.influence[seat]) - rival


cdef inline int standing_of(int lead) noexcept nogil:
    """From 0, far behind, to 7, far ahead."""
    return (lead > -7) + (lead > -4) + (lead > -2) + (lead >= 0) + (lead > 0) + (lead > 2) + (lead > 5)


cdef inline int reach_to_take(int lead) noexcept nogil:
    """A tile may oust a rival's, so its value counts twice. A region that the seat leads can't be taken."""
    return -lead // 2 + 1 if lead <= 0 else 256


cdef inline void describe_standing(
    const State* state, const Components* box, const Ranking* rankings, int seat, Footing* footing
) noexcept nogil:
    cdef const Player* player = &state.players[seat]
    cdef const Ranking* ranking
    cdef MapInputs* out = &footing.inputs
    cdef int region, lead, present = 0
    cdef bint ranked, ships_score, has_space
    for region in range(REGIONS):
        ranking = &rankings[region]
        ranked, lead = ranking.influence[seat] != UNRANKED, lead_in(ranking, box, seat)
        has_space = has(state.map.regions_with_space, region)
        ships_score = (ranked & (ranking.above[seat] < box.ship_places)) | (box.ship_places == 0)
        present += ranked
        footing.to_take[region] = reach_to_take(lead)
        footing.absent |= bit_if(not ranked, region * REGION_SLOTS)
        out.standing[standing_of(lead) if ranked else <int>ABSENT] += 6
        out.place[min(PLACES - 1, ranking.above[seat])] += 6 * ranked
        out.total_lead += ranked * min(max(lead, 0), 8)
        out.close_behind += 6 * (ranked & (lead <= 0) & (lead > -3) & has_space)
        out.foreign_ahead += 6 * (ranked & (state.map.foreign[region] >= ranking.influence[seat]))
        out.influence += player.influence[region]
        out.idle_ships += 6 * player.pieces[<int>SHIP][region] * (not ships_score)
        out.ship_sites += 5 * (has_space & ships_score)
        out.train_sites += 5 * (has_space & ranked)
        out.spaces += box.transport_spaces - state.map.pieces[region]
    for region in range(REGIONS):
        out.regions[region] = ON * (present > region)


cdef inline int best_of_level(const Components* box, int level) noexcept nogil:
    """The highest tile that goods of this level, or of a lower one, can place."""
    cdef Bits values = 1
    cdef int product
    for product in range(PRODUCTS):
        values |= box.products[product].tiles_for[MOST_PER_ACTION] & all_if(box.products[product].level <= level)
    return min(last_bit(values), box.highest_tile)


cdef inline void describe_tiles(const State* state, const Components* box, int seat, Footing* footing) noexcept nogil:
    """The seat's tiles in hand, and those on the map that could be ousted."""
    cdef MapInputs* out = &footing.inputs
    cdef int region, first, value, group, low = best_of_level(box, 1), middle = best_of_level(box, 2)
    cdef Bits tiles = 0, own = 0, contested = state.map.slots_taking[box.highest_tile]
    cdef const uint8_t* owners
    for region in range(REGIONS):
        first = region * REGION_SLOTS
        owners = &state.map.owner[first]
        tiles |= (bytes_up_to(&state.map.tile[first], 0) ^ 0xFF) << first
        own |= (bytes_up_to(owners, seat) & ~bytes_up_to(owners, seat - 1)) << first
    own &= tiles
    footing.without_tile = ~regions_of(own)
    footing.rival_tiles = tiles & ~own & contested
    out.exposed_to_middle = 4 * count_bits(own & state.map.slots_taking[middle])
    out.exposed = 4 * count_bits(own & contested)
    for region in range(REGIONS):
        out.footholds += 6 * ((count_bits(within(own, region)) == 1) & (within(own & contested, region) != 0))
    out.free_slots = count_bits(state.map.slots_taking[1])
    out.open_slots[0] = count_bits(state.map.slots_taking[low])
    out.open_slots[1] = count_bits(state.map.slots_taking[middle])
    out.open_slots[2] = count_bits(contested)
    for value in range(1, box.highest_tile + 1):
        group = (value >= low) + (value > low) + (value >= middle) + (value > middle)
        out.hand[group] += 5 * state.players[seat].hand[value]


cdef inline void survey_map(
    const State* state, const Components* box, const Appraisal* appraisal, Survey* out
) noexcept nogil:
    cdef const int16_t* pay = appraisal.pay[next_scoring(state)]
    cdef Ranking rankings[REGIONS]
    cdef Footing* footings = out.footings
    cdef int seat
    rank_regions(state, box, rankings)
    read_field(box, rankings, &out.field)
    for seat in range(box.seats):
        memset(&footings[seat], 0, sizeof(Footing))
        footings[seat].region_vp = regions_ahead(state, box, rankings, seat)
        describe_standing(state, box, rankings, seat, &footings[seat])
        describe_tiles(state, box, seat, &footings[seat])
        describe_margins(state, box, pay, rankings, &out.field, seat, &footings[seat].margins)


cdef inline void describe_market(
    const Components* box, const Footing* footing, ByRegion reach, ByRegion products, MapInputs* out
) noexcept nogil:
    """What a Market action could bring, given the influence and the number of products that reach each region."""
    cdef const Gains* bonus
    cdef int region, tiles, takeable = 0, most = 0, yen = 0, coal = 0, blueprints = 0, vp = 0
    for region in range(REGIONS):
        bonus = &box.region_bonus[region]
        tiles = min(MOST_PER_ACTION, <int>within(products, region))
        takeable += <int>within(reach, region) >= footing.to_take[region]
        most = max(most, tiles)
        yen += <uint32_t>bonus.yen // 1000 * tiles
        coal += bonus.coal * tiles
        blueprints += bonus.blueprints * tiles
        vp += bonus.vp * tiles
    out.takeable = ON * takeable
    out.best_region_products = 6 * most
    out.bonus_now.yen, out.bonus_now.coal = yen, 2 * coal
    out.bonus_now.blueprints, out.bonus_now.vp = 2 * blueprints, 2 * vp


cdef inline void describe_reach(
    const State* state, const Components* box, const Footing* footing, const Player* player, MapInputs* out
) noexcept nogil:
    """The slots that the player can take now, and with full factories."""
    cdef ByRegion reach = 0, products = 0
    cdef Bits slots, now = 0, ever = 0, payable = 0, rest = player.products, free = state.map.slots_taking[1]
    cdef int product, value, idle = 0, usable = 0
    while rest:
        product = first_bit(rest)
        rest &= rest - 1
        slots = slots_for(state, product, best_tile(player, box, product, box.storage))
        ever |= slots
        payable |= box.products[product].tiles_for[box.storage]
        out.slots_ever[box.products[product].level - 1] += 2 * count_bits(slots)
        idle += slots == 0
        value = best_tile(player, box, product, player.goods[product])
        slots = slots_for(state, product, value)
        now |= slots
        reach += value * regions_of(slots)
        products += regions_of(slots)
    for value in range(1, box.highest_tile + 1):
        usable += has(payable, value) * value * player.hand[value]
    out.usable_hand = usable
    out.idle_products = ON * idle
    out.slots_now = count_bits(now)
    out.regions_now = 4 * count_bits(regions_of(now))
    out.new_regions_now = 6 * count_bits(regions_of(now) & footing.without_tile)
    out.regions_ever = 6 * count_bits(regions_of(ever) & footing.absent)
    out.ousts_now = 3 * count_bits(footing.rival_tiles & cities_of(now & ~free))
    out.ousts_ever = 3 * count_bits(footing.rival_tiles & cities_of(ever & ~free))
    if now:
        describe_market(box, footing, reach, products, out)


cdef inline Reach describe_map(
    const State* state, const Components* box, const Appraisal* appraisal, const Survey* survey, int seat, Inputs* out
) noexcept nogil:
    """After `describe_holdings`, whose inputs it keeps."""
    cdef const Footing* footing = &survey.footings[seat]
    transport = out.map.transport
    out.map = footing.inputs
    out.map.transport = transport
    out.achievements.region_vp = footing.region_vp // 6
    describe_reach(state, box, footing, &state.players[seat], &out.map)
    out.contests.margins = footing.margins
    return describe_gains(state, box, appraisal.pay[next_scoring(state)], &survey.field, seat, &out.contests)
