"""The drawing's colours: those of a woodblock print by day, and what they become on a dark page."""

import re

INK, FAINT, LINE = "#26231f", "#5f574a", "#cfc3a6"
PAPER, CARD, SAND, GOLD, MARK = "#f3ead3", "#fffaee", "#e4d7b8", "#f0cd6b", "#d6246e"
WOOD, DARK_WOOD, GRAIN, ON_WOOD = "#6b4129", "#4d2d1b", "#744830", "#f7ead0"
WORN = "#b8977c"  # print on an empty place of the wood
SEA, SHALLOWS, WAVE, HARBOUR, ON_SEA = "#24567a", "#3c7a9c", "#35698c", "#1a425f", "#e6f1f5"
BLUEPRINT, GRID = "#2c4a63", "#385872"
LAND = ("#dfe6d2", "#b9cf94", "#e3cf8e", "#e2b58f")
SHORE, HILL, ROOF, VERMILION = "#f6eed6", "#7f9c68", "#4a4f5c", "#c8402f"
SEAT_COLOURS = ("#0b6fa4", "#b84a00", "#1b7a4b", "#83429b")
SEAT_TINTS = ("#cfe3ee", "#f5d8bd", "#cfe6d2", "#e6d4ec")
LIGHT_PRINT, DARK_PRINT = "#ffffff", "#1c1c1c"  # on pieces, which keep their colours in the dark

_IN_THE_DARK = {
    INK: "#ece6d9",
    FAINT: "#bdb5a5",
    LINE: "#4d515a",
    PAPER: "#23262d",
    CARD: "#31353e",
    SAND: "#1a1c21",
    GOLD: "#7a5f18",
    WOOD: "#38261c",
    DARK_WOOD: "#241811",
    GRAIN: "#3f2b20",
    SEA: "#132c40",
    SHALLOWS: "#1d425a",
    WAVE: "#1f3f57",
    HARBOUR: "#0c1f2e",
    BLUEPRINT: "#182735",
    GRID: "#203243",
    SHORE: "#8d917f",
    HILL: "#38492f",
    ROOF: "#14161a",
    **dict(zip(LAND, ("#59645a", "#50663f", "#6f6238", "#72523b"), strict=True)),
    **dict(zip(SEAT_TINTS, ("#1f4157", "#553620", "#214733", "#443054"), strict=True)),
}
_COLOUR = re.compile(r'(?<==")#[0-9a-f]{6}')


def darkened(markup: str) -> str:
    return _COLOUR.sub(lambda colour: _IN_THE_DARK.get(colour[0], colour[0]), markup)
