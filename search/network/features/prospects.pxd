"""More inputs of a player's own board: the bonuses owned and on offer, and what the next actions could bring."""

from libc.string cimport memset

from nippon.engine.rules.bits cimport Bits, bit, bits_below, count_bits, first_bit, has, last_bit
from nippon.engine.rules.consolidate cimport coal_income, kept_coal, yen_income
from nippon.engine.rules.export cimport covers, pile
from nippon.engine.rules.factories cimport goods_made, machine_price, missing_knowledge
from nippon.engine.rules.scoring cimport multiplier_on
from nippon.engine.rules.state cimport (
    ACHIEVEMENTS, CONTRACTS, FACTORIES_PER_PRODUCT, FOR_CONTRACTS, FOR_FACTORIES, FOR_MACHINES, FOR_YEN, INCOME_TRACK,
    KNOWLEDGE_TRACK, MOST_PER_ACTION, PRODUCTS, Components, Contract, Piles, Player, TrackTable,
)
from nippon.search.network.features.appraisal cimport Appraisal, ProductOffer
from nippon.search.network.features.layout cimport (
    ContractTotals, EffectInputs, Input, LevelOffer, OfferInputs, Production, ProspectInputs, Run, TriggerInputs,
    clipped,
)
from nippon.search.network.kernels.format cimport ON


cdef inline void describe_bonuses(const Appraisal* appraisal, const Player* player, EffectInputs* out) noexcept nogil:
    cdef Bits rest = player.products
    cdef int factory, lasting = 0
    cdef size_t index
    memset(out, 0, sizeof(EffectInputs))
    while rest:
        factory = player.factory[first_bit(rest)]
        rest &= rest - 1
        lasting += appraisal.factories[factory].lasting
        for index in range(sizeof(TriggerInputs) // sizeof(Input)):
            (<Input*>&out.triggers)[index] += (<const Input*>&appraisal.triggers[factory])[index]
    out.lasting_worth = lasting // 2
    out.keep_coal, out.column_steps = 4 * player.lasting.keep_coal, ON * player.lasting.column_steps
    out.wild_goods = 4 * player.wild_goods


cdef inline void describe_offer(
    const Components* box, const Appraisal* appraisal, const Player* player, Bits offered, bint can_act,
    OfferInputs* out,
) noexcept nogil:
    cdef const ProductOffer* offer
    cdef LevelOffer* level
    cdef int product, missing, tiles
    memset(out, 0, sizeof(OfferInputs))
    for product in range(PRODUCTS):
        tiles = offered >> product * FACTORIES_PER_PRODUCT & bits_below(FACTORIES_PER_PRODUCT)
        offer = &appraisal.offers[product][tiles]
        level = &out.levels[box.products[product].level - 1]
        level.other_product = max(level.other_product, min(level.best, offer.best))
        level.runner_up = max(level.runner_up, level.other_product, offer.runner_up)
        level.best = max(level.best, offer.best)
        level.at_once, level.lasting = max(level.at_once, offer.at_once), max(level.lasting, offer.lasting)
        missing = missing_knowledge(player, box, product)
        out.within_knowledge = max(out.within_knowledge, (offer.best - 3 * missing) * (missing <= player.blueprints))
    out.affordable = out.within_knowledge * (can_act & (player.yen >= box.factory_price))


cdef inline Run produce(const Components* box, const Player* player, int coal, bint highest_first) noexcept nogil:
    """A Produce action with so much coal. The later products are of the higher levels in the printed game."""
    cdef Bits rest = player.unfilled
    cdef int product, made, goods = 0, influence = 0, parts = 0
    cdef bint runs
    while rest:
        product = last_bit(rest) if highest_first else first_bit(rest)
        rest &= ~bit(product)
        runs = (player.coal_cost[product] <= coal) & (parts < MOST_PER_ACTION)
        parts += runs
        coal -= runs * player.coal_cost[product]
        made = runs * goods_made(player, box, product)
        goods += made
        influence += made * box.products[product].influence[0]
    return Run(Production(3 * goods, influence), 3 * min(coal, 12))


cdef inline Piles after_supplying(Piles stock, const Contract* contract) noexcept nogil:
    """The fullest factories supply it. Taking a pile off the stock leaves the others."""
    cdef Piles left = 0
    cdef int part, goods
    for part in range(contract.parts):
        goods = (last_bit(stock >> 32) + 32 if stock >> 32 else last_bit(<Bits>stock | 1)) // 4 + (stock != 0)
        stock -= pile(goods)
        left += pile(max(0, goods - contract.amounts[part]))
    return stock + left


cdef inline ContractTotals best_export(const Components* box, const Player* player, Piles stock) noexcept nogil:
    """An Export action that takes the last contracts first, which are usually the largest."""
    cdef Bits rest = bits_below(CONTRACTS) & ~player.fulfilled
    cdef const Contract* contract
    cdef int count = 0, vp = 0, yen = 0, steps = 0
    while rest and stock and count < MOST_PER_ACTION:
        contract = &box.contracts[last_bit(rest)]
        rest &= ~bit(last_bit(rest))
        if covers(stock, contract.needs[0]):
            stock = after_supplying(stock, contract)
            count += 1
            vp += contract.pay.vp + player.lasting.export_vp
            yen += contract.pay.yen + player.lasting.export_yen
            steps += contract.pay.steps[<int>INCOME_TRACK]
    return ContractTotals(6 * count, vp, yen // 1000, 2 * steps)


cdef inline void describe_exports(const Components* box, const Player* player, ProspectInputs* out) noexcept nogil:
    cdef Bits rest = player.unfilled
    cdef Piles produced = player.stock
    cdef int product, goods, contract, part, wanted = 0
    while rest:
        product = first_bit(rest)
        rest &= rest - 1
        goods = player.goods[product]
        produced += pile(goods + goods_made(player, box, product)) - pile(goods)
    out.export_now = best_export(box, player, player.stock if player.coverable & ~player.fulfilled else 0)
    out.export_after_producing = best_export(box, player, produced)
    for contract in range(CONTRACTS):
        for part in range(box.contracts[contract].parts):
            wanted += box.contracts[contract].amounts[part] * (not has(player.fulfilled, contract))
    out.goods_wanted = wanted


cdef inline void describe_room(const Components* box, const Player* player, ProspectInputs* out) noexcept nogil:
    cdef const TrackTable* income = &box.tracks[<int>INCOME_TRACK]
    cdef const TrackTable* knowledge = &box.tracks[<int>KNOWLEDGE_TRACK]
    cdef int product, level, step, near = 0, far = 0, unbuilt = 0
    cdef int more_income = income.values[income.top] - income.values[player.track[<int>INCOME_TRACK]]
    for product in range(PRODUCTS):
        near += player.machine[product] == 1
        far += has(player.products, product) & (player.machine[product] == 0)
        level = box.products[product].level
        unbuilt += (level > 1) & (not has(player.products, product))
        if level > 1:
            step = player.track[<int>KNOWLEDGE_TRACK]
            while step < knowledge.top and knowledge.values[step] < box.products[product].knowledge:
                step += 1
            out.steps_to_level[level - 2] = 3 * (step - player.track[<int>KNOWLEDGE_TRACK])
    out.yen_room = more_income // 1000 * multiplier_on(player, box, FOR_YEN) // 3
    out.machines_near = 2 * near * multiplier_on(player, box, FOR_MACHINES)
    out.machines_far = 2 * far * multiplier_on(player, box, FOR_MACHINES)
    out.factories_room = 2 * unbuilt * multiplier_on(player, box, FOR_FACTORIES)
    out.contracts_room = (CONTRACTS - count_bits(player.fulfilled)) * multiplier_on(player, box, FOR_CONTRACTS) // 2


cdef inline void describe_prospects(
    const Components* box, const Player* player, bint can_act, const int* units, ProspectInputs* out
) noexcept nogil:
    cdef int index
    memset(out, 0, sizeof(ProspectInputs))
    for index in range(<int>ACHIEVEMENTS):
        out.achievement_vp[index] = clipped(units[index] * multiplier_on(player, box, index))
    describe_room(box, player, out)
    describe_exports(box, player, out)
    out.run_after_income = produce(box, player, kept_coal(player) + coal_income(player, box), True)
    out.odd_income = yen_income(player, box) % box.yen_per_unit // 500
    out.odd_blueprints = 4 * (player.blueprints % max(1, box.upgrade_blueprints))
    if can_act:
        out.run_now = produce(box, player, player.coal, True)
        out.odd_yen = player.yen % max(1, machine_price(player, box)) // 500
