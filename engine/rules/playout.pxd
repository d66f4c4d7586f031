"""Random play: every step is chosen uniformly among the legal ones.

The odds are those of a plain loop over `legal_steps` and `apply_step`. Spelling out which phase follows which lets the
compiler drop the jumps on the phase, which a processor can't predict.
"""

from nippon.engine.rules.bits cimport bit
from nippon.engine.rules.chance cimport Random, random_member
from nippon.engine.rules.flow cimport draw_at_random, end_turn
from nippon.engine.rules.state cimport (
    CHOOSE_ACHIEVEMENT, CHOOSE_ACTION, CHOOSE_CONTRACT, CHOOSE_FACTORY, CHOOSE_MACHINE, CHOOSE_PLACEMENT,
    CHOOSE_PRODUCT, CHOOSE_PUSHED_OUT, CHOOSE_REGION, CHOOSE_REWARD, CHOOSE_SITE, CHOOSE_SUPPLIER, CHOOSE_TO_END,
    CHOOSE_TRACK_STEPS, CHOOSE_WORKER, CONSOLIDATE, DRAW, END_TURN, EXPORT, GAME_OVER, INVEST, KNOWLEDGE, MACHINERY,
    MARKET, MINES, PRODUCE, SHIPS, TRAINS, UPGRADE, Action, Components, Phase, State, Step, Steps,
)
from nippon.engine.rules.steps cimport choose_in, choose_upgrade, steps_in


cdef extern from *:
    ctypedef void all_inlined "__attribute__((flatten)) void"


cdef inline void choose_one(Phase phase, State* state, const Components* box, Random* random) noexcept nogil:
    choose_in(phase, state, box, random_member(random, steps_in(phase, state, box)))


cdef inline Step choose_parts(Phase phase, State* state, const Components* box, Random* random) noexcept nogil:
    """Go on with an action until an upgrade or the end is picked, and return that step."""
    cdef Steps steps
    cdef Step step
    while <Phase>state.phase == phase:
        steps = steps_in(phase, state, box)
        step = random_member(random, steps)
        if step >= UPGRADE:
            return step
        choose_in(phase, state, box, step)
        while phase == CHOOSE_CONTRACT and state.phase == CHOOSE_SUPPLIER:
            choose_one(CHOOSE_SUPPLIER, state, box, random)
        if phase == CHOOSE_PLACEMENT and state.phase == CHOOSE_PUSHED_OUT:
            choose_one(CHOOSE_PUSHED_OUT, state, box, random)
    return closing_step(state, box, random)


cdef inline Step closing_step(const State* state, const Components* box, Random* random) noexcept nogil:
    cdef Steps steps = steps_in(CHOOSE_TO_END, state, box)
    return END_TURN if steps == bit(END_TURN) else random_member(random, steps)


cdef inline void begin(Action action, State* state, const Components* box, Random* random) noexcept nogil:
    choose_in(CHOOSE_ACTION, state, box, action)
    choose_one(CHOOSE_WORKER, state, box, random)


cdef inline Step main_move(Action action, State* state, const Components* box, Random* random) noexcept nogil:
    """Play the action, and return the step that is picked after it."""
    if action == CONSOLIDATE:
        choose_in(CHOOSE_ACTION, state, box, action)
        if state.phase == CHOOSE_REWARD:
            choose_one(CHOOSE_REWARD, state, box, random)
            if state.phase == CHOOSE_ACHIEVEMENT:
                choose_one(CHOOSE_ACHIEVEMENT, state, box, random)
    elif action == KNOWLEDGE or action == MINES:
        begin(action, state, box, random)
        choose_one(CHOOSE_TRACK_STEPS, state, box, random)
    elif action == INVEST:
        begin(action, state, box, random)
        choose_one(CHOOSE_FACTORY, state, box, random)
        if state.phase == CHOOSE_ACHIEVEMENT:
            choose_one(CHOOSE_ACHIEVEMENT, state, box, random)
        return choose_parts(CHOOSE_SITE, state, box, random)
    elif action == SHIPS or action == TRAINS:
        begin(action, state, box, random)
        return choose_parts(CHOOSE_SITE, state, box, random)
    elif action == PRODUCE:
        begin(action, state, box, random)
        return choose_parts(CHOOSE_PRODUCT, state, box, random)
    elif action == MACHINERY:
        begin(action, state, box, random)
        return choose_parts(CHOOSE_MACHINE, state, box, random)
    elif action == EXPORT:
        begin(action, state, box, random)
        return choose_parts(CHOOSE_CONTRACT, state, box, random)
    elif action == MARKET:
        begin(action, state, box, random)
        choose_one(CHOOSE_REGION, state, box, random)
        return choose_parts(CHOOSE_PLACEMENT, state, box, random)
    return closing_step(state, box, random)


cdef inline void play_turn(State* state, const Components* box, Random* random) noexcept nogil:
    cdef Step step
    while True:
        step = random_member(random, steps_in(CHOOSE_ACTION, state, box))
        if step < UPGRADE:
            break
        choose_upgrade(state, box, step - UPGRADE)
    step = main_move(<Action>step, state, box, random)
    while step != END_TURN:
        choose_upgrade(state, box, step - UPGRADE)
        step = closing_step(state, box, random)
    end_turn(state, box)


cdef inline all_inlined play_out(State* game, const Components* box, Random* generator) noexcept nogil:
    """Play to the end from a state between turns."""
    cdef State state = game[0]  # copies, which the compiler knows to overlap nothing else
    cdef Random random = generator[0]
    while state.phase != GAME_OVER:
        if state.phase == DRAW:
            draw_at_random(&state, box, &random)
        else:
            play_turn(&state, box, &random)
    game[0], generator[0] = state, random
