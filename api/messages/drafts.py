"""A table that is still being entered. It is only drawn, so its pieces need not add up, and some may be missing."""

from typing import TypeVar

from nippon.api.messages.enums import ACHIEVEMENTS, COLOURS, PRODUCTS
from nippon.common.text import unknown
from nippon.engine import CitySlot, Colour, Cover, Factory, NipponError, PlayerBoard, Table, Tile, names
from nippon.engine.table.opening import check_player_count
from nippon.v1 import position_pb2 as pb

Word = TypeVar("Word")
_MOST_BYTES = 1 << 12  # a real position has about 1 KiB
_NUMBERS = (
    "vp",
    "yen",
    "coal",
    "blueprints",
    "spare_machines",
    "wild_goods",
    "income_step",
    "coal_step",
    "knowledge_step",
)


def draft_from_message(message: pb.Position) -> Table:
    check_player_count(players := len(message.players))
    if message.ByteSize() > _MOST_BYTES:
        raise NipponError("this is far larger than any table: some list or text in it is too long")
    shape = len(message.cities), len(message.slots), len(message.rewards)
    if shape != (needed := (len(names.CITIES), names.WORKER_SLOTS, len(names.MULTIPLIERS))):
        raise NipponError(
            "needs {} cities, {} slots and {} multipliers of rewards, empty ones included".format(*needed)
        )
    return Table(
        players=tuple(map(_player, message.players)),
        cities=tuple(tuple(_slot(slot, players) for slot in city.slots[: names.CITY_SLOTS]) for city in message.cities),
        slots=tuple(map(_workers, message.slots)),
        rows=tuple(map(_workers, message.rows)),
        rewards=tuple((piles.yen, piles.coal, piles.blueprints) for piles in message.rewards),
        extra_tiles=message.extra_tiles,
        marker=message.marker,
        seat_to_move=message.seat_to_move,
    )


def _known(what: str, word: Word, known: tuple[Word, ...]) -> Word:
    if word not in known:
        raise NipponError(unknown(what, word, known))
    return word


def _workers(message: pb.Workers | pb.Player) -> tuple[Colour, ...]:
    return tuple(_known("colour", COLOURS.words[number], names.COLOURS) for number in message.workers)


def _slot(slot: pb.CitySlot, players: int) -> CitySlot:
    if not 0 <= slot.tile.seat < players:
        raise NipponError(f"a tile's seat must be from 0 to {players - 1}, not {slot.tile.seat}")
    tile = Tile(slot.tile.seat, slot.tile.value) if slot.HasField("tile") else None
    return CitySlot(_known("product", PRODUCTS.words[slot.product], names.PRODUCTS), tile)


def _vehicles(counts: list[int]) -> tuple[int, ...]:
    if counts and (len(counts) != len(names.REGIONS) or not all(0 <= count <= names.PIECES for count in counts)):
        raise NipponError(f"ships and trains need a count from 0 to {names.PIECES} for each region")
    return tuple(counts) or (0,) * len(names.REGIONS)


def _player(player: pb.Player) -> PlayerBoard:
    factories = ((_known("factory", each.id, names.FACTORIES), each.goods, each.machine) for each in player.factories)
    return PlayerBoard(
        **{key: getattr(player, key) for key in _NUMBERS},
        workers=_workers(player),
        factories=tuple(Factory(*each) for each in factories),
        contracts_fulfilled=tuple(player.contracts_fulfilled),
        ships=_vehicles(player.ships[:]),
        trains=_vehicles(player.trains[:]),
        achievements=tuple(
            Cover(ACHIEVEMENTS.words[each.achievement], each.multiplier) for each in player.achievements
        ),
    )
