"""Bots as the referee seats them."""

from abc import ABC, abstractmethod

from nippon.arena.bots.specs import BotSpec
from nippon.arena.game import Game
from nippon.arena.tournament import Tournament
from nippon.engine import NipponError, Turn


class BotFault(NipponError):
    """Why a bot can't go on, as a phrase like "crashed: ..."."""


class Overrun(BotFault):
    def __init__(self, timeout_ms: int) -> None:
        super().__init__(f"overran the move timeout of {timeout_ms} ms")


class Player(ABC):
    """One bot in one seat. A worker keeps it for later games, but nothing that it does may depend on earlier ones."""

    def __init__(self, spec: BotSpec, tournament: Tournament) -> None:
        self.spec = spec
        self.time_ms = spec.time_ms(tournament.move_time_ms)
        self.timeout_ms = tournament.move_timeout_ms

    def check(self, game: Game) -> None:
        """Raise an error if the bot can't start."""
        self.begin(game)

    def begin(self, game: Game) -> None:  # noqa: B027 - most bots have nothing to prepare
        """Get ready for a new game, off the clock."""

    @abstractmethod
    def choose(self, game: Game, seed: int) -> Turn | str:
        """Must return or raise soon after `timeout_ms`."""


class RandomPlayer(Player):
    def choose(self, game: Game, seed: int) -> Turn:
        return game.position.random_turn(seed)
