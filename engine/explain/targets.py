"""The pieces and spaces of the table that a turn touches, for a board to light."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from nippon.common.text import counted
from nippon.engine import names
from nippon.engine.names import Achievement, Action, Colour, Product, RewardKind, Track
from nippon.engine.table import PlayerBoard
from nippon.engine.turns.turn import Turn, covered_achievement

TRACK_OF = {Action.KNOWLEDGE: Track.KNOWLEDGE, Action.MINES: Track.COAL}


class TargetKind(StrEnum):
    """Each with the fields of `Target` that it fills."""

    ACTION = auto()  # action; slot, but for Consolidate
    WORKER = auto()  # slot, worker
    TRACK = auto()  # track, steps
    FACTORY = auto()  # factory, product
    SPARE_MACHINES = auto()
    REGION = auto()  # region
    CONTRACT = auto()  # contract
    CITY_SLOT = auto()  # region, city, product; value, for a tile that goes there
    REWARD = auto()  # reward_kind, multiplier
    ACHIEVEMENT = auto()  # achievement
    WILD_GOODS = auto()


@dataclass(frozen=True, slots=True)
class Target:
    """`str(target)` is its name."""

    kind: TargetKind
    action: Action | None = None
    slot: int | None = None  # an index of `Table.slots`
    worker: Colour | None = None
    track: Track | None = None
    steps: int | None = None
    factory: str | None = None
    product: Product | None = None
    region: int | None = None
    contract: int | None = None
    city: str | None = None
    value: int | None = None
    reward_kind: RewardKind | None = None
    multiplier: int | None = None
    achievement: Achievement | None = None

    def __str__(self) -> str:
        return _NAMES[self.kind].format(self, steps=counted(self.steps or 0, "step")).capitalize()


_NAMES = {
    TargetKind.ACTION: "{0.action}",
    TargetKind.WORKER: "a {0.worker} worker",
    TargetKind.TRACK: "{steps} on the {0.track} track",
    TargetKind.FACTORY: "{0.factory}",
    TargetKind.SPARE_MACHINES: "a spare machine",
    TargetKind.REGION: "region {0.region}",
    TargetKind.CONTRACT: "contract {0.contract}",
    TargetKind.CITY_SLOT: "{0.product} in {0.city}",
    TargetKind.REWARD: "the {0.reward_kind} x{0.multiplier} reward",
    TargetKind.ACHIEVEMENT: "the {0.achievement} achievement",
    TargetKind.WILD_GOODS: "wild goods",
}


def action_target(action: Action) -> Target:
    return Target(
        TargetKind.ACTION, action=action, slot=None if action is Action.CONSOLIDATE else names.slot_of(action)
    )


def track_target(track: Track, steps: int = 1) -> Target:
    return Target(TargetKind.TRACK, track=track, steps=steps)


def factory_target(factory: str) -> Target:
    return Target(TargetKind.FACTORY, factory=factory, product=names.product_of(factory))


def city_slot_target(city: str, product: Product, value: int | None = None) -> Target:
    return Target(TargetKind.CITY_SLOT, region=int(city[0]), city=city, product=product, value=value)


def targets(turn: Turn, mover: PlayerBoard) -> list[Target]:
    """One for each choice of a legal whole or partial turn, in order."""
    before, after = map(track_target, turn.upgrades_before), map(track_target, turn.upgrades_after)
    return [*before, *_main_move(turn, mover), *after]


def _main_move(turn: Turn, mover: PlayerBoard) -> Iterator[Target]:
    if turn.action is None:
        return
    own = {factory.product: factory.id for factory in mover.factories}
    yield action_target(turn.action)
    if turn.worker:
        yield Target(TargetKind.WORKER, slot=names.slot_of(turn.action), worker=turn.worker)
    if turn.steps:
        yield track_target(TRACK_OF[turn.action], turn.steps)
    if turn.factory:
        yield factory_target(turn.factory)
    yield from (Target(TargetKind.REGION, region=region) for region in turn.regions)
    for product in (*turn.products, *turn.machines):
        yield factory_target(own[product]) if product else Target(TargetKind.SPARE_MACHINES)
    for delivery in turn.deliveries:
        yield Target(TargetKind.CONTRACT, contract=delivery.contract)
        for product in delivery.products:
            yield factory_target(own[product]) if product else Target(TargetKind.WILD_GOODS)
    for tile in turn.placements:
        yield city_slot_target(tile.city, tile.product, tile.value)
        if tile.sends_back:
            yield city_slot_target(tile.city, tile.sends_back)
    if reward := turn.reward:
        yield Target(TargetKind.REWARD, reward_kind=reward.kind, multiplier=reward.multiplier)
    if achievement := covered_achievement(turn):
        yield Target(TargetKind.ACHIEVEMENT, achievement=achievement)
