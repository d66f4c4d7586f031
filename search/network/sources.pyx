"""Where the VP of a line of play are expected to come from."""

from libc.math cimport fabsf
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


def expected_sources(NetworkJudge judge not None, Cursor start not None, steps, totals):
    """For each source, the VP by seat that it should bring from `start` on, if the seats end with these totals.

    That is the mean of the forecasts after each turn of the line, until the mover has moved again. What the totals
    leave over goes to the sources in proportion to their part that is not yet in hand.
    """
    cdef const Components* box = &start.compiled.box
    cdef State state = start.state
    cdef Random random = Random(0)
    cdef Ledger gained, first_gained, forecast, total
    cdef int seat, source, turns = 0
    cdef bint has_drawn = False
    if judge.compiled is not start.compiled:
        raise ValueError("the cursor must be of the judge's components")
    memset(&gained, 0, sizeof(Ledger))
    total, rest = gained, iter(steps)
    while turns <= box.seats and not has_drawn and play_turn(&state, box, rest, &gained):
        if not turns:
            first_gained = gained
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
    for seat in range(box.seats):
        settle(total.vp[seat], turns, first_gained.vp[seat], totals[seat] - start.state.players[seat].vp)
    return [tuple([total.vp[seat][source] for seat in range(box.seats)]) for source in range(SOURCES)]


cdef inline float plausible(float vp, int source) noexcept:
    return min(vp, 0) if source == FROM_WAGES else max(vp, 0)


cdef void settle(float* vp, int count, const float* in_hand, float wanted) noexcept:
    """From a sum of so many forecasts to their mean, moved so that it adds up to `wanted`."""
    cdef float unsure[SOURCES]
    cdef float all_unsure = 0
    cdef int source
    for source in range(SOURCES):
        vp[source] /= count
        unsure[source] = fabsf(vp[source] - in_hand[source])
        all_unsure += unsure[source]
        wanted -= vp[source]
    for source in range(SOURCES):
        vp[source] += wanted * (unsure[source] / all_unsure if all_unsure else <float>(source == 0))
