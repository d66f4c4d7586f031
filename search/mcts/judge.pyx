"""The base of all evaluators."""

from libc.stdlib cimport abort

from nippon.search.mcts.game cimport STEP_LIMIT


cdef class Judge:
    def __init__(self, CompiledSet compiled not None):
        if type(self) is Judge:
            raise TypeError("a Judge is only an interface")
        self.compiled = compiled

    cdef void evaluate(self, const State* state, Random* random, Outcome* outcome, Policy* policy) noexcept nogil:
        """Judge a state at the start of a turn."""
        abort()  # every subclass has its own

    cdef void settle(self, const State* state, Outcome* outcome) noexcept nogil:
        """After a change to the VP of the outcome just judged, keep them possible, and make the chances fit them."""

    cdef void weigh(self, const State* state, Steps steps, const Policy* policy, float* logits) noexcept nogil:
        """Set `logits[step]` for each of the steps: the higher, the sooner and the more it is searched."""
        cdef int step
        for step in range(STEP_LIMIT):
            logits[step] = 0
