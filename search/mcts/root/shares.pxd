"""How the iterations are shared out when several suggestions are wanted.

Left alone, PUCT spends nearly all on one turn, and never tries one with a low prior. So a part goes elsewhere:

- A survey judges first turns once each, with little regard to their priors.
- The plans are ranked by value again and again, and each is searched in a share that falls with its rank. That is
  how sequential halving (Karnin and others, 2013) spends its budget, but this can stop at any time.
- Each plan that would be shown is kept above a least share.
- A plan that overtakes PUCT's favourite is searched until it can be compared with it.
"""

from libc.math cimport INFINITY, sqrtf
from libc.stdint cimport int64_t

from nippon.search.mcts.root.plans cimport MIXED_FROM, Plan, show_plans, sort_plans


cdef enum:
    ROUND_SHARE = 16  # the plans are ranked again when the iterations have grown by this part
    SHORTEST_ROUND = 8
    GROWTH_IN_A_ROUND = 3  # the most that a plan's visits are multiplied by before it is ranked again
    ASIDE_PERCENT = 36  # of the iterations, for the alternatives
    ASIDE_FROM = 48  # iterations; a shorter search needs them all for its first suggestion
    SHOWN_WEIGHT = 4  # the claim of a plan that would be shown, against 1 for one that is about to be
    SURVEY_FACTOR = 2  # the turns surveyed, over the root of the iterations
    CHALLENGER_PERCENT = 30  # of all iterations

cdef enum Task:
    FOLLOW_PUCT, SURVEY, DEEPEN, CHALLENGE

cdef struct Claim:  # of one plan, in this round
    float weight
    int64_t most

cdef struct Shares:
    int wanted, beginnings, plan_count
    int fresh  # turns surveyed since the plans were gathered
    Plan* plans  # by value; their visits include those handed out in this round
    Claim* claims  # in the same order
    int64_t round_end
    int64_t aside, surveyed  # the iterations that went to alternatives, and those of them in the survey
    bint survey_is_over

cdef struct Order:
    Task task
    Plan* plan  # to deepen
    int64_t most  # iterations


cdef inline int64_t enough_visits(int wanted, int64_t iterations) noexcept nogil:
    """For a plan to be shown: a fiftieth of all, or less where so many are wanted that it would leave too little."""
    return (iterations - 1) // max(50, 6 * <int64_t>wanted) + 1


cdef inline void open_shares(Shares* shares, int wanted, int beginnings) noexcept nogil:
    shares.wanted, shares.beginnings, shares.round_end = wanted, beginnings, beginnings
    shares.plan_count = shares.fresh = shares.aside = shares.surveyed = shares.survey_is_over = 0


cdef inline void start_round(Shares* shares, int64_t iterations) noexcept nogil:
    """The plans have been gathered."""
    cdef const Plan* plan
    cdef int index, rank, wanted = shares.wanted, other_actions = 0
    cdef float weight
    shares.round_end, shares.fresh = iterations + max(SHORTEST_ROUND, iterations // ROUND_SHARE), 0
    sort_plans(shares.plans, shares.plan_count, 0, 0)
    show_plans(shares.plans, shares.plan_count, shares.beginnings, wanted, enough_visits(wanted, iterations))
    for index in range(shares.plan_count):
        plan, rank = &shares.plans[index], index + 1
        if plan.action != shares.plans[0].action and wanted >= MIXED_FROM:
            rank = min(rank, wanted + 2 * other_actions)  # these vie for a place of their own too
            other_actions += 1
        weight = <float>wanted / max(rank, wanted)
        weight = SHOWN_WEIGHT if plan.is_shown else weight * sqrtf(weight)
        shares.claims[index] = Claim(weight, GROWTH_IN_A_ROUND * plan.visits)


cdef inline Order owed_to_shown(Shares* shares) noexcept nogil:
    """Ahead of need, so that a search that stops early in the next round still has enough."""
    cdef int64_t least = enough_visits(shares.wanted, shares.round_end + shares.round_end // 4)
    cdef int index
    for index in range(shares.plan_count):
        if shares.plans[index].is_shown and shares.plans[index].visits < least:
            return Order(DEEPEN, &shares.plans[index], least - shares.plans[index].visits)
    return Order(FOLLOW_PUCT, NULL, 0)


cdef inline Order furthest_behind(Shares* shares) noexcept nogil:
    cdef Order order = Order(FOLLOW_PUCT, NULL, 0)
    cdef float least = INFINITY
    cdef int64_t visits
    cdef int index
    for index in range(shares.plan_count):
        visits = shares.plans[index].visits
        if visits < shares.claims[index].most and visits < least * shares.claims[index].weight:
            least = visits / shares.claims[index].weight
            order = Order(DEEPEN, &shares.plans[index], min(shares.claims[index].most - visits, 1 + visits // 4))
    return order


cdef inline Order next_order(Shares* shares, int64_t iterations) noexcept nogil:
    cdef Order order = owed_to_shown(shares)
    cdef Plan* leader = shares.plans
    cdef bint may_survey = not shares.survey_is_over and 3 * shares.surveyed < iterations
    if order.task == DEEPEN:
        return order
    if may_survey and shares.plan_count + shares.fresh < shares.wanted:
        return Order(SURVEY, NULL, 1)
    if 100 * shares.aside < ASIDE_PERCENT * (iterations - ASIDE_FROM):
        if may_survey and shares.surveyed < min(shares.aside // 2, <int64_t>(SURVEY_FACTOR * sqrtf(iterations))):
            return Order(SURVEY, NULL, 1)
        order = furthest_behind(shares)
    if order.task == FOLLOW_PUCT and shares.plan_count:
        if leader.visits < min(CHALLENGER_PERCENT * iterations // 100, shares.claims[0].most):
            return Order(CHALLENGE, leader, 1 + leader.visits // 4)
    return order


cdef inline void count_survey(Shares* shares) noexcept nogil:
    shares.surveyed += 1
    shares.fresh += 1
    shares.aside += 1
