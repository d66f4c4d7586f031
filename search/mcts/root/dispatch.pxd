cimport cython
from libc.stdint cimport int64_t, uint64_t

from nippon.search.mcts.atomics cimport pthread_mutex_t
from nippon.search.mcts.game cimport STEP_LIMIT, Breadth, Components, State
from nippon.search.mcts.judge cimport Policy
from nippon.search.mcts.nodes cimport Node, Path
from nippon.search.mcts.params cimport Tuning
from nippon.search.mcts.root.plans cimport FirstTurn, Plan
from nippon.search.mcts.root.scope cimport Scope
from nippon.search.mcts.root.shares cimport Order, Shares
from nippon.search.mcts.tree cimport Tree
from nippon.search.mcts.update cimport Tally, Utilities
from nippon.search.mcts.walker cimport Descent, Walker


cdef enum:
    MOST_BEGINNINGS = 256

cdef struct Beginning:  # the search of one of the scope's
    Node top, survey_top  # the first turn's steps, as PUCT and as the survey have tried them
    int64_t iterations  # by PUCT
    float best[STEP_LIMIT]  # in a one-turn search: the best value of each action

cdef struct Batch:  # iterations below one first turn
    Descent descent
    Path path  # through the first turn's steps; empty if the turn was named outright
    FirstTurn* turn  # NULL if it is not kept, or not yet
    uint64_t state_key, plan_key
    int beginning, count
    bint by_puct


@cython.final
cdef class Root:
    cdef readonly Tree tree
    cdef Scope scope
    cdef const Components* box
    cdef Tuning tuning
    cdef State state
    cdef Policy policy
    cdef Breadth breadth
    cdef readonly bint one_turn
    cdef bint has_alternatives
    cdef int wanted

    cdef pthread_mutex_t lock  # guards all that follows, and the nodes of the first turn's steps
    cdef Beginning* beginnings
    cdef FirstTurn* turns
    cdef uint64_t* state_keys  # of each turn
    cdef uint64_t* plan_keys
    cdef int turn_count, turn_capacity
    cdef Shares shares
    cdef Plan* ranked  # apart from the shares' plans, so that a look at the search does not change it
    cdef float bar  # the value that a one-turn search asks of a turn to keep it
    cdef int64_t limit, handed_out, finished  # iterations
    cdef Tally by_puct
    cdef float spread
    cdef int64_t nodes
    cdef int depth

    cdef void plant(self, const State* state, Walker walker, bint may_hasten) noexcept nogil
    cdef bint run_batch(self, Walker walker) noexcept nogil
    cdef bint hand_out(self, Walker walker, Batch* batch) noexcept nogil
    cdef void take_back(self, Walker walker, Batch* batch, Utilities* found) noexcept nogil
    cdef float spread_of(self, const Tally* tally) noexcept nogil
    cdef void rank_again(self) noexcept nogil
    cdef void deepen(self, Order order, Batch* batch) noexcept nogil
    cdef bint survey(self, Walker walker, Batch* batch) noexcept nogil
    cdef bint follow_puct(self, Walker walker, Batch* batch) noexcept nogil
    cdef void begin(self, Batch* batch, int beginning) noexcept nogil
    cdef bint find_turn(self, int beginning, bint by_puct, Walker walker, Batch* batch) noexcept nogil
    cdef void close(self, const Path* path, int length) noexcept nogil
    cdef FirstTurn* known_turn(self, const Batch* batch) noexcept nogil
    cdef FirstTurn* add_turn(self, const Batch* batch) noexcept nogil
    cdef void keep_if_good(self, Batch* batch, float value) noexcept nogil
