"""What `components check` tells of a sound set: how it differs from a shipped one, and how games go on it."""

from collections.abc import Callable, Iterator
from statistics import fmean

from rich.console import RenderableType

from nippon.cli.screen import columns, heading, indented
from nippon.common.text import printable
from nippon.engine import Components, Position, names
from nippon.engine.components import SHIPPED_SETS, is_shipped
from nippon.engine.components.comparison import differences, nearest_shipped, stand_ins_left
from nippon.engine.components.doubts import doubts
from nippon.engine.components.forms import inline
from nippon.engine.position import random_game


def comparison_view(given: Components) -> Iterator[RenderableType]:
    shipped = nearest_shipped(given.numbers)
    changes = columns("Key", shipped.name, "Yours")
    changes.columns[0].no_wrap = True
    for key, *values in differences(given.numbers, shipped):
        changes.add_row(key, *(printable(inline(value).as_string()) for value in values))
    if changes.rows:
        yield from ("", heading("What differs from the shipped set"), indented(changes))
    else:
        yield from ("", f"No number differs from the shipped set, {shipped.name}.")
    if left := ", ".join(stand_ins_left(given.numbers, shipped)):
        yield from ("", heading("Still as the stand-ins have it"), indented(left))
    queries = [*map(str, doubts(given)), *given.warnings]
    if given.name in SHIPPED_SETS and not is_shipped(given):
        queries.append("name: it is that of a shipped set; choose your own, so that records tell the two apart")
    if queries:
        yield from ("", heading("Worth a second look"), *map(indented, queries))


def random_games_view(given: Components, games: int, advance: Callable[[], None]) -> RenderableType:
    """Plays so many games for each number of players, and calls `advance` after each."""
    limit = names.TURN_LIMIT
    grid = columns("Players", "Games", "Mean turns", "Mean VP", "Most VP", f"Cut off at {limit} turns", right=0)
    for players in names.PLAYER_COUNTS:
        ends = []
        for seed in range(games):
            end = random_game(Position.new(players, seed, given), seed)[-1]
            ends.append(Position(end.table, given))  # which raises if the end is inconsistent
            advance()
        vp, turns = [points for end in ends for points in end.vp], [end.turns_played for end in ends]
        figures = (players, games, fmean(turns), fmean(vp), max(vp), sum(played >= limit for played in turns))
        grid.add_row(*(f"{figure:.0f}" for figure in figures))
    return grid
