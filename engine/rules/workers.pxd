"""Workers on the board and in the bag."""

from libc.string cimport memset

from nippon.engine.rules.bits cimport bit, bit_if
from nippon.engine.rules.chance cimport Random, random_below
from nippon.engine.rules.state cimport COLOURS, WORKER_SLOTS, Components, State, Workers


cdef inline int slot_of(int action) noexcept nogil:
    return action // 2


cdef inline void add_worker(Workers* group, int colour) noexcept nogil:
    group.of[colour] += 1
    group.size += 1
    group.colours |= bit(colour)


cdef inline void move_worker(Workers* source, Workers* target, int colour) noexcept nogil:
    source.of[colour] -= 1
    source.size -= 1
    source.colours &= ~bit_if(source.of[colour] == 0, colour)
    add_worker(target, colour)


cdef inline void move_all(Workers* source, Workers* target) noexcept nogil:
    cdef int colour
    for colour in range(COLOURS):
        target.of[colour] += source.of[colour]
    target.size += source.size
    target.colours |= source.colours
    memset(source, 0, sizeof(Workers))


cdef inline bint move_row_in(State* state, const Components* box, int slot) noexcept nogil:
    """Move the topmost row that has workers into an emptied slot. False if there is none."""
    cdef int row
    for row in range(box.rows):
        if state.rows[row].size:
            move_all(&state.rows[row], &state.slots[slot])
            return True
    return False


cdef inline bint filling_slots(const State* state) noexcept nogil:
    """A draw fills the whole board if a slot is empty, and otherwise only tops up the rows."""
    cdef int slot
    for slot in range(WORKER_SLOTS):
        if state.slots[slot].size == 0:
            return True
    return False


cdef inline int workers_wanted(const State* state, const Components* box) noexcept nogil:
    """How many workers a draw would take from the bag."""
    cdef int index, wanted = 0
    if filling_slots(state):
        for index in range(WORKER_SLOTS):
            wanted += max(0, box.per_slot - state.slots[index].size)
    for index in range(box.rows):
        wanted += box.row_size - state.rows[index].size
    return min(wanted, state.bag.size)


cdef inline Workers* next_to_fill(State* state, const Components* box, bint slots_too) noexcept nogil:
    """Slots 1 to 5, then the rows from the top."""
    cdef int index
    if slots_too:
        for index in range(WORKER_SLOTS):
            if state.slots[index].size < box.per_slot:
                return &state.slots[index]
    for index in range(box.rows):
        if state.rows[index].size < box.row_size:
            return &state.rows[index]
    return NULL


cdef inline int random_colour(const Workers* bag, Random* random) noexcept nogil:
    cdef int pick = random_below(random, bag.size)
    cdef int index, passed = 0, colour = 0
    for index in range(COLOURS - 1):
        passed += bag.of[index]
        colour += passed <= pick
    return colour


cdef inline void fill_at_random(State* state, Workers* group, int size, Random* random) noexcept nogil:
    cdef int _
    for _ in range(min(size - group.size, state.bag.size)):
        move_worker(&state.bag, group, random_colour(&state.bag, random))
