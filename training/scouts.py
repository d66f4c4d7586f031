"""Scouts find the plans that general weights never try, such as an opening that pays only if all of it is played.

A scout is a short fit to one varied set. If it gains much, it has found such a plan. Some of self-play then leans
towards its weights, so that the learner sees on many sets where the plan pays and where it does not.
"""

import random
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from nippon.search import Network
from nippon.search.network import network_of, subnets_of
from nippon.training.learning.learner import Learner
from nippon.training.learning.model import Arrays, Model
from nippon.training.learning.schedule import SCOUTING
from nippon.training.match import Match
from nippon.training.selfplay.boxes import training_box
from nippon.training.selfplay.games import Games

GAMES_PER_SCOUT = 10_000  # of self-play
_ROUNDS, _MATCH_SETUPS = 22, 10  # a round is a batch of games, so there are about 800
_WINDOW = 100_000
_LEAST_LEAD = 16  # in VP; a fit that only polishes gains about half of that
_MOST_FINDS = 32
_LEANING_SHARE = 0.35  # of the games
_LEANS = (0.3, 0.7)  # how far towards a scout's weights


class Find(NamedTuple):
    lead: float  # over the weights that it started from
    change: Arrays


@dataclass(frozen=True)
class Scout:
    """A job for a worker."""

    network: Network
    players: int
    seed: int
    rounds: int = _ROUNDS

    def __call__(self) -> Find:
        components, start = training_box(self.seed), _model_of(self.network)
        learner, tables = Learner(_model_of(self.network), _WINDOW, self.seed), frozenset({self.players})
        with threadpool_limits(1):
            for number in range(self.rounds):
                stage, seed = SCOUTING.stage_at(number / self.rounds), self.seed + number
                samples, _ = Games(learner.network(), stage.games_per_job, seed, stage, components, tables)()
                learner.add(samples)
                learner.fit(stage.steps_for(len(samples)), stage)
        match = Match(fitted := learner.network(), self.network, components, self.players)
        lead = match.outcome_of(map(match.rotation, range(_MATCH_SETUPS))).lead
        return Find(lead, {name: values - start.weights[name] for name, values in _model_of(fitted).weights.items()})


class Finds:
    """Those of the latest scouts that have gained much."""

    def __init__(self) -> None:
        self._kept = deque[Find](maxlen=_MOST_FINDS)

    def add(self, find: Find) -> None:
        if find.lead > _LEAST_LEAD:
            self._kept.append(find)

    def leaning(self, network: Network, seed: int) -> Network:
        """What plays a batch of games: mostly the network as it is."""
        generator = random.Random(seed)
        if not self._kept or generator.random() >= _LEANING_SHARE:
            return network
        find = generator.choices(self._kept, [each.lead**2 for each in self._kept])[0]
        model, lean = _model_of(network), generator.uniform(*_LEANS)
        for name, change in find.change.items():
            model.weights[name] += lean * change
        return network_of(model.subnet())


def _model_of(network: Network) -> Model:
    return Model.of(subnets_of(network)[0])
