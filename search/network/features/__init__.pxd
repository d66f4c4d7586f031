"""The inputs to the network. They come in four parts, by what they depend on, so that a judge can keep some."""

from nippon.engine.rules.state cimport MAX_SEATS, Components, State
from nippon.search.judges.forecast cimport Forecast
from nippon.search.network.features.box cimport describe_box
from nippon.search.network.features.holdings cimport Holdings, describe_holdings, read_holdings
from nippon.search.network.features.layout cimport InputRow, clipped
from nippon.search.network.features.regions cimport Footing, describe_map, survey_map
from nippon.search.network.features.turns cimport Supply, describe_supply, describe_turn
from nippon.search.network.kernels.format cimport INPUTS


cdef inline void describe_seats(
    const State* state, const Components* box, const Forecast* forecast, InputRow* rows
) noexcept nogil:
    """A row for each seat, as the first layer reads it, with nothing kept from other positions."""
    cdef Supply supply
    cdef Holdings holdings
    cdef Footing footings[MAX_SEATS]
    cdef InputRow* row
    cdef int seat, index
    survey_map(state, box, footings)
    for seat in range(box.seats):
        row = &rows[seat]
        describe_box(box, row)
        describe_supply(state, box, forecast, &supply, &row.named)
        describe_turn(state, box, &supply, seat, &row.named)
        read_holdings(state, box, seat, &holdings)
        describe_holdings(box, &holdings, &row.named)
        describe_map(state, box, &footings[seat], &state.players[seat], &row.named)
        for index in range(INPUTS):
            row.values[index] = clipped(row.values[index])
