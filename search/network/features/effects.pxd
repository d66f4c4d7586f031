"""Factory effects in the terms that the network knows. `search/network/effects.py` has a line for each effect."""

from nippon.engine.rules.consolidate cimport multiplier_with, yen_income
from nippon.engine.rules.scoring cimport count_units, multiplier_on
from nippon.engine.rules.state cimport (
    ACHIEVEMENTS, COAL_TRACK, CONSOLIDATE, EXPORT, FOR_COAL, FOR_KNOWLEDGE, INCOME_TRACK, KNOWLEDGE, KNOWLEDGE_TRACK,
    MACHINERY, MARKET, MINES, SHIP, SHIPS, TRAIN, TRAINS, Components, Factory, Gains, Lasting, Player,
)
from nippon.search.network.features.layout cimport LastingInputs
from nippon.search.network.kernels.format cimport ON


cdef inline void describe_lasting(const Lasting* lasting, LastingInputs* out) noexcept nogil:
    out.income_yen = lasting.income_yen // 256
    out.income_coal = 4 * lasting.income_coal
    out.free_wages = ON * lasting.free_wages
    out.knowledge_steps = ON * lasting.knowledge_steps
    out.mines_steps = ON * lasting.mines_steps
    out.machine_discount = lasting.machine_discount // 256
    out.transport_discount = lasting.transport_discount // 256
    out.export_yen = lasting.export_yen // 256
    out.export_vp = 3 * lasting.export_vp
    out.market_vp = 4 * lasting.market_vp
    out.ship_vp = ON * lasting.ship_vp
    out.train_influence = ON * lasting.train_influence


cdef inline void add_triggers(Lasting* lasting, const Components* box, int factory) noexcept nogil:
    """Those of a factory's triggers that do what a lasting effect does."""
    cdef const Gains* on = box.on[factory]
    cdef const Gains* each = box.each[factory]
    if not box.factories[factory].triggers:
        return
    lasting.income_yen += on[<int>CONSOLIDATE].yen
    lasting.income_coal += on[<int>CONSOLIDATE].coal
    lasting.knowledge_steps += on[<int>KNOWLEDGE].steps[<int>KNOWLEDGE_TRACK]
    lasting.mines_steps += on[<int>MINES].steps[<int>COAL_TRACK]
    lasting.machine_discount += each[<int>MACHINERY].yen
    lasting.transport_discount += (each[<int>SHIPS].yen + each[<int>TRAINS].yen) // 2
    lasting.export_yen += each[<int>EXPORT].yen
    lasting.export_vp += each[<int>EXPORT].vp
    lasting.market_vp += each[<int>MARKET].vp


cdef inline int best_use_of(int tile, const Player* player, const Components* box) noexcept nogil:
    """The most VP that a multiplier tile adds to the achievements as they stand."""
    cdef int units[<int>ACHIEVEMENTS]
    cdef int index, best = 0
    count_units(player, box, yen_income(player, box), units)
    for index in range(<int>ACHIEVEMENTS):
        best = max(best, units[index] * (multiplier_with(player, index, tile) - multiplier_on(player, box, index)))
    return best


cdef inline Gains gains_of_building(const Player* player, const Components* box, const Factory* factory) noexcept nogil:
    """A factory's own gains, with what its tile, its stars and its column steps are worth at once."""
    cdef Gains gains = factory.once
    cdef int clear_columns = min(player.built[<int>SHIP], player.built[<int>TRAIN])
    gains.steps[<int>INCOME_TRACK] += clear_columns * factory.lasting.column_steps
    gains.vp += factory.lasting.coal_stars * multiplier_on(player, box, FOR_COAL)
    gains.vp += factory.lasting.knowledge_stars * multiplier_on(player, box, FOR_KNOWLEDGE)
    if factory.multiplier:
        gains.vp += best_use_of(factory.multiplier, player, box)
    return gains
