"""A region of the drawn board: its cities, transport spaces and ranking."""

from collections.abc import Iterator

from nippon.engine import CitySlot, Position, Turn, names
from nippon.engine.explain.words import PLACES, gains_text
from nippon.reports.board.art import (
    CARD,
    FAINT,
    LINE,
    MARK,
    SEAT_COLOURS,
    badge,
    element,
    panel,
    product_icon,
    text,
    vehicle,
)

REGION_WIDTH, REGION_HEIGHT = 416, 196
_COAST = (
    "M22 5q60-7 120-1t130-2t122 4q19 3 18 30t1 66t-2 66"
    "q0 23-28 24t-110 0t-130 1t-118-2q-21-2-20-30t-1-66t2-66q1-21 16-24z"
)
_LAND = ("#e7edd2", "#f1e6cb", "#dfebd9", "#efe0d6")
_SLOT_WIDTH = 91
_TRANSPORT_ROOM = 310


def region(position: Position, index: int, marked: Turn) -> Iterator[str]:
    numbers = position.components.numbers
    yield element("path", d=_COAST, fill=_LAND[index], stroke="#a9b8a4")
    yield text(18, 27, f"Region {index + 1}", 15, bold=True)
    yield text(398, 27, f"each tile gains {gains_text(numbers.regions.bonus[index])}", 12, FAINT, "end")
    targets = {(placement.city, placement.product) for placement in marked.placements}
    for side in (0, 1):
        name, y = names.CITIES[2 * index + side], 36 + 46 * side
        yield text(14, y + 26, name, bold=True)
        for column, slot in enumerate(position.table.cities[2 * index + side]):
            x = 37 + _SLOT_WIDTH * column
            yield panel(x, y, _SLOT_WIDTH - 4, 42, stroke=MARK if (name, slot.product) in targets else LINE)
            yield from _slot(x, y, slot, numbers.cities.foreign[column])
    yield from _transport(position, index, index + 1 in marked.regions)
    yield from _ranking(position, index)


def _slot(x: int, y: int, slot: CitySlot, foreign: int) -> Iterator[str]:
    yield product_icon(x + 23, y + 14, slot.product)
    yield text(x + 23, y + 36, slot.product, 12, anchor="middle")
    if slot.tile:
        seat, value = slot.tile.seat, slot.tile.value
        yield badge(x + 65, y + 16, seat, value, f"a {value} of seat {seat}", 0.9)
        yield text(x + 65, y + 39, f"seat {seat}", 10, SEAT_COLOURS[seat], "middle")
    else:
        yield text(x + 65, y + 26, foreign, 14, FAINT, "middle")


def _transport(position: Position, index: int, marked: bool) -> Iterator[str]:
    spaces = position.components.numbers.for_players(position.players).transport_spaces
    gap = min(36, _TRANSPORT_ROOM / spaces)
    yield text(14, 149, "transport", 12, FAINT)
    pieces = [
        (kind, seat)
        for seat, board in enumerate(position.table.players)
        for kind, built in (("ship", board.ships), ("train", board.trains))
        for _ in range(built[index])
    ]
    for space in range(spaces):
        yield panel(80 + gap * space, 130, gap - 3, 30, CARD, MARK if marked and space == len(pieces) else LINE)
    for space, (kind, seat) in enumerate(pieces):
        yield vehicle(78.5 + gap * (space + 0.5), 145, kind, seat, round(min(1, gap / 32), 2))


def _ranking(position: Position, index: int) -> Iterator[str]:
    score = position.region_scores()[index]
    yield text(18, 181, f"foreign {score.foreign}", 12, FAINT)
    for column, (seat, standing) in enumerate(each for each in enumerate(score.seats) if each[1].place):
        assert standing.place is not None
        yield badge(100 + 78 * column, 176, seat, seat, f"the influence and place of seat {seat}", 0.65)
        yield text(113 + 78 * column, 181, f"{standing.influence}, {PLACES[standing.place - 1]}", 12, bold=True)
