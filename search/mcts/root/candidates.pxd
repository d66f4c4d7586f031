"""The root's list of candidate turns. Each has one estimate, and the list is always in the order of those estimates."""

from libc.math cimport INFINITY, sqrt, sqrtf
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from nippon.search.mcts.game cimport IDEAS, MAX_SEATS, Bits, Outcome, Steps, bit, count_bits, has
from nippon.search.mcts.nodes cimport Link
from nippon.search.mcts.params cimport Tuning
from nippon.search.mcts.root.proposals cimport StepNode
from nippon.search.mcts.root.scope cimport Prefix
from nippon.search.mcts.update cimport Moments, Utilities, find_utilities, variance


cdef enum:
    NAMED = IDEAS  # in place of the idea of a turn whose action was asked for
    CONTENDERS = 3  # so many of the best plans are searched alike, whatever their ideas

cdef enum Novelty:  # what a candidate must add to the shortlist
    NEW_BEGINNING, NEW_PLAN, NEW_IDEA

cdef struct Beginning:  # one of the scope's; each gets as many iterations as the others
    StepNode top
    int64_t iterations, proposals, most_visits
    int64_t inherited  # the visits that its candidates had in a kept tree
    int64_t listing  # the last shortlist that has one of its candidates
    float bar  # the lowest utility that has earned a place there

cdef struct Estimate:  # an `Outcome` that stays exact through billions of leaves
    double win[MAX_SEATS]
    double vp[MAX_SEATS]

cdef struct Candidate:
    float utility  # of the estimate, for the mover
    float time_cost  # in VP, which the utility has lost; 0 unless the game drags
    float prior
    int64_t visits, started  # iterations that have finished, and those with the ones under way
    int64_t listing  # the last shortlist that has it
    Beginning* beginning
    uint64_t key, plan  # hashes of the state after it, and of what it does in any order and with any worker
    Candidate* next_of_plan  # in a ring
    int place, idea
    Link link
    int minor_at  # as in `Proposal`; the other steps become candidates too, if this one is worth searching
    Steps other_minor_steps
    Estimate estimate
    Moments moments
    Prefix turn

cdef struct Candidates:
    Candidate** ranked  # the best first, then those that are free; the candidates themselves follow
    int count, capacity, beginnings
    int64_t listing  # numbers the shortlists
    int listed  # on the last
    Bits listed_ideas
    float idea_bars[IDEAS + 1]  # the lowest utility that a listed candidate of each idea has


cdef inline Candidate* find_or_add(Candidates* all, Beginning* beginning, uint64_t key, uint64_t plan) noexcept nogil:
    """A new one has not been started. There are too few for a hash table to pay."""
    if all.ranked[all.count] == NULL:  # memory is touched only as it is needed
        all.ranked[all.count] = <Candidate*>(all.ranked + all.capacity) + all.count
    cdef Candidate* new = all.ranked[all.count]
    cdef Candidate* of_plan = new
    cdef Candidate* known
    cdef int place
    for place in range(all.count):
        known = all.ranked[place]
        if known.plan == plan and known.beginning == beginning:
            if known.key == key:
                return known
            of_plan = known
    memset(new, 0, sizeof(Candidate))
    new.utility = -INFINITY
    new.beginning, new.key, new.plan, new.place, new.next_of_plan = beginning, key, plan, all.count, new
    new.next_of_plan, of_plan.next_of_plan = of_plan.next_of_plan, new
    all.count += 1
    return new


cdef inline void add_leaves(
    Candidates* all, Candidate* candidate, const Outcome* mean, int64_t count, int mover, int seats,
    const Tuning* tuning,
) noexcept nogil:
    """The estimate is a mean of all leaves. The later ones may count for more, as they know more."""
    cdef double weight = count * (1.0 + tuning.recency), share = weight / (weight + candidate.visits)
    cdef Outcome outcome
    cdef Utilities utilities
    cdef int seat
    candidate.visits += count
    candidate.beginning.most_visits = max(candidate.beginning.most_visits, candidate.visits)
    for seat in range(MAX_SEATS):
        candidate.estimate.win[seat] += share * (mean.win[seat] - candidate.estimate.win[seat])
        candidate.estimate.vp[seat] += share * (mean.vp[seat] - candidate.estimate.vp[seat])
        outcome.win[seat], outcome.vp[seat] = candidate.estimate.win[seat], candidate.estimate.vp[seat]
    find_utilities(&outcome, seats, tuning, &utilities)
    candidate.utility = utilities.of[mover] - candidate.time_cost * tuning.lead_weight
    while candidate.place and all.ranked[candidate.place - 1].utility < candidate.utility:
        swap(all, candidate.place, candidate.place - 1)
    while candidate.place + 1 < all.count and all.ranked[candidate.place + 1].utility > candidate.utility:
        swap(all, candidate.place, candidate.place + 1)


cdef inline double standard_error(const Candidate* candidate, const Moments* all_leaves, int mover) noexcept nogil:
    """Of the mover's chance, against a far deeper search. The leaves are no independent sample, as the tree keeps
    changing: the error is measured to fall with the fourth root of the visits.
    """
    cdef const Moments* leaves = &candidate.moments if candidate.moments.count > 1 else all_leaves
    cdef double chance = candidate.estimate.win[mover]
    cdef double error = error_of(variance(leaves.win, leaves.win_squares, leaves.count), candidate.visits)
    return min(error, sqrt(max(0.0, chance * (1 - chance))))


cdef inline double lead_standard_error(const Candidate* candidate, const Moments* all_leaves) noexcept nogil:
    """The same of the mover's lead, in VP."""
    cdef const Moments* leaves = &candidate.moments if candidate.moments.count > 1 else all_leaves
    return error_of(variance(leaves.lead, leaves.lead_squares, leaves.count), candidate.visits)


cdef inline double error_of(double variance_of_leaves, int64_t visits) noexcept nogil:
    return sqrt(16 * variance_of_leaves / sqrt(visits))


cdef inline void swap(Candidates* all, int one, int other) noexcept nogil:
    all.ranked[one], all.ranked[other] = all.ranked[other], all.ranked[one]
    all.ranked[one].place, all.ranked[other].place = one, other


cdef inline void shortlist(Candidates* all, int wanted, float least_share) noexcept nogil:
    """Mark the best of each beginning, the contenders, and the best of `wanted` ideas. Where there are too few ideas,
    other plans make it `wanted` in all.

    One with less than `least_share` of the most visits is passed over, as long as there are others.
    """
    all.listing += 1
    all.listed = all.listed_ideas = 0
    extend_shortlist(all, all.beginnings, least_share, NEW_BEGINNING)
    extend_shortlist(all, min(wanted, <int>CONTENDERS), least_share, NEW_PLAN)
    if not has(all.listed_ideas, NAMED):
        extend_shortlist(all, wanted, least_share, NEW_IDEA)
    extend_shortlist(all, wanted, least_share, NEW_PLAN)


cdef inline void extend_shortlist(Candidates* all, int length, float least_share, Novelty novelty) noexcept nogil:
    cdef Candidate* candidate
    cdef int place
    while True:
        for place in range(all.count):
            if (count_bits(all.listed_ideas) if novelty == NEW_IDEA else all.listed) >= length:
                return
            candidate = all.ranked[place]
            if candidate.visits > least_share * candidate.beginning.most_visits and is_new(all, candidate, novelty):
                add_to_shortlist(all, candidate)
        if not least_share:
            return
        least_share = least_share / 2 if least_share > 0.001 else 0


cdef inline bint is_new(const Candidates* all, const Candidate* candidate, Novelty novelty) noexcept nogil:
    if novelty == NEW_BEGINNING:
        return candidate.beginning.listing != all.listing
    return not has(all.listed_ideas, candidate.idea) if novelty == NEW_IDEA else not has_listed_plan(all, candidate)


cdef inline void add_to_shortlist(Candidates* all, Candidate* candidate) noexcept nogil:
    if candidate.beginning.listing != all.listing or candidate.utility < candidate.beginning.bar:
        candidate.beginning.bar = candidate.utility
    if not has(all.listed_ideas, candidate.idea) or candidate.utility < all.idea_bars[candidate.idea]:
        all.idea_bars[candidate.idea] = candidate.utility
    candidate.listing = candidate.beginning.listing = all.listing
    all.listed_ideas |= bit(candidate.idea)
    all.listed += 1


cdef inline bint has_listed_plan(const Candidates* all, const Candidate* candidate) noexcept nogil:
    cdef const Candidate* other = candidate.next_of_plan
    while other != candidate and other.listing != all.listing:
        other = other.next_of_plan
    return other.listing == all.listing


cdef inline void keep_shortlist_only(Candidates* all) noexcept nogil:
    cdef int place, count = all.count
    all.count = 0
    for place in range(count):
        if all.ranked[place].listing == all.listing:
            all.ranked[place].next_of_plan = all.ranked[place]
            swap(all, place, all.count)
            all.count += 1


cdef inline float bar_for(const Candidates* all, const Candidate* candidate) noexcept nogil:
    """The utility that would earn it a place on the shortlist."""
    if candidate.idea != NAMED and has(all.listed_ideas, candidate.idea):
        return all.idea_bars[candidate.idea]
    return candidate.beginning.bar


cdef inline Candidate* select_candidate(
    const Candidates* all, const Beginning* beginning, float exploration
) noexcept nogil:
    """The one rule that shares out the iterations: PUCT, in which those on the shortlist count as equally good and
    equally likely. So they are searched alike, and each of the others by how likely it is to earn a place there.
    """
    cdef float score, prior, best_score = -INFINITY
    cdef float urgency = exploration * sqrtf(beginning.iterations + beginning.inherited)
    cdef Candidate* best = NULL
    cdef Candidate* candidate
    cdef int place
    cdef float listed_prior = 0.5 if all.listed == 1 else 3  # several must each be searched well enough to be shown
    for place in range(all.count):
        candidate = all.ranked[place]
        if candidate.beginning == beginning and candidate.visits:
            score, prior = min(0, candidate.utility - bar_for(all, candidate)), candidate.prior
            if candidate.listing == all.listing:
                score, prior = 0, listed_prior
            score += urgency * prior / (1 + candidate.started)
            if best == NULL or score > best_score:
                best, best_score = candidate, score
    return best
