"""The Market action: influence tiles on the cities' slots."""

from nippon.engine.rules.bits cimport Bits, all_if, bit, bit_if, bits_below, first_bit, has, last_bit
from nippon.engine.rules.export cimport add_goods
from nippon.engine.rules.state cimport (
    CITY_SLOTS, MAX_TILE, MOST_PER_ACTION, PRODUCTS, REGION_SLOTS, REGIONS, Components, Player, State, Steps, mover,
)
from nippon.engine.rules.tracks cimport gain


cdef inline int best_tile(const Player* player, const Components* box, int product, int goods) noexcept nogil:
    """The highest tile in hand that this many goods pay for; 0, which no slot takes, if there is none."""
    return last_bit(box.products[product].tiles_for[goods] & player.tile_values | 1)


cdef inline Bits slots_for(const State* state, int product, int value) noexcept nogil:
    return state.map.slots_taking[value] & state.map.slots_of[product]


cdef inline Bits reachable_slots(const State* state, const Components* box) noexcept nogil:
    cdef const Player* player = mover(state)
    cdef Bits slots = 0
    cdef int product
    if not player.stocked:
        return 0
    for product in range(PRODUCTS):
        slots |= slots_for(state, product, best_tile(player, box, product, player.goods[product]))
    return slots


cdef inline Bits within(Bits slots, int region) noexcept nogil:
    return (slots >> (region * REGION_SLOTS)) & bits_below(REGION_SLOTS)


cdef inline Steps market_regions(const State* state, const Components* box) noexcept nogil:
    cdef Bits slots = reachable_slots(state, box)
    cdef Steps regions = 0
    cdef int region
    for region in range(REGIONS):
        regions |= bit_if(within(slots, region) != 0, region)
    return regions


cdef inline Steps placements(const State* state, const Components* box, int region) noexcept nogil:
    cdef const Player* player = mover(state)
    cdef Steps steps = 0
    cdef Bits slots, values, rest = player.stocked
    cdef int product, spent, value
    while rest:
        product = first_bit(rest)
        rest &= rest - 1
        values = box.products[product].tiles_for[player.goods[product]] & player.tile_values
        for spent in range(MOST_PER_ACTION):
            value = box.products[product].influence[spent]
            slots = slots_for(state, product, value) & all_if(has(values, value))
            steps |= within(slots, region) << spent * REGION_SLOTS
    return steps


cdef inline int tiles_in(const State* state, int city) noexcept nogil:
    cdef int position, count = 0
    for position in range(CITY_SLOTS):
        count += state.map.tile[city * CITY_SLOTS + position] != 0
    return count


cdef inline int lowest_tile(const State* state, int city) noexcept nogil:
    cdef int position, value, lowest = MAX_TILE
    for position in range(CITY_SLOTS):
        value = state.map.tile[city * CITY_SLOTS + position]
        lowest = min(lowest, value if value else <int>MAX_TILE)
    return lowest


cdef inline Steps lowest_positions(const State* state, int city) noexcept nogil:
    cdef int position, lowest = lowest_tile(state, city)
    cdef Steps positions = 0
    for position in range(CITY_SLOTS):
        positions |= bit_if(state.map.tile[city * CITY_SLOTS + position] == lowest, position)
    return positions


cdef inline void reprice_city(State* state, const Components* box, int city) noexcept nogil:
    """A tile must beat the one on its slot or, on an empty slot of a full city, the city's lowest."""
    cdef int first = city * CITY_SLOTS
    cdef int floor = lowest_tile(state, city) if tiles_in(state, city) >= box.tiles_per_city else 0
    cdef Bits others = ~(bits_below(CITY_SLOTS) << first)
    cdef int to_beat[CITY_SLOTS]
    cdef int position, value
    cdef Bits taking
    for position in range(CITY_SLOTS):
        to_beat[position] = max(floor, state.map.tile[first + position])
    for value in range(MAX_TILE + 1):
        taking = 0
        for position in range(CITY_SLOTS):
            taking |= all_if(value > to_beat[position]) & bit(first + position)
        state.map.slots_taking[value] = state.map.slots_taking[value] & others | taking


cdef inline void put_tile(State* state, const Components* box, int seat, int slot, int value) noexcept nogil:
    cdef Player* player = &state.players[seat]
    player.hand[value] -= 1
    player.tile_values &= ~bit_if(player.hand[value] == 0, value)
    player.influence[slot // REGION_SLOTS] += value
    state.map.tile[slot] = value
    state.map.owner[slot] = seat
    state.map.foreign[slot // REGION_SLOTS] -= box.foreign[slot % CITY_SLOTS]


cdef inline void return_tile(State* state, const Components* box, int slot) noexcept nogil:
    cdef Player* owner = &state.players[state.map.owner[slot]]
    cdef int value = state.map.tile[slot]
    owner.hand[value] += 1
    owner.tile_values |= bit(value)
    owner.influence[slot // REGION_SLOTS] -= value
    state.map.tile[slot] = 0
    state.map.owner[slot] = 0
    state.map.foreign[slot // REGION_SLOTS] += box.foreign[slot % CITY_SLOTS]


cdef inline void push_out(State* state, const Components* box, int city, int position) noexcept nogil:
    return_tile(state, box, city * CITY_SLOTS + position)
    reprice_city(state, box, city)


cdef inline bint place_tile(State* state, const Components* box, int slot, int goods) noexcept nogil:
    """Place a tile and gain the bonus. False if the mover must still choose among the city's tied lowest tiles."""
    cdef Player* player = mover(state)
    cdef int product = state.map.product[slot], city = slot // CITY_SLOTS
    cdef Steps lowest
    add_goods(player, box, product, -goods)
    if state.map.tile[slot]:
        return_tile(state, box, slot)
    put_tile(state, box, state.mover, slot, box.products[product].influence[goods - 1])
    gain(player, box, &box.region_bonus[slot // REGION_SLOTS])
    player.vp += player.lasting.market_vp
    if tiles_in(state, city) > box.tiles_per_city:
        lowest = lowest_positions(state, city)
        if lowest & (lowest - 1):
            return False
        return_tile(state, box, city * CITY_SLOTS + first_bit(lowest))
    reprice_city(state, box, city)
    return True
