"""All that the tree knows of Nippon. It takes every name of the engine from here."""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from nippon.engine.bridge.compiled_set cimport CompiledSet
from nippon.engine.bridge.cursor cimport Cursor
from nippon.engine.rules.bits cimport Bits, bit, count_bits, first_bit, has, last_bit
from nippon.engine.rules.chance cimport Random, random_word
from nippon.engine.rules.flow cimport draw_at_random
from nippon.engine.rules.scoring cimport winners
from nippon.engine.rules.state cimport (
    ACTIONS, CHOOSE_WORKER, DRAW, END_TURN, FACTORIES_PER_PRODUCT, GAME_OVER, INVEST, MARKET, MAX_SEATS, PRODUCTS,
    REGIONS, STEP_LIMIT, TURN_LIMIT, UPGRADE, WORKER_SLOTS, Components, Player, State, Step, Steps, Workers,
)
from nippon.engine.rules.steps cimport apply_step, legal_steps
from nippon.search.mcts.hashes cimport hash_of, stir
from nippon.search.mcts.pace cimport delay, own_turns_left, price_of_time
from nippon.search.mcts.pruning cimport asleep_after, awake, promising_steps, usual_minor_step


cdef enum:
    MAX_TURN_STEPS = 160  # every track upgraded from bottom to top, and the longest action
    IDEAS = <int>ACTIONS + PRODUCTS + REGIONS

cdef struct Outcome:  # by seat
    float win[MAX_SEATS]
    float vp[MAX_SEATS]


cdef inline void final_outcome(const State* state, const Components* box, Outcome* outcome) noexcept nogil:
    cdef Bits winning = winners(state, box)
    cdef int seat
    for seat in range(box.seats):
        outcome.vp[seat] = state.players[seat].vp
        outcome.win[seat] = <float>has(winning, seat) / count_bits(winning)


cdef inline bint is_last_turn(const State* state) noexcept nogil:
    return state.final_turns_left == 1 or state.turns_played == TURN_LIMIT - 1


cdef inline int last_mover(const State* state, const Components* box) noexcept nogil:
    return (state.mover or box.seats) - 1


cdef inline bint is_over(const State* state) noexcept nogil:
    return state.phase == GAME_OVER


cdef inline bint is_draw_due(const State* state) noexcept nogil:
    return state.phase == DRAW


cdef inline bint draw_if_due(State* state, const Components* box, Random* random) noexcept nogil:
    if not is_draw_due(state):
        return False
    draw_at_random(state, box, random)
    return True


cdef inline bint is_minor_choice(const State* state) noexcept nogil:
    """Whether the options differ so little that searching them all would only repeat the same work."""
    return state.phase == CHOOSE_WORKER


cdef inline size_t used_size(const Components* box) noexcept nogil:
    return sizeof(State) - (MAX_SEATS - box.seats) * sizeof(Player)


cdef inline void copy_state(const State* state, const Components* box, State* out) noexcept nogil:
    memcpy(out, state, used_size(box))


cdef inline int find_action(const uint8_t* steps) noexcept nogil:
    """Where a whole turn's action stands: after any upgrades."""
    cdef int index = 0
    while steps[index] >= UPGRADE:
        index += 1
    return index


cdef inline int idea_of(const uint8_t* steps) noexcept nogil:
    """Of a whole turn, below IDEAS: its action, with the product of a factory or the region of a market."""
    cdef const uint8_t* move = steps + find_action(steps)  # the action, the worker, the first choice
    if move[0] == INVEST:
        return <int>ACTIONS + move[2] // FACTORIES_PER_PRODUCT
    if move[0] == MARKET:
        return <int>ACTIONS + PRODUCTS + move[2]
    return move[0]


cdef inline uint64_t key_of(const State* state, const Components* box) noexcept nogil:
    return hash_of(state, used_size(box))


cdef inline uint64_t plan_of(const State* after, const Components* box, int seat, int action) noexcept nogil:
    """A hash of what a seat's turn has done, whatever its worker's colour and the order of its parts."""
    cdef State state = after[0]
    memset(state.slots, 0, WORKER_SLOTS * sizeof(Workers))
    memset(&state.players[seat].workers, 0, sizeof(Workers))
    return stir(key_of(&state, box), action)
