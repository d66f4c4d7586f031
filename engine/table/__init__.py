"""A position as plain values: what a person can read off the table, and nothing that follows from it."""

from dataclasses import dataclass

from nippon.engine.names import FINAL_LAPS, GOLDEN_SPACE, TRACKS, Achievement, Colour, Product, Track, product_of


@dataclass(frozen=True, slots=True)
class Factory:
    id: str  # like "silk-2"
    goods: int = 0
    machine: int = 0  # 0, 1 or 2

    @property
    def product(self) -> Product:
        return product_of(self.id)


@dataclass(frozen=True, slots=True)
class Cover:
    """The tile on an achievement, or the product of its tiles where a factory has added one."""

    achievement: Achievement
    multiplier: int


@dataclass(frozen=True, slots=True, kw_only=True)
class PlayerBoard:
    vp: int
    yen: int
    coal: int
    blueprints: int
    income_step: int = 0  # steps from 0, not the values printed on them
    coal_step: int = 0
    knowledge_step: int = 0
    workers: tuple[Colour, ...] = ()
    factories: tuple[Factory, ...] = ()
    spare_machines: int = 0
    contracts_fulfilled: tuple[int, ...] = ()  # numbered from 1
    ships: tuple[int, ...] = (0, 0, 0, 0)  # in regions 1 to 4
    trains: tuple[int, ...] = (0, 0, 0, 0)
    achievements: tuple[Cover, ...] = ()
    wild_goods: int = 0

    def step(self, track: Track) -> int:
        return (self.income_step, self.coal_step, self.knowledge_step)[TRACKS.index(track)]

    def factory_for(self, product: Product) -> Factory | None:
        return next((factory for factory in self.factories if factory.product == product), None)


@dataclass(frozen=True, slots=True)
class Tile:
    """An influence tile on the map."""

    seat: int
    value: int


@dataclass(frozen=True, slots=True)
class CitySlot:
    product: Product
    tile: Tile | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    players: tuple[PlayerBoard, ...]  # by seat
    cities: tuple[tuple[CitySlot, ...], ...]  # 1a, 1b, ... 4b, each with its four slots in order
    slots: tuple[tuple[Colour, ...], ...]  # the workers on slots 1 to 5
    rows: tuple[tuple[Colour, ...], ...]  # from the top; an empty row keeps its place
    rewards: tuple[tuple[int, ...], ...]  # x2 to x5, each with the tiles left of yen, coal and blueprints
    extra_tiles: int
    marker: int = 1  # 1 to 8; 6 will do for the whole of the last three laps
    seat_to_move: int = 0
    final_turns_left: int = 0  # of all players together; 0 before the golden space
    draw_due: bool = False
    turns_played: int = 0  # matters only for the limit of 600


def lap_space(final_turns_left: int, players: int) -> int:
    """Where the marker stands in the last three laps."""
    return GOLDEN_SPACE + min(FINAL_LAPS - 1, (FINAL_LAPS * players - final_turns_left) // players)
