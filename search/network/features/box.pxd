"""The inputs that describe the components."""

from libc.string cimport memset

from nippon.engine.rules.state cimport (
    COAL_TRACK, CONTRACTS, FACTORIES, FACTORIES_PER_PRODUCT, INCOME_TRACK, KNOWLEDGE_TRACK, MOST_PER_ACTION, PIECES,
    REGIONS, REWARD_KINDS, SCORINGS, SHIP, TRAIN, VEHICLES, Components,
)
from nippon.search.network.features.appraisal cimport Appraisal, rounded, worth_of_gains
from nippon.search.network.features.layout cimport PLACES, BoxInputs, InputRow, MoreBoxInputs
from nippon.search.network.kernels.format cimport ON


cdef inline int most_stars(const Components* box, int track) noexcept nogil:
    return box.tracks[track].stars[box.tracks[track].top]


cdef inline void describe_more(const Components* box, const Appraisal* appraisal, MoreBoxInputs* out) noexcept nogil:
    cdef int index, worth = 0
    for index in range(REGIONS):
        out.region_bonuses.yen += box.region_bonus[index].yen // 1000
        out.region_bonuses.coal += 2 * box.region_bonus[index].coal
        out.region_bonuses.blueprints += 2 * box.region_bonus[index].blueprints
        out.region_bonuses.vp += 2 * box.region_bonus[index].vp
    for index in range(REWARD_KINDS):
        out.reward_bonuses += rounded(worth_of_gains(&box.reward_bonus[index]))
    for index in range(PIECES):
        out.column_income += 2 * box.column_income[index]
    for index in range(<int>VEHICLES):
        out.early_units[index] = 4 * box.vehicle_stars[index][MOST_PER_ACTION]
    for index in range(FACTORIES):
        worth += appraisal.factories[index].whole
    out.region_units = 4 * box.region_units[REGIONS - 1]
    out.top_income = box.tracks[<int>INCOME_TRACK].values[box.tracks[<int>INCOME_TRACK].top] // 1000
    out.top_coal = 2 * box.tracks[<int>COAL_TRACK].values[box.tracks[<int>COAL_TRACK].top]
    out.factory_worth = 2 * worth // FACTORIES
    out.last_wins_tie = ON * box.last_wins_tie


cdef inline void describe_box(const Components* box, const Appraisal* appraisal, InputRow* row) noexcept nogil:
    """The first thing to do with a row: it clears all other inputs."""
    cdef BoxInputs* out = &row.named.box
    cdef int place, factory
    memset(row, 0, sizeof(InputRow))
    describe_more(box, appraisal, &row.named.more_box)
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
