"""The whole table as one SVG picture."""

from collections.abc import Iterator, Sequence

from nippon.drawing import document, panels, place_of
from nippon.drawing.art import HEIGHT, WIDTH, box, element, text
from nippon.drawing.colours import CARD, MARK
from nippon.drawing.subject import Subject
from nippon.engine import Position, Turn
from nippon.engine.explain.clock import status_text
from nippon.engine.explain.targets import targets
from nippon.engine.people import People

_GAP = 6
_TOP = 40
_SHARED_COLUMNS = 3  # the supply, the map and the factories


def board_svg(position: Position, names: Sequence[str] = ()) -> str:
    """All ASCII, so that no shell's redirection can spoil it."""
    picture = board_frame(position.players, *board_parts(position, Turn(), People.of(names)))
    return picture.encode("ascii", "xmlcharrefreplace").decode() + "\n"


def board_frame(players: int, *parts: str) -> str:
    width, height = _across(players) * (WIDTH + _GAP) + _GAP, _TOP + 2 * (HEIGHT + _GAP)
    ground = box(width, height, CARD, None)
    return document(width, height, element("title", "A game of Nippon"), ground, element("g", *parts, id="parts"))


def board_parts(position: Position, marked: Turn, people: People) -> Iterator[str]:
    """Groups that change apart from each other. The columns fill two rows."""
    yield text(12, 26, status_text(position, people), 16, bold=True)
    laid = 0
    for panel in panels(Subject.of(position, people.names)):
        column, top = divmod(laid, HEIGHT)
        down, across = divmod(column, _across(position.players))
        place = f"translate({_GAP + (WIDTH + _GAP) * across} {_TOP + (HEIGHT + _GAP) * down + top})"
        yield from (element("g", part, transform=place, data_panel=panel.name) for part in panel.parts)
        laid += panel.height
    if marked.action:
        yield _marks(position, marked)


def _across(players: int) -> int:
    return (_SHARED_COLUMNS + players + 1) // 2


def _marks(position: Position, turn: Turn) -> str:
    seat = position.seat_to_move
    places = ",".join(f'[data-target="{place_of(each)}"]' for each in targets(turn, position.table.players[seat]))
    within = f':is([data-panel="seat-{seat}"],[data-panel]:not([data-panel^="seat"]))'
    return element("style", f"{within} :is({places})>rect:first-of-type{{stroke:{MARK};stroke-width:3}}")
