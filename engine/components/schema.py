"""The components file, key by key, with the bounds of what the compiled state can hold."""

from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from nippon.engine import names
from nippon.engine.names import Product

T = TypeVar("T")

FORMAT = 1


def _between(low: int, high: int) -> Any:
    return Field(ge=low, le=high, strict=True)


def _length(low: int, high: int | None = None) -> AfterValidator:
    def check(values: tuple[T, ...]) -> tuple[T, ...]:
        if not low <= len(values) <= (high or low):
            raise ValueError(f"needs {f'{low} to {high}' if high else low} entries, not {len(values)}")
        return values

    return AfterValidator(check)


Yen = Annotated[int, _between(0, 100_000)]
Count = Annotated[int, _between(0, 100)]
TileValue = Annotated[int, _between(1, 15)]
Counts = tuple[Count, ...]
TrackCounts = Annotated[Counts, _length(1, 40)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Provenance(Section):
    likely: tuple[str, ...] = ()
    stand_in: tuple[str, ...] = ()


class Start(Section):
    vp: Annotated[Counts, _length(4)]
    yen: Yen
    coal: Count
    blueprints: Count


class PlayerCount(Section):
    workers_per_colour: Annotated[int, _between(1, 40)]
    rows: Annotated[int, _between(0, 6)]
    row_size: Annotated[int, _between(1, 8)]
    rewards_removed: Count
    tiles_per_city: Annotated[int, _between(1, 4)]
    transport_spaces: Annotated[int, _between(1, 48)]
    region_vp: Annotated[tuple[Annotated[Counts, _length(1, 5)], ...], _length(3)]


class Workers(Section):
    per_slot: Annotated[int, _between(1, 8)]
    max_held: Annotated[int, _between(1, 12)]


class Costs(Section):
    track_steps: Annotated[tuple[Yen, ...], _length(3)]
    factory: Yen
    machine: Yen
    transport: Yen
    wage: Yen
    unpaid_wage_vp: Count
    upgrade_blueprints: Annotated[int, _between(1, 100)]


class IncomeTrack(Section):
    values: Annotated[tuple[Yen, ...], _length(1, 40)]


class StarredTrack(Section):
    values: TrackCounts
    stars: TrackCounts


class Tracks(Section):
    income: IncomeTrack
    coal: StarredTrack
    knowledge: StarredTrack


class Goods(Section):
    storage: Annotated[int, _between(1, 15)]


class Level(Section):
    products: tuple[Product, ...]
    knowledge: Count
    coal: Count
    influence: Annotated[tuple[TileValue, ...], _length(3)]


class Influence(Section):
    tiles: Annotated[tuple[TileValue, ...], _length(10)]


class Gains(Section):
    yen: Yen = 0
    coal: Count = 0
    blueprints: Count = 0
    vp: Count = 0
    income_steps: Count = 0
    coal_steps: Count = 0
    knowledge_steps: Count = 0


class Regions(Section):
    bonus: Annotated[tuple[Gains, ...], _length(4)]


class Cities(Section):
    foreign: Annotated[Counts, _length(4)]
    tiles: Annotated[tuple[Annotated[tuple[Product, ...], _length(4)], ...], _length(8, 100)]


class Transport(Section):
    ship_vp: Count
    ship_places: Annotated[int, _between(0, 5)]
    train_influence: Count
    trains_need_tile: Annotated[bool, Field(strict=True)]
    column_income: Annotated[Counts, _length(6)]
    ship_stars: Annotated[Counts, _length(7)]
    train_stars: Annotated[Counts, _length(7)]


class RewardBonus(Section):
    yen: Yen
    coal: Count
    blueprints: Count


class Rewards(Section):
    per_pile: Annotated[int, _between(0, 30)]
    extra_tiles: Count
    best_multiplier: tuple[Annotated[int, _between(0, 5)], ...]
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
    yen_per_unit: Annotated[int, _between(1, 100_000)]
    contracts_per_unit: Annotated[int, _between(1, 8)]
    region_units: Annotated[Counts, _length(5)]


class Contract(Gains):
    goods: Annotated[tuple[Annotated[int, _between(1, 15)], ...], _length(1, 6)]


class Once(Gains):
    goods: Count = 0
    machines: Count = 0
    ships: Count = 0
    trains: Count = 0


class Lasting(Section):
    income_yen: Yen = 0
    income_coal: Count = 0
    free_wages: Count = 0
    knowledge_steps: Count = 0
    mines_steps: Count = 0
    coal_discount: Count = 0
    extra_goods: Count = 0
    machine_discount: Yen = 0
    transport_discount: Yen = 0
    export_yen: Yen = 0
    export_vp: Count = 0
    market_vp: Count = 0
    ship_vp: Count = 0
    train_influence: Count = 0


class Effects(Section):
    once: Once = Once()
    lasting: Lasting = Lasting()
    unmodelled: str = ""


class Numbers(Section):
    """A whole components file. `docs/rules.md` says what each key means."""

    format: Annotated[int, _between(FORMAT, FORMAT)]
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
