"""The registry of bots. A kind is a module of this folder, whose `PLAYER` is its subclass of `Player`."""

from importlib import import_module
from pkgutil import iter_modules

from nippon.arena.bots.player import BotError, Player
from nippon.common.text import unknown

KINDS = tuple(module.name.replace("_", "-") for module in iter_modules(__path__))


def kind_named(name: str) -> type[Player]:
    """Only now is its module imported, so a worker loads just the libraries that its bots need."""
    if name not in KINDS:
        raise BotError(unknown("bot", name, KINDS))
    player: type[Player] = import_module(f"{__name__}.{name.replace('-', '_')}").PLAYER
    return player
