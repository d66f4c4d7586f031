"""The game's words. Their order here is their number in the compiled state."""

from enum import StrEnum, auto


class Colour(StrEnum):
    WHITE = auto()
    YELLOW = auto()
    RED = auto()
    BLUE = auto()
    GREY = auto()
    BLACK = auto()


class Product(StrEnum):
    SILK = auto()
    PAPER = auto()
    BENTO = auto()
    LENS = auto()
    CLOCK = auto()
    BULB = auto()


class Action(StrEnum):
    """A main move: the nine actions, two to a worker slot, and Consolidate."""

    KNOWLEDGE = auto()
    PRODUCE = auto()
    EXPORT = auto()
    INVEST = auto()
    MINES = auto()
    SHIPS = auto()
    MACHINERY = auto()
    TRAINS = auto()
    MARKET = auto()
    CONSOLIDATE = auto()


class Track(StrEnum):
    INCOME = auto()
    COAL = auto()
    KNOWLEDGE = auto()


class RewardKind(StrEnum):
    YEN = auto()
    COAL = auto()
    BLUEPRINTS = auto()
    EXTRA = auto()


class Achievement(StrEnum):
    YEN = auto()
    SHIPS = auto()
    TRAINS = auto()
    REGIONS = auto()
    MACHINES = auto()
    FACTORIES = auto()
    COAL = auto()
    KNOWLEDGE = auto()
    CONTRACTS = auto()


COLOURS = tuple(Colour)
PRODUCTS = tuple(Product)
ACTIONS = tuple(Action)
TRACKS = tuple(Track)
PILE_KINDS = (RewardKind.YEN, RewardKind.COAL, RewardKind.BLUEPRINTS)
ACHIEVEMENTS = tuple(Achievement)

PLAYER_COUNTS = (2, 3, 4)
REGIONS = (1, 2, 3, 4)
CITIES = tuple(f"{region}{side}" for region in REGIONS for side in "ab")
FACTORIES = tuple(f"{product}-{tile}" for product in PRODUCTS for tile in (1, 2, 3, 4))
CONTRACTS = (1, 2, 3, 4, 5, 6, 7, 8)
MULTIPLIERS = (2, 3, 4, 5)

WORKER_SLOTS = 5
CITY_SLOTS = 4
PIECES = 6
MOST_PER_ACTION = 3
BEST_MACHINE = 2
MACHINE_LIMIT = 12
SCORING_SPACES = (3, 5)
GOLDEN_SPACE = 6
FINAL_LAPS = 3
TURN_LIMIT = 600


def product_of(factory: str) -> Product:
    return Product(factory.partition("-")[0])


def slot_of(action: Action) -> int:
    """The index, from 0, of the worker slot that shows an action."""
    return ACTIONS.index(action) // 2
