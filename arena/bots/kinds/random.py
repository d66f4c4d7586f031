"""`random`: every step uniformly at random."""

from functools import cache

from nippon.arena.bots.identity import Identity, play_signature
from nippon.arena.bots.player import Answer, Player
from nippon.arena.game import Game
from nippon.engine import Components, Position
from nippon.engine.components import FIRST_SET


class RandomPlayer(Player):
    def begin(self, game: Game) -> Identity:
        return _identity()

    def choose(self, game: Game, seed: int) -> Answer:
        return game.position.random_turn(seed), {}


@cache
def _identity() -> Identity:
    return {"play": play_signature(Position.random_turn, Components.shipped(FIRST_SET), 2)}


PLAYER = RandomPlayer
