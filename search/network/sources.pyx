"""Where the VP of a line of play are expected to come from."""

from libc.string cimport memset

from nippon.engine.bridge.cursor cimport Cursor
from nippon.engine.rules.chance cimport Random
from nippon.engine.rules.flow cimport draw_at_random
from nippon.engine.rules.state cimport DRAW, END_TURN, STEP_LIMIT, Components, State
from nippon.engine.rules.steps cimport legal_steps
from nippon.search.network.inference cimport NetworkJudge
from nippon.search.network.ledger cimport FROM_WAGES, SOURCES, Ledger, apply_and_enter, enter_promises


cdef bint play_turn(State* state, const Components* box, steps, Ledger* gained) except -1:
    """False if the steps run out, or a draw has made them illegal."""
    cdef int step
    for step in steps:
        if not 0 <= step < STEP_LIMIT or not legal_steps(state, box) >> step & 1:
            return False
        apply_and_enter(state, box, step, gained)
        if step == END_TURN:
            return True
    return False


def promised_after(Cursor start not None, steps):
    """Each seat's final VP, if the table stayed as this turn leaves it."""
    cdef State state = start.state
    cdef Ledger ledger
    cdef int seat
    memset(&ledger, 0, sizeof(Ledger))
    if not play_turn(&state, &start.compiled.box, steps, &ledger):
        raise ValueError("the steps are not a turn")
    enter_promises(&state, &start.compiled.box, &ledger)
    return [start.state.players[seat].vp + sum(ledger.vp[seat]) for seat in range(start.compiled.box.seats)]


def expected_sources(NetworkJudge judge not None, Cursor start not None, steps):
    """For each source, the VP by seat that it should bring from `start` on.

    That is the mean of the forecasts after each turn of the line, until the mover has moved again.
    """
    cdef const Components* box = &start.compiled.box
    cdef State state = start.state
    cdef Random random = Random(0)
    cdef Ledger gained, forecast, total
    cdef int seat, source, turns = 0
    cdef bint has_drawn = False
    if judge.compiled is not start.compiled:
        raise ValueError("the cursor must be of the judge's components")
    memset(&gained, 0, sizeof(Ledger))
    total, rest = gained, iter(steps)
    while turns <= box.seats and not has_drawn and play_turn(&state, box, rest, &gained):
        has_drawn = state.phase == DRAW
        if has_drawn:
            draw_at_random(&state, box, &random)
        memset(&forecast, 0, sizeof(Ledger))
        judge.enter_forecast(&state, &forecast)
        turns += 1
        for seat in range(box.seats):
            for source in range(SOURCES):
                total.vp[seat][source] += gained.vp[seat][source] + plausible(forecast.vp[seat][source], source)
    if not turns:
        raise ValueError("the steps are not a turn")
    return [tuple([total.vp[seat][source] / turns for seat in range(box.seats)]) for source in range(SOURCES)]


cdef inline float plausible(float vp, int source) noexcept:
    return min(vp, 0) if source == FROM_WAGES else max(vp, 0)
