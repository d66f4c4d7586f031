"""What the leaves found, passed up a turn's path."""

from libc.math cimport INFINITY, sqrt
from libc.stdint cimport int64_t

from nippon.search.mcts.atomics cimport acquire, add, peek, peek_float, poke, poke_float
from nippon.search.mcts.game cimport END_TURN, MAX_SEATS, Outcome, Steps, has
from nippon.search.mcts.nodes cimport Children, Choice, Node, Path, child_count, first_child
from nippon.search.mcts.params cimport Tuning


cdef struct Utilities:  # by seat
    float of[MAX_SEATS]

cdef struct Update:  # how a path is backed up
    int seats
    float forgiveness, recency  # as in Tuning; the recency is for a turn whose node is not on the path
    bint shared  # with other threads

cdef struct Tally:  # sums over leaves
    double count
    double win[MAX_SEATS]
    double vp[MAX_SEATS]
    double utility, utility_squares, win_squares  # of the root's mover


cdef inline void find_utilities(const Outcome* outcome, int seats, const Tuning* tuning, Utilities* out) noexcept nogil:
    """The win chance, and a little for the VP lead, so that a decided game is still played well."""
    cdef float best = -INFINITY, second = -INFINITY, rival
    cdef int seat
    for seat in range(seats):
        second = max(second, min(best, outcome.vp[seat]))
        best = max(best, outcome.vp[seat])
    for seat in range(seats):
        rival = second if outcome.vp[seat] == best else best
        out.of[seat] = outcome.win[seat] * tuning.win_weight + (outcome.vp[seat] - rival) * tuning.lead_weight


cdef inline void count_leaf(
    Tally* tally, const Outcome* outcome, double utility, int mover, int seats, double count
) noexcept nogil:
    cdef int seat
    for seat in range(seats):
        tally.win[seat] += count * outcome.win[seat]
        tally.vp[seat] += count * outcome.vp[seat]
    tally.count += count
    tally.utility += count * utility
    tally.utility_squares += count * utility * utility
    tally.win_squares += count * outcome.win[mover] * outcome.win[mover]


cdef inline void add_tally(Tally* total, const Tally* part) noexcept nogil:
    cdef size_t index
    for index in range(sizeof(Tally) // sizeof(double)):
        (<double*>total)[index] += (<const double*>part)[index]


cdef inline double deviation(double total, double squares, double count) noexcept nogil:
    return sqrt(max(0.0, squares / count - total * total / (count * count)))


cdef inline float count_visits(Node* node, int count, float utility, bint shared) noexcept nogil:
    """Returns the new value."""
    cdef int64_t visits
    cdef float value = peek_float(&node.value)
    if shared:
        visits = add(&node.visits, count)
    else:
        node.visits += count
        visits = node.visits
    value += (utility - value) * (<float>count / visits)
    poke_float(&node.value, value)
    return value


cdef inline float count_recent_visits(Node* node, int count, float utility, const Update* update) noexcept nogil:
    """Later visits look deeper, so they may weigh more."""
    cdef float value = peek_float(&node.value), weight = count * update.recency
    value += (utility - value) * weight / (weight + add(&node.visits, count) - count)
    poke_float(&node.value, value)
    return value


cdef inline void count_missed(Node* nodes, const Node* parent, Steps absent, int count) noexcept nogil:
    cdef Children children = acquire(&parent.children)
    cdef Node* child = &nodes[first_child(children)]
    cdef int index
    for index in range(child_count(children)):
        if has(absent, child[index].step):
            poke(&child[index].missed, peek(&child[index].missed) + count)


cdef inline void back_up(
    Node* nodes, const Path* path, int count, Utilities* utilities, const Update* update
) noexcept nogil:
    """From the turn's end to its start. A step that was only explored should not count in full against those above."""
    cdef float value, utility = utilities.of[path.mover]
    cdef const Choice* choice
    cdef int level, seat
    cdef bint ends_elsewhere = path.end != NULL and (not path.length or path.end != path.choices[path.length - 1].node)
    cdef float end_value = count_recent_visits(path.end, count, utility, update) if ends_elsewhere else 0
    for level in reversed(range(path.length)):
        choice = &path.choices[level]
        value = count_visits(choice.node, count, utility, update.shared)
        if ends_elsewhere and choice.node.step == END_TURN:
            value = end_value
            poke_float(&choice.node.value, value)
        if choice.is_pending:
            add(&choice.node.pending, -1)
        if choice.absent:
            count_missed(nodes, path.choices[level - 1].node if level else path.start, choice.absent, count)
        utility += update.forgiveness * max(<float>0, choice.favourite - value)
    cdef float cost = (utility - utilities.of[path.mover]) / (update.seats - 1)
    for seat in range(update.seats):
        utilities.of[seat] -= cost
    utilities.of[path.mover] = utility


cdef inline void abandon(const Path* path) noexcept nogil:
    """In place of `back_up`, for a walk that led to no visit."""
    cdef int level
    for level in range(path.length):
        if path.choices[level].is_pending:
            add(&path.choices[level].node.pending, -1)
