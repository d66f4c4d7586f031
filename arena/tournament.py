"""What a tournament is: everything that decides its games."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from nippon.arena.bots.player import BotError
from nippon.arena.bots.settings import LARGEST_NUMBER
from nippon.arena.bots.specs import BotSpec, named_apart
from nippon.arena.openings import Openings
from nippon.arena.stats.sprt import Sprt
from nippon.engine import Components, NipponError, Position, Record
from nippon.engine.table.opening import check_player_count

if TYPE_CHECKING:
    from nippon.search import Network

GAMES = 100
SPRT_GAMES = 100_000
MOVE_TIME_MS = 20
MOVE_TIMEOUT_MS = 60_000
SEEDS = 2**32


class Tournament:
    """Checked settings.

    `games` is rounded up to whole rotations; with `sprt` it is the most that are played. `gauntlet` seats the first bot
    once at every table and the others around it, as `sprt` does too. A run that resumes takes its folder's `seed`
    and `components` if it is given none. `network` is for the `mcts` bots that name none. The rounds take turns through
    the `openings`, which also give `players` and `components` their defaults.
    """

    def __init__(
        self,
        bots: Iterable[BotSpec | str],
        *,
        players: int | None = None,
        games: int | None = None,
        seed: int | None = None,
        gauntlet: bool = False,
        sprt: Sprt | None = None,
        move_time_ms: int = MOVE_TIME_MS,
        move_timeout_ms: int = MOVE_TIMEOUT_MS,
        components: Components | None = None,
        network: Network | None = None,
        openings: Iterable[Record | Position] = (),
    ) -> None:
        starts = [Record.from_position(start) if isinstance(start, Position) else start for start in openings]
        if players is None:
            players = starts[0].position.players if starts else 2
        check_player_count(players)
        games = (SPRT_GAMES if sprt else GAMES) if games is None else games
        for what, value in ("games", games), ("the move time", move_time_ms), ("the move timeout", move_timeout_ms):
            if not 1 <= value <= LARGEST_NUMBER:
                raise NipponError(f"{what} must be from 1 to {LARGEST_NUMBER}, not {value}")
        if seed is not None and not 0 <= seed < SEEDS:
            raise NipponError(f"the seed must be from 0 to {SEEDS - 1}, not {seed}")
        self.bots = named_apart(BotSpec.parse(bot) if isinstance(bot, str) else bot for bot in bots)
        self.players = players
        self.games = -(-games // players) * players
        self.seed = seed
        self.gauntlet = gauntlet or sprt is not None
        self.sprt = sprt
        self.move_time_ms = move_time_ms
        self.move_timeout_ms = move_timeout_ms
        self.components = components or (starts[0].position.components if starts else Components.default())
        self.was_given_a_set = bool(components or starts)
        self.network = network
        self.fitted: Network | None = None  # for its set, where `network` is not given; a run finds it
        self.openings = Openings(starts, players, self.components)
        self._check_bots()

    @property
    def threads(self) -> int:
        """The most that one game keeps busy."""
        return max(int(bot.settings.get("threads", 1)) for bot in self.bots)

    def _check_bots(self) -> None:
        if len(self.bots) < 2:
            raise NipponError("a tournament needs at least two bots; name one twice to have it play itself")
        if self.sprt and len(self.bots) != 2:
            raise NipponError(f"an SPRT tests one bot against another, but there are {len(self.bots)}")
        for bot in self.bots:
            if (time_ms := bot.time_ms(self.move_time_ms)) and time_ms >= self.move_timeout_ms:
                raise BotError(
                    f"{bot.name}: its {time_ms} ms a turn must be less than the move timeout, {self.move_timeout_ms} ms"
                )

    def settings(self) -> dict[str, Any]:
        """As JSON values."""
        return {
            "bots": [{"name": bot.name, "spec": str(bot)} for bot in self.bots],
            "players": self.players,
            "games": self.games,
            "seed": self.seed,
            "gauntlet": self.gauntlet,
            "sprt": self.sprt and asdict(self.sprt),
            "move_time_ms": self.move_time_ms,
            "move_timeout_ms": self.move_timeout_ms,
            "components": {"name": self.components.name, "fingerprint": self.components.fingerprint},
            "network": None if self.network is None else self.network.fingerprint,
            "openings": self.openings.summary(),
        }
