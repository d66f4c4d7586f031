"""The seam between the tree and its evaluators."""

from libc.stdint cimport int16_t

from nippon.search.mcts.game cimport CompiledSet, Components, Outcome, Random, State, Steps
from nippon.search.mcts.powers cimport exponential


cdef enum:
    POLICY_SIZE = 32

cdef struct Policy:  # what a judge worked out at the start of a turn, to weigh that turn's steps by
    int16_t values[POLICY_SIZE]


cdef class Judge:
    """An evaluator at work on one thread, on one set of components."""

    cdef readonly CompiledSet compiled

    cdef void evaluate(self, const State* state, Random* random, Outcome* outcome, Policy* policy) noexcept nogil
    cdef void settle(self, const State* state, Outcome* outcome) noexcept nogil
    cdef void weigh(self, const State* state, Steps steps, const Policy* policy, float* logits) noexcept nogil


cdef inline void share_the_win(Outcome* outcome, const Components* box, float sharpness) noexcept nogil:
    """Win chances from expected VP: one VP more multiplies a seat's odds by exp(sharpness)."""
    cdef float total = 0, best = outcome.vp[0]
    cdef int seat
    for seat in range(box.seats):
        best = max(best, outcome.vp[seat])
    for seat in range(box.seats):
        outcome.win[seat] = exponential((outcome.vp[seat] - best) * sharpness)
        total += outcome.win[seat]
    for seat in range(box.seats):
        outcome.win[seat] /= total
