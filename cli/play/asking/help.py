"""What `help` says: the commands, and the rules by topic."""

from collections.abc import Iterable, Mapping, Sequence

from rich.console import Group, RenderableType

from nippon.cli.screen import columns, heading, indented
from nippon.common.text import unknown
from nippon.engine import NotationError
from nippon.engine.explain.topics import Topic, topic_name

COMMANDS = {
    "hint": "the best turns, or the best ways to finish the one begun",
    "back": "take back the last choice of this turn",
    "undo": "take back what you last entered; `undo 12` goes back to turn 12",
    "redo": "enter again what was taken back; `redo all` does all of it",
    "forget": "drop what was taken back, so that the bots choose anew",
    "fix": "correct the table, as in `fix seat 0 yen 4000`; see `help fix`",
    "history": "the turns so far, with their numbers",
    "table": "draw the table again",
    "factories": "the factories and their bonuses",
    "contracts": "the contracts and what they pay",
    "tracks": "the values and stars on the tracks",
    "score": "the score if the game ended now",
    "midgame": "type in a game that is already under way",
    "help": "this list; `help market` and the like give a rule",
    "quit": "leave; the game is saved after every turn",
}
_TURNS = {
    "knowledge red 2": "buy 2 steps with a red worker; `mines` is alike",
    "invest red silk-2": "build that factory",
    "invest red bulb-1 yen": "the same, with a place for its bonus tile",
    "produce grey silk bento": "run these factories",
    "machinery white silk spare": "a machine step for silk, and a spare one",
    "ships red 1 3": "build in regions 1 and 3; `trains` is alike",
    "export black 1=silk+paper": "fulfil contract 1 from these factories",
    "export black 4=silk*1+wild": "1 wild good helps silk; the rest is all wild",
    "market red 2a:silk=3": "place a 3 on silk in city 2a",
    "consolidate coal x3 ships": "put the x3 coal reward on the ships achievement",
    "upgrade coal; consolidate": "upgrades go before or after the main move",
}
_CORRECTIONS = {
    "fix seat 0 yen 4000": "also vp, coal, blueprints, wild-goods and spare-machines",
    "fix seat 0 coal-step 3": "counted from 0; also income-step and knowledge-step",
    "fix seat 0 workers r r blu": "all that it holds, or none; so too factories and contracts",
    "fix seat 0 goods silk 2": "only those named; so too machines",
    "fix seat 0 ships 1 3 3": "the region of each; so too trains",
    "fix seat 0 achievements yen x3": "only those named; `yen none` takes the tile off",
    "fix city 1a s p 3 1 be l": "its products; after one with a tile, the value and the seat",
    "fix slot 2 r w; row 1 none": "`;` joins corrections that belong together",
    "fix rewards x3 1 0 2": "the tiles left of yen, coal and blueprints",
    "fix marker 4": "also seat-to-move, final-turns-left and extra-tiles",
}


def help_view(word: str, rules: Sequence[Topic], commands: Iterable[str]) -> RenderableType:
    """Help on a rule or a command, or with no word on all that can be typed here."""
    if not word:
        how = "Pick a number from the menu, step by step, or type a turn; Tab completes it."
        here = {name: does for name, does in COMMANDS.items() if name in commands}
        names = indented(", ".join(rule.name for rule in rules))
        return Group(how, _grid(_TURNS), heading("Commands"), _grid(here), heading("Rules, after `help`"), names)
    if word == "fix":
        how = "Say what is on the table now. Leave the value out to see it first; Tab lists the pieces."
        return Group(how, _grid(_CORRECTIONS))
    if rule := next((rule for rule in rules if rule.name == topic_name(word)), None):
        examples = {
            turn: does for turn, does in _TURNS.items() if turn.startswith(rule.name) or rule.name in does.split("`")
        }
        return Group(heading(rule.title), rule.text, *[_grid(examples)] * bool(examples))
    if word in COMMANDS:
        return _grid({word: COMMANDS[word]})
    raise NotationError(unknown("topic", word, [rule.name for rule in rules]))


def _grid(rows: Mapping[str, str]) -> RenderableType:
    grid = columns("", "")
    for row in rows.items():
        grid.add_row(*row)
    return indented(grid)
