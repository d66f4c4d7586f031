"""The ways on from a partial turn: one choice at a time, or every whole turn."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from nippon.common.text import counted
from nippon.engine import names
from nippon.engine.bridge.cursor import Cursor
from nippon.engine.components.schema import Numbers
from nippon.engine.names import Action
from nippon.engine.rules.constants import END_TURN, UPGRADE, Phase
from nippon.engine.turns.reading import extended, is_silent
from nippon.engine.turns.turn import Turn

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Choice:
    """One legal way to make a partial turn longer."""

    label: str  # for a button or a menu
    turn: Turn  # the partial turn with this choice made
    complete: bool  # whether `turn` may be played as it is; it may still have further choices


def choices_from(cursor: Cursor, numbers: Numbers, so_far: Turn) -> Iterator[Choice]:
    for step in cursor.legal_steps():
        if step == END_TURN:
            continue
        turn, after = extended(so_far, cursor, step), cursor.after(step)
        if is_silent(cursor, step):  # it has no notation, so what can follow it is offered instead
            yield from choices_from(after, numbers, turn)
        else:
            label = f"Upgrade {names.TRACKS[step - UPGRADE]}" if step >= UPGRADE else _label(cursor, numbers, turn)
            yield Choice(label, turn, after.allows(END_TURN))


def whole_turns(start: Cursor) -> Iterator[Turn]:
    """One turn for each position that a turn can lead to. Upgrades come after the main move where they can."""
    return (turn for turn, _ in turn_endings(start, Turn(), extended))


def turn_endings(start: Cursor, so_far: T, extend: Callable[[T, Cursor, int], T | None]) -> Iterator[tuple[T, Cursor]]:
    """Lazily, each state in which a turn under way can end, with the first way to it that `extend` lets through.

    `extend` is given a way, the cursor that it led to and a legal step, the turn's end included. It returns the longer
    way, or None to leave the step out. The end is tried first, and then the steps by their numbers.
    """
    seen: set[bytes] = set()

    def explore(cursor: Cursor, way: T) -> Iterator[tuple[T, Cursor]]:
        for step in sorted(cursor.legal_steps(), key=lambda step: step != END_TURN):
            after = cursor.after(step)
            if (key := after.key()) not in seen and (longer := extend(way, cursor, step)) is not None:
                seen.add(key)
                yield from [(longer, after)] if step == END_TURN else explore(after, longer)

    return explore(start, so_far)


def _label(cursor: Cursor, numbers: Numbers, turn: Turn) -> str:
    match Phase(cursor.phase):
        case Phase.ACTION:
            return str(turn.action).capitalize()
        case Phase.WORKER:
            return f"Take a {turn.worker} worker"
        case Phase.TRACK_STEPS:
            return f"Buy {counted(turn.steps, 'step')} for {numbers.costs.track_steps[turn.steps - 1]} yen"
        case Phase.FACTORY:
            return f"Build {turn.factory}"
        case Phase.SITE:
            trains = numbers.factories[turn.factory].once.trains if turn.factory else turn.action is Action.TRAINS
            return f"Build a {'free ' * bool(turn.factory)}{'train' if trains else 'ship'} in region {turn.regions[-1]}"
        case Phase.PRODUCT:
            return f"Run the {turn.products[-1]} factory"
        case Phase.MACHINE:
            return f"Raise the {turn.machines[-1]} machine" if turn.machines[-1] else "Keep a spare machine"
        case Phase.CONTRACT | Phase.SUPPLIER:
            return _export_label(numbers, turn)
        case Phase.PLACEMENT:
            tile = turn.placements[-1]
            goods = numbers.level(tile.product).influence.index(tile.value) + 1
            return f"Place a {tile.value} on {tile.product} in {tile.city} for {counted(goods, 'good')}"
        case Phase.PUSHED_OUT:
            return f"Send back the tile on {turn.placements[-1].sends_back}"
        case Phase.ACHIEVEMENT if turn.factory:
            return f"Put the x{numbers.factories[turn.factory].once.multiplier} tile on {turn.achievement}"
        case _:
            assert turn.reward is not None
            return f"Cover {turn.reward.achievement}" if turn.reward.achievement else f"Take the {turn.reward} reward"


def _export_label(numbers: Numbers, turn: Turn) -> str:
    delivery = turn.deliveries[-1]
    amounts = numbers.contract(delivery.contract).goods
    if not delivery.products:
        return f"Fulfil contract {delivery.contract} (goods: {'+'.join(map(str, amounts))})"
    amount, (product, wild_goods) = amounts[len(delivery.products) - 1], delivery.supplies[-1]
    if product is None:
        return f"Deliver {counted(amount, 'wild good')}"
    return f"Deliver {amount - wild_goods} {product}" + f" and {counted(wild_goods, 'wild good')}" * bool(wild_goods)
