"""The pieces of the drawn board, as SVG. A seat has a shape and a number, and a worker a letter, beside its colour."""

import re
from functools import lru_cache
from html import escape

from nippon.drawing.icons import ICONS
from nippon.engine.names import Colour

WIDTH = 380  # of every panel, so that one fits a phone and three a desk
INK, FAINT, LINE = "#26231f", "#625b50", "#d6cdb9"
PAPER, CARD, SAND, GOLD, MARK = "#f4efe3", "#fffdf8", "#ece4d1", "#f3d77f", "#c2185b"
SEA, WAVE, SHORE, HILL = "#cfe2e8", "#b6d1da", "#93aa8f", "#bfcba6"
LAND = ("#e6edcf", "#f2e7c6", "#dcebd6", "#f0dfd2")
SEAT_COLOURS = ("#0b6fa4", "#b84a00", "#1b7a4b", "#83429b")
SEAT_TINTS = ("#dcecf5", "#f9e4d3", "#dbefe1", "#eee0f4")
_LIGHT_PRINT, _DARK_PRINT = "#ffffff", "#1c1c1c"  # on pieces, which keep their colours in the dark
_IN_THE_DARK = {
    INK: "#ece6d9",
    FAINT: "#b3ab9c",
    LINE: "#474b53",
    PAPER: "#1b1d22",
    CARD: "#272a31",
    SAND: "#33373f",
    GOLD: "#65511a",
    SEA: "#172a36",
    WAVE: "#223c4b",
    SHORE: "#55705a",
    HILL: "#46573f",
    **dict(zip(LAND, ("#2f3a2a", "#3c3727", "#283a2f", "#3d312b"), strict=True)),
    **dict(zip(SEAT_TINTS, ("#1c3647", "#46301f", "#1e3b2c", "#392946"), strict=True)),
}
SEAT_SHAPES = (
    "M0-13a13 13 0 1 0 0 26a13 13 0 1 0 0-26z",
    "M-12-12h24v24h-24z",
    "M0-16l16 16l-16 16l-16-16z",
    "M-7-13h14l8 13l-8 13h-14l-8-13z",
)
_WORKERS = {
    Colour.WHITE: ("W", _LIGHT_PRINT, _DARK_PRINT),
    Colour.YELLOW: ("Y", "#f4cd2c", _DARK_PRINT),
    Colour.RED: ("R", "#c9302c", _LIGHT_PRINT),
    Colour.BLUE: ("B", "#2763c4", _LIGHT_PRINT),
    Colour.GREY: ("G", "#a9adb1", _DARK_PRINT),
    Colour.BLACK: ("K", _DARK_PRINT, _LIGHT_PRINT),
}
_WORKER = "M-10 13v-10q0-5 7-7a5.5 5.5 0 1 1 6 0q7 2 7 7v10z"
_VEHICLES = {
    "ship": "M-14 1h12v-14l11 11h-9v3h14l-5 11h-18z",
    "train": "M-13-10h11v8h7v-8h5v8h3v11a3 3 0 0 1-7 0h-12a3 3 0 0 1-7 0z",
}
_remembered = lru_cache(maxsize=2048)  # a board is drawn for every click, and most of it stays the same


def darkened(markup: str) -> str:
    return re.sub(r'(?<==")#[0-9a-f]{6}', lambda colour: _IN_THE_DARK.get(colour[0], colour[0]), markup)


def element(name: str, *children: str, **attributes: object) -> str:
    """Children are markup. Attributes are escaped, `_` stands for `-`, and those that are None are left out."""
    written = "".join(
        f' {key.replace("_", "-")}="{escape(value) if isinstance(value, str) else f"{value:g}"}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


@_remembered
def at(x: float, y: float, *children: str, title: str = "", scale: float = 1, target: str | None = None) -> str:
    """`target` names what a turn can choose. Its first `rect` is the one to light."""
    tooltip = [element("title", escape(title))] if title else []
    transform = f"translate({x:g} {y:g})" + f" scale({scale:g})" * (scale != 1)
    return element("g", *tooltip, *children, transform=transform, data_target=target)


@_remembered
def text(
    x: float, y: float, words: object, size: float = 13, fill: str = INK, anchor: str | None = None, bold: bool = False
) -> str:
    weight = "bold" if bold else None
    ink = None if fill == INK else fill
    return element(
        "text", escape(str(words)), x=x, y=y, font_size=size, fill=ink, text_anchor=anchor, font_weight=weight
    )


@_remembered
def box(width: float, height: float, fill: str = CARD, stroke: str | None = LINE, radius: int = 5) -> str:
    return element("rect", width=width, height=height, rx=radius, fill=fill, stroke=stroke)


def card(height: int, heading: str = "", stroke: str = LINE) -> str:
    """A panel's ground."""
    return at(1, 1, box(WIDTH - 2, height - 2, CARD, stroke, 9), caption(11, 17, heading) if heading else "")


def caption(x: float, y: float, words: str, anchor: str | None = None) -> str:
    return text(x, y, words, 11, FAINT, anchor)


@_remembered
def icon(x: float, y: float, name: str, stroke: str = INK, scale: float = 1) -> str:
    lines = element("path", d=ICONS[name], fill="none", stroke=stroke, stroke_width=1.4, stroke_linejoin="round")
    return at(x, y, lines, scale=scale)


@_remembered
def worker(x: float, y: float, colour: Colour, scale: float = 1) -> str:
    letter, fill, ink = _WORKERS[colour]
    figure = element("path", d=_WORKER, fill=fill, stroke=FAINT, stroke_linejoin="round")
    return at(x, y, figure, text(0, 10, letter, 12, ink, "middle", bold=True), title=f"{colour} worker", scale=scale)


@_remembered
def badge(x: float, y: float, seat: int, label: object, title: str = "", scale: float = 1) -> str:
    shape = element("path", d=SEAT_SHAPES[seat], fill=SEAT_COLOURS[seat])
    return at(x, y, shape, text(0, 5.5, label, 16, _LIGHT_PRINT, "middle", bold=True), title=title, scale=scale)


def vehicle(x: float, y: float, kind: str, seat: int, scale: float) -> str:
    figure = element("path", d=_VEHICLES[kind], fill=SEAT_COLOURS[seat])
    number = text(-1, 10 if kind == "ship" else 7, seat, 10, _LIGHT_PRINT, "middle", bold=True)
    return at(x, y, figure, number, title=f"{kind} of seat {seat}", scale=scale)
