cimport cython
from libc.stdint cimport int64_t

from nippon.search.mcts.atomics cimport pthread_mutex_t
from nippon.search.mcts.game cimport Components, State
from nippon.search.mcts.params cimport Tuning
from nippon.search.mcts.root.candidates cimport Beginning, Candidate, Candidates
from nippon.search.mcts.root.proposals cimport Proposal, Proposer
from nippon.search.mcts.root.scope cimport Scope
from nippon.search.mcts.tree cimport Tree
from nippon.search.mcts.update cimport Moments, Returns
from nippon.search.mcts.walker cimport Descent, Walker


cdef struct Batch:  # iterations below one candidate
    Candidate* candidate
    Proposal proposal  # its path is empty unless the candidate has just been proposed
    Descent descent
    int count


@cython.final
cdef class Root:
    cdef readonly Tree tree
    cdef Scope scope
    cdef const Components* box
    cdef readonly bint one_turn
    cdef int wanted

    cdef pthread_mutex_t lock  # guards all that follows
    cdef Proposer proposer
    cdef Beginning* beginnings
    cdef Candidates candidates
    cdef int64_t limit, handed_out, finished  # iterations
    cdef Moments moments  # of all leaves
    cdef int64_t nodes
    cdef int depth

    cdef void plant(self, const State* state, Walker walker, bint may_keep_tree) noexcept nogil
    cdef bint run_batch(self, Walker walker) noexcept nogil
    cdef bint hand_out(self, Walker walker, Batch* batch) noexcept nogil
    cdef Beginning* least_searched(self) noexcept nogil
    cdef bint choose(self, Beginning* beginning, Walker walker, Batch* batch) noexcept nogil
    cdef bint add_proposal(self, Beginning* beginning, Walker walker, Batch* batch) noexcept nogil
    cdef void add_variant(self, Candidate* known, Batch* batch, const Tuning* tuning) noexcept nogil
    cdef bint admit(self, Beginning* beginning, Batch* batch, const Tuning* tuning) noexcept nogil
    cdef bint names_the_action(self, const Proposal* proposal) noexcept nogil
    cdef void inherit(self, Candidate* candidate, const Tuning* tuning) noexcept nogil
    cdef void replay(self, Proposal* proposal) noexcept nogil
    cdef void take_back(self, Walker walker, Batch* batch, const Returns* found) noexcept nogil
    cdef void list_results(self, int wanted) noexcept nogil
