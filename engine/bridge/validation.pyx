"""The one check between a user's table and the compiled state. It asks for consistency, not for reachability.

A path is a pattern, like `players[{0}].factories[{1}].goods`. Only a fault has its indexes put in.
"""

cimport cython

from nippon.engine.bridge.compiled_set cimport CompiledSet
from nippon.engine.bridge.sheet cimport Board, City, Entries, Entry, Sheet
from nippon.engine.rules.state cimport (
    ACHIEVEMENTS, BEST_MACHINE, CITIES, CITY_SLOTS, COLOURS, CONTRACTS, FACTORIES, FACTORIES_PER_PRODUCT, FINAL_LAPS,
    GOLDEN_SPACE, LOWEST_MULTIPLIER, MACHINE_LIMIT, MAX_SEATS, MAX_TILE, MULTIPLIER_LIMIT, MULTIPLIERS, PIECES,
    PRODUCTS, REGIONS, REWARD_KINDS, SHIP, TRACKS, TRAIN, TURN_LIMIT, VEHICLES, WILD_GOODS_LIMIT, WORKER_SLOTS,
    Components,
)

from nippon.common.text import counted, listed, quoted, unknown
from nippon.engine import names
from nippon.engine.errors import Fault, PositionError
from nippon.engine.table import lap_space
from nippon.engine.table.covers import readings


cdef enum:
    MOST = 100_000_000  # leaves room in 32 bits for whatever the rest of a game adds

MAX_AMOUNT = MOST
cdef tuple STEP_PATHS = tuple([f"players[{{0}}].{track}_step" for track in names.TRACKS])
cdef tuple PILE_PATHS = tuple([f"rewards[{{0}}].{kind}" for kind in names.PILE_KINDS])
cdef tuple VEHICLE_PATHS = ("players[{0}].ships", "players[{0}].trains")
cdef tuple PIECE_PATHS = ("players[{0}].ships[{1}]", "players[{0}].trains[{1}]")


def check_sheet(Sheet sheet not None, CompiledSet compiled not None, numbers):
    """Raise `PositionError` with every fault of the first stage that has any: shape, then values, then totals."""
    if sheet.player_count != compiled.box.seats:
        raise ValueError("the set is compiled for another number of players")
    cdef Check check = Check(sheet, compiled, numbers)
    check.shape()
    if not check.faults:
        check.values()
    if not check.faults:
        check.totals()
    if check.faults:
        raise PositionError(check.faults)


@cython.final
cdef class Check:
    cdef Sheet sheet
    cdef const Components* box
    cdef object numbers
    cdef list faults
    cdef int outer, inner  # the indexes of a path

    def __cinit__(self, Sheet sheet, CompiledSet compiled, numbers):
        self.sheet, self.box, self.numbers, self.faults = sheet, &compiled.box, numbers, []

    cdef fault(self, str path, reason):
        self.faults.append(Fault(path.format(self.outer, self.inner), reason))

    cdef length(self, str path, int count, int size, str what):
        if count != size:
            self.fault(path, f"needs {size} {what.format(seats=self.box.seats)}, not {count}")

    cdef at_most(self, str path, int count, int size, str what):
        if count > size:
            self.fault(path, f"may have at most {size} {what.format(seats=self.box.seats)}, not {count}")

    cdef between(self, str path, Entry entry, int low, int high):
        if low <= entry <= high:
            return
        value = self.sheet.given(entry)
        if isinstance(value, int):
            self.fault(path, f"must be from {low} to {high}, not {value}")
        else:
            self.fault(path, f"must be a whole number, not {quoted(value)}")

    cdef one_of(self, str path, Entry entry, tuple known, str what):
        if not 0 <= entry < len(known):
            self.fault(path, unknown(what, self.sheet.given(entry), known))

    cdef colours(self, str path, const Entries* workers):
        cdef tuple known = names.COLOURS
        for self.inner in range(workers.count):
            self.one_of(path, workers.of[self.inner], known, "colour")

    cdef once_each(self, str path, const Entries* entries, int alike, tuple words, str what):
        """Entries count as the same if they are after a division by `alike`."""
        cdef int index, other, count
        cdef Entry kind
        cdef unsigned seen = 0
        for index in range(entries.count):
            kind, count = entries.of[index] // alike, 0
            for other in range(entries.count):
                count += entries.of[other] // alike == kind
            if count > 1 and not seen >> kind & 1:
                self.fault(path, f"may have only one {what} {words[kind] if words else kind}, not {count}")
            seen |= 1 << kind

    cdef shape(self):
        cdef Sheet sheet = self.sheet
        cdef const Components* box = self.box
        self.length("cities", sheet.city_count, CITIES, "cities, 1a to 4b")
        self.length("slots", sheet.slot_count, WORKER_SLOTS, "slots")
        self.length("rows", sheet.row_count, box.rows, "rows with {seats} players, empty ones included")
        self.length("rewards", sheet.reward_count, MULTIPLIERS, "multipliers, x2 to x5")
        if self.faults:
            return
        for self.outer in range(CITIES):
            self.length("cities[{0}]", sheet.cities[self.outer].products.count, CITY_SLOTS, "slots")
        for self.outer in range(WORKER_SLOTS):
            self.at_most("slots[{0}]", sheet.slots[self.outer].count, max(box.per_slot, box.row_size), "workers")
        for self.outer in range(box.rows):
            self.at_most("rows[{0}]", sheet.rows[self.outer].count, box.row_size, "workers")
        for self.outer in range(MULTIPLIERS):
            piles = "counts: yen, coal and blueprints"
            self.length("rewards[{0}]", sheet.rewards[self.outer].count, REWARD_KINDS, piles)
        for self.outer in range(box.seats):
            self.player_shape(&sheet.players[self.outer])

    cdef player_shape(self, const Board* board):
        cdef int vehicle
        self.at_most("players[{0}].workers", board.workers.count, self.box.max_held, "workers")
        self.at_most("players[{0}].factories", board.factories.count, PRODUCTS, "factories")
        self.at_most("players[{0}].contracts_fulfilled", board.contracts.count, CONTRACTS, "contracts")
        self.at_most("players[{0}].achievements", board.covered.count, ACHIEVEMENTS, "covered achievements")
        for vehicle in range(<int>VEHICLES):
            self.length(VEHICLE_PATHS[vehicle], board.pieces[vehicle].count, REGIONS, "counts, one for each region")

    cdef values(self):
        cdef Sheet sheet = self.sheet
        cdef int kind, seats = self.box.seats, per_pile = self.numbers.rewards.per_pile
        self.between("seat_to_move", sheet.seat_to_move, 0, seats - 1)
        self.between("marker", sheet.marker, 1, GOLDEN_SPACE + FINAL_LAPS - 1)
        self.between("final_turns_left", sheet.final_turns_left, 0, FINAL_LAPS * seats)
        self.between("turns_played", sheet.turns_played, 0, TURN_LIMIT)
        self.between("extra_tiles", sheet.extra_tiles, 0, self.numbers.rewards.extra_tiles)
        for self.outer in range(WORKER_SLOTS):
            self.colours("slots[{0}][{1}]", &sheet.slots[self.outer])
        for self.outer in range(self.box.rows):
            self.colours("rows[{0}][{1}]", &sheet.rows[self.outer])
        for self.outer in range(MULTIPLIERS):
            for kind in range(REWARD_KINDS):
                self.between(PILE_PATHS[kind], sheet.rewards[self.outer].of[kind], 0, per_pile)
        for self.outer in range(CITIES):
            self.city_values(&sheet.cities[self.outer])
        for self.outer in range(seats):
            self.player_values(&sheet.players[self.outer])

    cdef city_values(self, const City* city):
        cdef tuple products = names.PRODUCTS
        for self.inner in range(CITY_SLOTS):
            self.one_of("cities[{0}].slots[{1}].product", city.products.of[self.inner], products, "product")
            if city.tiled.of[self.inner]:
                self.between("cities[{0}].slots[{1}].tile.seat", city.seats.of[self.inner], 0, self.box.seats - 1)
                self.between("cities[{0}].slots[{1}].tile.value", city.values.of[self.inner], 1, self.box.highest_tile)

    cdef player_values(self, const Board* board):
        cdef int track, vehicle
        cdef int highest = MULTIPLIER_LIMIT if self.factory_tiles(board) else LOWEST_MULTIPLIER + MULTIPLIERS - 1
        self.between("players[{0}].vp", board.vp, -<int>MOST, MOST)
        self.between("players[{0}].yen", board.yen, 0, MOST)
        self.between("players[{0}].coal", board.coal, 0, MOST)
        self.between("players[{0}].blueprints", board.blueprints, 0, MOST)
        for track in range(<int>TRACKS):
            self.between(STEP_PATHS[track], board.steps[track], 0, self.box.tracks[track].top)
        self.between("players[{0}].spare_machines", board.spare_machines, 0, MACHINE_LIMIT)
        self.between("players[{0}].wild_goods", board.wild_goods, 0, WILD_GOODS_LIMIT)
        self.colours("players[{0}].workers[{1}]", &board.workers)
        for self.inner in range(board.factories.count):
            self.one_of("players[{0}].factories[{1}].id", board.factories.of[self.inner], names.FACTORIES, "factory")
            self.between("players[{0}].factories[{1}].goods", board.goods.of[self.inner], 0, self.box.storage)
            self.between("players[{0}].factories[{1}].machine", board.machines.of[self.inner], 0, BEST_MACHINE)
        for self.inner in range(board.contracts.count):
            self.between("players[{0}].contracts_fulfilled[{1}]", board.contracts.of[self.inner], 1, CONTRACTS)
        for vehicle in range(<int>VEHICLES):
            for self.inner in range(REGIONS):
                self.between(PIECE_PATHS[vehicle], board.pieces[vehicle].of[self.inner], 0, PIECES)
        for self.inner in range(board.covered.count):
            path = "players[{0}].achievements[{1}].achievement"
            self.one_of(path, board.covered.of[self.inner], names.ACHIEVEMENTS, "achievement")
            path = "players[{0}].achievements[{1}].multiplier"
            self.between(path, board.multipliers.of[self.inner], LOWEST_MULTIPLIER, highest)

    cdef tuple factory_tiles(self, const Board* board):
        cdef int index
        cdef Entry factory
        tiles = []
        for index in range(board.factories.count):
            factory = board.factories.of[index]
            if 0 <= factory < FACTORIES and self.box.factories[factory].multiplier:
                tiles.append(self.box.factories[factory].multiplier)
        return tuple(sorted(tiles))

    cdef totals(self):
        cdef int[FACTORIES] owners  # each a seat plus one
        cdef const Board* board
        cdef Entry factory
        for factory in range(FACTORIES):
            owners[factory] = 0
        for self.outer in range(self.box.seats):
            board = &self.sheet.players[self.outer]
            self.player_totals(board)
            for self.inner in range(board.factories.count):
                factory = board.factories.of[self.inner]
                owners[factory] = owners[factory] or self.outer + 1
                if owners[factory] != self.outer + 1:
                    reason = f"{names.FACTORIES[factory]} exists once, and seat {owners[factory] - 1} has it too"
                    self.fault("players[{0}].factories[{1}].id", reason)
        self.tile_totals()
        self.transport_totals()
        self.worker_totals()
        self.reward_totals()
        self.progress()

    cdef player_totals(self, const Board* board):
        cdef int vehicle, built
        self.once_each("players[{0}].factories", &board.factories, FACTORIES_PER_PRODUCT, names.PRODUCTS, "factory for")
        self.once_each("players[{0}].contracts_fulfilled", &board.contracts, 1, (), "contract")
        self.once_each("players[{0}].achievements", &board.covered, 1, names.ACHIEVEMENTS, "tile on")
        for vehicle in range(<int>VEHICLES):
            built = total(&board.pieces[vehicle])
            if built > PIECES:
                vehicles = "ships" if vehicle == SHIP else "trains"
                self.fault(VEHICLE_PATHS[vehicle], f"a player has {<int>PIECES} {vehicles}, not {built}")

    cdef tile_totals(self):
        cdef int[MAX_SEATS][MAX_TILE + 1] hands
        cdef const City* city
        cdef Entry seat, value
        for seat in range(MAX_SEATS):
            for value in range(MAX_TILE + 1):
                hands[seat][value] = self.box.hand[value]
        for self.outer in range(CITIES):
            city = &self.sheet.cities[self.outer]
            self.once_each("cities[{0}]", &city.products, 1, names.PRODUCTS, "slot for")
            self.at_most("cities[{0}]", total(&city.tiled), self.box.tiles_per_city, "tiles with {seats} players")
            for self.inner in range(CITY_SLOTS):
                if not city.tiled.of[self.inner]:
                    continue
                seat, value = city.seats.of[self.inner], city.values.of[self.inner]
                hands[seat][value] -= 1
                if hands[seat][value] < 0:
                    owned = listed(self.numbers.influence.tiles, "and")
                    reason = f"seat {seat} has no further tile of value {value}; a player has {owned}"
                    self.fault("cities[{0}].slots[{1}].tile.value", reason)

    cdef transport_totals(self):
        cdef int region, seat, pieces, spaces = self.box.transport_spaces
        cdef const Board* board
        for region in range(REGIONS):
            pieces = 0
            for seat in range(self.box.seats):
                board = &self.sheet.players[seat]
                pieces += board.pieces[<int>SHIP].of[region] + board.pieces[<int>TRAIN].of[region]
            if pieces > spaces:
                self.fault("players", f"region {region + 1} has {spaces} spaces for ships and trains, not {pieces}")

    cdef worker_totals(self):
        cdef Sheet sheet = self.sheet
        cdef const Components* box = self.box
        cdef int colour, index, placed, waiting = 0, bag = 0
        for colour in range(COLOURS):
            placed = of_colour(sheet.slots, WORKER_SLOTS, colour) + of_colour(sheet.rows, box.rows, colour)
            for index in range(box.seats):
                placed += of_colour(&sheet.players[index].workers, 1, colour)
            bag += box.workers_per_colour - placed
            if placed > box.workers_per_colour:
                held = f"slots, rows and players hold {placed} {names.COLOURS[colour]} workers"
                self.fault("slots", f"{held}; there are {box.workers_per_colour}")
        for index in range(box.rows):
            waiting += sheet.rows[index].count
        empty = [index for index in range(WORKER_SLOTS) if not sheet.slots[index].count]
        if empty and (waiting or not sheet.draw_due):
            remedy = "move the topmost row with workers into it" if waiting else "fill it, or set draw_due"
            self.fault(f"slots[{empty[0]}]", f"a slot is never empty between turns; {remedy}")
        if sheet.draw_due and not empty and not (waiting < box.rows * box.row_size and sheet.rows[0].count and bag > 0):
            reason = "no draw can be due: that takes an empty slot, or a short row while the top row has workers"
            self.fault("draw_due", reason)

    cdef reward_totals(self):
        """Where the tiles on achievements can be read in several ways, one that fits is enough."""
        cdef int in_game = self.numbers.rewards_left(self.box.seats), count
        taken = {()}
        for self.outer in range(self.box.seats):
            own = self.rewards_taken(&self.sheet.players[self.outer])
            taken = {tuple(sorted(others + tiles)) for others in taken for tiles in own}
        ways = [self.tiles_in_game(tiles) for tiles in taken]
        totals = min([(sum([max(count, in_game) for count in counts]), counts) for counts in ways])[1]
        for self.outer in range(MULTIPLIERS):
            count = totals[self.outer]
            if count > in_game:
                found = f"{counted(count, f'x{names.MULTIPLIERS[self.outer]} tile')} on offer and on achievements"
                self.fault("rewards[{0}]", f"{found}; set-up leaves {in_game} with {self.box.seats} players")

    cdef set rewards_taken(self, const Board* board):
        cdef int index
        multipliers = tuple([board.multipliers.of[index] for index in range(board.multipliers.count)])
        tiles = self.factory_tiles(board)
        if not tiles:
            return {multipliers}
        found = readings(multipliers, tiles)
        if found:
            return {reading.rewards for reading in found}
        stacked = listed([f"x{multiplier}" for multiplier in multipliers if multiplier > names.MULTIPLIERS[-1]], "and")
        own = listed([f"x{tile}" for tile in tiles], "and")
        reason = f"{stacked} can't be made of a reward tile each and this player's factory tiles: {own}"
        self.fault("players[{0}].achievements", reason)
        return {()}

    cdef list tiles_in_game(self, tuple taken):
        """The reward tiles of each multiplier that are on offer or taken. Extra tiles that are gone don't count."""
        cdef int pile
        covers = [taken.count(LOWEST_MULTIPLIER + pile) for pile in range(MULTIPLIERS)]
        covers[0] = max(0, covers[0] - (self.numbers.rewards.extra_tiles - self.sheet.extra_tiles))
        return [total(&self.sheet.rewards[pile]) + covers[pile] for pile in range(MULTIPLIERS)]

    cdef progress(self):
        cdef Entry marker = self.sheet.marker, left = self.sheet.final_turns_left
        if marker < GOLDEN_SPACE and left:
            self.fault("final_turns_left", f"must be 0 until the marker reaches space 6, not {left}")
        if marker > GOLDEN_SPACE and marker != lap_space(left, self.box.seats):
            place = f"space {lap_space(left, self.box.seats)} with {counted(left, 'final turn')} left"
            self.fault("marker", f"must be on {place}, not {marker}")


cdef int total(const Entries* entries) noexcept:
    cdef int index, so_far = 0
    for index in range(entries.count):
        so_far += entries.of[index]
    return so_far


cdef int of_colour(const Entries* groups, int group_count, int colour) noexcept:
    cdef int group, index, count = 0
    for group in range(group_count):
        for index in range(groups[group].count):
            count += groups[group].of[index] == colour
    return count
