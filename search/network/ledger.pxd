"""VP by their source: those that turns bring, and those that the table promises."""

from nippon.engine.rules.scoring cimport EndScore, Ranking, count_end_score, place_vp, ships_vp
from nippon.engine.rules.state cimport (
    ACHIEVEMENTS, CONSOLIDATE, END_TURN, EXPORT, MAX_SEATS, REGIONS, SCORINGS, Components, State, has_ended,
)
from nippon.engine.rules.steps cimport apply_step
from nippon.search.judges.forecast cimport colours_at_the_end, next_scoring, rank_regions


cdef enum:  # in the order of `SOURCES` in `engine/records/vp_sources.py`, after the start
    FROM_REGIONS, FROM_SHIPS, FROM_CONTRACTS, FROM_BONUSES, FROM_WAGES, FROM_ACHIEVEMENTS
    SOURCES = FROM_ACHIEVEMENTS + <int>ACHIEVEMENTS

cdef struct Ledger:
    float vp[MAX_SEATS][SOURCES]


cdef inline void enter_scorings(
    const State* state, const Components* box, int first, int end, Ledger* ledger
) noexcept nogil:
    cdef Ranking rankings[REGIONS]
    cdef int seat, region, scoring
    if first < end:
        rank_regions(state, box, rankings)
    for scoring in range(first, end):
        for region in range(REGIONS):
            for seat in range(box.seats):
                ledger.vp[seat][FROM_REGIONS] += place_vp(&rankings[region], box, seat, scoring)
                ledger.vp[seat][FROM_SHIPS] += ships_vp(state, box, &rankings[region], seat, region)


cdef inline void enter_the_end(const State* state, const Components* box, Ledger* ledger) noexcept nogil:
    cdef EndScore end
    cdef int seat, index
    for seat in range(box.seats):
        count_end_score(&state.players[seat], box, colours_at_the_end(state, &state.players[seat]), &end)
        ledger.vp[seat][FROM_WAGES] += end.wage_vp
        for index in range(<int>ACHIEVEMENTS):
            ledger.vp[seat][FROM_ACHIEVEMENTS + index] += end.achievement_vp[index]


cdef inline void enter_promises(const State* state, const Components* box, Ledger* ledger) noexcept nogil:
    """The VP still to come if the table stays as it is."""
    if not has_ended(state):
        enter_scorings(state, box, next_scoring(state), SCORINGS, ledger)
        enter_the_end(state, box, ledger)


cdef inline void apply_and_enter(State* state, const Components* box, int step, Ledger* ledger) noexcept nogil:
    cdef int seat = state.mover, vp = state.players[seat].vp, scoring = next_scoring(state), source = FROM_BONUSES
    apply_step(state, box, step)
    if step != END_TURN:
        if state.move.action == EXPORT:
            source = FROM_CONTRACTS
        elif state.move.action == CONSOLIDATE:
            source = FROM_WAGES
        ledger.vp[seat][source] += state.players[seat].vp - vp
        return
    enter_scorings(state, box, scoring, next_scoring(state), ledger)
    if has_ended(state):
        enter_scorings(state, box, SCORINGS - 1, SCORINGS, ledger)
        enter_the_end(state, box, ledger)
