"""The whole table as one SVG picture."""

from collections.abc import Iterable, Iterator

from nippon.engine import Position, Turn, names
from nippon.engine.explain.clock import status_text
from nippon.engine.explain.words import actions_on
from nippon.reports.board.art import (
    CARD,
    FAINT,
    GOLD,
    INK,
    LINE,
    MARK,
    PAPER,
    SEA,
    at,
    element,
    panel,
    text,
    worker,
    workers,
)
from nippon.reports.board.map import REGION_HEIGHT, REGION_WIDTH, region
from nippon.reports.board.player import PLAYER_HEIGHT, PLAYER_WIDTH, player_frame, player_holdings, player_tracks

__all__ = ["board_svg"]

_WIDTH = 1180
_MARGIN = 12
_MAP_LEFT, _MAP_TOP = 324, 56
_PLAYERS_TOP = 518
_MARKER_SPACES = names.GOLDEN_SPACE + names.FINAL_LAPS - 1


def board_svg(position: Position) -> str:
    """All ASCII, so that no shell's redirection can spoil it."""
    picture = board_frame(position.players, *board_parts(position, Turn()))
    return picture.encode("ascii", "xmlcharrefreplace").decode() + "\n"


def board_frame(players: int, *parts: str) -> str:
    height = _PLAYERS_TOP + (PLAYER_HEIGHT + _MARGIN) * ((players + 1) // 2)
    return element(
        "svg",
        element("title", "A game of Nippon"),
        panel(0, 0, _WIDTH, height, PAPER, "none"),
        panel(_MAP_LEFT, _MAP_TOP, 844, 404, SEA, "none"),
        element("g", *parts, id="parts"),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {_WIDTH} {height}",
        font_family="Helvetica, Arial, 'Liberation Sans', sans-serif",
        fill=INK,
    )


def board_parts(position: Position, marked: Turn) -> Iterator[str]:
    """Groups that change apart from each other, so that a page of many boards can hold each just once."""

    def part(x: int, y: int, markup: Iterable[str]) -> str:
        return at(x, y, *markup)

    yield part(_MARGIN, 0, _progress(position))
    yield part(_MARGIN, _MAP_TOP, _worker_slots(position, marked))
    yield part(_MARGIN, _MAP_TOP + 240, _rows_and_bag(position))
    yield part(_MAP_LEFT, _MAP_TOP + 412, _rewards(position))
    for index in range(len(names.REGIONS)):
        x, y = _MAP_LEFT + 4 + (REGION_WIDTH + 4) * (index % 2), _MAP_TOP + 4 + (REGION_HEIGHT + 2) * (index // 2)
        yield part(x, y, region(position, index, marked))
    for seat in range(position.players):
        x, y = _MARGIN + (PLAYER_WIDTH + _MARGIN) * (seat % 2), _PLAYERS_TOP + (PLAYER_HEIGHT + _MARGIN) * (seat // 2)
        yield from (part(x, y, draw(position, seat)) for draw in (player_frame, player_tracks, player_holdings))


def _progress(position: Position) -> Iterator[str]:
    yield text(2, 34, status_text(position), 16, bold=True)
    for space in range(1, _MARKER_SPACES + 1):
        x, here = 764 + 44 * space, space == position.table.marker
        yield panel(x, 10, 40, 36, INK if here else GOLD if space >= names.GOLDEN_SPACE else CARD)
        note = "scoring" if space in names.SCORING_SPACES else "last lap" if space == _MARKER_SPACES else ""
        yield text(x + 20, 27 if note else 33, space, 14, CARD if here else INK, "middle", bold=True)
        if note:
            yield text(x + 20, 40, note, 10, CARD if here else INK, "middle")


def _worker_slots(position: Position, marked: Turn) -> Iterator[str]:
    for index, colours in enumerate(position.table.slots):
        y, actions = 47 * index, actions_on(index)
        yield panel(0, y, 300, 43, stroke=MARK if marked.action in actions else LINE)
        for line, action in enumerate(actions):
            yield text(12, y + 34 - 8 * len(actions) + 16 * line, action.capitalize(), bold=action == marked.action)
        yield workers(130, y + 22, colours, 176)


def _rows_and_bag(position: Position) -> Iterator[str]:
    yield panel(0, 0, 300, 212)
    yield text(12, 19, "Rows to come", 12, FAINT)
    for index, colours in enumerate(position.table.rows):
        x, y = 12 + 142 * (index % 2), 44 + 33 * (index // 2)
        yield text(x, y + 6, f"{index + 1}." if colours else f"{index + 1}. empty", 12, FAINT)
        yield workers(x + 32, y, colours, 108)
    yield text(12, 144, "In the bag", 12, FAINT)
    for index, (colour, count) in enumerate(position.bag.items()):
        yield worker(24 + 48 * index, 169, colour)
        yield text(38 + 48 * index, 178, count, 12, bold=True)
        yield text(27 + 48 * index, 200, colour, 11, FAINT, "middle")


def _rewards(position: Position) -> Iterator[str]:
    for index, (multiplier, piles) in enumerate(zip(names.MULTIPLIERS, position.table.rewards, strict=True)):
        left = ", ".join(f"{kind} ({count})" for kind, count in zip(names.PILE_KINDS, piles, strict=True) if count)
        yield panel(186 * index, 0, 182, 40)
        yield text(186 * index + 10, 17, f"x{multiplier} rewards", 12, bold=True)
        yield text(186 * index + 10, 33, left or "none left", 11, FAINT)
    yield panel(744, 0, 100, 40)
    yield text(754, 17, "extra x2", 12, bold=True)
    yield text(754, 33, f"{position.table.extra_tiles} left", 12, FAINT)
