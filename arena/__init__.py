"""Tournaments: bots, schedules, results and ratings. `nippon.arena.openspiel` registers the game with OpenSpiel."""

from lazy_loader import attach_stub

# The names are in `__init__.pyi`. Each is imported on first use, so that workers and users' bots start without SciPy.
__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
