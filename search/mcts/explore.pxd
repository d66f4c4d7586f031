"""Which step a descent takes at a node: PUCT, with a step ranked by how often it was available."""

from libc.math cimport INFINITY, sqrtf
from libc.stdint cimport int64_t, uint32_t

from nippon.search.mcts.atomics cimport acquire, peek, peek_float
from nippon.search.mcts.game cimport Random, Step, Steps, bit, first_bit, has, random_below
from nippon.search.mcts.nodes cimport Choice, Node


cdef struct Urge:  # a Style, in units of utility
    float exploration, first_play
    float virtual_loss  # how much worse a visit that is still under way is taken to turn out
    bint in_order  # a step is only ever tried after those with higher priors


cdef inline float rough_exp(float power) noexcept nogil:
    """Within 0.14%, from -9 to 0: a series for a 32nd of the power, squared five times."""
    cdef float part = power * <float>(1 / 32.0)
    cdef float value = <float>1 + part * (<float>1 + part * (<float>0.5 + part * <float>0.157))
    for _ in range(5):
        value *= value
    return value


cdef inline void to_priors(float* logits, Steps steps, float scale) noexcept nogil:
    """A softmax in place, over `logits[step]`. No step gets less than e to the -9 of the likeliest."""
    cdef float total = 0, best = -INFINITY
    cdef Steps rest = steps
    while rest:
        best = max(best, logits[first_bit(rest)])
        rest &= rest - 1
    rest = steps
    while rest:
        logits[first_bit(rest)] = rough_exp(max((logits[first_bit(rest)] - best) * scale, <float>-9))
        total += logits[first_bit(rest)]
        rest &= rest - 1
    total = <float>1 / total
    while steps:
        logits[first_bit(steps)] *= total
        steps &= steps - 1


cdef inline Node copy_of(const Node* node) noexcept nogil:
    """Threads that are below the original finish there, so the copy has none pending."""
    return Node(
        acquire(&node.children), peek(&node.visits), peek(&node.missed), peek_float(&node.value), node.prior,
        acquire(&node.link), 0, node.step, False,
    )


cdef inline void insert_child(
    Node* children, int count, Step step, float prior, uint32_t missed, Random* random
) noexcept nogil:
    """By falling prior, and among equal priors at random."""
    cdef int index, place = count, equals = 0
    while place and children[place - 1].prior < prior:
        place -= 1
    while equals < place and children[place - equals - 1].prior == prior:
        equals += 1
    if equals:
        place -= random_below(random, equals + 1)
    for index in range(count, place, -1):
        children[index] = children[index - 1]
    children[place] = Node(0, 0, missed, 0, prior, 0, 0, step, False)


cdef inline Steps select(
    const Node* parent, Node* child, Steps present, Steps available, const Urge* urge, Choice* choice
) noexcept nogil:
    """Choose the open, available child with the best score, or NULL. Returns the steps that stand before it."""
    cdef int64_t parent_visits = peek(&parent.visits)
    cdef float urgency = urge.exploration * sqrtf(parent_visits)
    cdef float score, bonus, value, visits, pending, best_score = -INFINITY, total = 0, all_visits = 0, most_visits = 0
    cdef Steps passed = 0, earlier = 0
    cdef int64_t missed
    while present:
        present &= present - 1
        if has(available, child.step):
            visits, value = peek(&child.visits), peek_float(&child.value)
            if not child.closed:
                missed, pending = peek(&child.missed), peek(&child.pending)
                bonus = urge.exploration * sqrtf(max(0, parent_visits - missed)) if missed else urgency
                bonus *= child.prior
                if pending and not visits:
                    score = -INFINITY  # another thread is judging it
                elif pending:
                    score = value + (bonus - pending * urge.virtual_loss) / (<float>1 + visits + pending)
                elif visits:
                    score = value + bonus / (<float>1 + visits)
                else:
                    score = total / all_visits - urge.first_play + bonus if all_visits else bonus
                if score > best_score or choice.node == NULL:
                    choice.node, best_score, earlier = child, score, passed
                if urge.in_order and not visits and not pending:
                    break
            if visits > most_visits:
                most_visits, choice.favourite = visits, value
            total += value * visits
            all_visits += visits
            passed |= bit(child.step)
        child += 1
    return earlier
