"""A region of the drawn board: two cities on the land, and its ranking and harbour out at sea."""

from collections.abc import Hashable, Iterator

from nippon.drawing import colours
from nippon.drawing.art import at, badge, box, heading, icon, shape, text, vehicle
from nippon.drawing.colours import CARD, FAINT, LIGHT_PRINT, ON_SEA
from nippon.drawing.islands import ground
from nippon.drawing.subject import Subject
from nippon.drawing.words import short_gains
from nippon.engine import names
from nippon.engine.explain.words import PLACES, gains_text
from nippon.engine.table import CitySlot

_CITIES_AT = (((166, 28), (153, 76)), ((166, 26), (151, 76)), ((22, 28), (6, 77)), ((22, 23), (7, 73)))
_AT_SEA = (6, 6, 188, 188)  # where each region's figures begin
_SEA_ROOM = 138
_SLOT_PITCH, _SLOT_WIDTH, _SLOT_HEIGHT = 33, 31, 40
_ROOF = "M-2 1q6-1 8-6h19q2 5 8 6z"
_FLAG = "M-11-10h22v20l-11-4l-11 4z"


def shows(subject: Subject, index: int) -> Hashable:
    vehicles = tuple((board.ships[index], board.trains[index]) for board in subject.table.players)
    return subject.table.cities[2 * index : 2 * index + 2], vehicles, subject.built, subject.scoring


def land(subject: Subject, index: int) -> Iterator[str]:
    bonus, left = subject.components.numbers.regions.bonus[index], _AT_SEA[index]
    yield ground(index)
    yield heading(left + 2, 20, f"Region {index + 1}", LIGHT_PRINT)
    gain = text(0, 0, f"{short_gains(bonus)} a tile", fill=ON_SEA)
    yield at(left + 2, 36, gain, title=f"Each tile that is placed here gains {gains_text(bonus)}")


def cities(subject: Subject, index: int) -> Iterator[str]:
    foreign = subject.components.numbers.cities.foreign
    for side, (x, y) in enumerate(_CITIES_AT[index]):
        name = names.CITIES[2 * index + side]
        sign = box(20, 20, colours.VERMILION, None, 3), text(10, 14.5, name, 12, LIGHT_PRINT, "middle", bold=True)
        yield at(x, y + 10, *sign, title=f"City {name}", target=f"city {name}")
        slots = subject.table.cities[2 * index + side]
        for column in range(len(slots), names.CITY_SLOTS):
            lot = (
                box(_SLOT_WIDTH, _SLOT_HEIGHT, colours.SAND, colours.ROOF, 1),
                text(15.5, 25, "?", 14, FAINT, "middle"),
            )
            yield at(x + 23 + _SLOT_PITCH * column, y, *lot, title=f"City {name}", target=f"city {name}")
        for column, slot in enumerate(slots):
            held = f"a {slot.tile.value} of {subject.name(slot.tile.seat)}" if slot.tile else None
            title = f"{slot.product.capitalize()} in {name}: {held or f'foreign influence {foreign[column]}'}"
            place = f"city_slot {name} {slot.product}"
            yield at(x + 23 + _SLOT_PITCH * column, y, *_house(slot, foreign[column]), title=title, target=place)


def _house(slot: CitySlot, foreign: int) -> Iterator[str]:
    middle = _SLOT_WIDTH / 2
    yield box(_SLOT_WIDTH, _SLOT_HEIGHT, CARD, colours.ROOF, 1) + shape(_ROOF, colours.ROOF)
    yield icon(middle, 11, slot.product)
    if slot.tile:
        yield badge(middle, 31, slot.tile.seat, slot.tile.value, scale=0.82, piece=True)
    else:
        yield text(middle, 35, foreign, fill=FAINT, anchor="middle")


def ranking(subject: Subject, index: int) -> Iterator[str]:
    """Each party's influence, the highest first, above the VP that the next scoring would pay it."""
    if not (subject.position and (scoring := subject.scoring)):
        return
    score = subject.position.region_scores(scoring)[index]
    parties = [(each.influence, seat, each.place) for seat, each in enumerate(score.seats) if each.place]
    parties += [(score.foreign, -1, 0)] * bool(score.foreign)
    pitch = min(42, _SEA_ROOM / max(1, len(parties)))
    for column, (influence, seat, place) in enumerate(sorted(parties, key=lambda party: -party[0])):
        x = _AT_SEA[index] + pitch * column + min(18, pitch / 2)
        if seat < 0:
            flag = shape(_FLAG, "#59616b", LIGHT_PRINT), text(0, 3, influence, 12, LIGHT_PRINT, "middle", bold=True)
            yield at(x, 58, *flag, title=f"The foreign companies have influence {influence}")
            continue
        standing = score.seats[seat]
        vp = standing.place_vp + standing.ship_vp
        title = f"{subject.name(seat)}: {PLACES[place - 1]} with influence {influence}, which would score {vp} VP"
        pays = text(0, 26, f"{vp} VP" if pitch >= 40 else f"+{vp}", fill=ON_SEA, anchor="middle")
        yield at(x, 58, badge(0, 0, seat, influence, scale=0.88), pays, title=title)


def harbour(subject: Subject, index: int) -> Iterator[str]:
    spaces = subject.components.numbers.for_players(subject.players).transport_spaces
    pieces = [
        (kind, seat)
        for seat, board in enumerate(subject.table.players)
        for kind, built in (("ship", board.ships), ("train", board.trains))
        for _ in range(built[index])
    ]
    pitch = round(min(30, (_SEA_ROOM - 2) / max(1, spaces, len(pieces))), 1)
    berths = "".join(f"M{3 + pitch * space:g} 27h{pitch - 4:g}" for space in range(spaces))
    moored = (
        vehicle(1 + pitch * (space + 0.5), 14, kind, seat, round(min(1, pitch / 24), 2))
        for space, (kind, seat) in enumerate(pieces)
    )
    width = 2 + pitch * max(spaces, len(pieces))
    face = box(width, 31, colours.HARBOUR, None), shape(berths, stroke=colours.SHALLOWS, width=2)
    label = text(width / 2, 18, "ships and trains", 12, ON_SEA, "middle") if width > 100 and not pieces else ""
    title = f"Ships and trains in region {index + 1}: {len(pieces)} of {spaces} spaces are taken"
    yield at(_AT_SEA[index], 92, *face, label, *moored, title=title, target=f"region {index + 1}")


PARTS = (land, cities, ranking, harbour)
