"""A region of the drawn board: an island with its cities, transport spaces and ranking."""

from collections.abc import Iterator

from nippon.drawing import art
from nippon.drawing.art import CARD, FAINT, WIDTH, at, badge, box, caption, element, icon, text, vehicle
from nippon.engine import names
from nippon.engine.explain.words import PLACES, gains_text
from nippon.engine.position import Position
from nippon.engine.table import CitySlot

REGION_HEIGHT = 222
_COASTS = (
    "M26 14q30-12 70-5t80-2t90 1t76 4q28 4 27 34t2 60t-3 56"
    "q-2 22-34 20t-84 3t-100-1t-104 0q-36 0-36-30t-1-62t2-50q1-22 15-28z",
    "M30 9q44-6 84 1t76-3t84 2t70 0q26 2 26 30t-1 56t1 62"
    "q0 28-30 26t-76-1t-92 3t-124-2q-38 1-38-26t2-58t-2-58q0-28 20-32z",
    "M24 12q40-8 76-3t90 1t72-3t82 5q26 6 25 36t1 54t-1 56"
    "q-2 26-38 25t-90 2t-88-2t-110 1q-34-2-33-32t-1-54t1-58q0-22 14-28z",
    "M34 10q30-6 72-2t86 2t80-3t72 3q27 4 27 32t-2 62t1 54"
    "q-1 26-32 26t-92-1t-94 2t-106-2q-36-1-36-28t1-60t0-56q1-26 23-29z",
)
_HILLS = "M0 0l14-15l7 7l12-14l21 22z"
_WAVES = "M6 217" + "q7-9 14 0" * 26 + "M13 208" + "q7-9 14 0" * 25
_SLOT_WIDTH = 78
_TRANSPORT_ROOM = 270


def region(position: Position, index: int) -> Iterator[str]:
    numbers = position.components.numbers
    yield at(1, 1, box(WIDTH - 2, REGION_HEIGHT - 2, art.SEA, None, 9))
    yield element("path", d=_WAVES, fill="none", stroke=art.WAVE, stroke_width=1.5)
    yield element("path", d=_COASTS[index], fill=art.LAND[index], stroke=art.SHORE, stroke_width=1.5)
    yield at(104 + 9 * index, 38, element("path", d=_HILLS, fill=art.HILL))
    yield text(24, 32, f"Region {index + 1}", 15, bold=True)
    yield caption(356, 31, f"each tile gains {gains_text(numbers.regions.bonus[index])}", "end")
    for side in (0, 1):
        name, y = names.CITIES[2 * index + side], 41 + 52 * side
        yield icon(30, y + 16, "city", FAINT) + text(30, y + 39, name, 13, anchor="middle", bold=True)
        for column, slot in enumerate(position.table.cities[2 * index + side]):
            face = _slot(slot, numbers.cities.foreign[column])
            yield at(50 + _SLOT_WIDTH * column, y, *face, target=f"city_slot {name} {slot.product}")
    yield from _ranking(position, index)
    yield at(10, 186, *_transport(position, index), target=f"region {index + 1}")


def _slot(slot: CitySlot, foreign: int) -> Iterator[str]:
    yield box(_SLOT_WIDTH - 4, 47)
    yield icon(21, 17, slot.product, scale=1.15) + text(21, 40, slot.product, 11.5, anchor="middle")
    if slot.tile:
        seat, value = slot.tile.seat, slot.tile.value
        yield badge(55, 18, seat, value, f"a {value} of seat {seat}", 0.95)
        yield text(55, 42, f"seat {seat}", 9, FAINT, "middle")
    else:
        ring = element("circle", r=12, fill="none", stroke=art.LINE, stroke_dasharray="3 2")
        yield at(55, 23, ring, text(0, 4.5, foreign, 13, FAINT, "middle"), title=f"foreign influence {foreign}")


def _transport(position: Position, index: int) -> Iterator[str]:
    spaces = position.components.numbers.for_players(position.players).transport_spaces
    gap = min(38, _TRANSPORT_ROOM / spaces)
    yield box(84 + gap * spaces, 31, art.SEA, art.SHORE) + caption(8, 20, "Ships, trains")
    for space in range(spaces):
        yield at(82 + gap * space, 3, box(gap - 3, 25, CARD, None))
    pieces = [
        (kind, seat)
        for seat, board in enumerate(position.table.players)
        for kind, built in (("ship", board.ships), ("train", board.trains))
        for _ in range(built[index])
    ]
    for space, (kind, seat) in enumerate(pieces):
        yield vehicle(80.5 + gap * (space + 0.5), 15.5, kind, seat, round(min(0.9, gap / 34), 2))


def _ranking(position: Position, index: int) -> Iterator[str]:
    score = position.region_scores()[index]
    yield caption(24, 166, f"foreign {score.foreign}")
    ranked = sorted((each.place, seat, each.influence) for seat, each in enumerate(score.seats) if each.place)
    pitch = min(90, 276 / max(1, len(ranked)))
    for column, (place, seat, influence) in enumerate(ranked):
        yield badge(100 + pitch * column, 162, seat, seat, f"the influence and place of seat {seat}", 0.62)
        yield text(112 + pitch * column, 166, f"{influence}, {PLACES[place - 1]}", 11, bold=True)
