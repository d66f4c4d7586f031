"""Tournaments: bots, schedules, results and ratings. `nippon.arena.openspiel` registers the game with OpenSpiel."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nippon.arena.folder import FolderError
    from nippon.arena.pool import Pool, PoolError
    from nippon.arena.pools import open_pool
    from nippon.arena.results import GameResult
    from nippon.arena.run import Run, play_tournament
    from nippon.arena.specs import BotError, BotSpec
    from nippon.arena.sprt import Sprt
    from nippon.arena.standings import BotStanding, Standings
    from nippon.arena.tournament import Tournament

__all__ = [
    "BotError",
    "BotSpec",
    "BotStanding",
    "FolderError",
    "GameResult",
    "Pool",
    "PoolError",
    "Run",
    "Sprt",
    "Standings",
    "Tournament",
    "open_pool",
    "play_tournament",
]

# Names are imported on first use, so that workers and users' bots start without SciPy.
_MODULES = {
    "folder": ("FolderError",),
    "pool": ("Pool", "PoolError"),
    "pools": ("open_pool",),
    "results": ("GameResult",),
    "run": ("Run", "play_tournament"),
    "specs": ("BotError", "BotSpec"),
    "sprt": ("Sprt",),
    "standings": ("BotStanding", "Standings"),
    "tournament": ("Tournament",),
}

if not TYPE_CHECKING:

    def __getattr__(name):
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
