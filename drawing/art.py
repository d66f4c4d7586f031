"""The pieces of the drawn board, as SVG. A seat has a shape, and a worker a letter, beside its colour."""

from functools import lru_cache
from html import escape

from nippon.drawing.colours import CARD, DARK_PRINT, INK, LIGHT_PRINT, LINE, SEAT_COLOURS
from nippon.drawing.icons import ICONS
from nippon.engine.names import Colour

WIDTH = 330  # of every panel, so that one fits a phone and three a laptop
HEIGHT = 528  # of a column: the supply, the map, a player's board, or the factories
SMALLEST_TEXT = 12
SERIF = "Georgia, 'Times New Roman', 'DejaVu Serif Condensed', serif"
SEAT_SHAPES = (
    "M0-13a13 13 0 1 0 0 26a13 13 0 1 0 0-26z",
    "M-12-12h24v24h-24z",
    "M0-16l16 16l-16 16l-16-16z",
    "M-7-13h14l8 13l-8 13h-14l-8-13z",
)
_WORKERS = {
    Colour.WHITE: ("W", LIGHT_PRINT, DARK_PRINT),
    Colour.YELLOW: ("Y", "#f4cd2c", DARK_PRINT),
    Colour.RED: ("R", "#c9302c", LIGHT_PRINT),
    Colour.BLUE: ("B", "#2763c4", LIGHT_PRINT),
    Colour.GREY: ("G", "#a9adb1", DARK_PRINT),
    Colour.BLACK: ("K", DARK_PRINT, LIGHT_PRINT),
}
_WORKER = "M-10 14v-9q0-6 6.5-8a5.8 5.8 0 1 1 7 0q6.5 2 6.5 8v9z"
_VEHICLES = {
    "ship": "M-12 2h24l-5 8h-15zM-1 0v-12q8 4 10 12zM-3 0v-9l-7 9z",
    "train": "M-11-9h11v7h5v-7h4v7h2v8a3.5 3.5 0 0 1-7 0h-2a3.5 3.5 0 0 1-6 0a3.5 3.5 0 0 1-7 0z",
}
_EMBLEMS = {"ship": (0, 6), "train": (-5, -1)}  # where each shows its owner's shape
_remembered = lru_cache(maxsize=4096)  # a board is drawn for every click, and most of it stays the same


def element(name: str, *children: str, **attributes: object) -> str:
    """Children are markup. Attributes are escaped, `_` stands for `-`, and those that are None are left out."""
    written = "".join(
        f' {key.replace("_", "-")}="{escape(value) if isinstance(value, str) else f"{value:g}"}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


@_remembered
def at(
    x: float,
    y: float,
    *children: str,
    title: str = "",
    scale: float = 1,
    target: str | None = None,
    piece: str | None = None,
) -> str:
    """`target` names a place, whose first `rect` is the one to light. `piece` names what can move to another place."""
    tooltip = [element("title", escape(title))] if title else []
    transform = f"translate({x:g} {y:g})" + f" scale({scale:g})" * (scale != 1)
    return element("g", *tooltip, *children, transform=transform, data_target=target, data_piece=piece)


@_remembered
def text(
    x: float,
    y: float,
    words: object,
    size: float = SMALLEST_TEXT,
    fill: str = INK,
    anchor: str | None = None,
    bold: bool = False,
    price: str | None = None,
) -> str:
    """With `price`, "long" or "short", a page may write what the place costs instead of the words."""
    return element(
        "text",
        escape(str(words)),
        x=x,
        y=y,
        font_size=None if size == SMALLEST_TEXT else size,
        fill=None if fill == INK else fill,
        text_anchor=anchor,
        font_weight="bold" if bold else None,
        data_price=price,
    )


@_remembered
def heading(x: float, y: float, words: str, fill: str, size: float = 15) -> str:
    return element("text", escape(words), x=x, y=y, font_size=size, fill=fill, font_family=SERIF, font_weight="bold")


@_remembered
def box(width: float, height: float, fill: str = CARD, stroke: str | None = LINE, radius: float = 4) -> str:
    return element("rect", width=width, height=height, rx=radius or None, fill=fill, stroke=stroke)


@_remembered
def shape(outline: str, fill: str = "none", stroke: str | None = None, width: float | None = None) -> str:
    return element("path", d=outline, fill=fill, stroke=stroke, stroke_width=width)


@_remembered
def icon(x: float, y: float, name: str, scale: float = 1, ghost: bool = False) -> str:
    """A ghost marks where something can go."""
    colour, body, lines = ICONS[name]
    fill, stroke = ("none", LINE) if ghost else (colour, DARK_PRINT)
    return at(x, y, shape(body, fill, stroke), shape(lines, stroke=stroke) if lines else "", scale=scale)


@_remembered
def worker(x: float, y: float, colour: Colour, moves: bool = True) -> str:
    letter, fill, ink = _WORKERS[colour]
    figure = shape(_WORKER, fill, "#a9adb1" if colour is Colour.BLACK else DARK_PRINT)
    return at(x, y, figure, text(0, 11, letter, 12, ink, "middle", True), piece=f"{colour} worker" if moves else None)


@_remembered
def badge(x: float, y: float, seat: int, label: object, title: str = "", scale: float = 1, piece: bool = False) -> str:
    """A seat's shape. As a `piece` it is an influence tile."""
    ground = at(0, 0, shape(SEAT_SHAPES[seat], SEAT_COLOURS[seat], LIGHT_PRINT, 1.5), scale=scale)
    size = max(SMALLEST_TEXT, round(16 * scale))
    number = text(0, round(0.36 * size, 1), label, size, LIGHT_PRINT, "middle", bold=True)
    return at(x, y, ground, number, title=title, piece=f"tile {label} of {seat}" if piece else None)


@_remembered
def vehicle(x: float, y: float, kind: str, seat: int, scale: float = 1, moves: bool = True) -> str:
    emblem = at(*_EMBLEMS[kind], shape(SEAT_SHAPES[seat], LIGHT_PRINT), scale=0.24)
    figure = shape(_VEHICLES[kind], SEAT_COLOURS[seat], LIGHT_PRINT)
    return at(x, y, figure, emblem, scale=scale, piece=f"{kind} of {seat}" if moves else None)
