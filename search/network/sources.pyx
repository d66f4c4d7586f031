"""Where the VP of a line of play are expected to come from."""

from libc.string cimport memset

from nippon.engine.bridge.cursor cimport Cursor
from nippon.engine.rules.chance cimport Random
from nippon.engine.rules.flow cimport draw_at_random
from nippon.engine.rules.state cimport DRAW, END_TURN, STEP_LIMIT, Components, State
from nippon.engine.rules.steps cimport legal_steps
from nippon.search.network.inference cimport NetworkJudge
from nippon.search.network.ledger cimport (
    FROM_REGIONS, FROM_SHIPS, FROM_WAGES, SOURCES, Ledger, apply_and_enter, enter_promises,
)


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

    That is the mean of two forecasts: after the line's first turn, and after its last, within one lap.
    """
    cdef const Components* box = &start.compiled.box
    cdef State state = start.state, later
    cdef Ledger gained, gained_later, total
    cdef int seat, source, turns = 0
    if judge.compiled is not start.compiled:
        raise ValueError("the cursor must be of the judge's components")
    memset(&gained, 0, sizeof(Ledger))
    total, rest = gained, iter(steps)
    if not play_turn(&state, box, rest, &gained):
        raise ValueError("the steps are not a turn")
    add_forecast(judge, state, &gained, &total)
    later, gained_later = state, gained
    while turns < box.seats and play_turn(&later, box, rest, &gained_later):
        state, gained = later, gained_later
        turns += 1
    if turns:
        add_forecast(judge, state, &gained, &total)
    cdef float share = 0.5 if turns else 1
    return [tuple([share * total.vp[seat][source] for seat in range(box.seats)]) for source in range(SOURCES)]


cdef void add_forecast(NetworkJudge judge, State state, const Ledger* gained, Ledger* total) noexcept:
    cdef const Components* box = &judge.compiled.box
    cdef Random random = Random(0)
    cdef Ledger forecast, promised
    cdef int seat, source
    cdef float to_come
    if state.phase == DRAW:
        draw_at_random(&state, box, &random)
    memset(&forecast, 0, sizeof(Ledger))
    promised = forecast
    judge.enter_forecast(&state, &forecast)
    if state.final_turns_left:
        enter_promises(&state, box, &promised)
    for seat in range(box.seats):
        for source in range(SOURCES):
            to_come = promised.vp[seat][source] if is_settled(&state, box, seat, source) else forecast.vp[seat][source]
            total.vp[seat][source] += gained.vp[seat][source] + plausible(to_come, source)


cdef inline bint is_settled(const State* state, const Components* box, int seat, int source) noexcept:
    """After a seat's last turn, only the map can still change for it."""
    cdef int turns_before_its_next = (seat + box.seats - state.mover) % box.seats
    return 0 < state.final_turns_left <= turns_before_its_next and source != FROM_REGIONS and source != FROM_SHIPS


cdef inline float plausible(float vp, int source) noexcept:
    return min(vp, 0) if source == FROM_WAGES else max(vp, 0)
