"""The best candidates of a search, under way or over, as plain values."""

cimport cython
from libc.stdint cimport int64_t, uint64_t

from nippon.search.mcts.atomics cimport acquire, lock_briefly, peek, unlock
from nippon.search.mcts.game cimport (
    END_TURN, State, Step, apply_step, is_draw_due, is_last_turn, is_minor_choice, is_over, legal_steps,
)
from nippon.search.mcts.nodes cimport NO_STEP, Edge, Edges, Link, edges_at, groups_at, most_visited, node_at
from nippon.search.mcts.root.candidates cimport NAMED, Candidate, lead_standard_error, standard_error
from nippon.search.mcts.root.dispatch cimport Root


cdef enum:
    LONGEST_LINE = 8  # turns


@cython.final
cdef class Finding:
    cdef readonly uint64_t plan
    cdef readonly object idea  # a number, or None if its action was asked for
    cdef readonly int64_t visits
    cdef readonly tuple win, vp
    cdef readonly double win_error, lead_error  # the standard errors of the mover's chance and lead
    cdef readonly double time_cost  # in VP; 0 unless the game drags
    cdef readonly list steps  # of the turn, and of the most visited ones after it


def findings(Root root not None, wanted):
    """The shortlist for so many suggestions, the best first. No two of one beginning have the same plan."""
    cdef int place, most = min(wanted, root.candidates.capacity)
    with nogil:
        lock_briefly(&root.lock)
        root.list_results(most)
    try:
        return [
            finding_of(root, root.candidates.ranked[place])
            for place in range(root.candidates.count)
            if root.candidates.ranked[place].listing == root.candidates.listing
        ]
    finally:
        unlock(&root.lock)


def turns_found(Root root not None):
    """The steps of every candidate of a finished search, and its visits."""
    cdef const Candidate* candidate
    found = {}
    for candidate in root.candidates.ranked[:root.candidates.count]:
        found[candidate.turn.steps[:candidate.turn.count]] = candidate.visits
    return found


cdef Finding finding_of(Root root, const Candidate* candidate):
    cdef Finding finding = Finding.__new__(Finding)
    cdef int seat
    finding.plan, finding.visits, finding.time_cost = candidate.plan, candidate.visits, candidate.time_cost
    finding.idea = None if candidate.idea == NAMED else candidate.idea
    finding.win = tuple([candidate.estimate.win[seat] for seat in range(root.box.seats)])
    finding.vp = tuple([candidate.estimate.vp[seat] for seat in range(root.box.seats)])
    if not is_last_turn(&root.proposer.root):
        finding.win_error = standard_error(candidate, &root.moments, root.proposer.root.mover)
        finding.lead_error = lead_standard_error(candidate, &root.moments)
    finding.steps = line_of(root, candidate)
    return finding


cdef list line_of(Root root, const Candidate* candidate):
    """As far as the next draw."""
    cdef Edges* lines = root.tree.lines
    cdef State state = root.proposer.root
    cdef Link link = acquire(&candidate.link)
    cdef Edge edge = Edge(NULL, 0, 0)
    cdef list steps = []
    cdef int index, last_turn = state.turns_played + LONGEST_LINE
    cdef Step step = END_TURN
    for index in range(candidate.turn.count):
        steps.append(candidate.turn.steps[index])
        apply_step(&state, root.box, candidate.turn.steps[index])
    while state.turns_played < last_turn and not is_draw_due(&state) and not is_over(&state):
        if step == END_TURN:
            link = acquire(&node_at(lines, link).choices) if link else 0
        if is_minor_choice(&state):
            step = peek(&edge.group.minor_steps[edge.lane])
        elif groups_at(link):
            edge = most_visited(edges_at(lines, link), groups_at(link))
            if edge.group == NULL:
                break
            step, link = edge.group.steps[edge.lane], acquire(&edge.group.below[edge.lane])
        else:
            step = END_TURN if link or legal_steps(&state, root.box) >> END_TURN & 1 else NO_STEP
        if step == NO_STEP:
            break
        steps.append(step)
        apply_step(&state, root.box, step)
    return steps
