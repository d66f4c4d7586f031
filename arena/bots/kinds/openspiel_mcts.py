"""`openspiel-mcts`: OpenSpiel's own search."""

from importlib.metadata import version

from nippon.arena.bots.identity import Identity
from nippon.arena.bots.player import Answer, Player
from nippon.arena.bots.settings import Number
from nippon.arena.bots.specs import BotSpec
from nippon.arena.game import Game
from nippon.arena.tournament import Tournament

SIMULATIONS = 100


class OpenSpielPlayer(Player):
    settings = {"simulations": Number(2)}  # noqa: RUF012 - the first simulation only makes the root

    def __init__(self, spec: BotSpec, tournament: Tournament, folder: str) -> None:
        from nippon.arena.openspiel.search import OpenSpielSearch  # noqa: PLC0415 - a spec is read without the extra

        super().__init__(spec, tournament, folder)
        self._search = OpenSpielSearch(tournament.players, tournament.components, spec.simulations or SIMULATIONS)
        self._identity = {"open-spiel": version("open-spiel")}

    def begin(self, game: Game) -> Identity:
        return self._identity

    def choose(self, game: Game, seed: int) -> Answer:
        return self._search.turn(game.position, seed, self.timeout_ms), {}


PLAYER = OpenSpielPlayer
