"""Turns, gains and factory effects in plain words."""

from collections import Counter
from collections.abc import Iterable, Sequence

from nippon.common.text import counted, listed, printable
from nippon.engine.components.effects import EFFECTS, GAINS, TRIGGERS, Effect, Effects, Gains, Lasting
from nippon.engine.components.schema import Numbers
from nippon.engine.names import Action, RewardKind, Track, slot_of
from nippon.engine.turns.turn import Delivery, Placement, Reward, Turn

ORDINALS = ("first", "second", "third", "fourth", "fifth")
PLACES = ("1st", "2nd", "3rd", "4th", "5th")
_NO_BONUS = "no bonus"


def actions_on(slot: int) -> tuple[Action, ...]:
    """The actions that a worker slot shows, by its index."""
    return tuple(action for action in Action if action is not Action.CONSOLIDATE and slot_of(action) == slot)


def gains_text(gains: Gains) -> str:
    """Like `4000 yen, 1 income step`."""
    return ", ".join(_phrases(gains, GAINS)) or "nothing"


def effects_text(effects: Effects, when_built: str = " when built") -> str:
    """A factory's bonus, like `2 blueprints when built`."""
    once = ", ".join(_phrases(effects.once, (effect for effect in EFFECTS if effect.group == "once")))
    parts = [once + when_built] if once else []
    parts += _phrases(effects.lasting, (effect for effect in EFFECTS if effect.group == "lasting"))
    for trigger, words in TRIGGERS.items():
        for action, gains in getattr(effects, trigger).paying.items():
            parts.append(f"+{listed(_phrases(gains, GAINS), 'and')} {words[action]}")
    if effects.unmodelled:
        parts.append(f"not modelled: {printable(effects.unmodelled)}")
    return ", ".join(parts) or _NO_BONUS


def _phrases(amounts: Gains | Lasting, effects: Iterable[Effect]) -> list[str]:
    return [effect.text(amount) for effect in effects if (amount := getattr(amounts, effect.key))]


def sentence(turn: Turn, numbers: Numbers) -> str:
    """A whole, legal turn, like `Buy 2 coal steps with a red worker`. Turns with different results never share one."""
    parts = [_upgrades(turn.upgrades_before), _main_move(turn, numbers), _upgrades(turn.upgrades_after)]
    text = ", then ".join(filter(None, parts))
    return text[0].upper() + text[1:]


def _upgrades(tracks: tuple[Track, ...]) -> str:
    steps = [f"{track}{_times(count)}" for track, count in Counter(tracks).items()]
    return f"upgrade {listed(steps, 'and')}" if steps else ""


def _times(count: int) -> str:
    return {1: "", 2: " twice"}.get(count, f" {count} times")


def _main_move(turn: Turn, numbers: Numbers) -> str:
    if turn.action is Action.CONSOLIDATE:
        return "consolidate" + (_reward(turn.reward) if turn.reward else "")
    return f"{_action(turn, numbers)} with a {turn.worker} worker"


def _reward(reward: Reward) -> str:
    tile = "an extra x2 tile" if reward.kind is RewardKind.EXTRA else f"the x{reward.multiplier} {reward.kind} reward"
    return f" and put {tile} on the {reward.achievement} achievement" if reward.achievement else f" and take {tile}"


def _action(turn: Turn, numbers: Numbers) -> str:
    match turn.action:
        case Action.KNOWLEDGE | Action.MINES:
            return f"buy {counted(turn.steps, 'knowledge step' if turn.action is Action.KNOWLEDGE else 'coal step')}"
        case Action.INVEST:
            return _investment(turn, numbers)
        case Action.SHIPS | Action.TRAINS:
            return f"build {vehicles_text(turn.action.removesuffix('s'), turn.regions)}"
        case Action.PRODUCE:
            return f"produce {listed(turn.products, 'and')}"
        case Action.MACHINERY:
            steps = [
                f"{counted(count, 'machine step')} for {place}" if place else counted(count, "spare machine step")
                for place, count in Counter(turn.machines).items()
            ]
            return f"buy {listed(steps, 'and')}"
        case Action.EXPORT:
            deliveries = [_delivery(delivery, numbers) for delivery in turn.deliveries]
            return f"export {', then '.join(deliveries)}{',' * (len(deliveries) > 1)}"
        case _:
            return f"place {listed(map(_placement, turn.placements), 'and')}"


def factory_text(factory: str, numbers: Numbers) -> str:
    """Like `the silk-3 factory (bonus: 4000 yen)`. The number tells apart two tiles that do the same."""
    bonus = effects_text(numbers.factories[factory], when_built="")
    return f"the {factory} factory ({bonus if bonus == _NO_BONUS else f'bonus: {bonus}'})"


def _investment(turn: Turn, numbers: Numbers) -> str:
    assert turn.factory is not None
    effects, build = numbers.factories[turn.factory], f"build {factory_text(turn.factory, numbers)}"
    if turn.achievement:
        return f"{build}, and put its tile on the {turn.achievement} achievement,"
    vehicle = "train" if effects.once.trains else "ship"
    return f"{build} and {vehicles_text(vehicle, turn.regions)}" if turn.regions else build


def _delivery(delivery: Delivery, numbers: Numbers) -> str:
    goods = []
    for (product, wild), amount in zip(delivery.supplies, numbers.contract(delivery.contract).goods, strict=True):
        if not product:
            goods.append(counted(amount, "wild good"))
        else:
            goods.append(f"{amount} {product}" + (f" ({wild} of them wild)" if wild else ""))
    return f"{listed(goods, 'and')} for contract {delivery.contract}"


def _placement(tile: Placement) -> str:
    sent_back = f" (sending back the tile on {tile.sends_back})" if tile.sends_back else ""
    return f"{'an' if tile.value in (8, 11) else 'a'} {tile.value} on {tile.product} in {tile.city}{sent_back}"


def vehicles_text(vehicle: str, regions: Sequence[int]) -> str:
    if len(regions) == 1:
        return f"a {vehicle} in region {regions[0]}"
    return f"{vehicle}s in regions {listed(sorted(regions), 'and')}"
