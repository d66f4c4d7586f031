"""The base of all evaluators, which is also the baseline: random playouts."""

from nippon.engine.rules.playout cimport play_out
from nippon.engine.rules.state cimport STEP_LIMIT
from nippon.search.mcts.game cimport final_outcome


cdef class Judge:
    def __init__(self, Box box not None):
        self.box = box

    cdef void evaluate(self, const State* state, Random* random, Outcome* outcome, Memo* memo) noexcept nogil:
        """Judge a state at the start of a turn."""
        cdef State future = state[0]
        play_out(&future, &self.box.numbers, random)
        self.playout_turns += future.turns_played
        final_outcome(&future, &self.box.numbers, outcome)

    cdef void weigh(self, const State* state, Steps steps, const Memo* memo, float* logits) noexcept nogil:
        """Set `logits[step]` for each of the steps: the higher, the sooner and the more it is searched."""
        cdef int step
        for step in range(STEP_LIMIT):
            logits[step] = 0
