"""What a player could try to choose next but may not, and why."""

from collections.abc import Iterator
from typing import NamedTuple

from nippon.engine import names
from nippon.engine.explain.targets import (
    TRACK_OF,
    Target,
    TargetKind,
    action_target,
    city_slot_target,
    factory_target,
    track_target,
)
from nippon.engine.position import Position
from nippon.engine.stepping import END_TURN, Phase, cursor_of, position_at, walk_turn
from nippon.engine.table import PlayerBoard
from nippon.engine.turns.refusals import Objections
from nippon.engine.turns.turn import Placement, Reward, Turn

_Verdicts = Iterator[tuple[Target, str | None]]  # each with the reason against it, if there is one


class Obstacle(NamedTuple):
    target: Target
    reason: str


def obstacles(position: Position, partial: Turn | str = "") -> list[Obstacle]:
    """The things on the table that are of a kind to be chosen next, and that no legal choice takes."""
    walk = walk_turn(position, partial)
    now, phase = position_at(walk.cursor, position), Phase(walk.cursor.phase)
    objections = Objections(walk.cursor, position.components.numbers, walk.turn)
    verdicts = list(_main_move(objections, phase, walk.turn, now))
    if phase is Phase.ACTION or END_TURN in walk.cursor.legal_steps():
        verdicts += [(track_target(track), objections.upgrade(track)) for track in names.TRACKS]
    return [Obstacle(target, reason) for target, reason in verdicts if reason]


def _main_move(objections: Objections, phase: Phase, so_far: Turn, now: Position) -> _Verdicts:
    mover = now.table.players[now.seat_to_move]
    match phase:
        case Phase.ACTION:
            yield from ((action_target(action), objections.action(action)) for action in names.ACTIONS)
        case Phase.TRACK_STEPS:
            assert so_far.action is not None
            for steps in range(1, names.MOST_PER_ACTION + 1):
                yield track_target(TRACK_OF[so_far.action], steps), objections.track_steps(steps)
        case Phase.FACTORY:
            yield from ((factory_target(factory), objections.factory(factory)) for factory in now.factories_on_offer)
        case Phase.SITE:
            yield from ((Target(TargetKind.REGION, region=region), objections.site(region)) for region in names.REGIONS)
        case Phase.SUPPLIER:
            yield from _suppliers(objections, mover, cursor_of(now).amount_due)
        case Phase.PRODUCT | Phase.MACHINE:
            why_not = objections.product if phase is Phase.PRODUCT else objections.machine
            yield from ((factory_target(factory.id), why_not(factory.product)) for factory in mover.factories)
        case Phase.CONTRACT:
            for number in names.CONTRACTS:
                yield Target(TargetKind.CONTRACT, contract=number), objections.contract(number)
        case Phase.REGION | Phase.PLACEMENT:
            yield from _city_slots(objections, now)
        case Phase.REWARD:
            yield from _rewards(objections, now)
        case Phase.ACHIEVEMENT:
            for achievement in names.ACHIEVEMENTS:
                yield Target(TargetKind.ACHIEVEMENT, achievement=achievement), objections.achievement(achievement)


def _suppliers(objections: Objections, mover: PlayerBoard, amount: int) -> _Verdicts:
    """A factory is open if it can pay the amount with any number of wild goods beside it."""
    for factory in mover.factories:
        reasons = [objections.supplier(factory.product, wild_goods) for wild_goods in range(amount)]
        yield factory_target(factory.id), reasons[0] if all(reasons) else None
    if mover.wild_goods:
        yield Target(TargetKind.WILD_GOODS), objections.supplier(None)


def _city_slots(objections: Objections, now: Position) -> _Verdicts:
    """A slot that takes no tile at all gets the reason against the best tile that the goods pay for."""
    goods = {factory.product: factory.goods for factory in now.table.players[now.seat_to_move].factories}
    paid_for = {
        product: now.components.numbers.level(product).influence[: max(1, goods.get(product, 0))]
        for product in names.PRODUCTS
    }
    for name, city in zip(names.CITIES, now.table.cities, strict=True):
        for slot in city:
            reasons = [objections.placement(Placement(name, slot.product, value)) for value in paid_for[slot.product]]
            yield city_slot_target(name, slot.product), reasons[-1] if all(reasons) else None


def _rewards(objections: Objections, now: Position) -> _Verdicts:
    for multiplier, piles in zip(names.MULTIPLIERS, now.table.rewards, strict=True):
        for kind, tiles in zip(names.PILE_KINDS, piles, strict=True):
            if tiles:
                target = Target(TargetKind.REWARD, reward_kind=kind, multiplier=multiplier)
                yield target, objections.reward(Reward(kind, multiplier))
