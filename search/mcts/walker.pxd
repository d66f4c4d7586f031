cimport cython
from libc.stdint cimport int64_t, uint64_t

from nippon.search.mcts.game cimport MAX_TURN_STEPS, Components, Outcome, Random, State, Step, Steps
from nippon.search.mcts.judge cimport Judge, Policy
from nippon.search.mcts.nodes cimport Edge, Link, Node
from nippon.search.mcts.params cimport Tuning
from nippon.search.mcts.tree cimport Tree
from nippon.search.mcts.update cimport Moments, Returns
from nippon.search.mcts.views cimport Views


cdef enum:
    MOST_TURNS = 64  # in one descent

cdef struct Scratch:  # of a descent; it is kept off the stack, which some threads have little of
    State states[MOST_TURNS]
    Edge edges[MOST_TURNS * MAX_TURN_STEPS]

cdef struct Descent:  # where a way down stands, between two turns
    State* state
    Link* link  # to this state's node; NULL where a full tree has ended
    Edge* path  # has room for the edges to come
    int turns
    bint past_draw
    const Views* views  # during a turn: of the state at its start
    uint64_t way  # and the steps since then


@cython.final
cdef class Walker:
    cdef readonly Judge judge
    cdef Tree tree
    cdef const Components* box
    cdef Tuning tuning
    cdef Random random
    cdef Scratch* scratch
    cdef bint has_hindsight
    cdef bint shared  # with other threads
    cdef int root_mover
    cdef float spread  # the standard deviation of the utilities seen
    cdef uint64_t new_key  # of the state that `batch_for` has just found no node for
    cdef int64_t next_free, free_count  # of its own block of lines
    cdef bint tree_is_full
    cdef Moments moments  # these three count until the root takes them
    cdef int64_t new_nodes
    cdef int depth
    cdef char gap[128]  # keeps the next walker, which another thread writes, off these cache lines

    cdef void reset(self, int root_mover) noexcept nogil
    cdef int batch_for(self, const Descent* descent, int most) noexcept nogil
    cdef void search(self, const Descent* descent, int count, Returns* found) noexcept nogil
    cdef void judge_leaf(self, const Descent* descent, int count, Returns* found) noexcept nogil
    cdef inline void judge_with_hindsight(self, const State* state, Node* node, Outcome* outcome) noexcept nogil
    cdef void walk(self, Descent* descent, Node* start) noexcept nogil
    cdef Step likeliest(self, const State* state, Steps steps, const Policy* policy) noexcept nogil
    cdef Link expand(self, Link* link, Link old, const Descent* at, Steps steps, const Node* start) noexcept nogil
    cdef Link allocate(self, int lines) noexcept nogil
