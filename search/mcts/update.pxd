"""What the leaves found, and how it is passed up."""

from libc.math cimport INFINITY

from nippon.search.mcts.atomics cimport peek_float, poke_float
from nippon.search.mcts.game cimport MAX_SEATS, Outcome
from nippon.search.mcts.nodes cimport Edge
from nippon.search.mcts.params cimport Tuning


cdef struct Utilities:  # by seat
    float of[MAX_SEATS]

cdef struct Returns:  # the means of some leaves
    Outcome outcome
    Utilities utilities

cdef struct Moments:  # of the root mover's figures at some leaves, as sums
    double count, utility, utility_squares, win, win_squares, lead, lead_squares


cdef inline void find_utilities(const Outcome* outcome, int seats, const Tuning* tuning, Utilities* out) noexcept nogil:
    """The win chance, and a little for the VP lead, so that a decided game is still played well."""
    cdef float best = -INFINITY, second = -INFINITY, rival
    cdef int seat
    for seat in range(seats):
        second = max(second, min(best, outcome.vp[seat]))
        best = max(best, outcome.vp[seat])
    for seat in range(MAX_SEATS):
        rival = second if outcome.vp[seat] == best else best
        out.of[seat] = outcome.win[seat] * tuning.win_weight + (outcome.vp[seat] - rival) * tuning.lead_weight


cdef inline void count_leaf(
    Moments* moments, double utility, double win, const Tuning* tuning, int count
) noexcept nogil:
    cdef double lead = (utility - win * tuning.win_weight) / tuning.lead_weight if tuning.lead_weight else 0
    cdef Moments leaf = Moments(
        count, count * utility, count * utility * utility, count * win, count * win * win, count * lead,
        count * lead * lead,
    )
    add_moments(moments, &leaf)


cdef inline void add_moments(Moments* total, const Moments* part) noexcept nogil:
    cdef size_t index
    for index in range(sizeof(Moments) // sizeof(double)):
        (<double*>total)[index] += (<const double*>part)[index]


cdef inline double variance(double total, double squares, double count) noexcept nogil:
    return max(0.0, squares - total * total / count) / count if count else 0


cdef inline void move_outcome(Outcome* mean, const Outcome* target, float share) noexcept nogil:
    """By this share of the way."""
    cdef size_t index
    cdef float figure
    for index in range(sizeof(Outcome) // sizeof(float)):
        figure = peek_float(<float*>mean + index)
        poke_float(<float*>mean + index, figure + share * ((<const float*>target)[index] - figure))


cdef inline float count_visits(float* visits, float* value, int count, float utility) noexcept nogil:
    """Returns the new value."""
    cdef float all_visits = peek_float(visits) + count, mean = peek_float(value)
    mean += (utility - mean) * (count / all_visits)
    poke_float(visits, all_visits)
    poke_float(value, mean)
    return mean


cdef inline void add_virtual_loss(Edge* path, int length, int count, float loss) noexcept nogil:
    """Count the visits now, as if they had turned out so much worse, which sends the next thread elsewhere."""
    cdef Edge* edge
    cdef int level
    for level in range(length):
        edge = &path[level]
        edge.assumed = peek_float(&edge.group.values[edge.lane]) - loss
        count_visits(&edge.group.visits[edge.lane], &edge.group.values[edge.lane], count, edge.assumed)


cdef inline void back_up(const Edge* path, int length, int count, float utility, bint are_counted) noexcept nogil:
    cdef float* visits
    cdef float* value
    cdef int level
    for level in range(length):
        visits, value = &path[level].group.visits[path[level].lane], &path[level].group.values[path[level].lane]
        if are_counted:
            poke_float(value, peek_float(value) + (utility - path[level].assumed) * (count / peek_float(visits)))
        else:
            count_visits(visits, value, count, utility)
