"""Line drawings 16 units wide, as SVG paths about their centre, by the game's words."""

_BOOK = "M0-5q-4-3-8-1v11q4-2 8 1q4-3 8-1v-11q-4-2-8 1v11"
_FACTORY = "M-8 7v-8l4-3v3l4-3v3h3v-7h4v15zM-5 3h2M0 3h2"
_COAL = "M-8-1h16l-2 6h-12zM-6-1l2-4l3 1l2-3l3 2l2 4M-4 7.5h1M3 7.5h1"
_GEAR = "M0-5a5 5 0 1 0 0 10a5 5 0 1 0 0-10M0-8v3M0 8v-3M-8 0h3M8 0h-3M-6-6l2.5 2.5M6 6l-2.5-2.5"
_GEAR += "M-6 6l2.5-2.5M6-6l-2.5 2.5M-1 0h2"
_SCROLL = "M-6-8h12v16h-12zM-3-4h6M-3-1h6M-3 4l2 2l4-4"

ICONS = {
    "silk": "M-7-7h14M-7 7h14M-4-7v14M4-7v14M-4-2l8-2M-4 1l8-2M-4 4l8-2",
    "paper": "M-6-8h8l4 4v12h-12zM2-8v4h4M-3 0h6M-3 4h6",
    "bento": "M-8-6h16v12h-16zM1-6v12M1 0h7M-5 0h3",
    "lens": "M-2-7a5 5 0 1 0 0 10a5 5 0 1 0 0-10M2 2l5 5",
    "clock": "M0-7a7 7 0 1 0 0 14a7 7 0 1 0 0-14M0-4v4l3 2",
    "bulb": "M-2 5v-3a5.3 5.3 0 1 1 4 0v3zM-2 8h4",
    "knowledge": _BOOK,
    "produce": "M0-8l7 4v8l-7 4l-7-4v-8zM-7-4l7 4l7-4M0 0v8",
    "export": _SCROLL,
    "contracts": _SCROLL,
    "invest": _FACTORY,
    "factories": _FACTORY,
    "mines": _COAL,
    "coal": _COAL,
    "machinery": _GEAR,
    "machines": _GEAR,
    "ships": "M-8 3h16l-3 4h-10zM-1 3v-11l7 8h-7M-1-5l-5 5h5",
    "trains": "M-8 4v-11h6v5h5v-4h3v4h2v6zM-6 7h3M2 7h3M-8-2h6",
    "market": "M-8-2l2-5h12l2 5zM-6-2v9h12v-9M-2 7v-5h4v5",
    "consolidate": "M-7-1a7 7 0 0 1 13-3M7-8v5h-5M7 1a7 7 0 0 1-13 3M-7 8v-5h5",
    "yen": "M-5-7l5 7l5-7M0 0v8M-4 1h8M-4 4h8",
    "blueprints": "M-8-6h16v12h-16zM-4 3v-6l8 6z",
    "regions": "M-8-5l5-2l6 2l5-2v12l-5 2l-6-2l-5 2zM-3-7v12M3-5v12",
    "wild": "M0-8l2 6l6 2l-6 2l-2 6l-2-6l-6-2l6-2z",
    "city": "M0-10v2M-6-4q4-1 6-4q2 3 6 4zM-3-4v3M3-4v3M-9 2q4-1 6-3h6q2 2 6 3zM-5 2v5h10v-5",
}
