"""A real search plays better than those of training: every seat gains VP, and a lead is safer than was learnt."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nippon.engine import Components, Position, Turn
from nippon.search import Network, Query, Searcher, Suggestion
from nippon.search.forecasts import wins_of
from nippon.search.network.file import Calibration
from nippon.search.playing import played_out
from nippon.training.selfplay.boxes import training_box

_VP_PRIOR_GAMES = 25  # the earlier figure counts as much as so many games
_SHARPNESS_DOUBT = 0.12  # the standard deviation of the logarithm of the earlier figure
_LOOKS_PER_GAME = 3  # its turns all have one winner, so they tell about as much as so many independent ones
_POWERS = [math.exp(step / 50) for step in range(-35, 36)]


class Game(NamedTuple):
    """What the search said at each turn, by turn and seat, and how the game ended, by seat."""

    markers: NDArray[np.int_]  # by turn
    win: NDArray[np.float64]
    vp: NDArray[np.float64]
    won: NDArray[np.float64]
    final_vp: NDArray[np.int_]


@dataclass(frozen=True)
class Forecasts:
    """Called with a seed, it plays one game."""

    network: Network | None
    components: Components | None
    players: int
    iterations: int = 300

    def __call__(self, seed: int) -> Game:
        searcher, said = Searcher(memory_mib=16), list[Suggestion]()

        def choose(position: Position, own_seed: int) -> Turn:
            query = Query(position, iterations=self.iterations, seed=own_seed, max_suggestions=1, network=self.network)
            said.append(searcher.search(query).suggestions[0])
            return said[-1].turn

        start = Position.new(self.players, seed, self.components or training_box(seed))
        game = played_out(start, [choose] * self.players, seed)
        return Game(
            np.array([played.before.table.marker for played in game.turns]),
            np.array([each.win_probability for each in said]),
            np.array([each.expected_vp for each in said]),
            np.array(wins_of(game.position)),
            np.array(game.position.vp),
        )


def fitted_calibration(earlier: Calibration, games: Sequence[Game]) -> Calibration:
    """The games were played with the `earlier` one."""
    if not games:
        return earlier
    missing_vp = fmean((game.final_vp - game.vp).mean() / (len(game.vp) / 2) for game in games)
    trust = len(games) / (len(games) + _VP_PRIOR_GAMES)

    def surprise(power: float) -> float:
        of_games = sum(_surprise(game, power) for game in games)
        return _LOOKS_PER_GAME * of_games + (math.log(power) / _SHARPNESS_DOUBT) ** 2 / 2

    return Calibration(earlier.vp_per_turn_left + trust * missing_vp, earlier.sharpness * min(_POWERS, key=surprise))


def _surprise(game: Game, power: float) -> float:
    """At the winner, on average over the turns, had the odds been raised to this power."""
    odds = game.win.clip(1e-4) ** power
    return -float((np.log(odds / odds.sum(1, keepdims=True)) @ game.won).mean())
