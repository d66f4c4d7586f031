"""The first turns found, grouped into plans: the turns that do the same, in any order and with any worker."""

from libc.math cimport logf, sqrtf
from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport qsort

from nippon.search.mcts.atomics cimport peek, peek_float
from nippon.search.mcts.game cimport MAX_TURN_STEPS
from nippon.search.mcts.nodes cimport Node
from nippon.search.mcts.update cimport Tally


cdef enum:
    MIXED_FROM = 3  # so many suggestions are not all of one action

cdef struct FirstTurn:
    Node node  # the tree goes on from here
    Tally tally
    int plan  # the number of the first turn found that does the same
    int next_of_plan  # 0 after the last
    int beginning, action, step_count
    uint8_t steps[MAX_TURN_STEPS]

cdef struct Plan:
    int number  # as in FirstTurn
    int turn  # the one that speaks for it
    int beginning, action
    int64_t visits
    float value
    float merit  # what it is sorted by
    bint is_shown


cdef inline int gather_plans(const FirstTurn* turns, int count, bint exact, Plan* plans) noexcept nogil:
    """Returns how many have been visited. Exact values differ by the last wages, so the best colour speaks for all."""
    cdef const FirstTurn* turn
    cdef Plan* plan
    cdef int64_t visits
    cdef float value
    cdef int index, found = 0
    for index in range(count):
        turn, plan = &turns[index], &plans[turns[index].plan]
        plans[index] = Plan(index, index, turn.beginning, turn.action, 0, 0, 0, False)
        visits, value = <int64_t>turn.tally.count, peek_float(&turn.node.value)
        if exact and visits and (value > plan.value or not plan.visits):
            plan.turn, plan.visits, plan.value = index, visits, value
        elif visits and not exact:
            if visits > turns[plan.turn].tally.count:
                plan.turn = index
            plan.visits += visits
            plan.value += (value - plan.value) * (<float>visits / plan.visits)
    for index in range(count):
        if plans[index].visits:
            plans[found] = plans[index]
            found += 1
    return found


cdef inline int by_merit(const void* one, const void* other) noexcept nogil:
    cdef const Plan* first = <const Plan*>one
    cdef const Plan* second = <const Plan*>other
    if first.merit != second.merit:
        return -1 if first.merit > second.merit else 1
    return first.number - second.number


cdef inline void sort_plans(Plan* plans, int count, float visit_worth, float doubt) noexcept nogil:
    """By value, plus `visit_worth` for e times the visits, less `doubt` over the root of the visits."""
    cdef int index
    for index in range(count):
        plans[index].merit = plans[index].value - doubt / sqrtf(plans[index].visits)
        if visit_worth:
            plans[index].merit += visit_worth * logf(plans[index].visits)
    qsort(plans, count, sizeof(Plan), by_merit)


cdef inline bint is_fitter(const Plan* plan, const Plan* earlier, int64_t enough) noexcept nogil:
    """The sorted order holds among plans with enough visits. Of the others, the best searched come first."""
    return earlier == NULL or (earlier.visits < enough and plan.visits > earlier.visits)


cdef inline Plan* best_unshown(Plan* plans, int count, int64_t enough, int beginning, int other_than) noexcept nogil:
    """Of this beginning, and of another action than `other_than`; -1 for either means any."""
    cdef Plan* best = NULL
    cdef Plan* plan
    cdef int index
    for index in range(count):
        plan = &plans[index]
        if not plan.is_shown and beginning in (-1, plan.beginning) and plan.action != other_than:
            if is_fitter(plan, best, enough):
                best = plan
            if best.visits >= enough:
                break
    return best


cdef inline int sole_action(const Plan* plans, int count) noexcept nogil:
    """The action of all the plans shown, or -1."""
    cdef int index, action = -1
    for index in range(count):
        if plans[index].is_shown:
            if action not in (-1, plans[index].action):
                return -1
            action = plans[index].action
    return action


cdef inline void show_plans(Plan* plans, int count, int beginnings, int wanted, int64_t enough) noexcept nogil:
    """Mark more of the sorted plans, up to `wanted` in all, but at least the best of each beginning."""
    cdef Plan* plan
    cdef int index, shown = 0
    if beginnings > 1:
        for index in range(beginnings):
            plan = best_unshown(plans, count, enough, index, -1)
            if plan != NULL:
                plan.is_shown = True
    for index in range(count):
        shown += plans[index].is_shown
    for index in range(shown, min(wanted, count)):
        plan = NULL
        if index == wanted - 1 and wanted >= MIXED_FROM:
            plan = best_unshown(plans, count, enough, -1, sole_action(plans, count))
        if plan == NULL:
            plan = best_unshown(plans, count, enough, -1, -1)
        plan.is_shown = True
