"""The whole table as one SVG picture."""

from collections.abc import Iterator

from nippon.drawing import document, panels, place_of
from nippon.drawing.art import MARK, PAPER, WIDTH, box, element, text
from nippon.drawing.map import REGION_HEIGHT
from nippon.drawing.player import PLAYER_HEIGHT
from nippon.engine import Position, Turn
from nippon.engine.explain.clock import status_text
from nippon.engine.explain.targets import targets

_GAP = 4
_TOP = 40


def board_svg(position: Position) -> str:
    """All ASCII, so that no shell's redirection can spoil it."""
    picture = board_frame(position.players, *board_parts(position, Turn()))
    return picture.encode("ascii", "xmlcharrefreplace").decode() + "\n"


def board_frame(players: int, *parts: str) -> str:
    width = 3 * (WIDTH + _GAP) + _GAP
    height = _TOP + 2 * (REGION_HEIGHT + _GAP) + (PLAYER_HEIGHT + _GAP) * ((players + 1) // 2)
    ground = box(width, height, PAPER, None)
    return document(width, height, element("title", "A game of Nippon"), ground, element("g", *parts, id="parts"))


def board_parts(position: Position, marked: Turn) -> Iterator[str]:
    """Groups that change apart from each other. The supply is the first column; regions and seats fill two more."""
    yield text(12, 26, status_text(position), 16, bold=True)
    tops, tiled = [_TOP] * 3, 0
    for panel in panels(position):
        column = 0
        if panel.name.startswith(("region", "seat")):
            column, tiled = 1 + tiled % 2, tiled + 1
        place = f"translate({_GAP + (WIDTH + _GAP) * column} {tops[column]})"
        yield from (element("g", part, transform=place, data_panel=panel.name) for part in panel.parts)
        tops[column] += panel.height + _GAP
    if marked.action:
        yield _marks(position, marked)


def _marks(position: Position, turn: Turn) -> str:
    seat = position.seat_to_move
    places = ",".join(f'[data-target="{place_of(each)}"]' for each in targets(turn, position.table.players[seat]))
    within = f':is([data-panel="seat-{seat}"],[data-panel]:not([data-panel^="seat"]))'
    return element("style", f"{within} :is({places})>rect:first-of-type{{stroke:{MARK};stroke-width:3}}")
