"""Random play: every step is chosen uniformly among the legal ones."""

from nippon.engine.chance cimport Random, random_member
from nippon.engine.flow cimport draw_at_random
from nippon.engine.state cimport DRAW, GAME_OVER, Components, State
from nippon.engine.steps cimport apply_step, legal_steps


cdef inline void play_out(State* state, const Components* box, Random* random) noexcept nogil:
    while state.phase != GAME_OVER:
        if state.phase == DRAW:
            draw_at_random(state, box, random)
        else:
            apply_step(state, box, random_member(random, legal_steps(state, box)))
