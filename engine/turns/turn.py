"""A turn as plain values. It may be incomplete, and says nothing of whether it is legal."""

from dataclasses import dataclass

from nippon.engine.names import Achievement, Action, Colour, Product, RewardKind, Track


@dataclass(frozen=True, slots=True)
class Delivery:
    """A contract, numbered from 1, and the factory for each of its amounts."""

    contract: int
    products: tuple[Product, ...] = ()

    def __str__(self) -> str:
        return f"{self.contract}={'+'.join(self.products)}" if self.products else str(self.contract)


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

    def __str__(self) -> str:
        machines = [place or "spare" for place in self.machines]
        details = [*self.regions, *self.products, *machines, *self.deliveries, *self.placements]
        words = [*filter(None, (self.action, self.worker, self.steps, self.factory, self.reward)), *details]
        before = [f"upgrade {track}" for track in self.upgrades_before]
        after = [f"upgrade {track}" for track in self.upgrades_after]
        return "; ".join(filter(None, [*before, " ".join(map(str, words)), *after]))


DETAIL_FIELDS = {
    Action.KNOWLEDGE: ("worker", "steps"),
    Action.MINES: ("worker", "steps"),
    Action.INVEST: ("worker", "factory", "regions"),
    Action.PRODUCE: ("worker", "products"),
    Action.MACHINERY: ("worker", "machines"),
    Action.SHIPS: ("worker", "regions"),
    Action.TRAINS: ("worker", "regions"),
    Action.EXPORT: ("worker", "deliveries"),
    Action.MARKET: ("worker", "placements"),
    Action.CONSOLIDATE: ("reward",),
}
