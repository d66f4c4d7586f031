"""What one branch of the tree teaches the others that share a view with it.

Where a search found other VP than the judge gave, later leaves are corrected by a part of that, much as by Stockfish's
correction history and KataGo's subtree value bias. And steps that turned out well are tried sooner.
"""

from libc.math cimport sqrtf
from libc.stdint cimport uint64_t

from nippon.search.mcts.game cimport STEP_LIMIT, Steps, first_bit
from nippon.search.mcts.hashes cimport stir
from nippon.search.mcts.nodes cimport Edge, prefetch
from nippon.search.mcts.tallies cimport Tallies, Tally, enter, place_of, tally_of
from nippon.search.mcts.views cimport (
    LAST_MOVERS_HOLDINGS, MOVERS_HOLDINGS, MOVERS_INDUSTRY, THE_MAP, THE_TURN, VIEWS, Views,
)


cdef enum:
    DOUBT = 3  # the weight at which a tally is half believed


cdef inline float share_of_error(int view) noexcept nogil:
    """That a leaf is corrected by. The views overlap, so together they should stay below the whole."""
    if view == MOVERS_HOLDINGS or view == LAST_MOVERS_HOLDINGS:
        return 0.35 if view == MOVERS_HOLDINGS else 0.2
    return 0.11 if view == MOVERS_INDUSTRY or view == THE_MAP else 0


cdef inline bint guides_steps(int view) noexcept nogil:
    return view == MOVERS_HOLDINGS or view == THE_TURN


cdef inline float weight_of(int count, float visits) noexcept nogil:
    """Of so many more visits to a node. One node with very many must not outvote all others."""
    return count / sqrtf(sqrtf(visits))


cdef inline float trust_in(Tally tally) noexcept nogil:
    return tally.weight / (tally.weight + DOUBT)


cdef inline void enter_errors(
    Tallies* table, const Views* views, const float* judged_vp, const float* found_vp, int seats, float weight
) noexcept nogil:
    """Less the error that all seats share, which is a calibration's job. So the last seat's needs no tally."""
    cdef float common = 0
    cdef int view, seat
    for seat in range(seats):
        common += (found_vp[seat] - judged_vp[seat]) / seats
    for view in range(VIEWS):
        if share_of_error(view):
            for seat in range(seats - 1):
                enter(table, views.of[view], seat, found_vp[seat] - judged_vp[seat] - common, weight)


cdef inline void fetch_errors(const Tallies* table, const Views* views) noexcept nogil:
    cdef int view
    for view in range(VIEWS):
        if share_of_error(view):
            prefetch(place_of(table, views.of[view], 0))


cdef inline void correct_vp(const Tallies* table, const Views* views, float scale, int seats, float* vp) noexcept nogil:
    cdef Tally error
    cdef float more
    cdef int view, seat
    for seat in range(seats - 1):
        more = 0
        for view in range(VIEWS):
            if share_of_error(view):
                error = tally_of(table, views.of[view], seat)
                more += share_of_error(view) * trust_in(error) * error.mean
        vp[seat] += scale * more
        vp[seats - 1] -= scale * more


cdef inline uint64_t way_after(uint64_t way, int step) noexcept nogil:
    """A way is a hash of a turn's steps so far, and 0 before the first."""
    return stir(way, 1 + step)


cdef inline uint64_t choice_row(const Views* views, int view, uint64_t way) noexcept nogil:
    return stir(views.of[view], way)


cdef inline void enter_turn(
    Tallies* table, const Views* views, const Edge* path, int length, float gain, float weight
) noexcept nogil:
    """`gain` is the mover's utility beyond what it had at first sight."""
    cdef uint64_t way = 0
    cdef int level, view, step
    cdef bint had_a_choice
    for level in range(length):
        step, had_a_choice = path[level].group.steps[path[level].lane], path[level].group.priors[1]
        for view in range(VIEWS):
            if guides_steps(view) and had_a_choice:
                enter(table, choice_row(views, view, way), step, gain, weight)
        way = way_after(way, step)


cdef inline void guide_logits(
    const Tallies* table, const Views* views, uint64_t way, Steps steps, float scale, float* logits
) noexcept nogil:
    cdef int view
    for view in range(VIEWS):
        if guides_steps(view):
            add_advantages(table, choice_row(views, view, way), steps, scale, logits)


cdef inline void add_advantages(
    const Tallies* table, uint64_t row, Steps steps, float scale, float* logits
) noexcept nogil:
    """By how much each step has gained more than the mean of them all."""
    cdef Tally gains[STEP_LIMIT]
    cdef float total = 0, weight = 0
    cdef Steps rest = steps
    cdef int step
    while rest:
        step, rest = first_bit(rest), rest & (rest - 1)
        gains[step] = tally_of(table, row, step)
        total += gains[step].weight * gains[step].mean
        weight += gains[step].weight
    while weight and steps:
        step, steps = first_bit(steps), steps & (steps - 1)
        logits[step] += scale * trust_in(gains[step]) * (gains[step].mean - total / weight)
