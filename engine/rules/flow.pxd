"""What happens between two turns: refills, the marker, scorings, draws and the end."""

from libc.string cimport memset

from nippon.engine.rules.chance cimport Random
from nippon.engine.rules.scoring cimport score_regions, score_the_end
from nippon.engine.rules.state cimport (
    CHOOSE_ACTION, CONSOLIDATE, DRAW, FINAL_LAPS, FIRST_SCORING_SPACE, GAME_OVER, GOLDEN_SPACE, SECOND_SCORING_SPACE,
    WORKER_SLOTS, Components, Move, State, has_ended,
)
from nippon.engine.rules.workers cimport fill_at_random, filling_slots, move_row_in, slot_of, workers_wanted


cdef inline void advance_marker(State* state, const Components* box) noexcept nogil:
    state.marker += 1
    if state.marker == FIRST_SCORING_SPACE:
        score_regions(state, box, 0)
    elif state.marker == SECOND_SCORING_SPACE:
        score_regions(state, box, 1)
    elif state.marker == GOLDEN_SPACE:
        state.final_turns_left = FINAL_LAPS * box.seats


cdef inline bint refill(State* state, const Components* box) noexcept nogil:
    """Move a row or the marker, as the turn requires. True if a draw is due."""
    cdef int slot = slot_of(state.move.action)
    if state.move.action == CONSOLIDATE:
        return state.rows[0].size != 0 and workers_wanted(state, box) != 0
    if state.slots[slot].size or move_row_in(state, box, slot):
        return False
    if state.marker < GOLDEN_SPACE:
        advance_marker(state, box)
    return True


cdef inline void resume_play(State* state) noexcept nogil:
    state.phase = GAME_OVER if has_ended(state) else CHOOSE_ACTION


cdef inline void end_turn(State* state, const Components* box) noexcept nogil:
    """No score depends on the draw, so a turn's scorings come at once, and the draw is left due."""
    state.turns_played += 1
    state.final_turns_left -= state.final_turns_left != 0
    cdef bint draw_due = refill(state, box)
    memset(&state.move, 0, sizeof(Move))
    state.mover = state.mover + 1 if state.mover + 1 < box.seats else 0
    state.phase = CHOOSE_ACTION
    if has_ended(state):
        score_the_end(state, box)
        state.phase = GAME_OVER
    if draw_due:
        state.phase = DRAW


cdef inline void draw_at_random(State* state, const Components* box, Random* random) noexcept nogil:
    cdef int index
    if filling_slots(state):
        for index in range(WORKER_SLOTS):
            fill_at_random(state, &state.slots[index], box.per_slot, random)
    for index in range(box.rows):
        fill_at_random(state, &state.rows[index], box.row_size, random)
    resume_play(state)
