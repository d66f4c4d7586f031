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
    visit_weight: float = 1000.0  # so high that the most visited turn is played
    root_exploration: float = 1.0
    forgiveness: float = 0.0
    win_weight: float = 1.0
    lead_weight: float = 0.004
    prior_scale: float = 1.0
    root_prior_scale: float = 1.0
    merging: bool = False
    recency: float = 1.0


DEFAULT_EVALUATOR = Evaluator.NETWORK
TUNINGS = {
    Evaluator.PLAYOUT: Tuning(exploration=4.0, first_play=-2.0),
    Evaluator.HEURISTIC: Tuning(exploration=2.0, first_play=0.0),
    Evaluator.NETWORK: Tuning(
        exploration=1.94,
        first_play=0.585,
        visit_weight=0.28,
        root_exploration=1.32,
        forgiveness=0.35,
        lead_weight=0.0065,
        prior_scale=0.97,
        root_prior_scale=0.61,
        merging=True,
        recency=2.0,
    ),
}
# With more rivals, only a narrower search gets back to the mover's next turn.
_PER_FURTHER_SEAT = {Evaluator.NETWORK: {"exploration": -0.22, "first_play": 0.16, "prior_scale": 0.09}}


def settings_at_table(evaluator: Evaluator, tuning: Tuning, players: int) -> dict[str, float]:
    """`tuning` is that for two players."""
    changes = _PER_FURTHER_SEAT.get(evaluator, {})
    return tuning._asdict() | {name: getattr(tuning, name) + (players - 2) * by for name, by in changes.items()}


def make_judge(evaluator: Evaluator, compiled: CompiledSet, network: Network | None) -> Judge:
    if evaluator is Evaluator.NETWORK:
        return network_judge(network or Network.default(), compiled)
    return HeuristicJudge(compiled) if evaluator is Evaluator.HEURISTIC else PlayoutJudge(compiled)
