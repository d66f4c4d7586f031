"""`greedy`: the best turn by the heuristic, with no look ahead."""

from functools import cache

from nippon.arena.bots.identity import Identity, play_signature
from nippon.arena.bots.player import Answer, Player
from nippon.arena.game import Game
from nippon.engine import Components, Position
from nippon.engine.components import FIRST_SET
from nippon.search import greedy_turn


class GreedyPlayer(Player):
    def begin(self, game: Game) -> Identity:
        return _identity()

    def choose(self, game: Game, seed: int) -> Answer:
        return greedy_turn(game.position, seed), {}


@cache
def _identity() -> Identity:
    return {"play": play_signature(_gist, Components.shipped(FIRST_SET), 2)}


def _gist(position: Position, seed: int) -> object:
    """What equally good turns have in common: which of them a seed picks is no part of the bot."""
    turn = greedy_turn(position, seed)
    board = position.apply(turn).table.players[position.seat_to_move]
    return str(turn.action), turn.factory, board.yen, board.coal


PLAYER = GreedyPlayer
