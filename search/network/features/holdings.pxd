"""The inputs that follow from a player's own board alone: means, factories, contracts, pieces and achievements."""

from libc.stdint cimport int16_t, int32_t, uint64_t
from libc.string cimport memcpy, memset

from nippon.engine.rules.bits cimport Bits, bits_below, count_bits, first_bit, has
from nippon.engine.rules.consolidate cimport coal_income, kept_coal, yen_income
from nippon.engine.rules.export cimport contracts_within_reach, covers, pile, shortfall
from nippon.engine.rules.factories cimport goods_made, machine_price, missing_knowledge
from nippon.engine.rules.scoring cimport EndScore, count_end_score, multiplier_on
from nippon.engine.rules.state cimport (
    ACHIEVEMENTS, COAL_TRACK, CONTRACTS, FOR_COAL, FOR_KNOWLEDGE, FOR_REGIONS, FOR_SHIPS, FOR_TRAINS,
    INCOME_TRACK, KNOWLEDGE_TRACK, MOST_PER_ACTION, PIECES, PRODUCTS, REGIONS, SHIP, TRACKS, VEHICLES, Components,
    Contract, Lasting, Piles, Player, State, TrackTable, Workers,
)
from nippon.engine.rules.tracks cimport track_value
from nippon.engine.rules.transport cimport column_steps, transport_price
from nippon.search.judges.forecast cimport colours_at_the_end
from nippon.search.network.features.appraisal cimport Appraisal
from nippon.search.network.features.effects cimport add_triggers, describe_lasting
from nippon.search.network.features.layout cimport (
    MOST_GOODS, AchievementInputs, ContractInputs, ContractTotals, FactoryInputs, Inputs, LastingInputs, MeansInputs,
    Rise, StarRise, TransportInputs, clipped,
)
from nippon.search.network.features.prospects cimport describe_bonuses, describe_offer, describe_prospects, produce
from nippon.search.network.kernels.format cimport ON


cdef struct Holdings:  # all that these inputs may depend on
    Player player  # without VP and workers
    Bits offered  # the factories that it could still build
    int16_t can_act  # whether there is room for a worker
    int16_t last_colours  # how many, as `colours_at_the_end` says


cdef inline void read_holdings(const State* state, const Components* box, int seat, Holdings* holdings) noexcept nogil:
    cdef const Player* player = &state.players[seat]
    memcpy(&holdings.player, player, sizeof(Player))
    memset(&holdings.player.workers, 0, sizeof(Workers))
    holdings.player.vp = 0
    holdings.offered = state.factories_on_offer & ~player.barred_factories
    holdings.can_act = player.workers.size < box.max_held
    holdings.last_colours = colours_at_the_end(state, player)


cdef inline int rise(const TrackTable* track, const int32_t* values, int step, int steps) noexcept nogil:
    return values[min(step + steps, track.top)] - values[step]


cdef inline Rise value_rise(const TrackTable* track, int step) noexcept nogil:
    return Rise(ON * rise(track, track.values, step, 1), 4 * rise(track, track.values, step, 3))


cdef inline StarRise star_rise(const TrackTable* track, int step, int multiplier) noexcept nogil:
    return StarRise(
        2 * multiplier * rise(track, track.stars, step, 1),
        2 * multiplier * rise(track, track.stars, step, 3),
        multiplier * rise(track, track.stars, step, track.top),
    )


cdef inline void describe_tracks(const Components* box, const Player* player, MeansInputs* out) noexcept nogil:
    cdef const TrackTable* income = &box.tracks[<int>INCOME_TRACK]
    cdef const TrackTable* coal = &box.tracks[<int>COAL_TRACK]
    cdef const TrackTable* knowledge = &box.tracks[<int>KNOWLEDGE_TRACK]
    cdef int track, income_step = player.track[<int>INCOME_TRACK], coal_step = player.track[<int>COAL_TRACK]
    cdef int knowledge_step = player.track[<int>KNOWLEDGE_TRACK]
    out.yen_income = yen_income(player, box) // 1000
    out.coal_income = 3 * coal_income(player, box)
    out.knowledge = 4 * track_value(player, box, KNOWLEDGE_TRACK)
    out.rise[<int>INCOME_TRACK].next = rise(income, income.values, income_step, 1) // 256
    out.rise[<int>INCOME_TRACK].further = rise(income, income.values, income_step, 4) // 512
    out.rise[<int>COAL_TRACK] = value_rise(coal, coal_step)
    out.rise[<int>KNOWLEDGE_TRACK] = value_rise(knowledge, knowledge_step)
    for track in range(<int>TRACKS):
        out.room[track] = 2 * (box.tracks[track].top - player.track[track])
    out.coal_stars = star_rise(coal, coal_step, multiplier_on(player, box, FOR_COAL))
    out.knowledge_stars = star_rise(knowledge, knowledge_step, multiplier_on(player, box, FOR_KNOWLEDGE))


cdef inline void describe_effects(const Components* box, const Player* player, LastingInputs* out) noexcept nogil:
    cdef Lasting lasting = player.lasting
    cdef Bits rest = player.products if player.triggers else 0
    while rest:
        add_triggers(&lasting, box, player.factory[first_bit(rest)])
        rest &= rest - 1
    describe_lasting(&lasting, out)


cdef inline void describe_means(const Components* box, const Holdings* holdings, MeansInputs* out) noexcept nogil:
    cdef const Player* player = &holdings.player
    cdef int count, yen = player.yen, machine = machine_price(player, box), piece = transport_price(player, box)
    memset(out, 0, sizeof(MeansInputs))
    out.yen = min(yen // 1000, 60)
    out.coal = 2 * min(player.coal, 30)
    out.blueprints = 2 * min(player.blueprints, 30)
    out.few_blueprints = 4 * min(player.blueprints, 3)
    for count in range(1, 3):
        out.upgrades += ON * (player.blueprints >= count * box.upgrade_blueprints)
    if holdings.can_act:
        out.usable_yen = min(yen // 500, 24)
        out.usable_coal = 3 * min(player.coal, 6)
        out.affords_factory = ON * (yen >= box.factory_price)
        for count in range(MOST_PER_ACTION):
            out.affords_steps[count] = ON * (yen >= box.track_price[count])
            out.affords_machines += 6 * (yen >= (count + 1) * machine)
            out.affords_pieces += 6 * (yen >= (count + 1) * piece)
    describe_tracks(box, player, out)
    describe_effects(box, player, &out.lasting)


cdef inline void describe_factories(const Components* box, const Holdings* holdings, FactoryInputs* out) noexcept nogil:
    cdef const Player* player = &holdings.player
    cdef int product, level, index, missing, owned = count_bits(player.products)
    cdef Bits rest = player.products
    cdef bint can_build  # each product has a factory for every seat
    memset(out, 0, sizeof(FactoryInputs))
    for index in range(PRODUCTS):
        out.count[index] = ON * (owned > index)
    for product in range(PRODUCTS):
        level, missing = box.products[product].level - 1, missing_knowledge(player, box, product)
        can_build = not has(player.products, product)
        out.open_to_build[level] += 6 * (can_build & (missing <= player.blueprints))
        out.missing_knowledge[level] += 2 * can_build * missing
    while rest:
        product = first_bit(rest)
        rest &= rest - 1
        level = box.products[product].level - 1
        out.of_level[level] += ON
        out.goods[level] += 4 * player.goods[product]
        out.output[level] += 4 * (box.factories[player.factory[product]].output + player.machine[product])
        for index in range(MOST_GOODS):
            out.holding[index] += 6 * (player.goods[product] > index)
        out.with_machine[player.machine[product]] += 6
        out.coal_needed += 2 * player.coal_cost[product]
    out.full = ON * count_bits(player.products & ~player.unfilled)
    out.spare_machines = 6 * player.spare_machines
    if holdings.can_act:
        out.now = produce(box, player, player.coal, False).made
    out.after_income = produce(box, player, kept_coal(player) + coal_income(player, box), False).made


cdef inline uint64_t packed_totals(const Contract* contract) noexcept nogil:
    """A contract's `ContractTotals` in one word, so that one addition sums all four."""
    cdef uint64_t vp = (contract.pay.vp + 1) // 2, yen = contract.pay.yen // 1000
    cdef uint64_t steps = 2 * contract.pay.steps[<int>INCOME_TRACK]
    return 3 | vp << 16 | yen << 32 | steps << 48


cdef inline void describe_contracts(const Components* box, const Player* player, ContractInputs* out) noexcept nogil:
    cdef Piles produced = 0
    cdef Bits rest = player.products, within_reach = contracts_within_reach(player, box)
    cdef const Contract* contract
    cdef uint64_t totals, unfulfilled = 0, possible = 0, after_producing = 0, fulfillable = 0
    cdef int product, worth, best = 0, factories = count_bits(player.products)
    cdef bint ready, owns_enough, makes_enough
    while rest:
        product = first_bit(rest)
        rest &= rest - 1
        produced += pile(player.goods[product] + goods_made(player, box, product))
    rest = bits_below(CONTRACTS) & ~player.fulfilled
    while rest:
        contract = &box.contracts[first_bit(rest)]
        ready = has(within_reach, first_bit(rest))
        rest &= rest - 1
        owns_enough, makes_enough = contract.parts <= factories, covers(produced, contract.needs[0])
        if player.wild_goods:
            makes_enough = shortfall(produced, contract.needs[0]) <= player.wild_goods
            owns_enough |= makes_enough
        totals = packed_totals(contract)
        unfulfilled += totals
        possible += totals * owns_enough
        after_producing += totals * makes_enough
        fulfillable += totals * ready
        worth = contract.pay.vp + contract.pay.yen // 2000 + contract.pay.steps[<int>INCOME_TRACK]
        best = max(best, ready * worth)
    memcpy(&out.open, &unfulfilled, sizeof(ContractTotals))
    memcpy(&out.possible, &possible, sizeof(ContractTotals))
    memcpy(&out.after_producing, &after_producing, sizeof(ContractTotals))
    memcpy(&out.ready, &fulfillable, sizeof(ContractTotals))
    out.best_ready = best
    out.one_short = ON * (count_bits(player.fulfilled) % box.contracts_per_unit != 0)


cdef inline void describe_transport(const Components* box, const Player* player, TransportInputs* out) noexcept nogil:
    cdef const int32_t* stars
    cdef int vehicle, built, multiplier
    for vehicle in range(<int>VEHICLES):
        stars = box.vehicle_stars[vehicle]
        built = player.built[vehicle]
        multiplier = multiplier_on(player, box, FOR_SHIPS if vehicle == SHIP else FOR_TRAINS)
        out.built[vehicle] = 4 * built
        out.stars[vehicle].two_more = 2 * multiplier * (stars[min(built + 2, PIECES)] - stars[built])
        out.stars[vehicle].all = multiplier * (stars[PIECES] - stars[built])
        out.column[vehicle] = 6 * column_steps(player, box, vehicle) if built < PIECES else 0


cdef inline void describe_achievements(
    const Components* box, const Player* player, const EndScore* end, AchievementInputs* out
) noexcept nogil:
    cdef const int* units = &end.units[0]
    cdef int index, uncovered, best = 0, second = 0, third = 0, covered = 0
    for index in range(<int>ACHIEVEMENTS):
        uncovered = 4 * min(units[index], 20) * (player.multiplier[index] == 0)
        out.multiplier[index] = 4 * multiplier_on(player, box, index)
        out.uncovered_units[index] = uncovered
        covered += player.multiplier[index] != 0
        third = max(third, min(second, uncovered))
        second = max(second, min(best, uncovered))
        best = max(best, uncovered)
    out.best_uncovered, out.second_uncovered, out.third_uncovered = best, second, third
    out.covered = 4 * covered
    out.vp = clipped(end.vp // 4)
    out.regions_prize = (box.region_units[REGIONS] - units[<int>FOR_REGIONS]) * multiplier_on(player, box, FOR_REGIONS)


cdef inline int describe_holdings(
    const Components* box, const Appraisal* appraisal, const Holdings* holdings, Inputs* out
) noexcept nogil:
    """Returns the VP that the end would add."""
    cdef EndScore end
    count_end_score(&holdings.player, box, holdings.last_colours, &end)
    describe_achievements(box, &holdings.player, &end, &out.achievements)
    describe_means(box, holdings, &out.means)
    describe_factories(box, holdings, &out.factories)
    describe_contracts(box, &holdings.player, &out.contracts)
    describe_transport(box, &holdings.player, &out.map.transport)
    describe_bonuses(appraisal, &holdings.player, &out.effects)
    describe_offer(box, appraisal, &holdings.player, holdings.offered, holdings.can_act, &out.offer)
    describe_prospects(box, &holdings.player, holdings.can_act, end.units, &out.prospects)
    return end.vp
