"""What a step does, as a short list of traits with amounts. The network prices each trait at the start of a turn,
and a step's logit is the sum of its amounts times their prices. The numbering is part of the network file's format.
"""

from libc.stdint cimport int8_t, uint8_t

from nippon.engine.rules.bits cimport Bits, count_bits, has
from nippon.engine.rules.consolidate cimport multiplier_of
from nippon.engine.rules.factories cimport goods_made, machine_price, missing_knowledge
from nippon.engine.rules.market cimport best_tile, lowest_tile, slots_for, tiles_in, within
from nippon.engine.rules.scoring cimport (
    UNRANKED, Ranking, count_units, multiplier_on, place_vp, rank_parties, rank_region,
)
from nippon.engine.rules.state cimport (
    ACHIEVEMENTS, CHOOSE_ACHIEVEMENT, CHOOSE_ACTION, CHOOSE_CONTRACT, CHOOSE_FACTORY, CHOOSE_MACHINE, CHOOSE_PLACEMENT,
    CHOOSE_PRODUCT, CHOOSE_PUSHED_OUT, CHOOSE_REGION, CHOOSE_REWARD, CHOOSE_SITE, CHOOSE_SUPPLIER, CHOOSE_TRACK_STEPS,
    CHOOSE_WORKER, CITY_SLOTS, COAL_TRACK, CONSOLIDATE, END_TURN, FACTORIES_PER_PRODUCT, FOR_COAL, FOR_KNOWLEDGE,
    INCOME_TRACK, PRODUCTS, REWARD_KINDS, SHIP, SPARE, TRAIN, UPGRADE, WORKER_SLOTS, Components, Contract, Factory,
    Gains, Phase, Player, State, Step, TrackTable, mover,
)
from nippon.engine.rules.steps cimport goods_spent, site_price, slot_placed_on
from nippon.engine.rules.tracks cimport track_of
from nippon.engine.rules.transport cimport column_steps
from nippon.engine.rules.workers cimport slot_of
from nippon.search.judges.forecast cimport next_scoring
from nippon.search.network.features cimport ON, Input, describe_lasting, lead_in, rise, standing_of


cdef enum:  # where a trait has several numbers, the next one leaves room for them
    ACTION = 0
    ACTION_IN_OWN_COLOUR = 10
    ACTION_EMPTIES_SLOT = 19
    ACTION_MOVES_MARKER = 20
    ACTION_NEW_COLOUR_SPREAD = 21
    COLOUR_ON_SLOTS = 22
    COLOUR_IN_ROWS = 23
    COLOUR_OF_RIVALS = 24
    COLOUR_STAYS = 25
    COLOUR_ON_SLOT = 26
    ENDS = 31
    UPGRADES = 41
    TRACK_RISE = 47
    STAR_RISE = 50
    BUYS_STEPS = 51
    YEN_LEFT = 57
    FACTORY_LEVEL = 60
    BLUEPRINTS_PAID = 63
    FACTORY_SLOTS = 64
    FACTORY_NEW_REGIONS = 65
    GAINS = 66
    FACTORY_GOODS = 73
    FACTORY_MACHINES = 74
    FACTORY_PIECES = 75
    FACTORY_COAL = 77
    FACTORY_OUTPUT = 78
    LASTING = 79
    SITE = 91
    SITE_STANDING = 97
    SITE_IS_LAST = 115
    SITE_COLUMN = 116
    SWING = 117
    RUNS = 119
    RUN_MAKES = 122
    RUN_COAL = 123
    RUN_STOCK = 124
    RUN_SLOTS = 127
    RAISES = 128
    RAISE_SECOND = 132
    RAISE_COAL = 133
    RAISE_STOCK = 134
    RAISE_SLOTS = 135
    CONTRACT = 136
    CONTRACT_GAINS = 139
    CONTRACT_GOODS = 146
    CONTRACT_PARTS = 147
    SUPPLIES = 148
    SUPPLY_LEFT = 151
    SUPPLY_OUTPUT = 154
    SUPPLY_SLOTS = 155
    REGION_GAINS = 156
    REGION_STANDING = 163
    REGION_TILES = 172
    REGION_REACH = 173
    REGION_TAKEABLE = 174
    REGION_PIECES = 175
    PLACES = 176
    PLACE_NUMBER = 185
    PLACE_FOREIGN = 188
    PLACE_OUSTS_RIVAL = 189
    PLACE_OUSTS_OWN = 190
    PLACE_GOODS_LEFT = 191
    PLACE_FILLS_CITY = 192
    PLACE_STANDING = 193
    PLACE_GAINS = 201
    PUSHES_OWN = 208
    PUSHES_FOREIGN = 209
    REWARD_KIND = 210
    REWARD_MULTIPLIER = 213
    COVERS = 214
    COVERS_BY_MULTIPLIER = 223
    COVER_UNITS = 232
    COVER_GAIN = 241
    COVER_UNPAID = 242
    TRAITS = 243
    MOST_TRAITS = 10  # of one step; any more are left out

cdef struct Traits:
    int count
    uint8_t kinds[MOST_TRAITS]
    int8_t amounts[MOST_TRAITS]  # ON stands for 1.0

cdef struct Scene:  # what the steps of one choice have in common
    const State* state
    const Components* box
    const Player* player
    Ranking ranking  # of the region of a Market action
    int units[<int>ACHIEVEMENTS]


cdef inline void add(Traits* traits, int kind, int amount) noexcept nogil:
    if amount and traits.count < MOST_TRAITS:
        traits.kinds[traits.count] = kind
        traits.amounts[traits.count] = max(-127, min(amount, 127))
        traits.count += 1


cdef inline void add_gains(Traits* traits, int kind, const Gains* gains, int times) noexcept nogil:
    cdef int track
    add(traits, kind, gains.yen // 512 * times)
    add(traits, kind + 1, gains.coal * 4 * times)
    add(traits, kind + 2, gains.blueprints * 4 * times)
    add(traits, kind + 3, gains.vp * 2 * times)
    for track in range(3):
        add(traits, kind + 4 + track, gains.steps[track] * 4 * times)


cdef inline void add_yen_left(Traits* traits, const Scene* scene, int price) noexcept nogil:
    """Yen counts by what it can still buy before the next Consolidate."""
    cdef int yen = scene.player.yen, track = scene.box.track_price[1], factory = scene.box.factory_price
    add(traits, YEN_LEFT, -min(price, yen) // 512)
    add(traits, YEN_LEFT + 1, ON * (yen - price < track <= yen))
    add(traits, YEN_LEFT + 2, ON * (yen - price < factory <= yen))


cdef inline Bits outlets(const Scene* scene, int product) noexcept nogil:
    return slots_for(scene.state, product, best_tile(scene.player, scene.box, product, scene.box.storage))


cdef inline void action_traits(const Scene* scene, int action, Traits* traits) noexcept nogil:
    cdef const State* state = scene.state
    cdef int slot = slot_of(action)
    cdef int index, rows = 0, shared = 0
    add(traits, ACTION + action, ON)
    if action == CONSOLIDATE:
        return
    if state.slots[slot].colours & scene.player.workers.colours:
        add(traits, ACTION_IN_OWN_COLOUR + action, ON)
    else:
        for index in range(WORKER_SLOTS):
            shared += state.slots[index].colours & state.slots[slot].colours != 0
        add(traits, ACTION_NEW_COLOUR_SPREAD, 2 * shared)
    if state.slots[slot].size == 1:
        for index in range(scene.box.rows):
            rows += state.rows[index].size
        add(traits, ACTION_EMPTIES_SLOT if rows else ACTION_MOVES_MARKER, ON)


cdef inline void worker_traits(const Scene* scene, int colour, Traits* traits) noexcept nogil:
    cdef const State* state = scene.state
    cdef int slot = slot_of(state.move.action)
    cdef int index, on_slots = 0, in_rows = 0, rivals = 0
    for index in range(WORKER_SLOTS):
        on_slots += state.slots[index].of[colour]
        add(traits, COLOUR_ON_SLOT + index, ON * (state.slots[index].of[colour] > (index == slot)))
    for index in range(scene.box.rows):
        in_rows += state.rows[index].of[colour]
    for index in range(scene.box.seats):
        rivals += index != state.mover and has(state.players[index].workers.colours, colour)
    add(traits, COLOUR_ON_SLOTS, 3 * on_slots)
    add(traits, COLOUR_IN_ROWS, 4 * in_rows)
    add(traits, COLOUR_OF_RIVALS, ON * rivals * (state.slots[slot].of[colour] == 1))
    add(traits, COLOUR_STAYS, ON * (state.slots[slot].of[colour] > 1))


cdef inline void track_traits(const Scene* scene, int index, int steps, Traits* traits) noexcept nogil:
    cdef const TrackTable* track = &scene.box.tracks[index]
    cdef int step = scene.player.track[index], gain = rise(track, track.values, step, steps)
    cdef int multiplier = multiplier_on(scene.player, scene.box, FOR_COAL if index == COAL_TRACK else FOR_KNOWLEDGE)
    add(traits, TRACK_RISE + index, gain // 256 if index == INCOME_TRACK else gain * 6)
    add(traits, STAR_RISE, 3 * multiplier * rise(track, track.stars, step, steps))


cdef inline void purchase_traits(const Scene* scene, Step step, Traits* traits) noexcept nogil:
    cdef int track = track_of(scene.state.move.action)
    cdef int extra = scene.player.lasting.mines_steps if track == COAL_TRACK else scene.player.lasting.knowledge_steps
    add(traits, BUYS_STEPS + 3 * (track == COAL_TRACK) + step, ON)
    track_traits(scene, track, step + 1 + extra, traits)
    add_yen_left(traits, scene, scene.box.track_price[step])


cdef inline void factory_traits(const Scene* scene, int index, Traits* traits) noexcept nogil:
    cdef const Factory* factory = &scene.box.factories[index]
    cdef int product = index // FACTORIES_PER_PRODUCT
    cdef Bits slots = outlets(scene, product)
    cdef Input lasting[12]
    cdef int region, effect, new_regions = 0
    for region in range(4):
        new_regions += (within(slots, region) != 0) & (scene.player.influence[region] == 0)
    add(traits, FACTORY_LEVEL + scene.box.products[product].level - 1, ON)
    add(traits, BLUEPRINTS_PAID, 4 * missing_knowledge(scene.player, scene.box, product))
    add(traits, FACTORY_COAL, 4 * factory.coal_cost)
    add(traits, FACTORY_SLOTS, 2 * count_bits(slots))
    add(traits, FACTORY_GOODS, 4 * factory.goods)
    add(traits, FACTORY_MACHINES, 6 * factory.machines)
    add(traits, FACTORY_PIECES + factory.vehicle, 4 * factory.free_pieces)
    add(traits, FACTORY_OUTPUT, ON * (factory.output - 1))
    add_gains(traits, GAINS, &factory.once, 1)
    describe_lasting(&factory.lasting, lasting)
    for effect in range(12):
        add(traits, LASTING + effect, lasting[effect])
    add(traits, FACTORY_NEW_REGIONS, 4 * new_regions)


cdef inline void add_swing(const Scene* scene, const Ranking* before, Ranking* after, Traits* traits) noexcept nogil:
    """What a change of influence does to the next scoring, for the mover and for the others."""
    cdef int seat, change, own = 0, others = 0, scoring = next_scoring(scene.state)
    rank_parties(after, scene.box)
    for seat in range(scene.box.seats):
        change = place_vp(after, scene.box, seat, scoring) - place_vp(before, scene.box, seat, scoring)
        own += change * (seat == scene.state.mover)
        others += change * (seat != scene.state.mover)
    add(traits, SWING, own)
    add(traits, SWING + 1, others)


cdef inline int standing_in(const Scene* scene, const Ranking* ranking) noexcept nogil:
    cdef int seat = scene.state.mover
    return 8 if ranking.influence[seat] == UNRANKED else standing_of(lead_in(ranking, scene.box, seat))


cdef inline void site_traits(const Scene* scene, int region, Traits* traits) noexcept nogil:
    cdef const State* state = scene.state
    cdef int vehicle = state.move.vehicle
    cdef Ranking before, after
    rank_region(state, scene.box, region, &before)
    add(traits, SITE + 3 * vehicle + min(2, state.move.done), ON)
    add(traits, SITE_STANDING + 9 * vehicle + standing_in(scene, &before), ON)
    add(traits, SITE_IS_LAST, ON * (state.map.pieces[region] + 1 == scene.box.transport_spaces))
    add(traits, SITE_COLUMN, ON * column_steps(scene.player, scene.box, vehicle))
    add_yen_left(traits, scene, site_price(state, scene.box))
    if vehicle == TRAIN and before.influence[state.mover] != UNRANKED:
        after = before
        after.influence[state.mover] += scene.box.train_influence + scene.player.lasting.train_influence
        add_swing(scene, &before, &after, traits)


cdef inline void run_traits(const Scene* scene, int product, Traits* traits) noexcept nogil:
    cdef const Player* player = scene.player
    add(traits, RUNS + scene.box.products[product].level - 1, ON)
    add(traits, RUN_MAKES, 5 * goods_made(player, scene.box, product))
    add(traits, RUN_COAL, 3 * player.coal_cost[product])
    add(traits, RUN_STOCK + min(2, player.goods[product]), ON)
    add(traits, RUN_SLOTS, 2 * count_bits(outlets(scene, product)))


cdef inline void machine_traits(const Scene* scene, int place, Traits* traits) noexcept nogil:
    cdef const Player* player = scene.player
    add_yen_left(traits, scene, machine_price(player, scene.box))
    add(traits, RAISES + (0 if place == SPARE else scene.box.products[place].level), ON)
    if place != SPARE:
        add(traits, RAISE_SECOND, ON * player.machine[place])
        add(traits, RAISE_COAL, 3 * player.coal_cost[place])
        add(traits, RAISE_STOCK, 4 * player.goods[place])
        add(traits, RAISE_SLOTS, 2 * count_bits(outlets(scene, place)))


cdef inline void contract_traits(const Scene* scene, int index, Traits* traits) noexcept nogil:
    cdef const Contract* contract = &scene.box.contracts[index]
    cdef int part, goods = 0
    for part in range(contract.parts):
        goods += contract.amounts[part]
    add(traits, CONTRACT + scene.state.move.done, ON)
    add(traits, CONTRACT_GOODS, 3 * goods)
    add(traits, CONTRACT_PARTS, 4 * contract.parts)
    add_gains(traits, CONTRACT_GAINS, &contract.pay, 1)


cdef inline void supplier_traits(const Scene* scene, int product, Traits* traits) noexcept nogil:
    cdef int amount = scene.box.contracts[scene.state.move.contract].amounts[scene.state.move.next_amount]
    add(traits, SUPPLIES + scene.box.products[product].level - 1, ON)
    add(traits, SUPPLY_LEFT + min(2, scene.player.goods[product] - amount), ON)
    add(traits, SUPPLY_OUTPUT, 6 * scene.player.machine[product])
    add(traits, SUPPLY_SLOTS, 2 * count_bits(outlets(scene, product)))


cdef inline void region_traits(const Scene* scene, int region, Traits* traits) noexcept nogil:
    cdef const Player* player = scene.player
    cdef Ranking ranking
    cdef int product, value, slots, lead, tiles = 0, reach = 0
    for product in range(PRODUCTS):
        value = best_tile(player, scene.box, product, player.goods[product])
        slots = count_bits(within(slots_for(scene.state, product, value), region))
        tiles += min(slots, player.goods[product])
        reach += value * (slots != 0)
    rank_region(scene.state, scene.box, region, &ranking)
    lead = lead_in(&ranking, scene.box, scene.state.mover)
    add(traits, REGION_STANDING + standing_in(scene, &ranking), ON)
    add(traits, REGION_TILES, 4 * min(3, tiles))
    add(traits, REGION_REACH, reach)
    add(traits, REGION_TAKEABLE, ON * (lead <= 0 < lead + 2 * reach))
    add(traits, REGION_PIECES, 4 * (player.pieces[<int>SHIP][region] + player.pieces[<int>TRAIN][region]))
    add_gains(traits, REGION_GAINS, &scene.box.region_bonus[region], min(3, tiles))


cdef inline int ousted_by(const State* state, const Components* box, int slot) noexcept nogil:
    """The slot whose tile goes back if one is placed here (a rival's, where the lowest tie), or -1."""
    cdef int other, lowest, ousted = -1, city = slot // CITY_SLOTS
    if state.map.tile[slot]:
        return slot
    if tiles_in(state, city) >= box.tiles_per_city:
        lowest = lowest_tile(state, city)
        for other in range(city * CITY_SLOTS, (city + 1) * CITY_SLOTS):
            if state.map.tile[other] == lowest and (ousted < 0 or state.map.owner[other] != state.mover):
                ousted = other
    return ousted


cdef inline void placement_traits(const Scene* scene, Step step, Traits* traits) noexcept nogil:
    cdef const State* state = scene.state
    cdef const Components* box = scene.box
    cdef int slot = slot_placed_on(state, step), goods = goods_spent(step), region = state.move.region
    cdef int product = state.map.product[slot], ousted = ousted_by(state, box, slot)
    cdef int covered = box.foreign[slot % CITY_SLOTS], owner
    cdef Ranking after = scene.ranking
    if after.influence[state.mover] == UNRANKED:
        after.influence[state.mover] = scene.player.pieces[<int>TRAIN][region] * box.train_influence
    after.influence[state.mover] += box.products[product].influence[goods - 1]
    add(traits, PLACES + 3 * (box.products[product].level - 1) + goods - 1, ON)
    add(traits, PLACE_NUMBER + state.move.done, ON)
    if ousted >= 0:
        owner = state.map.owner[ousted]
        covered -= box.foreign[ousted % CITY_SLOTS]
        after.influence[owner] -= state.map.tile[ousted]
        if owner != state.mover and state.players[owner].influence[region] == state.map.tile[ousted]:
            after.influence[owner] = UNRANKED
        add(traits, PLACE_OUSTS_OWN if owner == state.mover else PLACE_OUSTS_RIVAL, 3 * state.map.tile[ousted])
    else:
        add(traits, PLACE_FILLS_CITY, ON * (tiles_in(state, slot // CITY_SLOTS) + 1 == box.tiles_per_city))
    after.influence[box.seats] = state.map.foreign[region] - covered or UNRANKED
    add_swing(scene, &scene.ranking, &after, traits)
    add(traits, PLACE_FOREIGN, 4 * covered)
    add(traits, PLACE_GOODS_LEFT, 4 * (scene.player.goods[product] - goods))
    add(traits, PLACE_STANDING + standing_of(lead_in(&after, box, state.mover)), ON)
    add_gains(traits, PLACE_GAINS, &box.region_bonus[region], 1)


cdef inline void cover_traits(const Scene* scene, int achievement, Traits* traits) noexcept nogil:
    cdef int multiplier = scene.state.move.multiplier, units = min(20, scene.units[achievement])
    add(traits, COVERS + achievement, ON)
    add(traits, COVERS_BY_MULTIPLIER + achievement, 4 * (multiplier - 4))
    add(traits, COVER_UNITS + achievement, 4 * units)
    add(traits, COVER_GAIN, units * (multiplier - scene.box.uncovered[achievement]))
    add(traits, COVER_UNPAID, ON * (1 - scene.box.uncovered[achievement]))


cdef inline void set_scene(Scene* scene, const State* state, const Components* box) noexcept nogil:
    scene.state, scene.box, scene.player = state, box, mover(state)
    if state.phase == CHOOSE_PLACEMENT:
        rank_region(state, box, state.move.region, &scene.ranking)
    elif state.phase == CHOOSE_ACHIEVEMENT:
        count_units(scene.player, box, scene.player.yen, scene.units)


cdef inline void list_traits(const Scene* scene, Step step, Traits* traits) noexcept nogil:
    cdef const State* state = scene.state
    cdef Phase phase = <Phase>state.phase
    traits.count = 0
    if step == END_TURN:
        add(traits, ENDS + state.move.action, ON)
    elif step >= UPGRADE:
        add(traits, UPGRADES + 3 * (phase != CHOOSE_ACTION) + step - UPGRADE, ON)
        track_traits(scene, step - UPGRADE, 1, traits)
    elif phase == CHOOSE_ACTION:
        action_traits(scene, step, traits)
    elif phase == CHOOSE_WORKER:
        worker_traits(scene, step, traits)
    elif phase == CHOOSE_TRACK_STEPS:
        purchase_traits(scene, step, traits)
    elif phase == CHOOSE_FACTORY:
        factory_traits(scene, step, traits)
    elif phase == CHOOSE_SITE:
        site_traits(scene, step, traits)
    elif phase == CHOOSE_PRODUCT:
        run_traits(scene, step, traits)
    elif phase == CHOOSE_MACHINE:
        machine_traits(scene, step, traits)
    elif phase == CHOOSE_CONTRACT:
        contract_traits(scene, step, traits)
    elif phase == CHOOSE_SUPPLIER:
        supplier_traits(scene, step, traits)
    elif phase == CHOOSE_REGION:
        region_traits(scene, step, traits)
    elif phase == CHOOSE_PLACEMENT:
        placement_traits(scene, step, traits)
    elif phase == CHOOSE_PUSHED_OUT:
        add(traits, PUSHES_OWN, ON * (state.map.owner[state.move.city * CITY_SLOTS + step] == state.mover))
        add(traits, PUSHES_FOREIGN, 4 * scene.box.foreign[step])
    elif phase == CHOOSE_REWARD:
        add(traits, REWARD_KIND + step % REWARD_KINDS, ON)
        add(traits, REWARD_MULTIPLIER, ON * (multiplier_of(step) - 4))
    else:
        cover_traits(scene, step, traits)
