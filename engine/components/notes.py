"""Where to read each number in the box, for somebody who has the game in front of them."""

from nippon.engine.components.comparison import LIKELY, STAND_IN
from nippon.engine.components.effects import EFFECTS, GAINS, TRIGGERS


def _explained(group: str) -> str:
    """A line for each effect that is not a gain."""
    effects = [effect for effect in EFFECTS if effect.group == group and effect not in GAINS]
    return "".join(f"  {effect.key:20}{effect.text()}\n" for effect in effects)


_GAINS = ", ".join(gain.key for gain in GAINS)

INTRODUCTION = f"""\
Nippon's numbers, to be corrected from your own box.

{STAND_IN} marks a value that was made up to give a playable game: replace it.
{LIKELY} marks one that is probably right: compare it.
The rest is confirmed, and needs no attention.

The notes say where to look as far as the rules tell; their writers did not have the box. Write yen in full (12000).

Check the file:     nippon components check FILE
Then play with it:  nippon play --components FILE"""

NOTES = {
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
    f"it asks for, each from a different factory. It may pay: {_GAINS}.",
    "end.tie": 'Who wins with equal VP: "share" for all of them, "last" for the one who moved last, as a digest of the '
    "rulebook has it. See the rulebook on the final scoring.",
    "factories": "One line for each factory tile, with its bonus. Number the four tiles of a product in any order. "
    "A tile may have several effects, or none: `{}`.\n\n"
    f"The gains are: {_GAINS}.\n"
    f"`once`, when it is built: any gain, and\n{_explained('once')}"
    f"`lasting`, from then on:\n{_explained('lasting')}"
    f"`on` pays gains for each such action of its owner: {', '.join(TRIGGERS['on'])}.\n"
    f"`each` pays them for each step, run, piece, contract or tile of one: {', '.join(TRIGGERS['each'])}.\n"
    "For example: { on = { trains = { wild_goods = 1 } }, each = { market = { vp = 1 } } }\n\n"
    'If no key fits, write `{ unmodelled = "what the tile says" }`. The bonus then does nothing.',
}
