from .bots.specs import BotError, BotSpec
from .run import Run, play_tournament
from .stats.sprt import Sprt
from .stats.standings import BotStanding, Standings
from .store.folder import FolderError
from .store.results import GameResult
from .tournament import Tournament
from .workers import Pool, PoolError, open_pool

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
