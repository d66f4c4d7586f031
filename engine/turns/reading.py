"""Steps read as a `Turn`."""

from collections.abc import Iterable
from dataclasses import replace

from nippon.engine import names
from nippon.engine.bridge.cursor import Cursor
from nippon.engine.names import Action, RewardKind
from nippon.engine.rules.constants import END_TURN, EXTRA_REWARD, REGION_SLOTS, SPARE, UPGRADE, WILD, Phase
from nippon.engine.turns.turn import Delivery, Placement, Reward, Turn


def read_turns(start: Cursor, steps: Iterable[int]) -> list[Turn]:
    """The whole turns that the steps make, as far as they are legal with no draw."""
    cursor, turn, turns = start.copy(), Turn(), []
    for step in steps:
        if step not in cursor.legal_steps():
            break
        turn = extended(turn, cursor, step)
        cursor.take(step)
        if step == END_TURN:
            turns.append(turn)
            turn = Turn()
    return turns


def is_silent(cursor: Cursor, step: int) -> bool:
    """Whether a step shows in a turn only with the next one: a market's region, or wild goods beside a factory's."""
    if cursor.phase == Phase.SUPPLIER:
        return WILD <= step < wild_step(cursor.amount_due)
    return cursor.phase == Phase.REGION


def wild_step(wild_goods: int) -> int:
    return WILD + wild_goods - 1


def extended(turn: Turn, cursor: Cursor, step: int) -> Turn:
    """The turn that led to `cursor`, with one more legal step."""
    if step == END_TURN or is_silent(cursor, step):
        return turn
    if step >= UPGRADE:
        track = names.TRACKS[step - UPGRADE]
        if turn.action is None:
            return replace(turn, upgrades_before=(*turn.upgrades_before, track))
        return replace(turn, upgrades_after=(*turn.upgrades_after, track))
    match turn.action:
        case None:
            return replace(turn, action=names.ACTIONS[step])
        case Action.CONSOLIDATE:
            return replace(turn, reward=_extended_reward(turn.reward, step))
        case _ if turn.worker is None:
            return replace(turn, worker=names.COLOURS[step])
        case Action.MARKET:
            return replace(turn, placements=_extended_placements(turn.placements, cursor, step))
        case Action.EXPORT:
            return replace(turn, deliveries=_extended_deliveries(turn.deliveries, cursor, step))
        case _:
            return _extended_details(turn, Phase(cursor.phase), step)


def _extended_details(turn: Turn, phase: Phase, step: int) -> Turn:
    match phase:
        case Phase.TRACK_STEPS:
            return replace(turn, steps=step + 1)
        case Phase.FACTORY:
            return replace(turn, factory=names.FACTORIES[step])
        case Phase.SITE:
            return replace(turn, regions=(*turn.regions, names.REGIONS[step]))
        case Phase.PRODUCT:
            return replace(turn, products=(*turn.products, names.PRODUCTS[step]))
        case Phase.MACHINE:
            return replace(turn, machines=(*turn.machines, None if step == SPARE else names.PRODUCTS[step]))
        case _:
            return replace(turn, achievement=names.ACHIEVEMENTS[step])


def _extended_deliveries(deliveries: tuple[Delivery, ...], cursor: Cursor, step: int) -> tuple[Delivery, ...]:
    if cursor.phase == Phase.CONTRACT:
        return (*deliveries, Delivery(names.CONTRACTS[step]))
    *done, last = deliveries
    supply = (names.PRODUCTS[step], cursor.move["wild_goods"]) if step < WILD else (None, 0)
    return (*done, Delivery.of(last.contract, [*last.supplies, supply]))


def _extended_reward(reward: Reward | None, step: int) -> Reward:
    if reward is not None:
        return replace(reward, achievement=names.ACHIEVEMENTS[step])
    if step == EXTRA_REWARD:
        return Reward(RewardKind.EXTRA, names.MULTIPLIERS[0])
    multiplier, kind = divmod(step, len(names.PILE_KINDS))
    return Reward(names.PILE_KINDS[kind], names.MULTIPLIERS[multiplier])


def _extended_placements(placements: tuple[Placement, ...], cursor: Cursor, step: int) -> tuple[Placement, ...]:
    if cursor.phase == Phase.PUSHED_OUT:
        product = cursor.product_on(cursor.move["city"] * names.CITY_SLOTS + step)
        return (*placements[:-1], replace(placements[-1], sends_back=names.PRODUCTS[product]))
    extra_goods, position = divmod(step, REGION_SLOTS)
    slot = cursor.move["region"] * REGION_SLOTS + position
    product = cursor.product_on(slot)
    value = cursor.tile_value(product, extra_goods + 1)
    return (*placements, Placement(names.CITIES[slot // names.CITY_SLOTS], names.PRODUCTS[product], value))
