from .bots.player import BotError
from .run import Run, play_tournament
from .scoreboard import read_standings
from .stats.sprt import Sprt
from .stats.standings import Standings
from .store.errors import FolderError
from .tournament import Tournament
from .workers import open_pool

__all__ = [
    "BotError",
    "FolderError",
    "Run",
    "Sprt",
    "Standings",
    "Tournament",
    "open_pool",
    "play_tournament",
    "read_standings",
]
