"""The map's ground: four regions that lie one below the other, from the northern island to the southern."""

from functools import cache

from nippon.drawing import colours
from nippon.drawing.art import HEIGHT, WIDTH, at, box, shape

REGION_HEIGHT = HEIGHT // 4

# Each coast runs through these points. The two halves of the main island meet at the edge between their regions.
_COASTS = (
    "176,48 190,36 197,20 206,6 217,8 232,19 256,24 282,25 303,13 310,22 324,30 322,48 325,68 311,84 309,104 296,119 "
    "276,117 258,126 236,118 208,120 186,117 168,127 156,121 160,108 149,96 151,76 163,62",
    "158,132 150,118 152,98 146,80 156,62 168,50 170,30 186,18 208,17 226,8 240,14 252,5 268,4 280,15 306,15 322,30 "
    "325,54 318,74 306,88 310,104 300,122 284,119 270,126 250,120 228,126 208,124 196,132",
    "196,0 186,12 184,34 182,58 172,76 172,98 162,118 148,127 136,118 112,120 92,126 70,119 44,123 24,119 8,123 4,108 "
    "7,86 6,66 18,52 22,30 42,20 70,22 92,15 108,18 116,6 128,5 134,13 150,9 158,0",
    "22,30 34,16 56,12 74,18 92,9 116,13 138,7 160,10 178,8 184,24 183,48 174,64 169,84 166,106 150,118 124,116 "
    "104,121 84,118 66,127 54,119 38,127 28,117 10,114 6,94 4,74 14,62 8,46",
)
_ISLETS = ("316,108 323,103 325,111 319,116", "150,34 158,26 161,36 154,44", "", "176,122 184,118 187,125 179,128")
_HILLS = (((203, 24), (290, 104)), ((244, 19),), ((112, 24),), ((146, 18),))
_HILL = "M0 0l7-10l4 5l5-8l10 13z"
_FUJI, _SNOW = "M0 0q10-5 15-20h7q5 15 15 20z", "M12.5-14l2.5-6h7l2.5 6l-3.5-2l-2.5 3l-2.5-3z"
_RIPPLE = "q4-6 8 0q4-6 8 0q4-6 8 0"
_RIPPLES = (((118, 22), (140, 46)), ((114, 14), (304, 130)), ((290, 16),), ((288, 14), (196, 130)))


@cache
def ground(index: int) -> str:
    joined = index in (1, 2)
    coast = _curve(_COASTS[index], closed=not joined) + _curve(_ISLETS[index], closed=True)
    parts = [
        box(WIDTH, REGION_HEIGHT, colours.SEA, None, 0),
        shape("".join(f"M{x} {y}{_RIPPLE}" for x, y in _RIPPLES[index]), stroke=colours.WAVE, width=1.5),
        shape(coast, stroke=colours.SHALLOWS, width=8),
        shape(coast, colours.LAND[index], colours.SHORE, 1.5),
        *(at(x, y, shape(_HILL, colours.HILL)) for x, y in _HILLS[index]),
    ]
    if index == 2:
        parts.append(at(148, 104, shape(_FUJI, "#6d87a8"), shape(_SNOW, colours.LIGHT_PRINT), scale=0.9))
    return "".join(parts)


def _curve(through: str, *, closed: bool) -> str:
    """A Catmull-Rom spline."""
    points = [complex(*map(int, point.split(","))) for point in through.split()]
    if not points:
        return ""
    padded = [points[-1], *points, *points[:2]] if closed else [points[0], *points, points[-1]]
    steps = (
        (start + (end - before) / 7, end - (after - start) / 7, end)
        for before, start, end, after in zip(padded, padded[1:], padded[2:], padded[3:], strict=False)
    )
    curves = ("C" + " ".join(f"{each.real:.0f} {each.imag:.0f}" for each in step) for step in steps)
    return f"M{points[0].real:g} {points[0].imag:g}{''.join(curves)}{'z' * closed}"
