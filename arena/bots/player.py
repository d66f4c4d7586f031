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

    def clock_ms(self, game: Game) -> float | None:
        """What is left on its clock, if it has one, when it is to move."""
        settings, times_us = self.config.settings, game.times_us[game.position.seat_to_move]
        if "clock" not in settings:
            return None
        return float(settings["clock"] + settings.get("increment", 0) * len(times_us) - sum(times_us) / 1000)

    def times(self, game: Game) -> dict[str, Any]:
        """The times of a request for its turn. However full its clock is, it must also keep within the timeout."""
        config = self.config
        if (clock_ms := self.clock_ms(game)) is None:
            return {"time_ms": config.time_ms}
        time_ms, increment_ms = config.time_ms or (config.timeout_ms + 1) // 2, config.settings.get("increment", 0)
        return {"time_ms": time_ms, "clock_ms": max(1, int(clock_ms)), "increment_ms": increment_ms}

    def recover(self) -> None:  # noqa: B027 - most bots have nothing to clear up
        """Clear up after a forfeit."""
