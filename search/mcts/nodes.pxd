"""The tree. Its edges are steps, and it is shared by all threads and by all the draws that they sample.

A `Node` stands between two turns, and the choices within a turn are groups of `Edges`. Threads read and write both
without a lock. Two updates of a value at once can lose one, which a mean hardly feels.
"""

from libc.stdint cimport uint8_t, uint16_t, uint32_t

from nippon.search.mcts.atomics cimport peek_float
from nippon.search.mcts.game cimport MAX_SEATS, Outcome, Steps, bit
from nippon.search.mcts.judge cimport Policy


cdef extern from "edges.h" nogil:
    enum: EDGE_LANES, MOST_EDGES, NO_STEP, PRIOR_ONE

    ctypedef uint32_t RankedStep
    ctypedef struct Edges:
        float visits[EDGE_LANES]
        float values[EDGE_LANES]
        uint32_t below[EDGE_LANES]
        uint16_t priors[EDGE_LANES]
        uint8_t steps[EDGE_LANES]
        uint8_t minor_steps[EDGE_LANES]

    int select_edge(const Edges* edges, int groups, Steps available, float exploration, float first_play)
    int step_of(RankedStep ranked)
    int prior_of(RankedStep ranked)
    RankedStep ranked_step(int step, int prior)
    void sort_steps(RankedStep* unsorted, int count, RankedStep* sorted)
    int rank_by_softmax(const float* logits, Steps steps, float scale, uint32_t random, RankedStep* sorted)
    void write_edges(Edges* edges, const RankedStep* sorted, int count, float value)
    void prefetch "__builtin_prefetch"(const void* place)

# The number of a cache line in the tree, and below it how many groups of edges lie there, or 0 for a `Node`. An edge
# links straight to the next `Node` if only the end of the turn can follow. 0 is no link.
ctypedef uint32_t Link


cdef enum:
    GROUP_BITS = 3
    NODE_LINES = 2
    STEP_ROOM = MOST_EDGES + EDGE_LANES  # for a list of `RankedStep`

cdef struct Node:
    Link choices  # the first of the next turn
    float visits
    float value  # mean utility, for the seat that has just moved
    float next_value  # for the seat to move, when the node was a leaf
    float judged_vp[MAX_SEATS]  # before any hindsight
    Outcome outcome  # the mean of its leaves
    Policy policy

cdef struct Edge:  # on a thread's way down
    Edges* group
    int lane
    float assumed  # the utility that the visits under way count with


cdef inline int groups_at(Link link) noexcept nogil:
    return link & ((1 << GROUP_BITS) - 1)


cdef inline Edges* edges_at(Edges* lines, Link link) noexcept nogil:
    return lines + (link >> GROUP_BITS)


cdef inline Node* node_at(Edges* lines, Link link) noexcept nogil:
    """NULL if it links to no node."""
    return <Node*>edges_at(lines, link) if link and not groups_at(link) else NULL


cdef inline Edge edge_of(Edges* edges, unsigned number) noexcept nogil:
    return Edge(edges + number // EDGE_LANES, number % EDGE_LANES, 0)


cdef inline Steps steps_before(const Edges* edges, unsigned count) noexcept nogil:
    """Those of the first so many edges."""
    cdef Steps steps = 0
    cdef unsigned group, lane
    for group in range((count + EDGE_LANES - 1) // EDGE_LANES):
        for lane in range(<unsigned>EDGE_LANES):
            steps |= <Steps>(group * EDGE_LANES + lane < count) << edges[group].steps[lane]
    return steps & ~bit(NO_STEP)


cdef inline Edge most_visited(Edges* edges, int groups) noexcept nogil:
    """Of equally visited edges, that with the best value. Its group is NULL if none has been visited."""
    cdef Edge edge, best = Edge(NULL, 0, 0)
    cdef float visits, value, most = 0, best_value = 0
    cdef int number
    for number in range(groups * EDGE_LANES):
        edge = edge_of(edges, number)
        visits, value = peek_float(&edge.group.visits[edge.lane]), peek_float(&edge.group.values[edge.lane])
        if visits > most or (visits == most > 0 and value > best_value):
            best, most, best_value = edge, visits, value
    return best
