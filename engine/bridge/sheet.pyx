"""A `Table` as a sheet."""

from nippon.engine.rules.state cimport SHIP, TRAIN

from nippon.engine import names

cdef Entry FIRST_ODD = 1LL << 40  # beyond every range


cdef class Sheet:
    def __cinit__(self):
        self.oddities = []

    @property
    def seats(self):
        return self.player_count

    cdef Entry odd(self, given) except? -1:
        """An entry that every check refuses, and by which its message finds what was given."""
        self.oddities.append(given)
        return FIRST_ODD + len(self.oddities) - 1

    cdef object given(self, Entry entry):
        return self.oddities[entry - FIRST_ODD] if entry >= FIRST_ODD else entry


def sheet_of(table):
    cdef Sheet sheet = Sheet()
    for player in table.players:
        enter_board(sheet, &sheet.players[next_place(&sheet.player_count, MAX_SEATS)], player)
    for city in table.cities:
        enter_city(sheet, &sheet.cities[next_place(&sheet.city_count, CITIES)], city)
    for workers in table.slots:
        enter_workers(sheet, &sheet.slots[next_place(&sheet.slot_count, WORKER_SLOTS)], workers)
    for workers in table.rows:
        enter_workers(sheet, &sheet.rows[next_place(&sheet.row_count, MAX_ROWS)], workers)
    for piles in table.rewards:
        enter_numbers(sheet, &sheet.rewards[next_place(&sheet.reward_count, MULTIPLIERS)], piles)
    sheet.extra_tiles, sheet.marker = number(sheet, table.extra_tiles), number(sheet, table.marker)
    sheet.seat_to_move, sheet.turns_played = number(sheet, table.seat_to_move), number(sheet, table.turns_played)
    sheet.final_turns_left, sheet.draw_due = number(sheet, table.final_turns_left), table.draw_due
    return sheet


cdef Entry number(Sheet sheet, given) except? -1:
    return given if isinstance(given, int) and -FIRST_ODD < given < FIRST_ODD else sheet.odd(given)


cdef Entry word(Sheet sheet, given, tuple known) except? -1:
    return known.index(given) if given in known else sheet.odd(given)


cdef enter_numbers(Sheet sheet, Entries* entries, numbers):
    for given in numbers:
        append(entries, number(sheet, given))


cdef enter_workers(Sheet sheet, Entries* entries, colours):
    for colour in colours:
        append(entries, word(sheet, colour, names.COLOURS))


cdef enter_city(Sheet sheet, City* city, slots):
    for slot in slots:
        tile = slot.tile
        append(&city.products, word(sheet, slot.product, names.PRODUCTS))
        append(&city.tiled, tile is not None)
        append(&city.seats, 0 if tile is None else number(sheet, tile.seat))
        append(&city.values, 0 if tile is None else number(sheet, tile.value))


cdef enter_board(Sheet sheet, Board* board, player):
    board.vp, board.yen, board.coal = number(sheet, player.vp), number(sheet, player.yen), number(sheet, player.coal)
    board.blueprints, board.wild_goods = number(sheet, player.blueprints), number(sheet, player.wild_goods)
    board.spare_machines = number(sheet, player.spare_machines)
    for track, step in enumerate((player.income_step, player.coal_step, player.knowledge_step)):
        board.steps[track] = number(sheet, step)
    enter_workers(sheet, &board.workers, player.workers)
    enter_numbers(sheet, &board.contracts, player.contracts_fulfilled)
    enter_numbers(sheet, &board.pieces[<int>SHIP], player.ships)
    enter_numbers(sheet, &board.pieces[<int>TRAIN], player.trains)
    for factory in player.factories:
        append(&board.factories, word(sheet, factory.id, names.FACTORIES))
        append(&board.goods, number(sheet, factory.goods))
        append(&board.machines, number(sheet, factory.machine))
    for cover in player.achievements:
        append(&board.covered, word(sheet, cover.achievement, names.ACHIEVEMENTS))
        append(&board.multipliers, number(sheet, cover.multiplier))
