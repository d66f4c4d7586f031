"""Positions as messages, and back."""

import re
from collections.abc import Iterable, Iterator

from nippon.api.messages.enums import ACHIEVEMENTS, COLOURS, PRODUCTS
from nippon.api.messages.fields import message_of
from nippon.common.text import quoted
from nippon.engine import (
    CitySlot,
    Colour,
    Components,
    Cover,
    Factory,
    Fault,
    PlayerBoard,
    Position,
    PositionError,
    Table,
    Tile,
    names,
)
from nippon.engine.components import set_for
from nippon.v1 import position_pb2 as pb
from nippon.v1.components_pb2 import ComponentsId

FORMAT = 1
_MAX_BYTES = 1 << 14  # a real position has about 1 KiB
_NOWHERE = (0,) * len(names.REGIONS)
_EMPTY_SLOTS = {number: CitySlot(product) for number, product in PRODUCTS.words.items()}


def components_id(components: Components) -> ComponentsId:
    return ComponentsId(name=components.name, fingerprint=components.fingerprint)


def workers_to_message(workers: Iterable[Colour]) -> pb.Workers:
    return pb.Workers(workers=[COLOURS.numbers[colour] for colour in workers])


def workers_from_message(message: pb.Workers | pb.Player) -> tuple[Colour, ...]:
    return tuple([COLOURS.words[number] for number in message.workers[:]])


def position_to_message(position: Position) -> pb.Position:
    table = position.table
    message = message_of(
        pb.Position,
        table,
        format=FORMAT,
        components=components_id(position.components),
        slots=map(workers_to_message, table.slots),
        rows=map(workers_to_message, table.rows),
        cities=None,
        rewards=None,
    )
    for name, city in zip(names.CITIES, table.cities, strict=True):
        add_slot = message.cities.add(name=name).slots.add
        for slot in city:
            added = add_slot(product=PRODUCTS.numbers[slot.product])
            if slot.tile:
                added.tile.seat, added.tile.value = slot.tile.seat, slot.tile.value
    for multiplier, (yen, coal, blueprints) in zip(names.MULTIPLIERS, table.rewards, strict=True):
        message.rewards.add(multiplier=multiplier, yen=yen, coal=coal, blueprints=blueprints)
    return message


def position_from_message(message: pb.Position, components: Components | None = None) -> Position:
    """Check a message, and raise `PositionError` with the paths of its faulty fields."""
    components = components or set_for(message.components.name)
    check_format(message.format)
    if message.ByteSize() > _MAX_BYTES:
        raise PositionError([Fault("", "this is far larger than any position: some list or text in it is too long")])
    _check_components(message.components, components)
    cities, rewards = message.cities[:], message.rewards[:]  # a slice is a list, which is faster to walk
    table = Table(
        players=tuple(map(_player_from_message, message.players[:])),
        cities=tuple([tuple(map(_slot_from_message, city.slots[:])) for city in cities]),
        slots=tuple(map(workers_from_message, message.slots[:])),
        rows=tuple(map(workers_from_message, message.rows[:])),
        rewards=tuple([(piles.yen, piles.coal, piles.blueprints) for piles in rewards]),
        extra_tiles=message.extra_tiles,
        marker=message.marker,
        seat_to_move=message.seat_to_move,
        final_turns_left=message.final_turns_left,
        draw_due=message.draw_due,
        turns_played=message.turns_played,
    )
    faults = list(_misplaced(cities, rewards))
    try:
        position = Position(table, components)
    except PositionError as error:
        faults += [Fault(re.sub(r"\]\[", "].workers[", fault.path), fault.reason) for fault in error.faults]
    if faults:
        raise PositionError(faults)
    return position


def check_format(version: int) -> None:
    if version > FORMAT:
        raise PositionError([Fault("format", f"this version reads format {FORMAT}, not {version}")])


def _check_components(given: ComponentsId, components: Components) -> None:
    if given.name not in ("", components.name) or given.fingerprint.lower() not in ("", components.fingerprint):
        theirs = quoted(f"{given.name} {given.fingerprint}".strip())
        other = "one with other numbers" if given.name == components.name else "another set"
        reason = (
            f"the position is for the components {theirs}, but {other}, {quoted(components.name)} "
            f"{components.fingerprint}, is in use; give the components file that it was played with"
        )
        raise PositionError([Fault("components", reason)])


def _misplaced(cities: list[pb.City], rewards: list[pb.RewardPiles]) -> Iterator[Fault]:
    for index, (city, name) in enumerate(zip(cities, names.CITIES, strict=False)):
        if city.name.lower() not in ("", name):
            reason = f"must be '{name}', not {quoted(city.name)}: cities come in the order 1a, 1b, 2a, ... 4b"
            yield Fault(f"cities[{index}].name", reason)
    for index, (piles, multiplier) in enumerate(zip(rewards, names.MULTIPLIERS, strict=False)):
        if piles.multiplier not in (0, multiplier):
            reason = f"must be {multiplier}, not {piles.multiplier}: rewards come in the order x2, x3, x4, x5"
            yield Fault(f"rewards[{index}].multiplier", reason)


def _slot_from_message(slot: pb.CitySlot) -> CitySlot:
    if slot.HasField("tile"):
        tile = slot.tile
        return CitySlot(PRODUCTS.words[slot.product], Tile(tile.seat, tile.value))
    return _EMPTY_SLOTS.get(slot.product) or CitySlot(PRODUCTS.words[slot.product])


def _player_from_message(player: pb.Player) -> PlayerBoard:
    return PlayerBoard(
        vp=player.vp,
        yen=player.yen,
        coal=player.coal,
        blueprints=player.blueprints,
        income_step=player.income_step,
        coal_step=player.coal_step,
        knowledge_step=player.knowledge_step,
        workers=workers_from_message(player),
        factories=tuple([Factory(built.id.lower(), built.goods, built.machine) for built in player.factories[:]]),
        spare_machines=player.spare_machines,
        contracts_fulfilled=tuple(player.contracts_fulfilled[:]),
        ships=tuple(player.ships[:]) or _NOWHERE,
        trains=tuple(player.trains[:]) or _NOWHERE,
        achievements=tuple(
            [Cover(ACHIEVEMENTS.words[cover.achievement], cover.multiplier) for cover in player.achievements[:]]
        ),
        wild_goods=player.wild_goods,
    )
