"""The cost of time. Only taking workers moves the marker, and the evaluators expect every seat to play on. So a seat
with no good action left would wait for ever, for rivals who wait too. Where a game drags, the delay that a first turn
leaves gets a price. Later turns are free: the search would count on the rivals to take the workers.
"""

from libc.math cimport ceilf

from nippon.engine.rules.bits cimport count_bits, has
from nippon.engine.rules.consolidate cimport yen_income
from nippon.engine.rules.factories cimport goods_made
from nippon.engine.rules.state cimport (
    COAL_TRACK, CONTRACTS, FINAL_LAPS, GOLDEN_SPACE, KNOWLEDGE_TRACK, MACHINE_LIMIT, PIECES, PRODUCTS, REGIONS, SHIP,
    TRAIN, WORKER_SLOTS, Components, Player, State,
)


cdef inline float workers_to_take(const State* state, const Components* box) noexcept nogil:
    """Until the last laps: between the fewest that could do, all from one slot, and all that the boards hold."""
    cdef int index, in_rows = 0, on_slots = 0, fewest = box.per_slot + box.row_size
    if state.marker >= GOLDEN_SPACE:
        return 0
    for index in range(box.rows):
        in_rows += state.rows[index].size
    for index in range(WORKER_SLOTS):
        on_slots += state.slots[index].size
        fewest = min(fewest, state.slots[index].size)
    cdef float whole_board = box.rows * box.row_size + (WORKER_SLOTS + 1) * box.per_slot / 2.0
    return in_rows + (on_slots + fewest) / 2.0 + (GOLDEN_SPACE - 1 - state.marker) * whole_board


cdef inline int own_turns_left(const State* state, const Components* box) noexcept nogil:
    """About one turn in five takes no worker."""
    if state.marker >= GOLDEN_SPACE:
        return (state.final_turns_left + box.seats - 1) // box.seats
    return FINAL_LAPS + <int>ceilf(1.25 * workers_to_take(state, box) / box.seats)


cdef inline float actions_left(const State* state, const Components* box, int seat, int builders) noexcept nogil:
    """About how many workers a seat can still take, if it does as little as each action allows.

    So many `builders` share the spaces for ships and trains.
    """
    cdef const Player* player = &state.players[seat]
    cdef int index, spaces = 0
    cdef float actions = MACHINE_LIMIT - player.machine_steps
    actions += box.tracks[<int>COAL_TRACK].top - player.track[<int>COAL_TRACK]
    actions += box.tracks[<int>KNOWLEDGE_TRACK].top - player.track[<int>KNOWLEDGE_TRACK]
    for index in range(REGIONS):
        spaces += box.transport_spaces - state.map.pieces[index]
    actions += min(spaces / <float>builders, 2 * PIECES - player.built[<int>SHIP] - player.built[<int>TRAIN])
    if not player.products and yen_income(player, box) < box.factory_price:
        return actions
    for index in range(PRODUCTS):  # the runs that a factory has room for
        if not has(player.products, index):
            actions += 1 + box.storage
        elif has(player.unfilled, index):
            actions += ceilf((box.storage - player.goods[index]) / <float>max(1, goods_made(player, box, index)))
    for index in range(1, box.highest_tile + 1):  # the map's tiles only ever rise
        actions += player.hand[index] + count_bits(state.map.slots_taking[index]) / 8.0
    return actions + 2 * (CONTRACTS - count_bits(player.fulfilled))


cdef inline float delay(const State* state, const Components* box, int seat) noexcept nogil:
    """What the price is paid for: the workers still to take, and the actions used up that could have taken them."""
    return 4 * workers_to_take(state, box) - actions_left(state, box, seat, 1)


cdef inline float price_of_time(const State* state, const Components* box, float expected_vp) noexcept nogil:
    """In VP, of which the leader expects so many. It is 0 until a game has taken a lap more than its boards had
    workers, or the seats have too few actions left to end it, and then it rises, slowly at first.
    """
    cdef float late = state.turns_played - state.marker * (WORKER_SLOTS * box.per_slot + box.rows * box.row_size)
    cdef float lacking = 1.25 * workers_to_take(state, box)
    cdef int seat
    if state.marker >= GOLDEN_SPACE:
        return 0
    for seat in range(box.seats):
        lacking -= actions_left(state, box, seat, box.seats)
    late = max(0, late - box.seats)
    return 0.5 * (late * late / (late + 16) + max(0, lacking)) * max(1, expected_vp / 300)
