"""A `Table` to the compiled state and back."""

from nippon.engine.bridge.compiled_set cimport CompiledSet
from nippon.engine.bridge.cursor cimport Cursor
from nippon.engine.rules.bits cimport bit, bit_if, bits_below, has
from nippon.engine.rules.export cimport add_goods
from nippon.engine.rules.factories cimport install_machines, own_factory
from nippon.engine.rules.flow cimport resume_play
from nippon.engine.rules.market cimport put_tile, reprice_city
from nippon.engine.rules.state cimport (
    ACHIEVEMENTS, CITIES, CITY_SLOTS, COAL_TRACK, COLOURS, CONTRACTS, DRAW, FACTORIES, FACTORIES_PER_PRODUCT,
    GOLDEN_SPACE, INCOME_TRACK, KNOWLEDGE_TRACK, MAX_TILE, MULTIPLIERS, PRODUCTS, REGION_SLOTS, REGIONS, REWARD_KINDS,
    SHIP, TRAIN, WORKER_SLOTS, Components, Player, State, Workers,
)
from nippon.engine.rules.transport cimport put_piece
from nippon.engine.rules.workers cimport add_worker, move_worker

from nippon.engine import names
from nippon.engine import table as plain


def pack(table, CompiledSet compiled not None):
    """The table must have passed `validation.check_table` for this set."""
    cdef Cursor cursor = Cursor.__new__(Cursor)
    cdef State* state = &cursor.state
    cdef const Components* box = &compiled.box
    cursor.compiled = compiled
    state.mover = table.seat_to_move
    state.marker = min(table.marker, GOLDEN_SPACE)
    state.final_turns_left = table.final_turns_left
    state.turns_played = table.turns_played
    state.factories_on_offer = bits_below(FACTORIES)
    state.map.regions_with_space = bits_below(REGIONS)
    state.extra_tiles = table.extra_tiles
    for index, count in enumerate([count for piles in table.rewards for count in piles]):
        state.rewards[index] = count
    pack_board(state, box, table)
    for seat, player in enumerate(table.players):
        pack_player(state, box, &state.players[seat], player)
    pack_cities(state, box, table.cities)
    resume_play(state)
    if table.draw_due:
        state.phase = DRAW
    return cursor


cdef pack_workers(State* state, Workers* group, colours):
    for colour in colours:
        move_worker(&state.bag, group, names.COLOURS.index(colour))


cdef pack_board(State* state, const Components* box, table):
    cdef int index
    for index in range(COLOURS * box.workers_per_colour):
        add_worker(&state.bag, index % COLOURS)
    for index, colours in enumerate(table.slots):
        pack_workers(state, &state.slots[index], colours)
    for index, colours in enumerate(table.rows):
        pack_workers(state, &state.rows[index], colours)


cdef pack_player(State* state, const Components* box, Player* player, source):
    cdef int index, product, vehicle, region
    player.yen, player.coal, player.blueprints, player.vp = source.yen, source.coal, source.blueprints, source.vp
    player.track[<int>INCOME_TRACK] = source.income_step
    player.track[<int>COAL_TRACK] = source.coal_step
    player.track[<int>KNOWLEDGE_TRACK] = source.knowledge_step
    player.wild_goods = source.wild_goods
    player.machine_steps = player.spare_machines = source.spare_machines
    pack_workers(state, &player.workers, source.workers)
    for index in range(MAX_TILE + 1):
        player.hand[index] = box.hand[index]
        player.tile_values |= bit_if(box.hand[index] != 0, index)
    for factory in source.factories:
        index = names.FACTORIES.index(factory.id)
        product = index // FACTORIES_PER_PRODUCT
        own_factory(state, player, box, index)
        add_goods(player, box, product, factory.goods)
        install_machines(player, product, factory.machine)
    for contract in source.contracts_fulfilled:
        player.fulfilled |= bit(contract - 1)
    for vehicle, counts in ((SHIP, source.ships), (TRAIN, source.trains)):
        for region in range(REGIONS):
            for _ in range(counts[region]):
                put_piece(state, player, box, vehicle, region)
    for cover in source.achievements:
        player.multiplier[names.ACHIEVEMENTS.index(cover.achievement)] = cover.multiplier


cdef pack_cities(State* state, const Components* box, cities):
    cdef int city, position, slot
    for city in range(CITIES):
        for position, source in enumerate(cities[city]):
            slot = city * CITY_SLOTS + position
            state.map.product[slot] = names.PRODUCTS.index(source.product)
            state.map.slots_of[state.map.product[slot]] |= bit(slot)
            state.map.foreign[slot // REGION_SLOTS] += box.foreign[position]
            if source.tile is not None:
                put_tile(state, box, source.tile.seat, slot, source.tile.value)
        reprice_city(state, box, city)


def unpack(Cursor cursor not None):
    cdef const State* state = &cursor.state
    cdef const Components* box = &cursor.compiled.box
    cdef int index, kind, position
    return plain.Table(
        players=tuple([unpack_player(&state.players[index]) for index in range(box.seats)]),
        cities=tuple([
            tuple([unpack_slot(state, index * CITY_SLOTS + position) for position in range(CITY_SLOTS)])
            for index in range(CITIES)
        ]),
        slots=tuple([unpack_workers(&state.slots[index]) for index in range(WORKER_SLOTS)]),
        rows=tuple([unpack_workers(&state.rows[index]) for index in range(box.rows)]),
        rewards=tuple([
            tuple([state.rewards[index * REWARD_KINDS + kind] for kind in range(REWARD_KINDS)])
            for index in range(MULTIPLIERS)
        ]),
        extra_tiles=state.extra_tiles,
        marker=plain.lap_space(state.final_turns_left, box.seats) if state.marker == GOLDEN_SPACE else state.marker,
        seat_to_move=state.mover,
        final_turns_left=state.final_turns_left,
        draw_due=state.phase == DRAW,
        turns_played=state.turns_played,
    )


cdef tuple unpack_workers(const Workers* group):
    cdef int colour, _
    return tuple([names.COLOURS[colour] for colour in range(COLOURS) for _ in range(group.of[colour])])


cdef unpack_slot(const State* state, int slot):
    tile = plain.Tile(state.map.owner[slot], state.map.tile[slot]) if state.map.tile[slot] else None
    return plain.CitySlot(names.PRODUCTS[state.map.product[slot]], tile)


cdef unpack_player(const Player* player):
    cdef int index
    return plain.PlayerBoard(
        vp=player.vp,
        yen=player.yen,
        coal=player.coal,
        blueprints=player.blueprints,
        income_step=player.track[<int>INCOME_TRACK],
        coal_step=player.track[<int>COAL_TRACK],
        knowledge_step=player.track[<int>KNOWLEDGE_TRACK],
        workers=unpack_workers(&player.workers),
        factories=tuple([
            plain.Factory(names.FACTORIES[player.factory[index]], player.goods[index], player.machine[index])
            for index in range(PRODUCTS) if has(player.products, index)
        ]),
        spare_machines=player.spare_machines,
        wild_goods=player.wild_goods,
        contracts_fulfilled=tuple([index + 1 for index in range(CONTRACTS) if has(player.fulfilled, index)]),
        ships=tuple([player.pieces[<int>SHIP][index] for index in range(REGIONS)]),
        trains=tuple([player.pieces[<int>TRAIN][index] for index in range(REGIONS)]),
        achievements=tuple([
            plain.Cover(names.ACHIEVEMENTS[index], player.multiplier[index])
            for index in range(<int>ACHIEVEMENTS) if player.multiplier[index]
        ]),
    )
