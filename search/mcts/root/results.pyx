"""The best plans of a search, under way or over, as plain values."""

cimport cython
from libc.math cimport sqrt
from libc.stdint cimport int64_t

from nippon.search.mcts.atomics cimport lock_briefly, unlock
from nippon.search.mcts.game cimport END_TURN, Outcome
from nippon.search.mcts.nodes cimport Node, most_visited_child, past_transposition
from nippon.search.mcts.params cimport Tuning
from nippon.search.mcts.root.dispatch cimport Root
from nippon.search.mcts.root.plans cimport FirstTurn, Plan, gather_plans, show_plans, sort_plans
from nippon.search.mcts.root.shares cimport enough_visits
from nippon.search.mcts.update cimport Tally, Utilities, add_tally, deviation, find_utilities


cdef enum:
    LONGEST_LINE = 8  # turns


@cython.final
cdef class Finding:
    cdef readonly int number  # of its plan
    cdef readonly int64_t visits
    cdef readonly tuple win, vp
    cdef readonly float utility  # for the mover, of these very figures
    cdef readonly list steps  # of the turn, and of the most visited ones after it
    cdef readonly int step_count  # of the turn alone


def findings(Root root not None, wanted, int also=-1):
    """So many plans, the best first, and among them the plan with the number `also`.

    A plan with few visits that looks good is partly so by luck, so its value is lowered by its standard error, less
    that of the most visited plan.
    """
    cdef int index, count, shown = min(wanted, root.turn_capacity)
    cdef bint by_value = root.one_turn or root.has_alternatives
    cdef int64_t most_visits = 1
    cdef float doubt
    with nogil:
        lock_briefly(&root.lock)
        doubt = root.spread if root.has_alternatives else 0
        count = gather_plans(root.turns, root.turn_count, root.one_turn, root.ranked)
        sort_plans(root.ranked, count, 0 if by_value else root.tuning.visit_weight * root.spread, doubt)
        for index in range(count):
            root.ranked[index].is_shown = root.ranked[index].number == also
            most_visits = max(most_visits, root.ranked[index].visits)
        for index in range(count):
            root.ranked[index].value -= doubt * (1 / sqrt(root.ranked[index].visits) - 1 / sqrt(most_visits))
        show_plans(
            root.ranked, count, root.scope.beginning_count, shown,
            enough_visits(root.wanted, root.finished) if root.has_alternatives else 0,
        )
    try:
        found = [finding_of(root, &root.ranked[index]) for index in range(count) if root.ranked[index].is_shown]
    finally:
        unlock(&root.lock)
    return sorted(found, key=lambda finding: -finding.utility)


def turns_found(Root root not None):
    """The steps of every first turn that a finished search has kept."""
    return [root.turns[index].steps[:root.turns[index].step_count] for index in range(root.turn_count)]


cdef Finding finding_of(Root root, const Plan* plan):
    cdef const FirstTurn* turn = &root.turns[plan.turn if root.one_turn else plan.number]
    cdef Tally tally = turn.tally
    cdef Finding finding = Finding.__new__(Finding)
    cdef Outcome outcome
    cdef Utilities utilities = Utilities([0, 0, 0, 0])
    cdef int seat, seats = root.box.seats
    while turn.next_of_plan:
        turn = &root.turns[turn.next_of_plan]
        add_tally(&tally, &turn.tally)
    cdef const Tally* varied = &tally if tally.count > 1 or root.one_turn else &root.by_puct
    estimate(&tally, varied, plan.value, root.state.mover, seats, &root.tuning, &outcome)
    find_utilities(&outcome, seats, &root.tuning, &utilities)
    turn = &root.turns[plan.turn]
    finding.number, finding.visits, finding.utility = plan.number, plan.visits, utilities.of[root.state.mover]
    wins = [outcome.win[seat] for seat in range(seats)]
    total = sum(wins)
    finding.win = tuple([win / total for win in wins])
    finding.vp = tuple([outcome.vp[seat] for seat in range(seats)])
    finding.steps, finding.step_count = line_of(root.tree.nodes, turn), turn.step_count
    return finding


cdef void estimate(
    const Tally* tally, const Tally* varied, float value, int mover, int seats, const Tuning* tuning, Outcome* outcome
) noexcept nogil:
    """The leaves' means, moved so that they stand for the value, in which explored mistakes are partly forgiven.

    The difference is split between the chance and the lead as the differences among the `varied` leaves were.
    """
    cdef double spread = deviation(varied.utility, varied.utility_squares, varied.count)
    cdef double chance = tally.win[mover] / tally.count, more_chance = 0, more_lead = 0, forgiven
    cdef int seat
    if varied.count > 1 and spread > 0:
        forgiven = value - tally.utility / tally.count
        more_chance = forgiven * min(1.0, deviation(varied.win[mover], varied.win_squares, varied.count) / spread)
        more_chance = max(-chance / 2, min(more_chance, (1 - chance) / 2))  # it never makes a result certain
        more_lead = (forgiven - more_chance * tuning.win_weight) / tuning.lead_weight
    for seat in range(seats):
        outcome.win[seat] = tally.win[seat] / tally.count
        outcome.vp[seat] = tally.vp[seat] / tally.count + (more_lead if seat == mover else -more_lead) / 2
        if more_chance and chance < 1:
            outcome.win[seat] *= 1 - more_chance / (1 - chance)
    outcome.win[mover] = chance + more_chance


cdef list line_of(const Node* nodes, const FirstTurn* turn):
    cdef const Node* node = most_visited_child(nodes, &turn.node)
    cdef int index, turns = 1
    cdef list steps = [turn.steps[index] for index in range(turn.step_count)]
    while node != NULL and turns < LONGEST_LINE:
        steps.append(node.step)
        turns += node.step == END_TURN
        node = most_visited_child(nodes, past_transposition(nodes, node))
    return steps
