"""Ships and trains, bought in an action or given by a factory."""

from nippon.engine.rules.bits cimport all_if, bit_if
from nippon.engine.rules.state cimport INCOME_TRACK, PIECES, Components, Player, State, Steps, mover
from nippon.engine.rules.tracks cimport gain_steps


cdef inline int transport_price(const Player* player, const Components* box) noexcept nogil:
    return max(0, box.transport_price - player.lasting.transport_discount)


cdef inline Steps building_sites(const State* state, int vehicle, int price) noexcept nogil:
    cdef const Player* player = mover(state)
    return state.map.regions_with_space & all_if((player.built[vehicle] < PIECES) & (player.yen >= price))


cdef inline void put_piece(State* state, Player* player, const Components* box, int vehicle, int region) noexcept nogil:
    player.pieces[vehicle][region] += 1
    player.built[vehicle] += 1
    state.map.pieces[region] += 1
    state.map.regions_with_space &= ~bit_if(state.map.pieces[region] == box.transport_spaces, region)


cdef inline int column_steps(const Player* player, const Components* box, int vehicle) noexcept nogil:
    """The income steps for the next piece: it clears a column if it raises the smaller of the two counts."""
    cdef int steps = box.column_income[player.built[vehicle]] + player.lasting.column_steps
    return steps * (player.built[vehicle] < player.built[1 - vehicle])


cdef inline void build(State* state, const Components* box, int vehicle, int region, int price) noexcept nogil:
    cdef Player* player = mover(state)
    player.yen -= price
    gain_steps(player, box, INCOME_TRACK, column_steps(player, box, vehicle))
    put_piece(state, player, box, vehicle, region)
