"""`mcts`: the search."""

from functools import partial

from nippon.arena.bots.figures import search_figures
from nippon.arena.bots.identity import Identity, play_signature
from nippon.arena.bots.player import Answer, Player, PlayerConfig
from nippon.arena.bots.settings import SEARCH, NetworkFile, Number
from nippon.arena.game import Game
from nippon.engine import Position
from nippon.search import Evaluator, Network, Query, Searcher

_PROBE_ITERATIONS = 200


class SearchPlayer(Player):
    settings = SEARCH | {"threads": Number(1, 256), "network": NetworkFile()}

    def __init__(self, config: PlayerConfig) -> None:
        super().__init__(config)
        settings = config.settings
        evaluator = Evaluator(settings["evaluator"]) if "evaluator" in settings else None
        network = settings.get("network")
        if network is None and evaluator in (None, Evaluator.NETWORK):
            network = config.network or Network.default()
        level, elo = settings.get("level", 0), settings.get("elo")
        self._query = partial(Query, level=level, elo=elo, evaluator=evaluator, network=network, max_suggestions=1)
        self._identity = {"play": self._signature()} | ({"network": network.fingerprint} if network else {})
        self._searcher = Searcher(threads=settings.get("threads", 1), keep_tree=True)

    def begin(self, game: Game) -> Identity:
        return self._identity

    def choose(self, game: Game, seed: int) -> Answer:
        iterations = self.config.settings.get("iterations")
        query = self._query(game.position, **self.times(game), iterations=iterations, seed=seed)
        result = self._searcher.search(query, time_cap_ms=self.config.timeout_ms + 1)
        return result.turn, search_figures(result.suggestions[0], result.stats, game.position.seat_to_move)

    def _signature(self) -> str:
        searcher = Searcher()

        def answer(position: Position, seed: int) -> object:
            result = searcher.search(query := self._query(position, iterations=_PROBE_ITERATIONS, seed=seed))
            return str(result.turn), result.suggestions[0].visits, result.stats.nodes, query.strength

        return play_signature(answer, self.config.components, self.config.players)


PLAYER = SearchPlayer
