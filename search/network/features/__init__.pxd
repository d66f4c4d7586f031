"""The inputs to the network. They come in parts, by what they depend on, so that a judge can keep some."""

from nippon.engine.rules.state cimport MAX_SEATS, Components, State
from nippon.search.judges.forecast cimport Forecast, forecast_time, next_scoring
from nippon.search.network.features.appraisal cimport Appraisal
from nippon.search.network.features.box cimport describe_box
from nippon.search.network.features.contests cimport Field, Reach, describe_race
from nippon.search.network.features.holdings cimport Holdings, describe_holdings, read_holdings
from nippon.search.network.features.layout cimport InputRow, RaceInputs, SlotInputs, clipped
from nippon.search.network.features.regions cimport Survey, describe_map, survey_map
from nippon.search.network.features.turns cimport (
    Supply, describe_colours, describe_slots, describe_supply, describe_turn,
)
from nippon.search.network.kernels.format cimport INPUTS


cdef inline int finish_rows(
    const State* state, const Components* box, const Appraisal* appraisal, const Field* field, const Reach* reaches,
    const int* promised, InputRow* rows,
) noexcept nogil:
    """The inputs that change with nearly every turn. Returns about how many turns are left."""
    cdef RaceInputs races[MAX_SEATS]
    cdef Forecast forecast
    cdef SlotInputs slots
    cdef Supply supply
    cdef int seat
    forecast_time(state, box, &forecast)
    describe_supply(state, box, &forecast, &supply, &rows[0].named)
    for seat in range(1, box.seats):
        rows[seat].named.time, rows[seat].named.workers = rows[0].named.time, rows[0].named.workers
    for seat in range(box.seats):
        describe_turn(state, box, &supply, seat, &rows[seat].named)
    describe_race(box, appraisal.pay[next_scoring(state)], field, reaches, promised, races)
    describe_slots(state, supply.on_slots, &slots)
    for seat in range(box.seats):
        rows[seat].named.race, rows[seat].named.slots = races[seat], slots
        describe_colours(state, box, seat, &rows[seat].named.colours)
    return forecast.turns_left


cdef inline void describe_seats(
    const State* state, const Components* box, const Appraisal* appraisal, InputRow* rows, int* promised
) noexcept nogil:
    """For each seat, the row that the first layer reads and the VP that the table promises, with nothing kept."""
    cdef Holdings holdings
    cdef Survey survey
    cdef Reach reaches[MAX_SEATS]
    cdef int seat, index
    survey_map(state, box, appraisal, &survey)
    for seat in range(box.seats):
        describe_box(box, appraisal, &rows[seat])
        read_holdings(state, box, seat, &holdings)
        promised[seat] = state.players[seat].vp + survey.footings[seat].region_vp
        promised[seat] += describe_holdings(box, appraisal, &holdings, &rows[seat].named)
        reaches[seat] = describe_map(state, box, appraisal, &survey, seat, &rows[seat].named)
    finish_rows(state, box, appraisal, &survey.field, reaches, promised, rows)
    for seat in range(box.seats):
        for index in range(INPUTS):
            rows[seat].values[index] = clipped(rows[seat].values[index])
