"""States as rows of numbers, and random playouts in bulk. Both write into a caller's buffer, such as a NumPy array."""

from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBUF_FORMAT, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.exc cimport PyErr_CheckSignals
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport uint64_t
from libc.string cimport memset, strcmp

from nippon.engine.bridge.cursor cimport Cursor
from nippon.engine.rules.bits cimport Bits, count_bits, has
from nippon.engine.rules.chance cimport Random
from nippon.engine.rules.playout cimport play_out
from nippon.engine.rules.scoring cimport winners
from nippon.engine.rules.state cimport (
    ACHIEVEMENTS, ACTIONS, CHOOSE_ACTION, COLOURS, CONTRACTS, DRAW, FACTORIES, GAME_OVER, GOLDEN_SPACE, MAP_SLOTS,
    MULTIPLIERS, PRODUCTS, REGIONS, REWARD_KINDS, SHIP, TRACKS, TRAIN, TURN_LIMIT, WORKER_SLOTS, Components, Move,
    Player, State, Workers,
)

from math import prod

from nippon.engine.table import lap_space


cdef enum:
    SUPPLIES = 8
    YEN_UNIT = 10_000
    VP_UNIT = 100
    SHARED_NUMBERS = 32
    GAMES_BETWEEN_SIGNALS = 4096

cdef tuple WHOLE_NUMBERS = tuple(map(float, range(SHARED_NUMBERS)))

cdef struct Offsets:  # of the parts that `Layout.shapes` names
    int to_move, clock, phase, action, move, slots, rows, rewards, extra_tiles, city_products, tiles, supplies, workers
    int factories, goods, machines, contracts, ships, trains, multipliers, wild_goods, move_wild_goods


cdef class Layout:
    """Users' models depend on it, so a new part goes at the end."""

    cdef readonly dict shapes
    cdef readonly int size
    cdef int players, rows
    cdef Offsets at

    def __init__(self, Cursor cursor not None):
        """For games with as many seats and rows of workers as this one."""
        self.players, self.rows = players, rows = cursor.compiled.box.seats, cursor.compiled.box.rows
        self.shapes = {
            "to_move": (players,),
            "clock": (3,),
            "phase": (<int>GAME_OVER + 1,),
            "action": (<int>ACTIONS,),
            "move": (5,),
            "slots": (WORKER_SLOTS, COLOURS),
            "rows": (rows, COLOURS),
            "rewards": (MULTIPLIERS, REWARD_KINDS),
            "extra_tiles": (1,),
            "city_products": (MAP_SLOTS, PRODUCTS),
            "tiles": (players, MAP_SLOTS),
            "supplies": (players, SUPPLIES),
            "workers": (players, COLOURS),
            "factories": (players, FACTORIES),
            "goods": (players, PRODUCTS),
            "machines": (players, PRODUCTS),
            "contracts": (players, CONTRACTS),
            "ships": (players, REGIONS),
            "trains": (players, REGIONS),
            "multipliers": (players, <int>ACHIEVEMENTS),
            "wild_goods": (players,),
            "move_wild_goods": (1,),
        }
        offsets, self.size = {}, 0
        for name, shape in self.shapes.items():
            offsets[name] = self.size
            self.size += prod(shape)
        self.at = offsets

    def write(self, Cursor cursor not None, int seat, out):
        """Fill `size` floats with the state as `seat` sees it: itself first, and the others in turn order."""
        cdef Py_buffer view
        open_buffer(out, &view, "f", self.size)
        try:
            self.write_state(cursor, seat, <float*>view.buf)
        finally:
            PyBuffer_Release(&view)

    def values(self, Cursor cursor not None, int seat, int count):
        """The first so many of those, as a list. Most are small whole numbers, whose objects are shared."""
        cdef float* numbers = <float*>PyMem_Malloc(self.size * sizeof(float))
        cdef list values = [WHOLE_NUMBERS[0]] * min(count, self.size)
        cdef float number
        cdef int index
        if not numbers:
            raise MemoryError
        try:
            self.write_state(cursor, seat, numbers)
            for index in range(len(values)):
                number = numbers[index]
                if 0 < number < SHARED_NUMBERS and number == <int>number:
                    values[index] = WHOLE_NUMBERS[<int>number]
                elif number:
                    values[index] = number
        finally:
            PyMem_Free(numbers)
        return values

    cdef int write_state(self, Cursor cursor, int seat, float* out) except -1:
        cdef const State* state = &cursor.state
        cdef int row, marker = state.marker
        if cursor.compiled.box.seats != self.players or cursor.compiled.box.rows != self.rows:
            raise ValueError("this layout is for another kind of game")
        if not 0 <= seat < self.players:
            raise IndexError(f"the seats are 0 to {self.players - 1}, not {seat}")
        if marker == GOLDEN_SPACE:
            marker = lap_space(state.final_turns_left, self.players)
        memset(out, 0, self.size * sizeof(float))
        self.write_table(state, marker, seat, out)
        if is_in_a_move(state):
            self.write_move(&state.move, out)
        for row in range(self.players):
            self.write_player(&state.players[(seat + row) % self.players], row, out)
        return 0

    cdef void write_table(self, const State* state, int marker, int seat, float* out) noexcept:
        cdef const Offsets* at = &self.at
        cdef int index, row
        out[at.to_move + (state.mover + self.players - seat) % self.players] = 1
        out[at.clock], out[at.clock + 1] = marker, state.final_turns_left
        out[at.clock + 2] = state.turns_played / <double>TURN_LIMIT
        out[at.phase + state.phase] = 1
        for index in range(WORKER_SLOTS):
            write_workers(&state.slots[index], out + at.slots + index * COLOURS)
        for index in range(self.rows):
            write_workers(&state.rows[index], out + at.rows + index * COLOURS)
        for index in range(MULTIPLIERS * REWARD_KINDS):
            out[at.rewards + index] = state.rewards[index]
        out[at.extra_tiles] = state.extra_tiles
        for index in range(MAP_SLOTS):
            out[at.city_products + index * PRODUCTS + state.map.product[index]] = 1
            if state.map.tile[index]:
                row = (state.map.owner[index] + self.players - seat) % self.players
                out[at.tiles + row * MAP_SLOTS + index] = state.map.tile[index]

    cdef void write_move(self, const Move* move, float* out) noexcept:
        """Counters that share a place are never in use together."""
        cdef float* counters = out + self.at.move
        out[self.at.action + move.action] = 1
        counters[0], counters[1] = move.done, move.limit
        counters[2] = move.regions_used + move.products_used
        counters[3] = move.vehicle + move.contract + move.region + move.multiplier
        counters[4] = move.next_amount + move.city
        out[self.at.move_wild_goods] = move.wild_goods

    cdef void write_player(self, const Player* player, int row, float* out) noexcept:
        cdef const Offsets* at = &self.at
        cdef float* supplies = out + at.supplies + row * SUPPLIES
        cdef int index
        supplies[0], supplies[1] = player.vp / <double>VP_UNIT, player.yen / <double>YEN_UNIT
        supplies[2], supplies[3] = player.coal, player.blueprints
        for index in range(<int>TRACKS):
            supplies[4 + index] = player.track[index]
        supplies[SUPPLIES - 1] = player.spare_machines
        write_workers(&player.workers, out + at.workers + row * COLOURS)
        for index in range(PRODUCTS):
            if has(player.products, index):
                out[at.factories + row * FACTORIES + player.factory[index]] = 1
                out[at.goods + row * PRODUCTS + index] = player.goods[index]
                out[at.machines + row * PRODUCTS + index] = player.machine[index]
        for index in range(CONTRACTS):
            out[at.contracts + row * CONTRACTS + index] = has(player.fulfilled, index)
        for index in range(REGIONS):
            out[at.ships + row * REGIONS + index] = player.pieces[<int>SHIP][index]
            out[at.trains + row * REGIONS + index] = player.pieces[<int>TRAIN][index]
        for index in range(<int>ACHIEVEMENTS):
            out[at.multipliers + row * <int>ACHIEVEMENTS + index] = player.multiplier[index]
        out[at.wild_goods + row] = player.wild_goods


cdef bint is_in_a_move(const State* state) noexcept:
    return state.phase != CHOOSE_ACTION and state.phase != DRAW and state.phase != GAME_OVER


cdef void write_workers(const Workers* group, float* out) noexcept:
    cdef int colour
    for colour in range(COLOURS):
        out[colour] = group.of[colour]


def play_out_into(Cursor cursor not None, Py_ssize_t games, uint64_t seed, vp, wins):
    """Random games from a state between turns. `vp` takes an int, and `wins` a double, for each game and seat."""
    cdef const Components* box = &cursor.compiled.box
    cdef Random random = Random(seed)
    cdef Py_buffer vp_view, wins_view
    cdef Py_ssize_t game
    if is_in_a_move(&cursor.state):
        raise ValueError("a turn is under way")
    open_buffer(vp, &vp_view, "i", games * box.seats)
    try:
        open_buffer(wins, &wins_view, "d", games * box.seats)
        try:
            with nogil:
                for game in range(games):
                    play_one(
                        cursor.state, box, &random,
                        <int*>vp_view.buf + game * box.seats, <double*>wins_view.buf + game * box.seats,
                    )
                    if (game + 1) % GAMES_BETWEEN_SIGNALS == 0:
                        with gil:
                            PyErr_CheckSignals()
        finally:
            PyBuffer_Release(&wins_view)
    finally:
        PyBuffer_Release(&vp_view)


cdef void play_one(State state, const Components* box, Random* random, int* vp, double* wins) noexcept nogil:
    cdef int seat
    play_out(&state, box, random)
    cdef Bits won = winners(&state, box)
    for seat in range(box.seats):
        vp[seat] = state.players[seat].vp
        wins[seat] = 1.0 / count_bits(won) if has(won, seat) else 0.0


cdef int open_buffer(out, Py_buffer* view, const char* kind, Py_ssize_t length) except -1:
    PyObject_GetBuffer(out, view, PyBUF_C_CONTIGUOUS | PyBUF_FORMAT | PyBUF_WRITABLE)
    if strcmp(view.format, kind) != 0 or view.len != length * view.itemsize:
        PyBuffer_Release(view)
        raise ValueError(f"the buffer must hold {length} items of the type '{kind.decode('ascii')}'")
    return 0
