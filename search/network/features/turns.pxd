"""The inputs that change with every turn: the time left, the workers and their rewards."""

from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from nippon.engine.rules.bits cimport Bits, bit_if, bits_below, count_bits, last_bit
from nippon.engine.rules.consolidate cimport wages_due, yen_income
from nippon.engine.rules.state cimport (
    COLOURS, GOLDEN_SPACE, LOWEST_MULTIPLIER, MULTIPLIERS, REWARD_KINDS, WORKER_SLOTS, Components, Player, State,
    Workers, mover,
)
from nippon.search.judges.forecast cimport Forecast, turns_until
from nippon.search.network.features.layout cimport (
    MOST_ROOM, MOST_WAGES, ColourInputs, Inputs, SlotInputs, TimeInputs, WorkerInputs,
)
from nippon.search.network.kernels.format cimport ON


cdef struct Supply:  # what the seats' inputs have in common
    uint64_t on_slots, in_next_row  # a byte for each colour
    int sure_workers  # that must be taken before the marker can move
    Bits multipliers  # of the reward tiles that can be had


cdef inline uint64_t colour_counts(const Workers* workers) noexcept nogil:
    """A byte for each colour, and two more that `count_colours` leaves out."""
    cdef uint64_t counts = 0
    memcpy(&counts, workers, sizeof(counts))
    return counts


cdef inline int count_colours(uint64_t counts, Bits colours) noexcept nogil:
    """One product spreads the set to a bit in each byte, and the other adds up all bytes in the highest."""
    cdef uint64_t ones = 0x0101010101010101ULL
    return (counts & (colours * 0x0002040810204081ULL & ones) * 0xFF) * ones >> 56


cdef inline int reward_for(const Supply* supply, const Components* box, int workers) noexcept nogil:
    """The best multiplier that is left for so many workers, or 0."""
    return last_bit(supply.multipliers & bits_below(box.best_multiplier[min(workers, box.max_held)] + 1) | 1)


cdef inline int each_seat(int turns, const Components* box) noexcept nogil:
    """A seat's share of so many turns. Dividing would be slower."""
    return <int>(turns * (<float>1 / box.seats))


cdef inline int own_turns(int turns, int wait, const Components* box) noexcept nogil:
    """How many of the next turns are those of a seat that must wait so many."""
    return <int>((turns - wait + box.seats - <float>0.5) * (<float>1 / box.seats))


cdef inline void describe_slots(const State* state, uint64_t on_slots, SlotInputs* out) noexcept nogil:
    cdef int index, kind, size
    memset(out, 0, sizeof(SlotInputs))
    for index in range(WORKER_SLOTS):
        size = state.slots[index].size
        out.workers[index] = 3 * size
        out.with_one += 6 * (size == 1)
        out.with_two += 4 * (size == 2)
    for index in range(COLOURS):
        out.commonest_colour = max(out.commonest_colour, 3 * <int>(on_slots >> 8 * index & 0xFF))
    for index in range(MULTIPLIERS):
        for kind in range(REWARD_KINDS):
            size = 3 * (LOWEST_MULTIPLIER + index) * (state.rewards[index * REWARD_KINDS + kind] != 0)
            out.best_reward[kind] = max(out.best_reward[kind], size)


cdef inline void describe_supply(
    const State* state, const Components* box, const Forecast* forecast, Supply* supply, Inputs* out
) noexcept nogil:
    """The inputs that are the same for all seats."""
    cdef int index, kind, left, rows = 0, in_rows = 0, smallest = box.per_slot + box.row_size
    cdef uint64_t on_slots = 0, in_next_row = 0
    cdef Bits multipliers = 0
    for index in reversed(range(box.rows)):
        rows += state.rows[index].size != 0
        in_rows += state.rows[index].size
        in_next_row = colour_counts(&state.rows[index]) if state.rows[index].size else in_next_row
    for index in range(WORKER_SLOTS):
        smallest = min(smallest, state.slots[index].size)
        on_slots += colour_counts(&state.slots[index])
    for index in range(MULTIPLIERS):
        left = 0
        for kind in range(REWARD_KINDS):
            left += state.rewards[index * REWARD_KINDS + kind]
        multipliers |= bit_if(left != 0, LOWEST_MULTIPLIER + index)
        out.workers.rewards_left[index] = 3 * left
    if not multipliers:
        multipliers = bit_if(state.extra_tiles != 0, LOWEST_MULTIPLIER)
    supply[0] = Supply(on_slots, in_next_row, smallest + in_rows, multipliers)
    out.workers.reward_best = 3 * reward_for(supply, box, box.max_held)

    cdef bint has_gaps
    cdef TimeInputs* time = &out.time
    memset(time, 0, sizeof(TimeInputs))
    time.marker[state.marker - 1] = ON
    time.turns_left = each_seat(forecast.turns_left, box)
    time.late_turns_left = max(0, 28 - each_seat(2 * forecast.turns_left, box))
    time.turns_to_scoring = each_seat(forecast.turns_to_scoring, box)
    time.near_scoring = max(0, 16 - each_seat(4 * forecast.turns_to_scoring, box))
    if state.marker < GOLDEN_SPACE:
        time.turns_to_refill = forecast.turns_to_refill
        time.rows_left = 4 * rows
        time.marker_can_move = ON * ((rows == 0) & (smallest == 1))
        has_gaps = (state.rows[0].size != 0) & (in_rows < box.rows * box.row_size)
        time.consolidate_refills = ON * (has_gaps & (state.bag.size + mover(state).workers.size != 0))


cdef inline void describe_wait(
    const State* state, const Components* box, const Supply* supply, int seat, TimeInputs* out
) noexcept nogil:
    cdef int wait = turns_until(state, box, seat)
    memset(out.wait, 0, sizeof(out.wait))
    memset(out.final_turns, 0, sizeof(out.final_turns))
    out.wait[wait] = ON
    if state.final_turns_left:
        out.final_turns[own_turns(state.final_turns_left, wait, box)] = ON
    if state.marker < GOLDEN_SPACE:
        out.sure_turns = 4 * own_turns(supply.sure_workers, wait, box)


cdef inline void describe_workers(
    const State* state, const Components* box, const Supply* supply, const Player* player, WorkerInputs* out
) noexcept nogil:
    cdef Bits colours = player.workers.colours
    cdef int index, held = player.workers.size, due = wages_due(player)
    memset(out.room, 0, sizeof(out.room))
    out.room[min(MOST_ROOM, box.max_held - held)] = ON
    for index in range(MOST_WAGES):
        out.wages[index] = ON * (due > index)
    for index in range(WORKER_SLOTS):
        out.own_colour_on[index] = ON * (state.slots[index].colours & colours != 0)
    out.reward_now = 3 * reward_for(supply, box, held)
    out.reward_next = 3 * reward_for(supply, box, held + 1)
    out.final_wages = 4 * due if state.final_turns_left else 0
    out.own_colour_on_slots = 2 * count_colours(supply.on_slots, colours)
    out.own_colour_in_next_row = 4 * count_colours(supply.in_next_row, colours)


cdef inline void describe_colours(
    const State* state, const Components* box, int seat, ColourInputs* out
) noexcept nogil:
    cdef const Player* player = &state.players[seat]
    cdef Bits colours = player.workers.colours
    cdef int index, fuller = 0, shared = -count_bits(colours)
    for index in range(WORKER_SLOTS):
        out.own_twice_on[index] = ON * (count_colours(colour_counts(&state.slots[index]), colours) > 1)
    for index in range(box.seats):
        fuller += state.players[index].workers.size > player.workers.size
        shared += count_bits(state.players[index].workers.colours & colours)
    out.fuller_rivals, out.shared_colours = 4 * fuller, 3 * shared
    out.income_after_wages = (yen_income(player, box) - wages_due(player) * box.wage) // 1000


cdef inline void describe_turn(
    const State* state, const Components* box, const Supply* supply, int seat, Inputs* out
) noexcept nogil:
    """After `describe_supply`, the rest of these inputs."""
    describe_wait(state, box, supply, seat, &out.time)
    describe_workers(state, box, supply, &state.players[seat], &out.workers)
