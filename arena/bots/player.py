"""Bots as the referee seats them, and what can go wrong with one."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from nippon.engine import NipponError, Turn

if TYPE_CHECKING:
    from nippon.arena.bots.identity import Identity
    from nippon.arena.bots.settings import Setting
    from nippon.arena.bots.specs import BotSpec
    from nippon.arena.game import Game
    from nippon.arena.tournament import Tournament

Answer = tuple[Turn | str, Mapping[str, object]]  # a turn, and the bot's figures about it


class BotError(NipponError):
    """A bot that is badly named, or that can't play."""


class Outage(NipponError):
    """A bot is out of reach. That says nothing of its play, so it is no result."""


class BotFault(NipponError):
    """Why a bot forfeits, as a phrase like "crashed: ...". `trace` is its traceback, or its last output."""

    def __init__(self, reason: str, trace: str = "") -> None:
        super().__init__(reason)
        self.trace = trace


class Overrun(BotFault):
    def __init__(self, timeout_ms: int, trace: str = "") -> None:
        super().__init__(f"overran the move timeout of {timeout_ms} ms", trace)


class Target(NamedTuple):
    """What stands between a kind's name and its settings."""

    form: str  # as the manual writes it
    pattern: str
    prefix: str = ""  # written before it, but no part of it


class Player(ABC):
    """One bot in one seat. A worker keeps it for later games, but nothing that it does may depend on earlier ones.

    The class describes its kind of bot: see `kinds/`.
    """

    settings: ClassVar[Mapping[str, Setting]] = {}  # beside `name`
    target: ClassVar[Target | None] = None
    separators: ClassVar[str] = ","  # between settings
    takes_any_setting: ClassVar[bool] = False
    built_in: ClassVar[bool] = True  # it changes with nippon, and not at its user's hand

    def __init__(self, spec: BotSpec, tournament: Tournament, folder: str) -> None:
        """The paths in the spec start from `folder`."""
        self.spec = spec
        self.tournament = tournament
        self.folder = folder
        self.time_ms = spec.time_ms(tournament.move_time_ms)
        self.timeout_ms = tournament.move_timeout_ms

    @abstractmethod
    def begin(self, game: Game) -> Identity:
        """Get ready for a new game, off the clock, and say who will play it. Any error means that it can't start."""

    @abstractmethod
    def choose(self, game: Game, seed: int) -> Answer:
        """Must return or raise soon after `timeout_ms`."""

    def recover(self) -> None:  # noqa: B027 - most bots have nothing to clear up
        """Clear up after a forfeit."""
