"""Bots as the referee seats them, and what can go wrong with one."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from nippon.arena.bots.identity import Identity
from nippon.arena.bots.settings import Setting
from nippon.arena.game import Game
from nippon.engine import Components, NipponError, Turn

if TYPE_CHECKING:
    from nippon.search import Network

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


@dataclass(frozen=True, kw_only=True)
class PlayerConfig:
    """What a player is told of its bot and of the tournament."""

    name: str
    target: str
    settings: Mapping[str, Any]  # those of its kind that were given, read and checked
    parameters: Mapping[str, str]  # any others, for a kind that takes them
    folder: str  # where its paths start from
    time_ms: int | None
    timeout_ms: int
    players: int
    components: Components
    network: "Network | None"


class Player(ABC):
    """One bot in one seat. A worker keeps it for later games, but nothing that it does may depend on earlier ones.

    The class describes its kind of bot: see `kinds/`.
    """

    settings: ClassVar[Mapping[str, Setting]] = {}  # beside `name`
    target: ClassVar[Target | None] = None
    separators: ClassVar[str] = ","  # between settings
    takes_any_setting: ClassVar[bool] = False
    built_in: ClassVar[bool] = True  # it changes with nippon, and not at its user's hand

    def __init__(self, config: PlayerConfig) -> None:
        self.config = config

    @abstractmethod
    def begin(self, game: Game) -> Identity:
        """Get ready for a new game, off the clock, and say who will play it. Any error means that it can't start."""

    @abstractmethod
    def choose(self, game: Game, seed: int) -> Answer:
        """Must return or raise soon after the timeout."""

    def recover(self) -> None:  # noqa: B027 - most bots have nothing to clear up
        """Clear up after a forfeit."""
