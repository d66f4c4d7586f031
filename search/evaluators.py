"""The evaluators by name, each with the search settings that suit it."""

from enum import StrEnum, auto
from typing import NamedTuple

from nippon.engine.stepping import CompiledSet
from nippon.search.judges.heuristic import HeuristicJudge
from nippon.search.judges.playout import PlayoutJudge
from nippon.search.mcts.judge import Judge
from nippon.search.network import Network, network_judge


class Evaluator(StrEnum):
    PLAYOUT = auto()  # random playouts
    HEURISTIC = auto()  # a hand-made evaluation, derived from the components
    NETWORK = auto()  # a trained network


class Tuning(NamedTuple):
    """See `Tuning` in `mcts/params.pxd`."""

    exploration: float
    first_play: float
    proposal_exploration: float
    root_exploration: float
    prior_scale: float = 1.0
    proposal_prior_scale: float = 1.0
    root_prior_scale: float = 0.7
    widening: float = 1.1
    vp_hindsight: float = 0.0
    step_hindsight: float = 0.0
    recency: float = 0.0
    win_weight: float = 1.0
    lead_weight: float = 0.004


DEFAULT_EVALUATOR = Evaluator.NETWORK
TUNINGS = {
    Evaluator.PLAYOUT: Tuning(
        exploration=4.0,
        first_play=-2.0,
        proposal_exploration=4.0,
        root_exploration=1.0,
        root_prior_scale=0.2,
        widening=0.5,
    ),
    Evaluator.HEURISTIC: Tuning(
        exploration=2.0,
        first_play=0.0,
        proposal_exploration=2.0,
        root_exploration=0.4,
        root_prior_scale=0.2,
        widening=2.5,
    ),
    Evaluator.NETWORK: Tuning(
        exploration=1.8,
        first_play=0.62,
        prior_scale=0.97,
        proposal_exploration=2.56,
        proposal_prior_scale=0.68,
        root_exploration=3.0,
        vp_hindsight=1.0,
        step_hindsight=0.7,
        recency=0.7,
        lead_weight=0.0065,
    ),
}
# With more rivals, only a narrower search gets back to the mover's next turn.
_PER_FURTHER_SEAT = {
    Evaluator.NETWORK: {"exploration": -0.22, "proposal_exploration": -0.29, "first_play": 0.16, "prior_scale": 0.09}
}


def settings_at_table(evaluator: Evaluator, tuning: Tuning, players: int) -> dict[str, float]:
    """`tuning` is that for two players."""
    changes = _PER_FURTHER_SEAT.get(evaluator, {})
    return tuning._asdict() | {name: getattr(tuning, name) + (players - 2) * by for name, by in changes.items()}


def make_judge(evaluator: Evaluator, compiled: CompiledSet, network: Network | None) -> Judge:
    if evaluator is Evaluator.NETWORK:
        return network_judge(network or Network.default(), compiled)
    return HeuristicJudge(compiled) if evaluator is Evaluator.HEURISTIC else PlayoutJudge(compiled)
