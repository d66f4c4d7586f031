"""The bots that `nippon.search` provides."""

from functools import partial

from nippon.arena.bots.players import Player
from nippon.arena.bots.specs import BotSpec
from nippon.arena.game import Game
from nippon.arena.tournament import Tournament
from nippon.engine import Turn
from nippon.search import Evaluator, Query, Searcher, greedy_turn


class GreedyPlayer(Player):
    def choose(self, game: Game, seed: int) -> Turn:
        return greedy_turn(game.position, seed)


class SearchPlayer(Player):
    def __init__(self, spec: BotSpec, tournament: Tournament) -> None:
        super().__init__(spec, tournament)
        evaluator = Evaluator(spec.evaluator) if spec.evaluator else None
        network = spec.network
        if network is None and evaluator in (None, Evaluator.NETWORK):
            network = tournament.network
        self._searcher = Searcher(threads=spec.threads or 1)
        self._query = partial(
            Query,
            time_ms=self.time_ms,
            iterations=spec.iterations,
            level=spec.level or 0,
            evaluator=evaluator,
            network=network,
            max_suggestions=1,
        )

    def check(self, game: Game) -> None:
        self._searcher.search(self._query(game.position), time_cap_ms=1)

    def choose(self, game: Game, seed: int) -> Turn:
        return self._searcher.search(self._query(game.position, seed=seed), time_cap_ms=self.timeout_ms + 1).turn
