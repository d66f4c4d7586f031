"""A checked sheet to the compiled state, and that state to a `Table`."""

from nippon.engine.bridge.compiled_set cimport CompiledSet
from nippon.engine.bridge.cursor cimport Cursor
from nippon.engine.bridge.sheet cimport Board, City, Entries, Sheet
from nippon.engine.rules.bits cimport bit, bit_if, bits_below, has
from nippon.engine.rules.export cimport add_goods
from nippon.engine.rules.factories cimport install_machines, own_factory
from nippon.engine.rules.flow cimport resume_play
from nippon.engine.rules.market cimport put_tile, reprice_city
from nippon.engine.rules.state cimport (
    ACHIEVEMENTS, CITIES, CITY_SLOTS, COAL_TRACK, COLOURS, CONTRACTS, DRAW, FACTORIES, FACTORIES_PER_PRODUCT,
    GOLDEN_SPACE, INCOME_TRACK, KNOWLEDGE_TRACK, MAX_TILE, MULTIPLIERS, PRODUCTS, REGION_SLOTS, REGIONS, REWARD_KINDS,
    SHIP, TRACKS, TRAIN, VEHICLES, WORKER_SLOTS, Components, Player, State, Workers,
)
from nippon.engine.rules.transport cimport put_piece
from nippon.engine.rules.workers cimport add_worker, move_worker

from nippon.engine import names
from nippon.engine import table as plain
from nippon.engine.bridge.validation import check_sheet


def pack(Sheet sheet not None, CompiledSet compiled not None, numbers):
    """Raises `PositionError` unless the sheet is sound. `numbers` are those that were compiled."""
    check_sheet(sheet, compiled, numbers)
    cdef Cursor cursor = Cursor.__new__(Cursor)
    cdef State* state = &cursor.state
    cdef const Components* box = &compiled.box
    cdef int index
    cursor.compiled = compiled
    state.mover = sheet.seat_to_move
    state.marker = min(sheet.marker, <int>GOLDEN_SPACE)
    state.final_turns_left = sheet.final_turns_left
    state.turns_played = sheet.turns_played
    state.factories_on_offer = bits_below(FACTORIES)
    state.map.regions_with_space = bits_below(REGIONS)
    state.extra_tiles = sheet.extra_tiles
    for index in range(MULTIPLIERS * REWARD_KINDS):
        state.rewards[index] = sheet.rewards[index // REWARD_KINDS].of[index % REWARD_KINDS]
    pack_board(state, box, sheet)
    for index in range(box.seats):
        pack_player(state, box, &state.players[index], &sheet.players[index])
    for index in range(CITIES):
        pack_city(state, box, index, &sheet.cities[index])
    resume_play(state)
    if sheet.draw_due:
        state.phase = DRAW
    return cursor


cdef void pack_workers(State* state, Workers* group, const Entries* colours) noexcept:
    cdef int index
    for index in range(colours.count):
        move_worker(&state.bag, group, colours.of[index])


cdef void pack_board(State* state, const Components* box, Sheet sheet) noexcept:
    cdef int index
    for index in range(COLOURS * box.workers_per_colour):
        add_worker(&state.bag, index % COLOURS)
    for index in range(WORKER_SLOTS):
        pack_workers(state, &state.slots[index], &sheet.slots[index])
    for index in range(box.rows):
        pack_workers(state, &state.rows[index], &sheet.rows[index])


cdef void pack_player(State* state, const Components* box, Player* player, const Board* source) noexcept:
    cdef int index, product, vehicle, region, _
    player.yen, player.coal, player.blueprints, player.vp = source.yen, source.coal, source.blueprints, source.vp
    for index in range(<int>TRACKS):
        player.track[index] = source.steps[index]
    player.wild_goods = source.wild_goods
    player.machine_steps = player.spare_machines = source.spare_machines
    pack_workers(state, &player.workers, &source.workers)
    for index in range(MAX_TILE + 1):
        player.hand[index] = box.hand[index]
        player.tile_values |= bit_if(box.hand[index] != 0, index)
    for index in range(source.factories.count):
        product = source.factories.of[index] // FACTORIES_PER_PRODUCT
        own_factory(state, player, box, source.factories.of[index])
        add_goods(player, box, product, source.goods.of[index])
        install_machines(player, product, source.machines.of[index])
    for index in range(source.contracts.count):
        player.fulfilled |= bit(source.contracts.of[index] - 1)
    for vehicle in range(<int>VEHICLES):
        for region in range(REGIONS):
            for _ in range(source.pieces[vehicle].of[region]):
                put_piece(state, player, box, vehicle, region)
    for index in range(source.covered.count):
        player.multiplier[source.covered.of[index]] = source.multipliers.of[index]


cdef void pack_city(State* state, const Components* box, int city, const City* source) noexcept:
    cdef int position, slot
    for position in range(CITY_SLOTS):
        slot = city * CITY_SLOTS + position
        state.map.product[slot] = source.products.of[position]
        state.map.slots_of[state.map.product[slot]] |= bit(slot)
        state.map.foreign[slot // REGION_SLOTS] += box.foreign[position]
        if source.tiled.of[position]:
            put_tile(state, box, source.seats.of[position], slot, source.values.of[position])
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
        marker=cursor.marker,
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
