"""A position's bytes as the engine's sheet. The field numbers are those of `position.proto`."""

from libc.stdint cimport int32_t, uint8_t

from nippon.api.messages.wire.encoding cimport Field, Reader, read_field, read_varint, text_of
from nippon.engine.bridge.sheet cimport Board, City, Entries, Entry, Sheet, append, next_place
from nippon.engine.rules.state cimport (
    ACHIEVEMENTS, CITIES, COLOURS, LOWEST_MULTIPLIER, MAX_ROWS, MAX_SEATS, MULTIPLIERS, PRODUCTS, REGIONS, SHIP, TRAIN,
    VEHICLES, WORKER_SLOTS,
)

from nippon.common.text import quoted
from nippon.engine import Fault, names

cdef dict FACTORY_INDEXES = {factory: index for index, factory in enumerate(names.FACTORIES)}


def read_position(bytes data not None):
    """The sheet, and the faults of names and multipliers that don't fit their places, which a sheet doesn't have."""
    cdef Sheet sheet = Sheet()
    cdef Reader reader = Reader(<const uint8_t*>data, <const uint8_t*>data + len(data))
    cdef Field field
    cdef list faults = []
    while read_field(&reader, &field):
        if field.block_number == 3:
            read_player(sheet, &sheet.players[next_place(&sheet.player_count, MAX_SEATS)], field.block)
        elif field.block_number == 4:
            read_city(sheet, next_place(&sheet.city_count, CITIES), field.block, faults)
        elif field.block_number == 5:
            read_workers(sheet, &sheet.slots[next_place(&sheet.slot_count, WORKER_SLOTS)], field.block)
        elif field.block_number == 6:
            read_workers(sheet, &sheet.rows[next_place(&sheet.row_count, MAX_ROWS)], field.block)
        elif field.block_number == 7:
            read_piles(sheet, next_place(&sheet.reward_count, MULTIPLIERS), field.block, faults)
        elif field.number == 8:
            sheet.extra_tiles = field.value
        elif field.number == 9:
            sheet.marker = field.value
        elif field.number == 10:
            sheet.seat_to_move = field.value
        elif field.number == 11:
            sheet.final_turns_left = field.value
        elif field.number == 12:
            sheet.draw_due = field.value != 0
        elif field.number == 13:
            sheet.turns_played = field.value
    return sheet, faults


cdef Entry word(Sheet sheet, int number, int words) except? -1:
    """An enum has the engine's words in their order, from 1."""
    return number - 1 if 1 <= number <= words else sheet.odd(str(number) if number else "unspecified")


cdef struct Flat:  # a message of a few numbers and at most one block
    int of[5]  # by field
    int block_number
    Reader block


cdef Flat read_flat(Reader reader, int block_number) noexcept:
    cdef Flat flat = Flat([0, 0, 0, 0, 0], 0, Reader(reader.end, reader.end))
    cdef Field field
    while read_field(&reader, &field):
        if 0 < field.number < 5:
            flat.of[field.number] = field.value
        elif block_number and field.block_number == block_number:
            flat.block_number, flat.block = block_number, field.block
    return flat


cdef void read_numbers(Entries* entries, Reader packed) noexcept:
    while packed.at < packed.end:
        append(entries, <int32_t>read_varint(&packed))


cdef read_colours(Sheet sheet, Entries* workers, Reader packed):
    while packed.at < packed.end:
        append(workers, word(sheet, <int32_t>read_varint(&packed), COLOURS))


cdef read_workers(Sheet sheet, Entries* workers, Reader reader):
    read_colours(sheet, workers, read_flat(reader, 1).block)


cdef read_piles(Sheet sheet, int index, Reader reader, list faults):
    cdef Flat piles = read_flat(reader, 0)
    cdef int field, multiplier = piles.of[1], due = LOWEST_MULTIPLIER + index
    for field in range(2, 5):
        append(&sheet.rewards[index], piles.of[field])
    if index < MULTIPLIERS and multiplier and multiplier != due:
        reason = f"must be {due}, not {multiplier}: rewards come in the order x2, x3, x4, x5"
        faults.append(Fault(f"rewards[{index}].multiplier", reason))


cdef read_city(Sheet sheet, int index, Reader reader, list faults):
    cdef City* city = &sheet.cities[index]
    cdef Field field
    cdef Flat slot, tile
    while read_field(&reader, &field):
        if field.block_number == 1 and index < CITIES:
            name, due = text_of(field.block), names.CITIES[index]
            if name != due and name.lower() != due:
                reason = f"must be '{due}', not {quoted(name)}: cities come in the order 1a, 1b, 2a, ... 4b"
                faults.append(Fault(f"cities[{index}].name", reason))
        elif field.block_number == 2:
            slot = read_flat(field.block, 2)
            tile = read_flat(slot.block, 0)
            append(&city.products, word(sheet, slot.of[1], PRODUCTS))
            append(&city.tiled, slot.block_number != 0)
            append(&city.seats, tile.of[1])
            append(&city.values, tile.of[2])


cdef read_player(Sheet sheet, Board* board, Reader reader):
    cdef Field field
    cdef Flat cover
    cdef int vehicle
    while read_field(&reader, &field):
        if field.number == 1:
            board.vp = field.value
        elif field.number == 2:
            board.yen = field.value
        elif field.number == 3:
            board.coal = field.value
        elif field.number == 4:
            board.blueprints = field.value
        elif 5 <= field.number <= 7:
            board.steps[field.number - 5] = field.value
        elif field.block_number == 8:
            read_colours(sheet, &board.workers, field.block)
        elif field.block_number == 9:
            read_factory(sheet, board, read_flat(field.block, 1))
        elif field.number == 10:
            board.spare_machines = field.value
        elif field.block_number == 11:
            read_numbers(&board.contracts, field.block)
        elif field.block_number == 12:
            read_numbers(&board.pieces[<int>SHIP], field.block)
        elif field.block_number == 13:
            read_numbers(&board.pieces[<int>TRAIN], field.block)
        elif field.block_number == 14:
            cover = read_flat(field.block, 0)
            append(&board.covered, word(sheet, cover.of[1], ACHIEVEMENTS))
            append(&board.multipliers, cover.of[2])
        elif field.number == 15:
            board.wild_goods = field.value
    for vehicle in range(<int>VEHICLES):  # empty means none anywhere
        board.pieces[vehicle].count = board.pieces[vehicle].count or <int>REGIONS


cdef read_factory(Sheet sheet, Board* board, Flat factory):
    name = text_of(factory.block).lower()
    append(&board.factories, FACTORY_INDEXES[name] if name in FACTORY_INDEXES else sheet.odd(name))
    append(&board.goods, factory.of[2])
    append(&board.machines, factory.of[3])
