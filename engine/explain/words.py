"""Turns, gains and factory effects in plain words."""

from collections import Counter
from collections.abc import Iterator

from nippon.common.text import counted, listed, printable
from nippon.engine.components.schema import Effects, Gains, Numbers
from nippon.engine.names import Action, RewardKind, Track, product_of, slot_of
from nippon.engine.turns.turn import Reward, Turn

ORDINALS = ("first", "second", "third", "fourth", "fifth")
PLACES = ("1st", "2nd", "3rd", "4th", "5th")

_LASTING = {
    "income_yen": "+{} yen income",
    "income_coal": "+{} coal income",
    "free_wages": "{} colour{s} free of wages",
    "knowledge_steps": "+{} step{s} per Knowledge",
    "mines_steps": "+{} step{s} per Mines",
    "coal_discount": "runs on {} less coal",
    "extra_goods": "+{} good{s} per run",
    "machine_discount": "{} yen off machines",
    "transport_discount": "{} yen off ships and trains",
    "export_yen": "+{} yen per contract",
    "export_vp": "+{} VP per contract",
    "market_vp": "+{} VP per tile placed",
    "ship_vp": "+{} VP per ship",
    "train_influence": "+{} influence per train",
}
_GAINS = {
    "yen": "{} yen",
    "coal": "{} coal",
    "blueprints": "{} blueprint{s}",
    "vp": "{} VP",
    "income_steps": "{} income step{s}",
    "coal_steps": "{} coal step{s}",
    "knowledge_steps": "{} knowledge step{s}",
    "goods": "{} good{s}",
    "machines": "{} machine step{s}",
    "ships": "{} free ship{s}",
    "trains": "{} free train{s}",
}


def actions_on(slot: int) -> tuple[Action, ...]:
    """The actions that a worker slot shows, by its index."""
    return tuple(action for action in Action if action is not Action.CONSOLIDATE and slot_of(action) == slot)


def gains_text(gains: Gains) -> str:
    """Like `4000 yen, 1 income step`. A contract's `goods` are what it asks for, so they are left out."""
    return ", ".join(_phrases(dict(gains), _GAINS)) or "nothing"


def effects_text(effects: Effects, when_built: str = " when built") -> str:
    """A factory's bonus, like `2 blueprints when built`."""
    once = [gains_text(effects.once) + when_built] if any(dict(effects.once).values()) else []
    ignored = [f"not modelled: {printable(effects.unmodelled)}"] if effects.unmodelled else []
    return ", ".join([*once, *_phrases(dict(effects.lasting), _LASTING), *ignored]) or "no bonus"


def _phrases(values: dict[str, object], wordings: dict[str, str]) -> Iterator[str]:
    for key, value in values.items():
        if isinstance(value, int) and value:
            yield wordings[key].format(value, s="s" * (value != 1))


def sentence(turn: Turn, numbers: Numbers) -> str:
    """A whole, legal turn, like `Build the lens factory with a red worker`."""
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
            assert turn.factory is not None
            vehicle = "free train" if numbers.factories[turn.factory].once.trains else "free ship"
            free = f" and {_vehicles(vehicle, turn.regions)}" if turn.regions else ""
            return f"build the {product_of(turn.factory)} factory{free}"
        case Action.SHIPS | Action.TRAINS:
            return f"build {_vehicles(turn.action.removesuffix('s'), turn.regions)}"
        case Action.PRODUCE:
            return f"produce {listed(turn.products, 'and')}"
        case Action.MACHINERY:
            steps = [
                f"{counted(count, 'machine step')} for {place}" if place else counted(count, "spare machine step")
                for place, count in Counter(turn.machines).items()
            ]
            return f"buy {listed(steps, 'and')}"
        case Action.EXPORT:
            deliveries = [f"{listed(each.products, 'and')} for contract {each.contract}" for each in turn.deliveries]
            return f"export {', then '.join(deliveries)}{',' * (len(deliveries) > 1)}"
        case _:
            tiles = [f"a {tile.value} on {tile.product} in {tile.city}" for tile in turn.placements]
            return f"place {listed(tiles, 'and')}"


def _vehicles(vehicle: str, regions: tuple[int, ...]) -> str:
    if len(regions) == 1:
        return f"a {vehicle} in region {regions[0]}"
    return f"{vehicle}s in regions {listed(regions, 'and')}"
