"""The components file, key by key, with the bounds of what the compiled state can hold."""

from typing import Annotated

from pydantic import AfterValidator, Field

from nippon.common.text import unknown
from nippon.engine import names
from nippon.engine.components.effects import Effects, Gains
from nippon.engine.components.values import MOST_COUNT, MOST_YEN, Count, Section, Yen, between, length
from nippon.engine.names import Product
from nippon.engine.rules import constants

FORMAT = 1
TIE_RULES = ("share", "last")

TileValue = Annotated[int, between(1, constants.MAX_TILE)]
GoodsCount = Annotated[int, between(1, constants.MAX_STORAGE)]
Counts = tuple[Count, ...]
TrackCounts = Annotated[Counts, length(1, constants.MAX_TRACK)]
CityTile = Annotated[tuple[Product, ...], length(names.CITY_SLOTS)]
PlaceVp = Annotated[Counts, length(1, constants.MAX_PLACES)]


class Provenance(Section):
    likely: tuple[str, ...] = ()
    stand_in: tuple[str, ...] = ()


class Start(Section):
    vp: Annotated[Counts, length(constants.MAX_SEATS)]
    yen: Yen
    coal: Count
    blueprints: Count


class PlayerCount(Section):
    workers_per_colour: Annotated[int, between(1, 40)]
    rows: Annotated[int, between(0, constants.MAX_ROWS)]
    row_size: Annotated[int, between(1, 8)]
    rewards_removed: Count
    tiles_per_city: Annotated[int, between(1, names.CITY_SLOTS)]
    transport_spaces: Annotated[int, between(1, 48)]
    region_vp: Annotated[tuple[PlaceVp, ...], length(constants.SCORINGS)]


class Workers(Section):
    per_slot: Annotated[int, between(1, 8)]
    max_held: Annotated[int, between(1, constants.MAX_HELD)]


class Costs(Section):
    track_steps: Annotated[tuple[Yen, ...], length(names.MOST_PER_ACTION)]
    factory: Yen
    machine: Yen
    transport: Yen
    wage: Yen
    unpaid_wage_vp: Count
    upgrade_blueprints: Annotated[int, between(1, MOST_COUNT)]


class IncomeTrack(Section):
    values: Annotated[tuple[Yen, ...], length(1, constants.MAX_TRACK)]


class StarredTrack(Section):
    values: TrackCounts
    stars: TrackCounts


class Tracks(Section):
    income: IncomeTrack
    coal: StarredTrack
    knowledge: StarredTrack


class Goods(Section):
    storage: GoodsCount


class Level(Section):
    products: tuple[Product, ...]
    knowledge: Annotated[int, between(0, constants.MAX_KNOWLEDGE)]
    coal: Count
    influence: Annotated[tuple[TileValue, ...], length(names.MOST_PER_ACTION)]


class Influence(Section):
    tiles: Annotated[tuple[TileValue, ...], length(10)]


class Regions(Section):
    bonus: Annotated[tuple[Gains, ...], length(len(names.REGIONS))]


class Cities(Section):
    foreign: Annotated[Counts, length(names.CITY_SLOTS)]
    tiles: Annotated[tuple[CityTile, ...], length(len(names.CITIES), MOST_COUNT)]


class Transport(Section):
    ship_vp: Count
    ship_places: Annotated[int, between(0, constants.MAX_PLACES)]
    train_influence: Count
    trains_need_tile: Annotated[bool, Field(strict=True)]
    column_income: Annotated[Counts, length(names.PIECES)]
    ship_stars: Annotated[Counts, length(names.PIECES + 1)]
    train_stars: Annotated[Counts, length(names.PIECES + 1)]


class RewardBonus(Section):
    yen: Yen
    coal: Count
    blueprints: Count


class Rewards(Section):
    per_pile: Annotated[int, between(0, 30)]
    extra_tiles: Count
    best_multiplier: tuple[Annotated[int, between(0, names.MULTIPLIERS[-1])], ...]
    bonus: RewardBonus


class Uncovered(Section):
    yen: Count
    ships: Count
    trains: Count
    regions: Count
    machines: Count
    factories: Count
    coal: Count
    knowledge: Count
    contracts: Count


class Achievements(Section):
    uncovered: Uncovered
    yen_per_unit: Annotated[int, between(1, MOST_YEN)]
    contracts_per_unit: Annotated[int, between(1, len(names.CONTRACTS))]
    region_units: Annotated[Counts, length(len(names.REGIONS) + 1)]


class Contract(Gains):
    goods: Annotated[tuple[GoodsCount, ...], length(1, len(names.PRODUCTS))]


def _tie_rule(word: str) -> str:
    if word not in TIE_RULES:
        raise ValueError(unknown("rule for a tie", word, TIE_RULES))
    return word


class End(Section):
    tie: Annotated[str, Field(strict=True), AfterValidator(_tie_rule)] = "share"


class Numbers(Section):
    """A whole components file. `docs/rules.md` says what each key means."""

    format: Annotated[int, between(FORMAT, FORMAT)]
    name: Annotated[str, Field(strict=True)]
    provenance: Provenance = Provenance()
    start: Start
    players: dict[str, PlayerCount]
    workers: Workers
    costs: Costs
    tracks: Tracks
    goods: Goods
    levels: dict[str, Level]
    influence: Influence
    regions: Regions
    cities: Cities
    transport: Transport
    rewards: Rewards
    achievements: Achievements
    contracts: dict[str, Contract]
    factories: dict[str, Effects]
    end: End = End()

    def for_players(self, players: int) -> PlayerCount:
        return self.players[str(players)]

    def contract(self, number: int) -> Contract:
        return self.contracts[str(number)]

    def level_of(self, product: Product) -> int:
        return next(int(number) for number, level in self.levels.items() if product in level.products)

    def level(self, product: Product) -> Level:
        return self.levels[str(self.level_of(product))]

    def track_top(self, track: names.Track) -> int:
        return len(getattr(self.tracks, track).values) - 1

    def rewards_left(self, players: int) -> int:
        """The tiles of each multiplier that set-up leaves."""
        return len(names.PILE_KINDS) * self.rewards.per_pile - self.for_players(players).rewards_removed


KEYED_SECTIONS = {
    "players": [str(count) for count in names.PLAYER_COUNTS],
    "levels": ["1", "2", "3"],
    "contracts": [str(number) for number in names.CONTRACTS],
    "factories": list(names.FACTORIES),
}
