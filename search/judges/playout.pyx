"""The baseline evaluator: one game of random steps."""

from libc.stdint cimport int64_t

from nippon.engine.rules.chance cimport Random
from nippon.engine.rules.playout cimport play_out
from nippon.engine.rules.state cimport State
from nippon.search.mcts.game cimport Outcome, final_outcome
from nippon.search.mcts.judge cimport Judge, Policy


cdef class PlayoutJudge(Judge):
    cdef readonly int64_t playout_turns  # the lengths of the games played out, added up

    cdef void evaluate(self, const State* state, Random* random, Outcome* outcome, Policy* policy) noexcept nogil:
        cdef State future = state[0]
        play_out(&future, &self.compiled.box, random)
        self.playout_turns += future.turns_played
        final_outcome(&future, &self.compiled.box, outcome)
