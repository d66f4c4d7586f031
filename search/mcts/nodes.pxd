"""The tree's nodes. Its edges are steps, and it is shared by all threads and by all the draws that they sample.

Threads read and write nodes without a lock. Two updates of a value at once can lose one, which a mean hardly feels.
"""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from nippon.search.mcts.atomics cimport acquire, peek, peek_float
from nippon.search.mcts.game cimport END_TURN, MAX_TURN_STEPS, Steps, count_bits

ctypedef uint32_t Index  # into the array of nodes; 0 is none
ctypedef uint64_t Children  # the set of their steps, above the Index of the first; highest prior first


cdef extern from * nogil:
    void prefetch "__builtin_prefetch"(const void* place)


cdef enum:
    TRANSPOSED = 1 << 30  # marks a link; every Index is below it

cdef struct Node:  # a step, and the states that it leads to
    Children children
    uint32_t visits
    uint32_t missed  # visits to the parent at which this step was not available
    float value  # mean utility, for the seat that takes the step
    float prior
    Index link  # at a turn's end: the next turn's Policy, or with TRANSPOSED the node that reached this state first
    uint16_t pending  # threads that are below it now
    uint8_t step
    uint8_t closed  # nothing is left to try below; only within the root's turn

cdef struct Choice:  # a node on a thread's way down
    Node* node
    float favourite  # the value of the most visited sibling
    Steps absent  # the siblings that this draw did not offer
    bint is_pending

cdef struct Path:  # one turn's way down
    Node* start
    Node* end  # where the next turn goes on from; NULL where a full tree has no node for it
    int mover, length, step_count  # the choices end where a full tree does
    Choice choices[MAX_TURN_STEPS]
    uint8_t steps[MAX_TURN_STEPS]


cdef inline Index first_child(Children children) noexcept nogil:
    return <Index>children


cdef inline Steps child_steps(Children children) noexcept nogil:
    return children >> 32


cdef inline int child_count(Children children) noexcept nogil:
    return count_bits(child_steps(children))


cdef inline void prefetch_below(const Node* nodes, const Node* node) noexcept nogil:
    """What the next choice will read, while the step is being applied."""
    cdef const Node* children = &nodes[first_child(peek(&node.children))]
    prefetch(children)
    prefetch(children + 2)
    prefetch(children + 4)


cdef inline const Node* most_visited_child(const Node* nodes, const Node* node) noexcept nogil:
    """NULL if it has no child."""
    cdef Children children = acquire(&node.children)
    cdef const Node* best = NULL
    cdef const Node* child
    cdef int index
    for index in range(child_count(children)):
        child = &nodes[first_child(children) + index]
        if best == NULL or peek(&child.visits) > peek(&best.visits):
            best = child
        elif peek(&child.visits) == peek(&best.visits) and peek_float(&child.value) > peek_float(&best.value):
            best = child
    return best


cdef inline const Node* past_transposition(const Node* nodes, const Node* node) noexcept nogil:
    cdef Index link = acquire(&node.link) if node.step == END_TURN else 0
    return &nodes[link - TRANSPOSED] if link & TRANSPOSED else node
