"""The inputs that describe the components."""

from libc.string cimport memset

from nippon.engine.rules.state cimport (
    COAL_TRACK, CONTRACTS, FACTORIES, FACTORIES_PER_PRODUCT, KNOWLEDGE_TRACK, MOST_PER_ACTION, PIECES, SCORINGS, SHIP,
    TRAIN, Components,
)
from nippon.search.network.features.layout cimport PLACES, BoxInputs, InputRow
from nippon.search.network.kernels.format cimport ON


cdef inline int most_stars(const Components* box, int track) noexcept nogil:
    return box.tracks[track].stars[box.tracks[track].top]


cdef inline void describe_box(const Components* box, InputRow* row) noexcept nogil:
    """The first thing to do with a row: it clears all other inputs."""
    cdef BoxInputs* out = &row.named.box
    cdef int place, factory
    memset(row, 0, sizeof(InputRow))
    out.seats[box.seats - 2] = ON
    out.factory_price = box.factory_price // 500
    out.machine_price = box.machine_price // 500
    out.transport_price = box.transport_price // 500
    out.wage = box.wage // 250
    out.track_price = box.track_price[MOST_PER_ACTION - 1] // 500
    out.upgrade_price = 4 * box.upgrade_blueprints
    for place in range(PLACES):
        out.last_scoring[place] = box.region_vp[SCORINGS - 1][place]
    out.ship_vp = 4 * box.ship_vp
    out.train_influence = 4 * box.train_influence
    out.all_ships_score = ON if box.ship_places == 0 else 0
    out.transport_spaces = 2 * box.transport_spaces
    out.most_ship_units = 2 * box.vehicle_stars[<int>SHIP][PIECES]
    out.most_train_units = 2 * box.vehicle_stars[<int>TRAIN][PIECES]
    out.most_coal_units = 2 * most_stars(box, COAL_TRACK)
    out.most_knowledge_units = 2 * most_stars(box, KNOWLEDGE_TRACK)
    out.most_contract_units = 2 * (CONTRACTS // box.contracts_per_unit)
    for factory in range(FACTORIES):
        out.level_coal[box.products[factory // FACTORIES_PER_PRODUCT].level - 1] += box.factories[factory].coal_cost
