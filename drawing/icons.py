"""Pictures 16 units wide, about their centre, by the game's words: a body in a colour, and lines on top."""

from typing import NamedTuple


class Icon(NamedTuple):
    colour: str
    body: str
    lines: str = ""


_FACTORY = Icon("#d98a63", "M-8 7v-8l4-3v3l4-3v3h3v-7h4v15z", "M-5 3h2M0 3h2")
_COAL = Icon("#6f7480", "M-8 6l1-6l4-2l2-4l5 1l1 4l3 2v5z", "M-3-2l2 3l-1 5M-1 1l6-2")
_GEAR = Icon(
    "#aeb8c2",
    "M-1.5-8h3l.5 2.5l2-1.2l2.7 2.7l-1.2 2l2.5.5v3l-2.5.5l1.2 2l-2.7 2.7l-2-1.2l-.5 2.5h-3l-.5-2.5l-2 1.2l-2.7-2.7"
    "l1.2-2l-2.5-.5v-3l2.5-.5l-1.2-2l2.7-2.7l2 1.2z",
    "M0-2a2 2 0 1 0 0 4a2 2 0 1 0 0-4",
)
_SCROLL = Icon("#f5e3b3", "M-6-8h12v16h-12z", "M-3-4h6M-3-1h6M-3 4l2 2l4-4")

ICONS = {
    "silk": Icon("#f08fb0", "M-7-8h14v2.5h-2.5v11h2.5v2.5h-14v-2.5h2.5v-11h-2.5z", "M-4-2l8-2M-4 1l8-2M-4 4l8-2"),
    "paper": Icon("#fdfdf8", "M-6-8h8l4 4v12h-12z", "M2-8v4h4M-3 0h6M-3 4h6"),
    "bento": Icon("#e2583f", "M-8-6h16v12h-16z", "M1-6v12M1 0h7M-5 0h3"),
    "lens": Icon(
        "#8fd6ee", "M-2-7.5a5.5 5.5 0 1 0 0 11a5.5 5.5 0 1 0 0-11M1.5 3l1.5-1.5l5 5l-1.5 1.5z", "M-5-2q0-3 3-3"
    ),
    "clock": Icon("#9fd39a", "M0-7.5a7.5 7.5 0 1 0 0 15a7.5 7.5 0 1 0 0-15", "M0-4.5v4.5l3 2"),
    "bulb": Icon("#ffdd45", "M-2.5 8v-5.5a5.6 5.6 0 1 1 5 0v5.5z", "M-2.5 5h5"),
    "knowledge": Icon("#b9c9f0", "M0-5q-4-3-8-1v11q4-2 8 1q4-3 8-1v-11q-4-2-8 1z", "M0-5v11"),
    "produce": Icon("#dcae6a", "M0-8l7 4v8l-7 4l-7-4v-8z", "M-7-4l7 4l7-4M0 0v8"),
    "export": _SCROLL,
    "contracts": _SCROLL,
    "invest": _FACTORY,
    "factories": _FACTORY,
    "mines": _COAL,
    "coal": _COAL,
    "machinery": _GEAR,
    "machines": _GEAR,
    "ships": Icon("#bfe0ee", "M-8 3h16l-3 4h-10zM0 1v-9l7 9zM-2 1v-7l-5 7z"),
    "trains": Icon("#8fb59b", "M-8 4v-11h6v5h5v-4h3v4h2v6z", "M-6 7h3M2 7h3M-8-2h6"),
    "market": Icon("#ee9d86", "M-8-2l2-5h12l2 5h-2v9h-12v-9z", "M-6-2h12M-2 7v-5h4v5"),
    "consolidate": Icon("#f0c24b", "M-3-8h6l-1.5 4q6.5 3 6 9q0 3-7.5 3t-7.5-3q-.5-6 6-9z", "M-2-4h4"),
    "yen": Icon("#f0c24b", "M0-7.5a7.5 7.5 0 1 0 0 15a7.5 7.5 0 1 0 0-15", "M-3-4l3 4l3-4M0 0v5M-2.5 1.5h5"),
    "blueprints": Icon("#79b0ea", "M-8-6h16v12h-16z", "M-4 3v-6l8 6z"),
    "regions": Icon("#b4d08c", "M-8-5l5-2l6 2l5-2v12l-5 2l-6-2l-5 2z", "M-3-7v12M3-5v12"),
    "wild": Icon("#d9b3f0", "M0-8l2 6l6 2l-6 2l-2 6l-2-6l-6-2l6-2z"),
}
