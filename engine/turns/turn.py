"""A turn as plain values. It may be incomplete, and says nothing of whether it is legal."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from nippon.engine.names import Achievement, Action, Colour, Product, RewardKind, Track

Supply = tuple[Product | None, int]


@dataclass(frozen=True, slots=True)
class Delivery:
    """A contract, numbered from 1, and the factory for each of its amounts: None where wild goods pay all of it."""

    contract: int
    products: tuple[Product | None, ...] = ()
    wild_goods: tuple[int, ...] = ()  # for each amount, those paid beside the factory's goods; empty if none are

    @staticmethod
    def of(contract: int, supplies: Sequence[Supply]) -> "Delivery":
        wild_goods = tuple(count for _, count in supplies)
        return Delivery(contract, tuple(product for product, _ in supplies), wild_goods if any(wild_goods) else ())

    @property
    def supplies(self) -> list[Supply]:
        """Each amount's factory and wild goods."""
        return [(product, count or 0) for product, count in zip_longest(self.products, self.wild_goods)]

    def __str__(self) -> str:
        supplies = "+".join(supply_notation(*supply) for supply in self.supplies)
        return f"{self.contract}={supplies}" if supplies else str(self.contract)


def supply_notation(product: Product | None, wild_goods: int) -> str:
    return (product or "wild") + (f"*{wild_goods}" if wild_goods else "")


@dataclass(frozen=True, slots=True)
class Placement:
    """An influence tile. `sends_back` names the slot of the tile that leaves; it is needed where the lowest tie."""

    city: str
    product: Product
    value: int
    sends_back: Product | None = None

    def __str__(self) -> str:
        return f"{self.city}:{self.product}={self.value}" + (f"/{self.sends_back}" if self.sends_back else "")


@dataclass(frozen=True, slots=True)
class Reward:
    """A reward tile, and the achievement that it covers: None if all are covered."""

    kind: RewardKind
    multiplier: int
    achievement: Achievement | None = None

    def __str__(self) -> str:
        return f"{self.kind} x{self.multiplier}" + (f" {self.achievement}" if self.achievement else "")


@dataclass(frozen=True, slots=True)
class Turn:
    """Upgrades, a main move, upgrades. Only the fields of its action are filled. `str(turn)` is its notation."""

    action: Action | None = None
    worker: Colour | None = None
    steps: int = 0  # knowledge, mines
    factory: str | None = None  # invest
    regions: tuple[int, ...] = ()  # ships, trains, and the free ones of invest
    products: tuple[Product, ...] = ()  # produce
    machines: tuple[Product | None, ...] = ()  # machinery; None is a spare
    deliveries: tuple[Delivery, ...] = ()  # export
    placements: tuple[Placement, ...] = ()  # market
    reward: Reward | None = None  # consolidate
    upgrades_before: tuple[Track, ...] = ()
    upgrades_after: tuple[Track, ...] = ()
    achievement: Achievement | None = None  # invest: where the factory's multiplier tile goes

    def __str__(self) -> str:
        machines = [place or "spare" for place in self.machines]
        details = [*self.regions, *self.products, *machines, *self.deliveries, *self.placements]
        single = (self.action, self.worker, self.steps, self.factory, self.achievement, self.reward)
        words = [*filter(None, single), *details]
        before = [f"upgrade {track}" for track in self.upgrades_before]
        after = [f"upgrade {track}" for track in self.upgrades_after]
        return "; ".join(filter(None, [*before, " ".join(map(str, words)), *after]))


DETAIL_FIELDS = {
    Action.KNOWLEDGE: ("worker", "steps"),
    Action.MINES: ("worker", "steps"),
    Action.INVEST: ("worker", "factory", "regions", "achievement"),
    Action.PRODUCE: ("worker", "products"),
    Action.MACHINERY: ("worker", "machines"),
    Action.SHIPS: ("worker", "regions"),
    Action.TRAINS: ("worker", "regions"),
    Action.EXPORT: ("worker", "deliveries"),
    Action.MARKET: ("worker", "placements"),
    Action.CONSOLIDATE: ("reward",),
}


def covered_achievement(turn: Turn) -> Achievement | None:
    """By its reward, or by its factory's multiplier tile."""
    return turn.reward.achievement if turn.reward else turn.achievement


def parts_of(turn: Turn) -> int:
    """How many steps, runs, pieces, contracts or tiles its action has. Invest and Consolidate have one part."""
    if turn.action in (Action.INVEST, Action.CONSOLIDATE):
        return 1
    return turn.steps + sum(map(len, (turn.regions, turn.products, turn.machines, turn.deliveries, turn.placements)))
