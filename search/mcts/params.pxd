"""The search's settings. `search/evaluators.py` has each evaluator's values."""


cdef struct Tuning:
    # Each exploration, and the first-play urgency, is in standard deviations of the utilities seen.
    float exploration
    float first_play  # how much worse than its searched siblings an untried step is taken to be
    float prior_scale  # multiplies the judge's logits
    float proposal_exploration, proposal_prior_scale  # the same, for the steps of the first turn
    float root_exploration, root_prior_scale  # among the candidates, whose priors are raised to this power
    float widening  # how many candidates are proposed, for the iterations
    float vp_hindsight, step_hindsight  # how far other branches correct the judge's VP, and its logits
    float recency  # a candidate's nth leaf counts as n to this power
    float win_weight, lead_weight  # utility = win chance * win_weight + VP lead * lead_weight
