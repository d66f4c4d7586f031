"""The search's settings. `search/evaluators.py` has each evaluator's values."""


cdef struct Tuning:
    float exploration  # in standard deviations of the utilities seen, as are the next two
    float first_play  # how much worse than its searched siblings an untried step is taken to be
    float visit_weight  # what e times the visits add to a first turn's value, when only one is asked for
    float root_exploration  # multiplies the exploration within the root's turn, where only the final choice counts
    float forgiveness  # the share of an explored step's loss, against the most visited, that is not passed up
    float win_weight, lead_weight  # utility = win chance * win_weight + VP lead * lead_weight
    float prior_scale, root_prior_scale  # multiply the judge's logits
    bint merging  # share nodes among transpositions, and among the minor choices after a draw
    float recency  # 1: a first turn's value is a plain mean; 2: a visit weighs in proportion to its number

cdef struct Style:  # how one turn's steps are picked
    float exploration, first_play, prior_scale
