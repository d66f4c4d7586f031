"""The Invest, Produce and Machinery actions."""

from nippon.engine.rules.bits cimport all_if, bit, bit_if, bits_below, bytes_up_to
from nippon.engine.rules.export cimport add_goods
from nippon.engine.rules.state cimport (
    BEST_MACHINE, FACTORIES_PER_PRODUCT, INCOME_TRACK, INVEST, KNOWLEDGE_TRACK, MACHINE_LIMIT, MAX_KNOWLEDGE, SHIP,
    SPARE, TRAIN, Components, Factory, Lasting, Player, State, Steps, mover,
)
from nippon.engine.rules.tracks cimport gain, gain_steps, track_value
from nippon.engine.rules.triggers cimport trigger


cdef inline Steps factories_within(const State* state, const Components* box, int reach) noexcept nogil:
    """The factories that the mover could build with this much knowledge."""
    cdef const Player* player = mover(state)
    cdef Steps factories = box.factories_for[min(reach, MAX_KNOWLEDGE)] & ~player.barred_factories
    return factories & state.factories_on_offer & all_if(player.yen >= box.factory_price)


cdef inline Steps buildable_factories(const State* state, const Components* box) noexcept nogil:
    return factories_within(state, box, track_value(mover(state), box, KNOWLEDGE_TRACK) + mover(state).blueprints)


cdef inline int missing_knowledge(const Player* player, const Components* box, int product) noexcept nogil:
    return max(0, box.products[product].knowledge - track_value(player, box, KNOWLEDGE_TRACK))


cdef inline void add_lasting(Lasting* total, const Lasting* more) noexcept nogil:
    total.income_yen += more.income_yen
    total.income_coal += more.income_coal
    total.free_wages += more.free_wages
    total.knowledge_steps += more.knowledge_steps
    total.mines_steps += more.mines_steps
    total.machine_discount += more.machine_discount
    total.transport_discount += more.transport_discount
    total.export_yen += more.export_yen
    total.export_vp += more.export_vp
    total.market_vp += more.market_vp
    total.ship_vp += more.ship_vp
    total.train_influence += more.train_influence
    total.keep_coal += more.keep_coal
    total.column_steps += more.column_steps
    total.coal_stars += more.coal_stars
    total.knowledge_stars += more.knowledge_stars


cdef inline void install_machines(Player* player, int product, int steps) noexcept nogil:
    player.machine[product] += steps
    player.machine_steps += steps
    player.raisable &= ~bit_if(player.machine[product] == BEST_MACHINE, product)


cdef inline void own_factory(State* state, Player* player, const Components* box, int factory) noexcept nogil:
    cdef int product = factory // FACTORIES_PER_PRODUCT
    state.factories_on_offer &= ~bit(factory)
    player.barred_factories |= bits_below(FACTORIES_PER_PRODUCT) << product * FACTORIES_PER_PRODUCT
    player.products |= bit(product)
    player.unfilled |= bit(product)
    player.raisable |= bit(product)
    player.factory[product] = factory
    player.coal_cost[product] = box.factories[factory].coal_cost
    player.triggers |= box.factories[factory].triggers
    add_lasting(&player.lasting, &box.factories[factory].lasting)


cdef inline void invest(State* state, const Components* box, int factory) noexcept nogil:
    """Pay, take the factory, apply its `once` effects, then move spare machines onto it."""
    cdef Player* player = mover(state)
    cdef const Factory* tile = &box.factories[factory]
    cdef int product = factory // FACTORIES_PER_PRODUCT
    cdef int moved = min(player.spare_machines, BEST_MACHINE - tile.machines)
    cdef int clear_columns = min(player.built[<int>SHIP], player.built[<int>TRAIN])
    player.yen -= box.factory_price
    player.blueprints -= missing_knowledge(player, box, product)
    trigger(player, box, INVEST, True, 0)  # of the earlier factories
    own_factory(state, player, box, factory)
    gain(player, box, &tile.once)
    if tile.lasting.column_steps:
        gain_steps(player, box, INCOME_TRACK, clear_columns * tile.lasting.column_steps)
    if tile.goods:
        add_goods(player, box, product, tile.goods)
    install_machines(player, product, tile.machines + moved)
    player.machine_steps -= moved
    player.spare_machines -= moved


cdef inline Steps runnable_factories(const Player* player) noexcept nogil:
    return player.unfilled & bytes_up_to(player.coal_cost, player.coal)


cdef inline int goods_made(const Player* player, const Components* box, int product) noexcept nogil:
    cdef int output = box.factories[player.factory[product]].output + player.machine[product]
    return min(output, box.storage - player.goods[product])


cdef inline void produce(Player* player, const Components* box, int product) noexcept nogil:
    player.coal -= player.coal_cost[product]
    add_goods(player, box, product, goods_made(player, box, product))


cdef inline int machine_price(const Player* player, const Components* box) noexcept nogil:
    return max(0, box.machine_price - player.lasting.machine_discount)


cdef inline bint can_buy_machine(const Player* player, const Components* box) noexcept nogil:
    return (player.yen >= machine_price(player, box)) & (player.machine_steps < MACHINE_LIMIT)


cdef inline Steps machine_places(const Player* player, const Components* box) noexcept nogil:
    """A step is kept as a spare only when no factory can be raised."""
    return (player.raisable | bit_if(player.raisable == 0, SPARE)) & all_if(can_buy_machine(player, box))


cdef inline void buy_machine(Player* player, const Components* box, int place) noexcept nogil:
    player.yen -= machine_price(player, box)
    if place == SPARE:
        player.spare_machines += 1
        player.machine_steps += 1
    else:
        install_machines(player, place, 1)
