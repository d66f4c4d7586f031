"""`openspiel-mcts`: OpenSpiel's own search."""

from importlib.metadata import version

from nippon.arena.bots.identity import Identity
from nippon.arena.bots.player import Answer, Overrun, Player, PlayerConfig
from nippon.arena.bots.settings import Number
from nippon.arena.game import Game

SIMULATIONS = 100


class OpenSpielPlayer(Player):
    settings = {"simulations": Number(2)}  # noqa: RUF012 - the first simulation only makes the root

    def __init__(self, config: PlayerConfig) -> None:
        from nippon.arena.openspiel.search import OpenSpielSearch  # noqa: PLC0415 - a spec is read without the extra

        super().__init__(config)
        simulations = config.settings.get("simulations", SIMULATIONS)
        self._search = OpenSpielSearch(config.players, config.components, simulations)
        self._identity = {"open-spiel": version("open-spiel")}

    def begin(self, game: Game) -> Identity:
        return self._identity

    def choose(self, game: Game, seed: int) -> Answer:
        try:
            return self._search.turn(game.position, seed, self.config.timeout_ms), {}
        except TimeoutError:
            raise Overrun(self.config.timeout_ms) from None


PLAYER = OpenSpielPlayer
