"""What a step does, as a short list of traits with amounts. The network prices each trait at the start of a turn,
and a step's logit is the sum of its amounts times their prices.
"""

from nippon.engine.rules.scoring cimport count_units, rank_region
from nippon.engine.rules.state cimport (
    CHOOSE_ACHIEVEMENT, CHOOSE_ACTION, CHOOSE_CONTRACT, CHOOSE_FACTORY, CHOOSE_MACHINE, CHOOSE_PLACEMENT,
    CHOOSE_PRODUCT, CHOOSE_PUSHED_OUT, CHOOSE_REGION, CHOOSE_REWARD, CHOOSE_SITE, CHOOSE_SUPPLIER, CHOOSE_TRACK_STEPS,
    CHOOSE_WORKER, END_TURN, UPGRADE, Components, Phase, State, Step, mover,
)
from nippon.search.network.features.appraisal cimport Appraisal
from nippon.search.network.kernels.format cimport ON
from nippon.search.network.traits.holdings cimport (
    contract_traits, factory_traits, machine_traits, purchase_traits, run_traits, supplier_traits, track_traits,
)
from nippon.search.network.traits.kinds cimport ENDS, UPGRADES_AFTER, UPGRADES_BEFORE
from nippon.search.network.traits.lists cimport MOST_TRAITS, Decision, Traits, add
from nippon.search.network.traits.regions cimport placement_traits, push_traits, region_traits, site_traits
from nippon.search.network.traits.workers cimport action_traits, cover_traits, reward_traits, worker_traits


cdef inline void open_decision(
    Decision* decision, const State* state, const Components* box, const Appraisal* appraisal, int leader
) noexcept nogil:
    decision.appraisal, decision.leader = appraisal, leader
    decision.state, decision.box, decision.player = state, box, mover(state)
    if state.phase == CHOOSE_PLACEMENT:
        rank_region(state, box, state.move.region, &decision.ranking)
    elif state.phase == CHOOSE_ACHIEVEMENT:
        count_units(decision.player, box, decision.player.yen, decision.units)


cdef inline void append_traits(const Decision* decision, Step step, Traits* traits) noexcept nogil:
    cdef Phase phase = <Phase>decision.state.phase
    cdef size_t most = traits.count + MOST_TRAITS
    if step == END_TURN:
        add(traits, ENDS + decision.state.move.action, ON)
    elif step >= UPGRADE:
        add(traits, (UPGRADES_BEFORE if phase == CHOOSE_ACTION else UPGRADES_AFTER) + step - UPGRADE, ON)
        track_traits(decision, step - UPGRADE, 1, traits)
    elif phase == CHOOSE_ACTION:
        action_traits(decision, step, traits)
    elif phase == CHOOSE_WORKER:
        worker_traits(decision, step, traits)
    elif phase == CHOOSE_TRACK_STEPS:
        purchase_traits(decision, step, traits)
    elif phase == CHOOSE_FACTORY:
        factory_traits(decision, step, traits)
    elif phase == CHOOSE_SITE:
        site_traits(decision, step, traits)
    elif phase == CHOOSE_PRODUCT:
        run_traits(decision, step, traits)
    elif phase == CHOOSE_MACHINE:
        machine_traits(decision, step, traits)
    elif phase == CHOOSE_CONTRACT:
        contract_traits(decision, step, traits)
    elif phase == CHOOSE_SUPPLIER:
        supplier_traits(decision, step, traits)
    elif phase == CHOOSE_REGION:
        region_traits(decision, step, traits)
    elif phase == CHOOSE_PLACEMENT:
        placement_traits(decision, step, traits)
    elif phase == CHOOSE_PUSHED_OUT:
        push_traits(decision, step, traits)
    elif phase == CHOOSE_REWARD:
        reward_traits(step, traits)
    else:
        cover_traits(decision, step, traits)
    traits.count = min(traits.count, most)


cdef inline void list_traits(const Decision* decision, Step step, Traits* traits) noexcept nogil:
    traits.count = 0
    append_traits(decision, step, traits)
