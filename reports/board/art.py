"""The pieces of the drawn board, as SVG. A seat has a shape and a number, and a worker a letter, beside its colour."""

from html import escape

from nippon.engine import Colour, Product

INK, FAINT, LINE = "#24292e", "#656a6e", "#cfc8b8"
PAPER, CARD, SEA, GOLD, MARK = "#f6f2e8", "#fffdf8", "#d9e8ee", "#f2cf6b", "#c2185b"
SEAT_COLOURS = ("#0b6fa4", "#b84a00", "#1b7a4b", "#83429b")
SEAT_SHAPES = (
    "M0-13a13 13 0 1 0 0 26a13 13 0 1 0 0-26z",
    "M-12-12h24v24h-24z",
    "M0-16l16 16l-16 16l-16-16z",
    "M-7-13h14l8 13l-8 13h-14l-8-13z",
)
_WORKERS = {
    Colour.WHITE: ("W", "#ffffff", INK),
    Colour.YELLOW: ("Y", "#f4cd2c", INK),
    Colour.RED: ("R", "#c9302c", CARD),
    Colour.BLUE: ("B", "#2763c4", CARD),
    Colour.GREY: ("G", "#b4b7ba", INK),
    Colour.BLACK: ("K", "#1c1c1c", CARD),
}
_WORKER = "M-11 13l3-15q1-3 5-4a5.5 5.5 0 1 1 6 0q4 1 5 4l3 15z"
_VEHICLES = {
    "ship": "M-14 1h12v-14l11 11h-9v3h14l-5 11h-18z",
    "train": "M-13-10h11v8h7v-8h5v8h3v11a3 3 0 0 1-7 0h-12a3 3 0 0 1-7 0z",
}
_PRODUCTS = {
    Product.SILK: "M-7-7h14M-7 7h14M-4-7v14M4-7v14M-4-2l8-2M-4 1l8-2M-4 4l8-2",
    Product.PAPER: "M-6-8h8l4 4v12h-12zM2-8v4h4M-3 0h6M-3 4h6",
    Product.BENTO: "M-8-6h16v12h-16zM1-6v12M1 0h7M-4 0h1",
    Product.LENS: "M-2-7a5 5 0 1 0 0 10a5 5 0 1 0 0-10M2 2l5 5",
    Product.CLOCK: "M0-7a7 7 0 1 0 0 14a7 7 0 1 0 0-14M0-4v4l3 2",
    Product.BULB: "M-2 5v-3a5.3 5.3 0 1 1 4 0v3zM-2 8h4",
}


def element(name: str, *children: str, **attributes: object) -> str:
    """Children are markup. Attributes are escaped, `_` stands for `-`, and those that are None are left out."""
    written = "".join(
        f' {key.replace("_", "-")}="{escape(f"{value:g}" if isinstance(value, float) else str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def at(x: float, y: float, *children: str, title: str = "", scale: float = 1) -> str:
    tooltip = [element("title", escape(title))] if title else []
    return element("g", *tooltip, *children, transform=f"translate({x:g} {y:g})" + f" scale({scale})" * (scale != 1))


def text(
    x: float, y: float, words: object, size: int = 13, fill: str = INK, anchor: str | None = None, bold: bool = False
) -> str:
    weight = "bold" if bold else None
    ink = None if fill == INK else fill
    return element(
        "text", escape(str(words)), x=x, y=y, font_size=size, fill=ink, text_anchor=anchor, font_weight=weight
    )


def panel(x: float, y: float, width: float, height: float, fill: str = CARD, stroke: str = LINE) -> str:
    thickness = 3 if stroke == MARK else None
    return element("rect", x=x, y=y, width=width, height=height, rx=4, fill=fill, stroke=stroke, stroke_width=thickness)


def worker(x: float, y: float, colour: Colour) -> str:
    letter, fill, ink = _WORKERS[colour]
    figure = element("path", d=_WORKER, fill=fill, stroke=INK)
    return at(x, y, figure, text(0, 9, letter, 12, ink, "middle", bold=True), title=f"{colour} worker")


def workers(x: float, y: float, colours: tuple[Colour, ...], room: float) -> str:
    gap = min(27, room / max(1, len(colours)))
    return "".join(worker(x + gap * index, y, colour) for index, colour in enumerate(colours))


def badge(x: float, y: float, seat: int, label: object, title: str = "", scale: float = 1) -> str:
    shape = element("path", d=SEAT_SHAPES[seat], fill=SEAT_COLOURS[seat])
    return at(x, y, shape, text(0, 5, label, 15, CARD, "middle", bold=True), title=title, scale=scale)


def vehicle(x: float, y: float, kind: str, seat: int, scale: float) -> str:
    figure = element("path", d=_VEHICLES[kind], fill=SEAT_COLOURS[seat])
    number = text(-1, 10 if kind == "ship" else 7, seat, 10, CARD, "middle", bold=True)
    return at(x, y, figure, number, title=f"{kind} of seat {seat}", scale=scale)


def product_icon(x: float, y: float, product: Product, stroke: str = INK) -> str:
    return at(x, y, element("path", d=_PRODUCTS[product], fill="none", stroke=stroke, stroke_width=1.3))
