"""Many positions judged in one call, without the GIL."""

from libc.stdlib cimport free, malloc

from nippon.engine.bridge.cursor cimport Cursor
from nippon.engine.rules.chance cimport Random
from nippon.engine.rules.flow cimport draw_at_random
from nippon.engine.rules.state cimport DRAW, State, has_ended
from nippon.search.mcts.game cimport Outcome, final_outcome
from nippon.search.mcts.judge cimport Judge, Policy


cdef enum:
    DRAWS = 4


cdef void judge_state(Judge judge, const State* state, Outcome* outcome) noexcept nogil:
    """Where a draw is due, the mean over a few draws: always the same, so that like positions can be compared."""
    cdef Random random = Random(0)
    cdef State drawn
    cdef Outcome after_draw
    cdef Policy unkept
    cdef int draw, seat
    if has_ended(state):
        final_outcome(state, &judge.compiled.box, outcome)
    elif state.phase != DRAW:
        judge.evaluate(state, &random, outcome, &unkept)
    else:
        for draw in range(DRAWS):
            drawn = state[0]
            draw_at_random(&drawn, &judge.compiled.box, &random)
            judge.evaluate(&drawn, &random, &after_draw, &unkept)
            for seat in range(judge.compiled.box.seats):
                outcome.win[seat] = after_draw.win[seat] / DRAWS + (outcome.win[seat] if draw else 0)
                outcome.vp[seat] = after_draw.vp[seat] / DRAWS + (outcome.vp[seat] if draw else 0)


def judge_all(Judge judge not None, tuple cursors not None):
    """The bytes of an array of floats: for each cursor, every seat's win chance, then every seat's VP."""
    cdef size_t index, seat, count = len(cursors), seats = judge.compiled.box.seats
    cdef bytearray results = bytearray(count * 2 * seats * sizeof(float))
    cdef float* out = <float*><char*>results
    cdef const State** states = <const State**>malloc((count + 1) * sizeof(State*))
    cdef Outcome outcome
    if states == NULL:
        raise MemoryError
    try:
        for index in range(count):
            if (<Cursor?>cursors[index]).compiled is not judge.compiled:
                raise ValueError("the cursors must be of the judge's components")
            states[index] = &(<Cursor>cursors[index]).state
        with nogil:
            for index in range(count):
                judge_state(judge, states[index], &outcome)
                for seat in range(seats):
                    out[seat], out[seats + seat] = outcome.win[seat], outcome.vp[seat]
                out += 2 * seats
    finally:
        free(states)
    return results
