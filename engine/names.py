"""The game's words. Their order here is their number in the compiled state."""

from enum import StrEnum, auto

from nippon.engine.rules import constants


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

PLAYER_COUNTS = tuple(range(2, constants.MAX_SEATS + 1))
REGIONS = tuple(range(1, constants.REGIONS + 1))
CITIES = tuple(f"{region}{side}" for region in REGIONS for side in "ab")
FACTORIES = tuple(f"{product}-{tile + 1}" for product in PRODUCTS for tile in range(constants.FACTORIES_PER_PRODUCT))
CONTRACTS = tuple(range(1, constants.CONTRACTS + 1))
MULTIPLIERS = tuple(constants.LOWEST_MULTIPLIER + pile for pile in range(constants.MULTIPLIERS))
SCORING_SPACES = (constants.FIRST_SCORING_SPACE, constants.SECOND_SCORING_SPACE)

WORKER_SLOTS = constants.WORKER_SLOTS
CITY_SLOTS = constants.CITY_SLOTS
PIECES = constants.PIECES
MOST_PER_ACTION = constants.MOST_PER_ACTION
BEST_MACHINE = constants.BEST_MACHINE
MACHINE_LIMIT = constants.MACHINE_LIMIT
WILD_GOODS_LIMIT = constants.WILD_GOODS_LIMIT
MULTIPLIER_LIMIT = constants.MULTIPLIER_LIMIT
GOLDEN_SPACE = constants.GOLDEN_SPACE
FINAL_LAPS = constants.FINAL_LAPS
TURN_LIMIT = constants.TURN_LIMIT


def product_of(factory: str) -> Product:
    return Product(factory.partition("-")[0])


def slot_of(action: Action) -> int:
    """The index, from 0, of the worker slot that shows an action."""
    return ACTIONS.index(action) // 2
