"""Checked component numbers, copied into the struct that the rules read."""

from libc.stdint cimport int32_t

from nippon.engine.rules.bits cimport bit
from nippon.engine.rules.export cimport pile
from nippon.engine.rules.state cimport (
    BEST_MACHINE, COAL_TRACK, FACTORIES_PER_PRODUCT, INCOME_TRACK, KNOWLEDGE_TRACK, MAX_KNOWLEDGE, MAX_STORAGE, REGIONS,
    SHIP, TRAIN, Components, Contract, Factory, Gains, Product, TrackTable,
)

from nippon.engine import names


cdef class CompiledSet:
    """One set of components, for one number of players."""

    def __init__(self, numbers, str fingerprint not None, int players):
        cdef Components* box = &self.box
        self.fingerprint = fingerprint
        box.seats = players
        box.last_wins_tie = numbers.end.tie == "last"
        fill_board(box, numbers, numbers.players[str(players)])
        fill_costs(box, numbers.costs)
        fill_transport(box, numbers.transport)
        fill_rewards(box, numbers.rewards, numbers.achievements)
        fill_track(&box.tracks[<int>INCOME_TRACK], numbers.tracks.income.values, ())
        fill_track(&box.tracks[<int>COAL_TRACK], numbers.tracks.coal.values, numbers.tracks.coal.stars)
        fill_track(&box.tracks[<int>KNOWLEDGE_TRACK], numbers.tracks.knowledge.values, numbers.tracks.knowledge.stars)
        for index, product in enumerate(names.PRODUCTS):
            fill_product(&box.products[index], numbers.level_of(product), numbers.level(product))
        for index, factory in enumerate(names.FACTORIES):
            level = numbers.level(names.PRODUCTS[index // FACTORIES_PER_PRODUCT])
            fill_factory(&box.factories[index], numbers.factories[factory], level.coal, box.storage)
            fill_triggers(box, index, numbers.factories[factory])
            for knowledge in range(level.knowledge, MAX_KNOWLEDGE + 1):
                box.factories_for[knowledge] |= bit(index)
        for index, number in enumerate(names.CONTRACTS):
            fill_contract(&box.contracts[index], numbers.contract(number))

    @property
    def players(self):
        return self.box.seats


cdef fill(int32_t* target, values):
    for index, value in enumerate(values):
        target[index] = value


cdef fill_board(Components* box, numbers, table):
    box.workers_per_colour = table.workers_per_colour
    box.rows = table.rows
    box.row_size = table.row_size
    box.tiles_per_city = table.tiles_per_city
    box.transport_spaces = table.transport_spaces
    box.per_slot = numbers.workers.per_slot
    box.max_held = numbers.workers.max_held
    box.storage = numbers.goods.storage
    box.highest_tile = max(numbers.influence.tiles)
    fill(box.foreign, numbers.cities.foreign)
    for scoring, places in enumerate(table.region_vp):
        fill(box.region_vp[scoring], places)
    for value in numbers.influence.tiles:
        box.hand[value] += 1
    for region, bonus in enumerate(numbers.regions.bonus):
        fill_gains(&box.region_bonus[region], bonus)


cdef fill_costs(Components* box, costs):
    fill(box.track_price, costs.track_steps)
    box.factory_price = costs.factory
    box.machine_price = costs.machine
    box.transport_price = costs.transport
    box.wage = costs.wage
    box.unpaid_wage_vp = costs.unpaid_wage_vp
    box.upgrade_blueprints = costs.upgrade_blueprints


cdef fill_transport(Components* box, transport):
    box.ship_vp = transport.ship_vp
    box.ship_places = transport.ship_places
    box.train_influence = transport.train_influence
    box.trains_need_tile = transport.trains_need_tile
    fill(box.column_income, transport.column_income)
    fill(box.vehicle_stars[<int>SHIP], transport.ship_stars)
    fill(box.vehicle_stars[<int>TRAIN], transport.train_stars)


cdef fill_rewards(Components* box, rewards, achievements):
    fill(box.best_multiplier, rewards.best_multiplier)
    box.reward_bonus[0].yen = rewards.bonus.yen
    box.reward_bonus[1].coal = rewards.bonus.coal
    box.reward_bonus[2].blueprints = rewards.bonus.blueprints
    fill(box.uncovered, [getattr(achievements.uncovered, name) for name in names.ACHIEVEMENTS])
    fill(box.region_units, achievements.region_units)
    box.yen_per_unit = achievements.yen_per_unit
    box.contracts_per_unit = achievements.contracts_per_unit


cdef fill_track(TrackTable* track, values, stars):
    track.top = len(values) - 1
    fill(track.values, values)
    fill(track.stars, stars)


cdef fill_gains(Gains* gains, source):
    gains.yen = source.yen
    gains.coal = source.coal
    gains.blueprints = source.blueprints
    gains.vp = source.vp
    gains.wild_goods = source.wild_goods
    fill(gains.steps, (source.income_steps, source.coal_steps, source.knowledge_steps))


cdef fill_product(Product* product, int number, level):
    cdef int goods
    product.level = number
    product.knowledge = level.knowledge
    fill(product.influence, level.influence)
    for goods in range(MAX_STORAGE + 1):
        for value in level.influence[:goods]:
            product.tiles_for[goods] |= bit(value)


cdef fill_factory(Factory* factory, effects, int coal, int storage):
    once, lasting = effects.once, effects.lasting
    fill_gains(&factory.once, once)
    factory.goods = min(once.goods, storage)
    factory.machines = min(once.machines, BEST_MACHINE)
    factory.vehicle = TRAIN if once.trains else SHIP
    factory.free_pieces = min(once.ships + once.trains, REGIONS)
    factory.multiplier = once.multiplier
    factory.coal_cost = max(0, coal - lasting.coal_discount)
    factory.output = 1 + lasting.extra_goods
    factory.lasting = dict(lasting)


cdef fill_triggers(Components* box, int factory, effects):
    cdef int index
    for action, gains in effects.on.paying.items():
        index = names.ACTIONS.index(action)
        fill_gains(&box.on[factory][index], gains)
        box.factories[factory].triggers |= bit(index)
    for action, gains in effects.each.paying.items():
        index = names.ACTIONS.index(action)
        fill_gains(&box.each[factory][index], gains)
        box.factories[factory].triggers |= bit(index)


cdef fill_contract(Contract* contract, source):
    cdef int part
    fill_gains(&contract.pay, source)
    contract.parts = len(source.goods)
    fill(contract.amounts, source.goods)
    for part in reversed(range(contract.parts)):
        contract.needs[part] = contract.needs[part + 1] + pile(contract.amounts[part])
