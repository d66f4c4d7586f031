"""One thread's search tree. Its edges are steps, and it is shared by all the draws that its iterations sample."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t

from nippon.engine.rules.bits cimport Bits
from nippon.engine.rules.chance cimport Random
from nippon.engine.rules.state cimport MAX_SEATS, Components, State, Step, Steps
from nippon.search.mcts.game cimport Outcome
from nippon.search.mcts.judge cimport Judge, Memo
from nippon.search.mcts.transpositions cimport Arrivals

ctypedef uint32_t Index  # into the array of nodes; 0 is none


cdef enum:
    MAX_TURN_STEPS = 160  # every track upgraded from bottom to top, and the longest action
    MAX_PATH = 448

cdef struct Node:  # a step, and the states that it leads to
    uint32_t visits
    uint32_t missed  # visits to the parent at which this step was not available
    float value  # mean utility, for the seat that takes the step
    float prior
    Index children  # side by side, highest prior first
    Index note  # a Note, once a step that ends a turn has been evaluated
    Steps steps  # of the children
    uint8_t step
    uint8_t child_count
    uint8_t spent  # nothing is left to learn below; only within the root's turn
    uint8_t transposed  # another node reached this end of a turn first, and `children` is that node

cdef struct Note:  # takes the place of a few nodes
    Memo memo
    double win[MAX_SEATS]  # sums over the visits, kept only for the end of the root's turn
    double vp[MAX_SEATS]

cdef struct Tuning:
    float exploration  # in standard deviations of the utilities seen, as are the next two
    float first_play  # how much worse than its searched siblings an untried step is taken to be
    float visit_weight  # what e times the visits add to a first turn's value, when the one to play is chosen
    float root_exploration  # multiplies the exploration within the root's turn, where only the final choice counts
    float forgiveness  # the share of an explored step's loss, against the most visited, that is not passed up
    float win_weight, lead_weight  # utility = win chance * win_weight + VP lead * lead_weight
    float prior_scale, root_prior_scale  # multiply the judge's logits
    bint merging  # share nodes among transpositions, and among the minor choices after a draw

cdef struct Beginning:  # steps that the root's turn must start with
    int length
    uint8_t steps[MAX_TURN_STEPS]

cdef struct Descent:  # one iteration's way down
    State state
    const Beginning* beginning
    const Memo* memo
    Bits asleep
    int steps, turns  # taken so far
    int length  # of the path, which ends where a full tree does
    bint past_draw, may_grow
    Note* root_turn
    Index path[MAX_PATH]
    uint8_t movers[MAX_PATH]
    float favourites[MAX_PATH]  # the value of the most visited sibling


@cython.final
cdef class Tree:
    cdef Node* nodes
    cdef readonly Index capacity, used  # the array has room beyond `capacity` for one more iteration
    cdef readonly int64_t iterations
    cdef readonly int depth
    cdef Arrivals arrivals
    cdef Judge judge
    cdef const Components* box
    cdef State root
    cdef Memo root_memo
    cdef Tuning tuning
    cdef Random random
    cdef double mean, squares  # of the root mover's utility
    cdef float spread
    cdef readonly bint one_turn
    cdef bint unpruned
    cdef Beginning* beginnings  # beginning i has node 1 + i for its root
    cdef int beginning_count
    cdef State* excluded
    cdef int excluded_count
    cdef char gap[128]  # keeps the next tree, which another thread writes, off these cache lines

    cdef void plant(self, const State* root) noexcept nogil
    cdef bint iterate(self) noexcept nogil
    cdef bint descend(self, Descent* descent, Index root, Outcome* outcome) noexcept nogil
    cdef Steps steps_to_search(self, const Descent* descent) noexcept nogil
    cdef Step likeliest(self, const Descent* descent, Steps steps) noexcept nogil
    cdef void expand(self, Node* node, const Descent* descent, Steps steps) noexcept nogil
    cdef Node* select(self, Node* node, Steps available, Descent* descent, Steps* earlier) noexcept nogil
    cdef Node* merge(self, Node* node, Descent* descent) noexcept nogil
    cdef Step sample_step(self, const Descent* descent) noexcept nogil
    cdef void weigh(self, const Descent* descent, Steps steps, float* priors) noexcept nogil
    cdef bint judge_turn(self, Descent* descent, Node* node, Outcome* outcome) noexcept nogil
    cdef bint is_excluded(self, const State* state) noexcept nogil
    cdef void spend(self, const Descent* descent) noexcept nogil
    cdef void back_up(self, const Descent* descent, const Outcome* outcome) noexcept nogil
    cdef void update_path(self, const Descent* descent, float* utility) noexcept nogil


cdef inline Note* note_of(const Node* nodes, const Node* node) noexcept nogil:
    return <Note*>&nodes[node.note]
