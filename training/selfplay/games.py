"""A batch of self-play games as one job, for this process, a local worker or a Dask cluster."""

import random
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from nippon.engine import Components, Position
from nippon.engine.components import SHIPPED_SETS
from nippon.engine.stepping import cursor_of
from nippon.search import Network
from nippon.search.evaluators import Tuning
from nippon.search.network import network_judge
from nippon.search.network.file import ANY_PLAYERS
from nippon.training.learning.schedule import Stage
from nippon.training.selfplay.boxes import training_box
from nippon.training.selfplay.player import SelfPlayer

Samples = NDArray[np.void]

_VP = 0.02  # in utility. Self-play counts VP far more than real play does: they say more than who won.
_TUNING = Tuning(
    exploration=2.2,
    first_play=0.3,
    proposal_exploration=3.1,
    root_exploration=3.5,
    win_weight=0.3,
    lead_weight=_VP,
    proposal_prior_scale=0.6,
)
_PLAYER_WEIGHTS = {2: 5, 3: 2, 4: 3}
_SHIPPED_SHARE = 0.2
_GAMES_PER_BOX = 2


@dataclass(frozen=True)
class Games:
    network: Network
    count: int
    seed: int
    stage: Stage
    components: Components | None = None  # None: the shipped sets and varied ones
    players: frozenset[int] = ANY_PLAYERS

    def __call__(self) -> tuple[Samples, int]:
        """The samples, and the number of games."""
        generator = random.Random(self.seed)
        player = SelfPlayer(
            _TUNING._asdict(),
            iterations=self.stage.iterations,
            one_turn=self.stage.one_turn,
            trace_decay=self.stage.trace_decay,
            temperature=0.6 * _VP,
            policy_temperature=2.0 * _VP,
        )
        games, sizes = [], sorted(self.players)
        judge_of = lru_cache(len(sizes))(partial(network_judge, self.network, as_trained=True))
        for game in range(self.count):
            if game % _GAMES_PER_BOX == 0:
                components = self.components or _some_box(generator)
            players = generator.choices(sizes, [_PLAYER_WEIGHTS[size] for size in sizes])[0]
            start = cursor_of(Position.new(players, generator.getrandbits(64), components))
            games.append(player.play(start, judge_of(start.compiled), generator.getrandbits(64)))
        return np.concatenate(games), len(games)


def _some_box(generator: random.Random) -> Components:
    if generator.random() < _SHIPPED_SHARE:
        return Components.shipped(generator.choice(SHIPPED_SETS))
    return training_box(generator.getrandbits(64))
