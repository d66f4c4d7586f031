from .bots.player import BotError
from .bots.specs import BotSpec
from .run import Run, play_tournament
from .scoreboard import read_standings
from .stats.sprt import Sprt
from .stats.standings import BotStanding, Standings
from .store.errors import FolderError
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
    "read_standings",
]
