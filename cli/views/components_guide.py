"""The shipped components file, with notes for somebody who has the game in front of them."""

import json
import re
import textwrap

from nippon.engine import Components
from nippon.engine.components.schema import Gains, Lasting, Once

STAND_IN, LIKELY = "STAND-IN", "LIKELY"
_WIDTH = 100

_INTRODUCTION = f"""\
Nippon's numbers, to be corrected from your own box.

{STAND_IN} marks a value that was made up to give a playable game: replace it.
{LIKELY} marks one that is probably right: compare it.
The rest is confirmed, and needs no attention.

The notes say where to look as far as the rules tell; their writers did not have the box. Write yen in full (12000).

Check the file:     nippon components check FILE
Then play with it:  nippon play --components FILE"""

_NOTES = {
    "name": "Records carry this name, and a fingerprint of the numbers. Keep the file for as long as its records.",
    "start": "What each player begins with; `vp` is by seat.",
    "players.transport_spaces": "Count one region's spaces for ships and trains that are open to this many players.",
    "players.region_vp": "The VP for first, second and third place in a region, at each of the three scorings. "
    "See the rulebook on scoring.",
    "players.4.rows": "The rows of waiting workers that set-up fills for four players.",
    "costs": "`track_steps` is the price of 1, 2 and 3 steps of knowledge or mines; `wage` is for each colour.",
    "tracks.income": "Read the yen on every step of the income track, from the step where a player starts to the top. "
    "Each track may have any length.",
    "tracks.coal": "Read the coal track in the same way. `stars` has the stars that a player on each step counts at "
    "the end, so it has one entry for each value, and 0 before the first star.",
    "tracks.knowledge": "Read the knowledge track like the coal track. Every step needs a value.",
    "levels": "For the factories of each level: the `coal` that one run costs, and the `influence` tile that 1, 2 and "
    "3 goods place in a city.",
    "influence.tiles": "The values on one player's ten influence tiles.",
    "regions.bonus": "What placing a tile gains in each region of the map. Number the regions 1 to 4 in any way, and "
    "keep to it in your games.",
    "cities.tiles": "One entry for each city tile: its four products, in order round the tile, starting anywhere. "
    "Go round all of them in the direction in which a city's foreign numbers rise. "
    "Only random set-ups use this list, so skip it if you always type in your own.",
    "transport.column_income": "A player's six ships and six trains form six columns. "
    "Read the income steps that clearing each column gains.",
    "transport.ship_stars": "The stars that count at the end with 0, 1, ... 6 of a player's ships built.",
    "transport.train_stars": "The same for trains.",
    "rewards.best_multiplier": "The best reward for consolidating with 0, 1, ... 6 workers; 0 is none. "
    "See the rulebook on Consolidate.",
    "rewards.bonus": "What a reward tile of each kind gives when it is taken.",
    "achievements.uncovered": "The multiplier of an achievement with no reward tile on it. Our sources disagree: "
    "see the rulebook on the final scoring, and write 0 if such an achievement pays nothing.",
    "achievements.region_units": "The units of the regions achievement for having tiles in 0, 1, 2, 3 and 4 regions. "
    "[0, 1, 2, 3, 4] pays for each region.",
    "contracts": "One line for each of a player's eight contracts, numbered in any order. `goods` has the amounts that "
    f"it asks for, each from a different factory. It may pay: {', '.join(Gains.model_fields)}.",
    "factories": "One line for each factory tile, with its bonus. Number the four tiles of a product in any order. "
    "A tile may have several effects, or none: `{}`.\n"
    f"`once`, when it is built: {', '.join(Once.model_fields)}.\n"
    f"`lasting`, from then on: {', '.join(Lasting.model_fields)}.\n"
    "`knowledge_steps` and `mines_steps` are extra steps with each such action; `coal_discount` and `extra_goods` are "
    "for this factory alone; `export_` is for each contract and `market_vp` for each tile.\n"
    'If no key fits, write `{ unmodelled = "what the tile says" }`. The bonus then does nothing.',
}


def guided_file(name: str) -> str:
    """The same numbers as the shipped set, under another name."""
    shipped = Components.default()
    provenance = shipped.numbers.provenance
    marks = dict.fromkeys(provenance.likely, LIKELY) | dict.fromkeys(provenance.stand_in, STAND_IN)
    notes, lines, section = dict(_NOTES), _comment(_INTRODUCTION), ""
    for line in shipped.text.splitlines():
        if heading := re.match(r"\[(.+?)\]", line):
            section = heading[1]
        if section == "provenance" or line.startswith("#") or not line:
            continue
        if heading:
            lines += ["", *_comment(notes.pop(section, "")), line]
        elif assignment := re.match(r"([\w-]+) = [^#]*", line):
            keys = _keys(f"{section}.{assignment[1]}".lstrip("."), line)
            line = f"name = {json.dumps(name, ensure_ascii=False)}" if keys[0] == "name" else assignment[0].rstrip()
            mark = next((f"  # {marks[key]}" for key in keys if key in marks), "")
            lines += [*(text for key in keys for text in _comment(notes.pop(key, ""))), line + mark]
        else:
            lines.append(line)
    return "\n".join(lines) + "\n"


def _keys(key: str, line: str) -> list[str]:
    """Every way in which `[provenance]` may name a line: by its key, a section above it, or with no number."""
    parts = key.split(".")
    unnumbered = ".".join(part for part in parts if not part.isdigit())
    inner = [f"{unnumbered}.{name}" for name in re.findall(r"[{,] (\w+) =", line)]
    return [key, unnumbered, parts[0], *inner]


def _comment(note: str) -> list[str]:
    wrapped = (line for paragraph in note.splitlines() for line in textwrap.wrap(paragraph, _WIDTH) or [""])
    return [f"# {line}".rstrip() for line in wrapped]
