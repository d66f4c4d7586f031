"""The compiled state as bytes. The field numbers are those of `position.proto` and `score.proto`."""

from nippon.api.messages.wire.encoding cimport (
    Writer, close_block, open_block, write_ascii, write_int, write_varint, written,
)
from nippon.engine.bridge.cursor cimport Cursor
from nippon.engine.bridge.tally cimport (
    Outlook, Standing, earned_vp, end_score, final_scoring_vp, outlook_of, region_vp, scoring_vp, standing,
)
from nippon.engine.rules.bits cimport has
from nippon.engine.rules.scoring cimport EndScore, multiplier_on
from nippon.engine.rules.state cimport (
    ACHIEVEMENTS, CITIES, CITY_SLOTS, COLOURS, CONTRACTS, DRAW, FACTORIES, GAME_OVER, LOWEST_MULTIPLIER, MAX_TILE,
    MULTIPLIERS, PRODUCTS, REGIONS, REWARD_KINDS, SCORINGS, TRACKS, VEHICLES, WORKER_SLOTS, Components, Player, State,
    Workers, has_ended,
)

from nippon.engine import names
from nippon.engine.stepping import cursor_of


def position_bytes(position):
    """A `Position` message, from its `players` on."""
    cdef Cursor cursor = cursor_of(position)
    cdef const State* state = &cursor.state
    cdef Writer out
    cdef int index, kind, block
    out.size = 0
    for index in range(cursor.compiled.box.seats):
        write_player(&out, &state.players[index])
    for index in range(CITIES):
        write_city(&out, state, index)
    for index in range(WORKER_SLOTS):
        write_workers(&out, 5, &state.slots[index])
    for index in range(cursor.compiled.box.rows):
        write_workers(&out, 6, &state.rows[index])
    for index in range(MULTIPLIERS):
        block = open_block(&out, 7)
        write_int(&out, 1, LOWEST_MULTIPLIER + index)
        for kind in range(REWARD_KINDS):
            write_int(&out, 2 + kind, state.rewards[index * REWARD_KINDS + kind])
        close_block(&out, block)
    write_int(&out, 8, state.extra_tiles)
    write_int(&out, 9, cursor.marker)
    write_int(&out, 10, state.mover)
    write_int(&out, 11, state.final_turns_left)
    write_int(&out, 12, state.phase == DRAW)
    write_int(&out, 13, state.turns_played)
    return written(&out)


cdef void write_colours(Writer* out, int field, const Workers* group) noexcept:
    cdef int colour, _, block = open_block(out, field)
    for colour in range(COLOURS):
        for _ in range(group.of[colour]):
            write_varint(out, colour + 1)
    close_block(out, block)


cdef void write_workers(Writer* out, int field, const Workers* group) noexcept:
    cdef int block = open_block(out, field)
    write_colours(out, 1, group)
    close_block(out, block)


cdef write_city(Writer* out, const State* state, int index):
    cdef int slot, block, tile, city = open_block(out, 4)
    write_ascii(out, 1, names.CITIES[index])
    for slot in range(index * CITY_SLOTS, (index + 1) * CITY_SLOTS):
        block = open_block(out, 2)
        write_int(out, 1, state.map.product[slot] + 1)
        if state.map.tile[slot]:
            tile = open_block(out, 2)
            write_int(out, 1, state.map.owner[slot])
            write_int(out, 2, state.map.tile[slot])
            close_block(out, tile)
        close_block(out, block)
    close_block(out, city)


cdef write_player(Writer* out, const Player* player):
    cdef int index, vehicle, block, whole = open_block(out, 3)
    write_int(out, 1, player.vp)
    write_int(out, 2, player.yen)
    write_int(out, 3, player.coal)
    write_int(out, 4, player.blueprints)
    for index in range(<int>TRACKS):
        write_int(out, 5 + index, player.track[index])
    write_colours(out, 8, &player.workers)
    for index in range(PRODUCTS):
        if has(player.products, index):
            block = open_block(out, 9)
            write_ascii(out, 1, names.FACTORIES[player.factory[index]])
            write_int(out, 2, player.goods[index])
            write_int(out, 3, player.machine[index])
            close_block(out, block)
    write_int(out, 10, player.spare_machines)
    block = open_block(out, 11)
    for index in range(CONTRACTS):
        if has(player.fulfilled, index):
            write_varint(out, index + 1)
    close_block(out, block)
    for vehicle in range(<int>VEHICLES):
        block = open_block(out, 12 + vehicle)
        for index in range(REGIONS):
            write_varint(out, player.pieces[vehicle][index])
        close_block(out, block)
    for index in range(<int>ACHIEVEMENTS):
        if player.multiplier[index]:
            block = open_block(out, 14)
            write_int(out, 1, index + 1)
            write_int(out, 2, player.multiplier[index])
            close_block(out, block)
    write_int(out, 15, player.wild_goods)
    close_block(out, whole)


def score_bytes(position):
    """A `Score` message."""
    cdef Cursor cursor = cursor_of(position)
    cdef Writer out
    cdef int seat
    out.size = 0
    for seat in range(cursor.compiled.box.seats):
        write_seat_score(&out, &cursor.state, &cursor.compiled.box, seat)
    write_regions(&out, 2, &cursor.state, &cursor.compiled.box, SCORINGS)
    return written(&out)


cdef void write_seat_score(Writer* out, const State* state, const Components* box, int seat) noexcept:
    cdef EndScore end = end_score(state, box, seat)
    cdef int index, block, earned = earned_vp(state, box, seat), whole = open_block(out, 1)
    write_int(out, 1, earned + final_scoring_vp(state, box, seat))
    write_int(out, 2, earned)
    block = open_block(out, 3)
    for index in range(REGIONS):
        write_varint(out, region_vp(state, box, index, SCORINGS, seat))
    close_block(out, block)
    write_int(out, 4, end.wage_vp)
    for index in range(<int>ACHIEVEMENTS):
        block = open_block(out, 5)
        write_int(out, 1, index + 1)
        write_int(out, 2, end.units[index])
        write_int(out, 3, multiplier_on(&state.players[seat], box, index))
        write_int(out, 4, end.achievement_vp[index])
        close_block(out, block)
    close_block(out, whole)


cdef void write_regions(Writer* out, int field, const State* state, const Components* box, int scoring) noexcept:
    cdef Standing own
    cdef int region, seat, whole, block
    for region in range(REGIONS):
        whole = open_block(out, field)
        write_int(out, 1, region + 1)
        write_int(out, 2, state.map.foreign[region])
        for seat in range(box.seats):
            own, block = standing(state, box, region, scoring, seat), open_block(out, 3)
            write_int(out, 1, own.influence)
            write_int(out, 2, own.place)
            write_int(out, 3, own.place_vp)
            write_int(out, 4, own.ship_vp)
            close_block(out, block)
        close_block(out, whole)


def status_bytes(position, int next_scoring, int turns):
    """A `Status` message, as far as its `next_scoring`."""
    cdef Cursor cursor = cursor_of(position)
    cdef const State* state = &cursor.state
    cdef const Components* box = &cursor.compiled.box
    cdef Writer out
    cdef int index, block
    if not 1 <= next_scoring <= SCORINGS:
        raise ValueError(f"the scorings are 1, 2 and 3, not {next_scoring}")
    out.size = 0
    write_int(&out, 1, state.phase == GAME_OVER)
    block = open_block(&out, 2)
    for index in cursor.winners:
        write_varint(&out, index)
    close_block(&out, block)
    write_int(&out, 3, cursor.workers_wanted)
    write_colours(&out, 4, &state.bag)
    for index in range(FACTORIES):
        if has(state.factories_on_offer, index):
            write_ascii(&out, 5, names.FACTORIES[index])
    for index in range(box.seats):
        write_outlook(&out, &state.players[index], box)
    if not has_ended(state):
        write_next_scoring(&out, state, box, next_scoring, turns)
    return written(&out)


cdef void write_outlook(Writer* out, const Player* player, const Components* box) noexcept:
    cdef Outlook outlook = outlook_of(player, box)
    cdef int value, block, _, whole = open_block(out, 6)
    write_int(out, 1, outlook.yen_income)
    write_int(out, 2, outlook.coal_income)
    write_int(out, 3, outlook.knowledge)
    write_int(out, 4, outlook.wage_bill)
    write_int(out, 5, outlook.best_multiplier)
    write_int(out, 6, outlook.machine_price)
    write_int(out, 7, outlook.transport_price)
    block = open_block(out, 8)
    for value in range(MAX_TILE + 1):
        for _ in range(player.hand[value]):
            write_varint(out, value)
    close_block(out, block)
    close_block(out, whole)


cdef void write_next_scoring(Writer* out, const State* state, const Components* box, int scoring, int turns) noexcept:
    cdef int seat, block, whole = open_block(out, 7)
    write_int(out, 1, scoring)
    write_int(out, 2, turns)
    write_regions(out, 3, state, box, scoring)
    block = open_block(out, 4)
    for seat in range(box.seats):
        write_varint(out, scoring_vp(state, box, scoring, seat))
    close_block(out, block)
    close_block(out, whole)
