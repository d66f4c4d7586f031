"""Lists of traits, and the traits that steps of many kinds have."""

from libc.stdint cimport int8_t, uint8_t

from nippon.engine.rules.bits cimport Bits
from nippon.engine.rules.market cimport best_tile, slots_for
from nippon.engine.rules.scoring cimport Ranking
from nippon.engine.rules.state cimport ACHIEVEMENTS, STEP_LIMIT, TRACKS, Components, Gains, Player, State
from nippon.search.network.features.appraisal cimport Appraisal
from nippon.search.network.features.layout cimport clipped
from nippon.search.network.kernels.format cimport ON
from nippon.search.network.traits.kinds cimport (
    FORGOES_FACTORY, FORGOES_STEPS, GAINS_BLUEPRINTS, GAINS_COAL, GAINS_STEPS, GAINS_VP, GAINS_YEN, YEN_CHANGE,
)


cdef enum:
    MOST_TRAITS = 10  # of one step; any more are left out
    MOST_OFFERED = 40  # more than one step can have before that
    LIST_SIZE = STEP_LIMIT * MOST_TRAITS + MOST_OFFERED

cdef struct Traits:  # of one step, or of all steps of a decision
    size_t count
    uint8_t kinds[LIST_SIZE]
    int8_t amounts[LIST_SIZE]  # ON stands for 1.0

cdef struct Decision:  # what the steps on offer in one state have in common
    const State* state
    const Components* box
    const Appraisal* appraisal
    const Player* player
    int leader  # the rival with the most VP promised
    Ranking ranking  # of the region of a Market action
    int units[<int>ACHIEVEMENTS]  # where a multiplier is to be placed


cdef inline void add(Traits* traits, int kind, int amount) noexcept nogil:
    """An amount of 0 is overwritten by the next, which is faster than a branch."""
    cdef size_t count = traits.count
    traits.kinds[count] = kind
    traits.amounts[count] = clipped(amount)
    traits.count = count + (amount != 0)


cdef inline void add_gains(Traits* traits, int kind, const Gains* gains, int times) noexcept nogil:
    cdef int track
    add(traits, kind + GAINS_YEN, gains.yen // 512 * times)
    add(traits, kind + GAINS_COAL, 4 * gains.coal * times)
    add(traits, kind + GAINS_BLUEPRINTS, 4 * gains.blueprints * times)
    add(traits, kind + GAINS_VP, 2 * gains.vp * times)
    for track in range(<int>TRACKS):
        if gains.steps[track]:
            add(traits, kind + GAINS_STEPS + track, 4 * gains.steps[track] * times)


cdef inline void add_price(Traits* traits, const Decision* decision, int price) noexcept nogil:
    """Yen counts by what it can still buy before the next Consolidate."""
    cdef int yen = decision.player.yen, steps = decision.box.track_price[1], factory = decision.box.factory_price
    add(traits, YEN_CHANGE, -min(price, yen) // 512)
    add(traits, FORGOES_STEPS, ON * ((yen - price < steps) & (steps <= yen)))
    add(traits, FORGOES_FACTORY, ON * ((yen - price < factory) & (factory <= yen)))


cdef inline Bits outlets(const Decision* decision, int product) noexcept nogil:
    """The slots that a full factory could take."""
    return slots_for(decision.state, product, best_tile(decision.player, decision.box, product, decision.box.storage))
