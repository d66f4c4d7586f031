"""Steps read as a `Turn`."""

from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from types import SimpleNamespace
from typing import Any

from nippon.engine import names
from nippon.engine.bridge.cursor import Cursor
from nippon.engine.names import RewardKind
from nippon.engine.rules.constants import END_TURN, EXTRA_REWARD, REGION_SLOTS, SPARE, UPGRADE, WILD, Phase
from nippon.engine.turns.turn import Delivery, Placement, Reward, Turn

_SoFar = Turn | SimpleNamespace  # the second is a draft: a turn's fields, which cost far less to change
_Change = tuple[str, Any]  # a field, and its new value
_BLANK = {field.name: field.default for field in fields(Turn)}


def read_turns(start: Cursor, steps: Iterable[int]) -> list[Turn]:
    """The whole turns that the steps make, as far as they are legal with no draw."""
    cursor, draft, turns = start.copy(), SimpleNamespace(**_BLANK), []
    for step in steps:
        if not cursor.allows(step):
            break
        if step == END_TURN:
            turns.append(Turn(**vars(draft)))
            draft = SimpleNamespace(**_BLANK)
        else:
            setattr(draft, *_change(draft, cursor, step))
        cursor.take(step)
    return turns


def extended(turn: Turn, cursor: Cursor, step: int) -> Turn:
    """The turn that led to `cursor`, with one more legal step."""
    if step == END_TURN:
        return turn
    field, value = _change(turn, cursor, step)
    return replace(turn, **{field: value})


def is_silent(cursor: Cursor, step: int) -> bool:
    """Whether a step shows in a turn only with the next one: a market's region, or wild goods beside a factory's."""
    if cursor.phase == Phase.SUPPLIER:
        return WILD <= step < wild_step(cursor.amount_due)
    return cursor.phase == Phase.REGION


def wild_step(wild_goods: int) -> int:
    return WILD + wild_goods - 1


def _change(turn: _SoFar, cursor: Cursor, step: int) -> _Change:
    if step < UPGRADE:
        return _READERS[cursor.phase](turn, cursor, step)
    field = "upgrades_after" if turn.action else "upgrades_before"
    return field, (*getattr(turn, field), names.TRACKS[step - UPGRADE])


def _machine(turn: _SoFar, cursor: Cursor, step: int) -> _Change:
    return "machines", (*turn.machines, None if step == SPARE else names.PRODUCTS[step])


def _supply(turn: _SoFar, cursor: Cursor, step: int) -> _Change:
    if is_silent(cursor, step):
        return "deliveries", turn.deliveries
    *done, last = turn.deliveries
    supply = (names.PRODUCTS[step], cursor.move["wild_goods"]) if step < WILD else (None, 0)
    return "deliveries", (*done, Delivery.of(last.contract, [*last.supplies, supply]))


def _placement(turn: _SoFar, cursor: Cursor, step: int) -> _Change:
    extra_goods, position = divmod(step, REGION_SLOTS)
    slot = cursor.move["region"] * REGION_SLOTS + position
    product = cursor.product_on(slot)
    value = cursor.tile_value(product, extra_goods + 1)
    tile = Placement(names.CITIES[slot // names.CITY_SLOTS], names.PRODUCTS[product], value)
    return "placements", (*turn.placements, tile)


def _pushed_out(turn: _SoFar, cursor: Cursor, step: int) -> _Change:
    *done, last = turn.placements
    product = cursor.product_on(cursor.move["city"] * names.CITY_SLOTS + step)
    return "placements", (*done, replace(last, sends_back=names.PRODUCTS[product]))


def _reward(turn: _SoFar, cursor: Cursor, step: int) -> _Change:
    if step == EXTRA_REWARD:
        return "reward", Reward(RewardKind.EXTRA, names.MULTIPLIERS[0])
    multiplier, kind = divmod(step, len(names.PILE_KINDS))
    return "reward", Reward(names.PILE_KINDS[kind], names.MULTIPLIERS[multiplier])


def _achievement(turn: _SoFar, cursor: Cursor, step: int) -> _Change:
    if turn.reward is None:
        return "achievement", names.ACHIEVEMENTS[step]
    return "reward", Reward(turn.reward.kind, turn.reward.multiplier, names.ACHIEVEMENTS[step])


_READERS: dict[int, Callable[[_SoFar, Cursor, int], _Change]] = {
    Phase.ACTION: lambda turn, _, step: ("action", names.ACTIONS[step]),
    Phase.WORKER: lambda turn, _, step: ("worker", names.COLOURS[step]),
    Phase.TRACK_STEPS: lambda turn, _, step: ("steps", step + 1),
    Phase.FACTORY: lambda turn, _, step: ("factory", names.FACTORIES[step]),
    Phase.SITE: lambda turn, _, step: ("regions", (*turn.regions, names.REGIONS[step])),
    Phase.PRODUCT: lambda turn, _, step: ("products", (*turn.products, names.PRODUCTS[step])),
    Phase.MACHINE: _machine,
    Phase.CONTRACT: lambda turn, _, step: ("deliveries", (*turn.deliveries, Delivery(names.CONTRACTS[step]))),
    Phase.SUPPLIER: _supply,
    Phase.REGION: lambda turn, _, step: ("placements", turn.placements),
    Phase.PLACEMENT: _placement,
    Phase.PUSHED_OUT: _pushed_out,
    Phase.REWARD: _reward,
    Phase.ACHIEVEMENT: _achievement,
}
