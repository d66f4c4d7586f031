cimport cython
from libc.stdint cimport int64_t, uint8_t

from nippon.search.mcts.game cimport Breadth, Components, Random, State, Step, Steps
from nippon.search.mcts.judge cimport Judge, Policy
from nippon.search.mcts.nodes cimport Children, Index, Node, Path
from nippon.search.mcts.params cimport Style, Tuning
from nippon.search.mcts.tree cimport Tree
from nippon.search.mcts.update cimport Tally, Update, Utilities


cdef struct Descent:  # where a way down stands
    State state
    const Policy* policy  # of the turn under way
    int turns  # taken so far
    bint past_draw

cdef struct Route:  # what a turn's walk keeps to
    Style style
    Breadth breadth
    bint is_narrow  # a minor choice gets only its likeliest step
    int forced_count
    const uint8_t* forced  # the steps that it begins with


@cython.final
cdef class Walker:
    cdef readonly Judge judge
    cdef Tree tree
    cdef const Components* box
    cdef Tuning tuning
    cdef Route route  # of every turn but the root's
    cdef Update update
    cdef Random random
    cdef bint shared  # with other threads
    cdef int root_mover
    cdef float spread  # the standard deviation of the utilities seen
    cdef Index next_free, free_count  # of its own block of nodes
    cdef bint tree_is_full
    cdef Tally tally  # these three count until the root takes them
    cdef int64_t new_nodes
    cdef int depth
    cdef char gap[128]  # keeps the next walker, which another thread writes, off these cache lines

    cdef void reset(self, int root_mover) noexcept nogil
    cdef void walk(self, Descent* descent, Node* start, const Route* route, Path* path) noexcept nogil
    cdef void search(self, Descent* descent, Node* end, int count, Utilities* utilities) noexcept nogil
    cdef void search_on(self, Descent* descent, Node* end, int count, Utilities* utilities) noexcept nogil
    cdef int batch_for(self, const Node* end, int most) noexcept nogil
    cdef Steps steps_on_route(self, const Descent* descent, const Route* route, int taken, Steps asleep) noexcept nogil
    cdef Step sample_step(self, const Descent* descent, const Route* route, Steps steps) noexcept nogil
    cdef Children expand(
        self, Node* node, Children old, const Descent* descent, const Route* route, Steps steps
    ) noexcept nogil
    cdef Node* merge(self, Node* node, const State* state) noexcept nogil
    cdef Index allocate(self, Index count) noexcept nogil
