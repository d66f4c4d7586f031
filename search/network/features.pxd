"""A seat's inputs to the network: what things are worth and do, never which tile, region or product they are.

Inputs are small integers, in which ON stands for 1.0. Their order and meaning are part of the network file's format.
"""

from libc.stdint cimport int16_t, int32_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from nippon.engine.rules.bits cimport Bits, bytes_up_to, count_bits, first_bit, has
from nippon.engine.rules.consolidate cimport coal_income, wages_due, yen_income
from nippon.engine.rules.export cimport covers, pile
from nippon.engine.rules.factories cimport goods_made, machine_price
from nippon.engine.rules.market cimport best_tile, slots_for, within
from nippon.engine.rules.scoring cimport UNRANKED, Ranking, multiplier_on
from nippon.engine.rules.state cimport (
    ACHIEVEMENTS, COAL_TRACK, CONTRACTS, FACTORIES_PER_PRODUCT, FOR_COAL, FOR_KNOWLEDGE, FOR_REGIONS,
    FOR_SHIPS, FOR_TRAINS, GOLDEN_SPACE, INCOME_TRACK, KNOWLEDGE_TRACK, MULTIPLIERS, PIECES, PRODUCTS, REGIONS,
    REGION_SLOTS, REWARD_KINDS, SHIP, TRAIN, VEHICLES, WORKER_SLOTS, Components, Contract, Gains, Lasting, Piles,
    Player, State, TrackTable, Workers,
)
from nippon.engine.rules.transport cimport column_steps, transport_price
from nippon.search.judges.forecast cimport Forecast, turns_until

ctypedef int16_t Input


cdef enum:
    ON = 8
    LEVELS = 3
    INPUTS = 256

cdef struct BoxInputs:  # the same for the whole game
    Input seats[3]
    Input prices[6]
    Input scoring[3]
    Input ships[4]
    Input most_units[5]
    Input level_coal[LEVELS]

cdef struct TimeInputs:
    Input marker[6]
    Input wait[4]  # turns until the seat moves
    Input final_turns[4]
    Input turns_left, late_turns_left, turns_to_scoring, near_scoring, turns_to_refill
    Input rows_left, marker_can_move, consolidate_refills, sure_turns

cdef struct WorkerInputs:
    Input room[7]
    Input wages[5]
    Input own_colour_on[WORKER_SLOTS]
    Input reward_now, reward_next, reward_best, final_wages
    Input rewards_left[MULTIPLIERS]
    Input own_colour_on_slots, own_colour_in_next_row

cdef struct MeansInputs:
    Input yen, usable_yen, coal, usable_coal, blueprints, few_blueprints, upgrades
    Input affords[6]
    Input yen_income, coal_income, knowledge
    Input rise[3][2]  # of each track's value, one and three steps on
    Input room[3]
    Input star_rise[2][3]  # in VP
    Input lasting[12]

cdef struct FactoryInputs:
    Input count[6]
    Input of_level[LEVELS]
    Input goods[LEVELS]
    Input output[LEVELS]
    Input open_to_build[LEVELS]
    Input missing_knowledge[LEVELS]
    Input holding[4]  # factories with at least 1, 2, 3 and 4 goods
    Input with_machine[3]
    Input full, spare_machines, coal_needed
    Input makes_now, makes_now_influence, makes_after_income, makes_after_income_influence

cdef struct ContractInputs:
    Input open[4]  # how many, and their VP, yen and income steps
    Input possible[4]  # with the factories owned
    Input after_producing[4]
    Input ready[4]
    Input best_ready, one_short

cdef struct MapInputs:
    Input standing[9]  # regions by the gap to the strongest other party
    Input place[3]
    Input regions[4]
    Input total_lead, takeable, close_behind, foreign_ahead, influence
    Input hand[5]
    Input open_slots[3]  # that take a tile of 3, of 5, and the highest
    Input slots_now, regions_now, best_region_products
    Input bonus_now[4]
    Input slots_ever[LEVELS]
    Input regions_ever, free_slots, idle_products
    Input built[2]
    Input star_rise[2][2]  # in VP
    Input column[2]
    Input idle_ships, ship_sites, train_sites, spaces
    Input exposed[2]  # own tiles that a 5 could oust, and the highest
    Input footholds  # regions held by one such tile alone
    Input ousts_now, ousts_ever, new_regions_now, usable_hand

cdef struct AchievementInputs:
    Input multiplier[<int>ACHIEVEMENTS]
    Input uncovered_units[<int>ACHIEVEMENTS]
    Input best_uncovered[3]
    Input covered, vp, region_vp, regions_prize

cdef struct Inputs:
    BoxInputs box
    TimeInputs time
    WorkerInputs workers
    MeansInputs means
    FactoryInputs factories
    ContractInputs contracts
    MapInputs map
    AchievementInputs achievements

cdef union InputRow:
    Inputs named
    Input values[INPUTS]


cdef inline void describe_box(const Components* box, InputRow* row) noexcept nogil:
    cdef BoxInputs* out = &row.named.box
    cdef int index
    memset(row, 0, sizeof(InputRow))
    out.seats[box.seats - 2] = ON
    out.prices[0], out.prices[1] = box.factory_price // 500, box.machine_price // 500
    out.prices[2], out.prices[3] = box.transport_price // 500, box.wage // 250
    out.prices[4], out.prices[5] = box.track_price[2] // 500, box.upgrade_blueprints * 4
    for index in range(3):
        out.scoring[index] = box.region_vp[2][index]
    out.ships[0], out.ships[1] = box.ship_vp * 4, box.train_influence * 4
    out.ships[2], out.ships[3] = ON * (box.ship_places == 0), box.transport_spaces * 2
    out.most_units[0] = 2 * box.vehicle_stars[<int>SHIP][PIECES]
    out.most_units[1] = 2 * box.vehicle_stars[<int>TRAIN][PIECES]
    out.most_units[2] = 2 * box.tracks[<int>COAL_TRACK].stars[box.tracks[<int>COAL_TRACK].top]
    out.most_units[3] = 2 * box.tracks[<int>KNOWLEDGE_TRACK].stars[box.tracks[<int>KNOWLEDGE_TRACK].top]
    out.most_units[4] = 2 * (CONTRACTS // box.contracts_per_unit)
    for index in range(PRODUCTS * FACTORIES_PER_PRODUCT):
        out.level_coal[box.products[index // FACTORIES_PER_PRODUCT].level - 1] += box.factories[index].coal_cost


cdef inline void describe_time(
    const State* state, const Components* box, const Forecast* forecast, int seat, TimeInputs* out
) noexcept nogil:
    cdef int wait = turns_until(state, box, seat)
    cdef float per_seat = <float>1 / box.seats
    cdef int index, rows = 0, in_rows = 0, smallest = box.per_slot + box.row_size
    for index in range(box.rows):
        rows += state.rows[index].size != 0
        in_rows += state.rows[index].size
    for index in range(WORKER_SLOTS):
        smallest = min(smallest, state.slots[index].size)
    for index in range(GOLDEN_SPACE):
        out.marker[index] = ON * (state.marker == index + 1)
    out.wait[wait] = ON
    if state.final_turns_left:
        out.final_turns[<int>((state.final_turns_left - wait + box.seats - <float>0.5) * per_seat)] = ON
    out.turns_left = <int>(forecast.turns_left * per_seat)
    out.late_turns_left = max(0, 28 - <int>(2 * forecast.turns_left * per_seat))
    out.turns_to_scoring = <int>(forecast.turns_to_scoring * per_seat)
    out.near_scoring = max(0, 16 - <int>(4 * forecast.turns_to_scoring * per_seat))
    if state.marker < GOLDEN_SPACE:
        out.turns_to_refill = forecast.turns_to_refill
        out.rows_left = 4 * rows
        out.marker_can_move = ON * (rows == 0 and smallest == 1)
        out.consolidate_refills = ON * (state.rows[0].size != 0)
        out.sure_turns = 4 * <int>((smallest + in_rows - wait + box.seats - <float>0.5) * per_seat)


cdef inline int reward_for(const State* state, const Components* box, int workers) noexcept nogil:
    """The best multiplier that is left for so many workers."""
    cdef int pile_index, best = 0, allowed = box.best_multiplier[min(workers, box.max_held)]
    for pile_index in range(MULTIPLIERS):
        if (pile_index + 2 <= allowed) & (rewards_left(state, pile_index) != 0):
            best = pile_index + 2
    return best


cdef inline int rewards_left(const State* state, int index) noexcept nogil:
    cdef int first = index * REWARD_KINDS
    return state.rewards[first] + state.rewards[first + 1] + state.rewards[first + 2]


cdef inline uint64_t colour_mask(Bits colours) noexcept nogil:
    """A byte of ones for each colour in the set."""
    return (colours * 0x0002040810204081ULL & 0x0101010101010101ULL) * 0xFF


cdef inline int count_colours(const Workers* workers, uint64_t mask) noexcept nogil:
    cdef uint64_t counts
    memcpy(&counts, workers, sizeof(counts))
    return (counts & mask) * 0x0101010101010101ULL >> 56


cdef inline void describe_workers(
    const State* state, const Components* box, const Player* player, WorkerInputs* out
) noexcept nogil:
    cdef uint64_t held = colour_mask(player.workers.colours)
    cdef int index, due = wages_due(player)
    out.room[min(6, box.max_held - player.workers.size)] = ON
    for index in range(5):
        out.wages[index] = ON * (due > index)
        out.own_colour_on[index] = ON * (state.slots[index].colours & player.workers.colours != 0)
    out.reward_now = 3 * reward_for(state, box, player.workers.size)
    out.reward_next = 3 * reward_for(state, box, player.workers.size + 1)
    out.reward_best = 3 * reward_for(state, box, box.max_held)
    out.final_wages = 4 * due * (state.final_turns_left != 0)
    for index in range(MULTIPLIERS):
        out.rewards_left[index] = 3 * rewards_left(state, index)
    for index in range(WORKER_SLOTS):
        out.own_colour_on_slots += 2 * count_colours(&state.slots[index], held)
    for index in range(box.rows):
        if state.rows[index].size:
            out.own_colour_in_next_row = 4 * count_colours(&state.rows[index], held)
            break


cdef inline int rise(const TrackTable* track, const int32_t* values, int step, int steps) noexcept nogil:
    return values[min(step + steps, track.top)] - values[step]


cdef inline void describe_lasting(const Lasting* lasting, Input* out) noexcept nogil:
    out[0], out[1], out[2] = lasting.income_yen // 256, lasting.income_coal * 4, lasting.free_wages * ON
    out[3], out[4] = lasting.knowledge_steps * ON, lasting.mines_steps * ON
    out[5], out[6] = lasting.machine_discount // 256, lasting.transport_discount // 256
    out[7], out[8], out[9] = lasting.export_yen // 256, lasting.export_vp * 3, lasting.market_vp * 4
    out[10], out[11] = lasting.ship_vp * ON, lasting.train_influence * ON


cdef inline void describe_means(const Components* box, const Player* player, MeansInputs* out) noexcept nogil:
    cdef bint can_act = player.workers.size < box.max_held
    cdef int machine = machine_price(player, box), transport = transport_price(player, box)
    cdef const TrackTable* track
    cdef int index, steps, multiplier
    out.yen = min(player.yen // 1000, 60)
    out.usable_yen = can_act * min(player.yen // 500, 24)
    out.coal = min(player.coal, 30) * 2
    out.usable_coal = can_act * min(player.coal, 6) * 3
    out.blueprints = min(player.blueprints, 30) * 2
    out.few_blueprints = min(player.blueprints, 3) * 4
    for steps in range(1, 3):
        out.upgrades += ON * (player.blueprints >= steps * box.upgrade_blueprints)
    out.affords[0] = ON * can_act * (player.yen >= box.factory_price)
    out.affords[1] = ON * can_act * (player.yen >= box.track_price[0])
    out.affords[2] = ON * can_act * (player.yen >= box.track_price[1])
    out.affords[3] = ON * can_act * (player.yen >= box.track_price[2])
    for steps in range(1, 4):
        out.affords[4] += 6 * can_act * (player.yen >= steps * machine)
        out.affords[5] += 6 * can_act * (player.yen >= steps * transport)
    out.yen_income = yen_income(player, box) // 1000
    out.coal_income = coal_income(player, box) * 3
    out.knowledge = box.tracks[<int>KNOWLEDGE_TRACK].values[player.track[<int>KNOWLEDGE_TRACK]] * 4
    track = &box.tracks[<int>INCOME_TRACK]
    out.rise[0][0] = rise(track, track.values, player.track[0], 1) // 256
    out.rise[0][1] = rise(track, track.values, player.track[0], 4) // 512
    out.room[0] = 2 * (track.top - player.track[0])
    for index in range(1, 3):
        track = &box.tracks[index]
        multiplier = multiplier_on(player, box, FOR_COAL if index == COAL_TRACK else FOR_KNOWLEDGE)
        out.rise[index][0] = rise(track, track.values, player.track[index], 1) * ON
        out.rise[index][1] = rise(track, track.values, player.track[index], 3) * 4
        out.room[index] = 2 * (track.top - player.track[index])
        out.star_rise[index - 1][0] = rise(track, track.stars, player.track[index], 1) * multiplier * 2
        out.star_rise[index - 1][1] = rise(track, track.stars, player.track[index], 3) * multiplier * 2
        out.star_rise[index - 1][2] = rise(track, track.stars, player.track[index], track.top) * multiplier
    describe_lasting(&player.lasting, out.lasting)


cdef inline void describe_factories(
    const State* state, const Components* box, const Player* player, FactoryInputs* out
) noexcept nogil:
    cdef int knowledge = box.tracks[<int>KNOWLEDGE_TRACK].values[player.track[<int>KNOWLEDGE_TRACK]]
    cdef int coal_now = player.coal, coal_later = coal_income(player, box)
    cdef int product, level, index, made, cost
    cdef bint runs
    cdef Bits rest = player.products
    for index in range(6):
        out.count[index] = ON * (count_bits(player.products) > index)
    for product in range(PRODUCTS):
        level = box.products[product].level - 1
        runs = has(~player.products, product) & (state.factories_on_offer >> product * FACTORIES_PER_PRODUCT & 15 != 0)
        out.open_to_build[level] += 6 * runs * (box.products[product].knowledge <= knowledge + player.blueprints)
        out.missing_knowledge[level] += 2 * runs * max(0, box.products[product].knowledge - knowledge)
    while rest:
        product = first_bit(rest)
        rest &= rest - 1
        level, made, cost = box.products[product].level - 1, goods_made(player, box, product), player.coal_cost[product]
        out.of_level[level] += ON
        out.goods[level] += 4 * player.goods[product]
        out.output[level] += 4 * (box.factories[player.factory[product]].output + player.machine[product])
        for index in range(4):
            out.holding[index] += 6 * (player.goods[product] > index)
        out.with_machine[player.machine[product]] += 6
        out.full += ON * (made == 0)
        out.coal_needed += 2 * cost
        runs = (made != 0) & (cost <= coal_now) & (player.workers.size < box.max_held)
        coal_now -= runs * cost
        out.makes_now += 3 * runs * made
        out.makes_now_influence += runs * made * box.products[product].influence[0]
        runs = (made != 0) & (cost <= coal_later)
        coal_later -= runs * cost
        out.makes_after_income += 3 * runs * made
        out.makes_after_income_influence += runs * made * box.products[product].influence[0]
    out.spare_machines = 6 * player.spare_machines


cdef inline uint64_t packed_pay(const Contract* contract) noexcept nogil:
    """A contract's four inputs side by side, so that one addition sums them all."""
    cdef uint64_t vp = (contract.pay.vp + 1) // 2, yen = contract.pay.yen // 1000
    cdef uint64_t steps = contract.pay.steps[<int>INCOME_TRACK] * 2
    return 3 | vp << 16 | yen << 32 | steps << 48


cdef inline void describe_contracts(const Components* box, const Player* player, ContractInputs* out) noexcept nogil:
    cdef Piles produced = 0
    cdef Bits rest = player.products
    cdef const Contract* contract
    cdef uint64_t pay, unfulfilled = 0, possible = 0, after_producing = 0, fulfillable = 0
    cdef int product, worth, best = 0, factories = count_bits(player.products)
    cdef bint ready
    while rest:
        product = first_bit(rest)
        rest &= rest - 1
        produced += pile(player.goods[product] + goods_made(player, box, product))
    rest = ~player.fulfilled & 0xFF
    while rest:
        contract = &box.contracts[first_bit(rest)]
        ready = has(player.coverable, first_bit(rest))
        rest &= rest - 1
        pay = packed_pay(contract)
        unfulfilled += pay
        possible += pay * (contract.parts <= factories)
        after_producing += pay * covers(produced, contract.needs[0])
        fulfillable += pay * ready
        worth = contract.pay.vp + contract.pay.yen // 2000 + contract.pay.steps[<int>INCOME_TRACK]
        best = max(best, ready * worth)
    memcpy(out.open, &unfulfilled, sizeof(pay))
    memcpy(out.possible, &possible, sizeof(pay))
    memcpy(out.after_producing, &after_producing, sizeof(pay))
    memcpy(out.ready, &fulfillable, sizeof(pay))
    out.best_ready = best
    out.one_short = ON * (count_bits(player.fulfilled) % box.contracts_per_unit != 0)


cdef inline int lead_in(const Ranking* ranking, const Components* box, int seat) noexcept nogil:
    """The seat's influence, less that of the strongest other party."""
    cdef int party, rival = 0
    for party in range(box.seats + 1):
        rival = max(rival, ranking.influence[party] * (party != seat))
    return max(0, ranking.influence[seat]) - rival


cdef inline int standing_of(int lead) noexcept nogil:
    """From 0, far behind, to 7, far ahead."""
    return (lead > -7) + (lead > -4) + (lead > -2) + (lead >= 0) + (lead > 0) + (lead > 2) + (lead > 5)


cdef inline void add_bonus(Input* out, const Gains* bonus, int times) noexcept nogil:
    out[0] += bonus.yen // 1000 * times
    out[1] += bonus.coal * 2 * times
    out[2] += bonus.blueprints * 2 * times
    out[3] += bonus.vp * 2 * times


cdef inline Bits cities_of(Bits slots) noexcept nogil:
    """All slots of the cities that have one of these."""
    slots |= slots >> 1
    return ((slots | slots >> 2) & 0x11111111) * 15


cdef inline void describe_contest(
    const State* state, const Components* box, int seat, Bits now, Bits ever, MapInputs* out
) noexcept nogil:
    """Whose tiles could be ousted, given the slots that the seat can take now, and with full factories."""
    cdef Bits tiles = 0, own = 0, free = state.map.slots_taking[1], exposed
    cdef const uint8_t* owners
    cdef int region, first
    for region in range(REGIONS):
        first = region * REGION_SLOTS
        owners = &state.map.owner[first]
        tiles |= (bytes_up_to(&state.map.tile[first], 0) ^ 0xFF) << first
        own |= (bytes_up_to(owners, seat) & ~bytes_up_to(owners, seat - 1)) << first
    own &= tiles
    exposed = own & state.map.slots_taking[box.highest_tile]
    out.exposed[0] = 4 * count_bits(own & state.map.slots_taking[min(5, box.highest_tile)])
    out.exposed[1] = 4 * count_bits(exposed)
    for region in range(REGIONS):
        out.footholds += 6 * ((count_bits(within(own, region)) == 1) & (within(exposed, region) != 0))
        out.new_regions_now += 6 * ((within(own, region) == 0) & (within(now, region) != 0))
    tiles &= ~own & state.map.slots_taking[box.highest_tile]
    out.ousts_now = 3 * count_bits(tiles & cities_of(now & ~free))
    out.ousts_ever = 3 * count_bits(tiles & cities_of(ever & ~free))


cdef inline void describe_map(
    const State* state, const Components* box, const Forecast* forecast, int seat, MapInputs* out
) noexcept nogil:
    cdef const Player* player = &state.players[seat]
    cdef const Ranking* ranking
    cdef int reach[REGIONS]  # the influence that the goods in store could add
    cdef int products[REGIONS]
    cdef Bits slots, now = 0, ever = 0, payable = 0, rest = player.products
    cdef int region, product, value, lead, present = 0
    cdef bint ranked, placed, has_space
    for region in range(REGIONS):
        reach[region] = products[region] = 0
    while rest:
        product = first_bit(rest)
        rest &= rest - 1
        slots = slots_for(state, product, best_tile(player, box, product, box.storage))
        ever |= slots
        payable |= box.products[product].tiles_for[box.storage]
        out.slots_ever[box.products[product].level - 1] += 2 * count_bits(slots)
        out.idle_products += ON * (slots == 0)
        value = best_tile(player, box, product, player.goods[product])
        slots = slots_for(state, product, value)
        now |= slots
        for region in range(REGIONS):
            reach[region] += value * (within(slots, region) != 0)
            products[region] += within(slots, region) != 0
    for region in range(REGIONS):
        ranking = &forecast.rankings[region]
        ranked, lead = ranking.influence[seat] != UNRANKED, lead_in(ranking, box, seat)
        has_space = has(state.map.regions_with_space, region)
        present += ranked
        out.standing[standing_of(lead) if ranked else 8] += 6
        out.place[min(2, ranking.above[seat])] += 6 * ranked
        out.total_lead += ranked * min(max(lead, 0), 8)
        out.takeable += ON * ((lead <= 0) & (lead + 2 * reach[region] > 0) & (reach[region] != 0))
        out.close_behind += 6 * (ranked & (lead <= 0) & (lead > -3) & has_space)
        out.foreign_ahead += 6 * (ranked & (state.map.foreign[region] >= ranking.influence[seat]))
        out.influence += player.influence[region]
        out.regions_now += 4 * (products[region] != 0)
        out.best_region_products = max(out.best_region_products, 6 * min(3, products[region]))
        add_bonus(out.bonus_now, &box.region_bonus[region], min(3, products[region]))
        out.regions_ever += 6 * ((not ranked) & (within(ever, region) != 0))
        placed = ranked & (ranking.above[seat] < box.ship_places)
        out.idle_ships += 6 * player.pieces[<int>SHIP][region] * (not placed)
        out.ship_sites += 5 * (has_space & placed)
        out.train_sites += 5 * (has_space & ranked)
        out.spaces += box.transport_spaces - state.map.pieces[region]
    for region in range(REGIONS):
        out.regions[region] = ON * (present > region)
    out.slots_now = count_bits(now)
    out.free_slots = count_bits(state.map.slots_taking[1])
    out.open_slots[0] = count_bits(state.map.slots_taking[min(3, box.highest_tile)])
    out.open_slots[1] = count_bits(state.map.slots_taking[min(5, box.highest_tile)])
    out.open_slots[2] = count_bits(state.map.slots_taking[box.highest_tile])
    for value in range(1, box.highest_tile + 1):
        out.hand[(value > 2) + (value > 3) + (value > 4) + (value > 5)] += 5 * player.hand[value]
        out.usable_hand += has(payable, value) * value * player.hand[value]
    describe_contest(state, box, seat, now, ever, out)


cdef inline void describe_transport(const Components* box, const Player* player, MapInputs* out) noexcept nogil:
    cdef const int32_t* stars
    cdef int vehicle, built, multiplier
    for vehicle in range(<int>VEHICLES):
        stars = box.vehicle_stars[vehicle]
        built = player.built[vehicle]
        multiplier = multiplier_on(player, box, FOR_SHIPS if vehicle == SHIP else FOR_TRAINS)
        out.built[vehicle] = 4 * built
        out.star_rise[vehicle][0] = 2 * multiplier * (stars[min(built + 2, PIECES)] - stars[built])
        out.star_rise[vehicle][1] = multiplier * (stars[PIECES] - stars[built])
        out.column[vehicle] = 6 * column_steps(player, box, vehicle) if built < PIECES else 0


cdef inline void describe_achievements(
    const Components* box, const Forecast* forecast, const Player* player, int seat, AchievementInputs* out
) noexcept nogil:
    cdef Input* best = out.best_uncovered
    cdef int index, units
    for index in range(<int>ACHIEVEMENTS):
        units = 4 * min(forecast.units[seat][index], 20) * (player.multiplier[index] == 0)
        out.multiplier[index] = 4 * multiplier_on(player, box, index)
        out.uncovered_units[index] = units
        out.covered += 4 * (player.multiplier[index] != 0)
        best[2] = max(best[2], min(best[1], units))
        best[1] = max(best[1], min(best[0], units))
        best[0] = max(best[0], units)
    out.vp = forecast.achievement_vp[seat] // 4
    out.region_vp = forecast.region_vp[seat] // 6
    units = box.region_units[REGIONS] - forecast.units[seat][<int>FOR_REGIONS]
    out.regions_prize = units * multiplier_on(player, box, FOR_REGIONS)


cdef inline void describe_seat(
    const State* state, const Components* box, const Forecast* forecast, int seat, InputRow* row
) noexcept nogil:
    """Fill a row on which `describe_box` has been called."""
    cdef const Player* player = &state.players[seat]
    cdef Inputs* out = &row.named
    memset(&out.time, 0, sizeof(Inputs) - sizeof(BoxInputs))
    describe_time(state, box, forecast, seat, &out.time)
    describe_workers(state, box, player, &out.workers)
    describe_means(box, player, &out.means)
    describe_factories(state, box, player, &out.factories)
    describe_contracts(box, player, &out.contracts)
    describe_map(state, box, forecast, seat, &out.map)
    describe_transport(box, player, &out.map)
    describe_achievements(box, forecast, player, seat, &out.achievements)
