"""The traits of the steps on a player's own board: tracks, factories, machines and contracts."""

from nippon.engine.rules.bits cimport Bits, count_bits
from nippon.engine.rules.export cimport amount_due, wild_goods_paid
from nippon.engine.rules.factories cimport goods_made, machine_price, missing_knowledge
from nippon.engine.rules.market cimport within
from nippon.engine.rules.scoring cimport multiplier_on
from nippon.engine.rules.state cimport (
    COAL_TRACK, FACTORIES_PER_PRODUCT, FOR_COAL, FOR_KNOWLEDGE, INCOME_TRACK, REGIONS, SPARE, WILD, Contract, Factory,
    Gains, Lasting, Player, Step, TrackTable,
)
from nippon.engine.rules.tracks cimport track_of
from nippon.search.network.features.effects cimport add_triggers, describe_lasting, gains_of_building
from nippon.search.network.features.holdings cimport rise
from nippon.search.network.features.layout cimport LASTING_INPUTS, LastingRow
from nippon.search.network.kernels.format cimport ON
from nippon.search.network.traits.kinds cimport (
    BLUEPRINTS_PAID, BUYS_KNOWLEDGE, BUYS_MINES, BUYS_SPARE, CONTRACT, CONTRACT_GAINS, CONTRACT_GOODS, CONTRACT_PARTS,
    FACTORY_COAL, FACTORY_GAINS, FACTORY_GOODS, FACTORY_LASTING, FACTORY_LASTING_WORTH, FACTORY_LEVEL, FACTORY_MACHINES,
    FACTORY_NEW_REGIONS, FACTORY_OUTPUT, FACTORY_PIECES, FACTORY_SLOTS, FACTORY_WORTH, RAISE_COAL, RAISE_SECOND,
    RAISE_SLOTS, RAISE_STOCK, RAISES, RUN_COAL, RUN_MAKES, RUN_SLOTS, RUN_STOCK, RUNS, STAR_RISE, STOCKS, SUPPLIES,
    SUPPLY_LEFT, SUPPLY_OUTPUT, SUPPLY_SLOTS, TRACK_RISE,
)
from nippon.search.network.traits.lists cimport Decision, Traits, add, add_gains, add_price, outlets


cdef inline int level_of(const Decision* decision, int product) noexcept nogil:
    """From 0."""
    return decision.box.products[product].level - 1


cdef inline void track_traits(const Decision* decision, int index, int steps, Traits* traits) noexcept nogil:
    cdef const TrackTable* track = &decision.box.tracks[index]
    cdef int step = decision.player.track[index], gain = rise(track, track.values, step, steps)
    cdef int achievement = FOR_COAL if index == COAL_TRACK else FOR_KNOWLEDGE
    cdef int multiplier = multiplier_on(decision.player, decision.box, achievement)
    add(traits, TRACK_RISE + index, gain // 256 if index == INCOME_TRACK else gain * 6)
    add(traits, STAR_RISE, 3 * multiplier * rise(track, track.stars, step, steps))


cdef inline void purchase_traits(const Decision* decision, Step step, Traits* traits) noexcept nogil:
    cdef int track = track_of(decision.state.move.action)
    cdef const Lasting* lasting = &decision.player.lasting
    cdef int extra = lasting.mines_steps if track == COAL_TRACK else lasting.knowledge_steps
    add(traits, (BUYS_MINES if track == COAL_TRACK else BUYS_KNOWLEDGE) + step, ON)
    track_traits(decision, track, step + 1 + extra, traits)
    add_price(traits, decision, decision.box.track_price[step])


cdef inline void factory_traits(const Decision* decision, int index, Traits* traits) noexcept nogil:
    cdef const Factory* factory = &decision.box.factories[index]
    cdef int region, effect, product = index // FACTORIES_PER_PRODUCT, new_regions = 0
    cdef Bits slots = outlets(decision, product)
    cdef Gains gains = gains_of_building(decision.player, decision.box, factory)
    cdef Lasting lasting = factory.lasting
    cdef LastingRow row
    for region in range(REGIONS):
        new_regions += (within(slots, region) != 0) & (decision.player.influence[region] == 0)
    add(traits, FACTORY_LEVEL + level_of(decision, product), ON)
    add(traits, BLUEPRINTS_PAID, 4 * missing_knowledge(decision.player, decision.box, product))
    add(traits, FACTORY_COAL, 4 * factory.coal_cost)
    add(traits, FACTORY_SLOTS, 2 * count_bits(slots))
    add(traits, FACTORY_GOODS, 4 * (factory.goods + gains.wild_goods))
    add(traits, FACTORY_MACHINES, 6 * factory.machines)
    add(traits, FACTORY_PIECES + factory.vehicle, 4 * factory.free_pieces)
    add(traits, FACTORY_OUTPUT, ON * (factory.output - 1))
    add_gains(traits, FACTORY_GAINS, &gains, 1)
    add_triggers(&lasting, decision.box, index)
    describe_lasting(&lasting, &row.named)
    for effect in range(LASTING_INPUTS):
        if row.values[effect]:
            add(traits, FACTORY_LASTING + effect, row.values[effect])
    add(traits, FACTORY_NEW_REGIONS, 4 * new_regions)
    add(traits, FACTORY_WORTH, decision.appraisal.factories[index].whole)
    add(traits, FACTORY_LASTING_WORTH, decision.appraisal.factories[index].lasting)


cdef inline void run_traits(const Decision* decision, int product, Traits* traits) noexcept nogil:
    cdef const Player* player = decision.player
    add(traits, RUNS + level_of(decision, product), ON)
    add(traits, RUN_MAKES, 5 * goods_made(player, decision.box, product))
    add(traits, RUN_COAL, 3 * player.coal_cost[product])
    add(traits, RUN_STOCK + min(STOCKS - 1, player.goods[product]), ON)
    add(traits, RUN_SLOTS, 2 * count_bits(outlets(decision, product)))


cdef inline void machine_traits(const Decision* decision, int place, Traits* traits) noexcept nogil:
    cdef const Player* player = decision.player
    add_price(traits, decision, machine_price(player, decision.box))
    if place == SPARE:
        add(traits, BUYS_SPARE, ON)
        return
    add(traits, RAISES + level_of(decision, place), ON)
    add(traits, RAISE_SECOND, ON * player.machine[place])
    add(traits, RAISE_COAL, 3 * player.coal_cost[place])
    add(traits, RAISE_STOCK, 4 * player.goods[place])
    add(traits, RAISE_SLOTS, 2 * count_bits(outlets(decision, place)))


cdef inline void contract_traits(const Decision* decision, int index, Traits* traits) noexcept nogil:
    cdef const Contract* contract = &decision.box.contracts[index]
    cdef int part, goods = 0
    for part in range(contract.parts):
        goods += contract.amounts[part]
    add(traits, CONTRACT + decision.state.move.done, ON)
    add(traits, CONTRACT_GOODS, 3 * goods)
    add(traits, CONTRACT_PARTS, 4 * contract.parts)
    add_gains(traits, CONTRACT_GAINS, &contract.pay, 1)


cdef inline void supplier_traits(const Decision* decision, Step step, Traits* traits) noexcept nogil:
    """Wild goods are seen as those of a factory of the lowest level that has no slots to fill."""
    cdef const Player* player = decision.player
    if step >= WILD:
        add(traits, SUPPLIES, ON)
        add(traits, SUPPLY_LEFT + min(STOCKS - 1, player.wild_goods - wild_goods_paid(step)), ON)
        return
    add(traits, SUPPLIES + level_of(decision, step), ON)
    add(traits, SUPPLY_LEFT + min(STOCKS - 1, player.goods[step] - amount_due(decision.state, decision.box)), ON)
    add(traits, SUPPLY_OUTPUT, 6 * player.machine[step])
    add(traits, SUPPLY_SLOTS, 2 * count_bits(outlets(decision, step)))
