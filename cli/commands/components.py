"""`nippon components`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from nippon.engine import Components

components = typer.Typer(no_args_is_help=True, rich_markup_mode=None)


@components.callback()
def _components() -> None:
    """Use the numbers of your own box.

    \b
    Examples:
      nippon components export mine.toml
      nippon components check mine.toml
    """


@components.command()
def export(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file; - for standard output.")] = Path("-"),
    name: Annotated[str, typer.Option("--name", metavar="NAME", help="The name of your set.")] = "my-box",
) -> None:
    """Write a components file for you to correct.

    Every stand-in is marked, with a note on where to read its true value.

    \b
    Examples:
      nippon components export mine.toml
    """
    from nippon.cli.files import create, is_standard_stream
    from nippon.cli.views.components_guide import STAND_IN, guided_file
    from nippon.engine import Components

    text = Components(guided_file(name)).text
    if is_standard_stream(file):
        print(text, end="")
    else:
        create(file, text)
        print(f"Wrote {file}. Correct each {STAND_IN} in it, then run `nippon components check`.", file=sys.stderr)


@components.command()
def check(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A components file; - for standard input.")],
    games: Annotated[int, typer.Option(metavar="N", min=0, help="Random games for each number of players.")] = 100,
) -> None:
    """Check a components file, and try it out.

    Reports every fault, lists what differs from the shipped set, and plays random games.

    \b
    Examples:
      nippon components check mine.toml
    """
    from nippon.cli.files import read_input, source_name
    from nippon.cli.screen import say
    from nippon.engine import Components

    given = Components(read_input(file), source_name(file))
    say(f"{source_name(file)} has no faults. It is the set {given.name}, with the fingerprint {given.fingerprint}.")
    _compare(given)
    if games:
        _try_out(given, games)


def _compare(given: "Components") -> None:
    from nippon.cli.screen import columns, heading, indented, say
    from nippon.cli.views.components_report import differences, oddities, stand_ins_left
    from nippon.engine import Components

    shipped = Components.default().name
    changes = columns("Key", shipped, "Yours")
    changes.columns[0].no_wrap = True
    for change in differences(given):
        changes.add_row(*change)
    if changes.rows:
        say("", heading("What differs from the shipped set"), indented(changes))
    else:
        say("", f"No number differs from the shipped set, {shipped}.")
    if left := ", ".join(stand_ins_left(given)):
        say("", heading("Still as the stand-ins have it"), indented(left))
    doubts = [*oddities(given), *given.warnings]
    if changes.rows and given.name == shipped:
        doubts.append("name is that of the shipped set; choose your own, so that records tell the two apart")
    if doubts:
        say("", heading("Worth a second look"), *map(indented, doubts))


def _try_out(given: "Components", games: int) -> None:
    from statistics import fmean

    from nippon.cli.screen import columns, heading, indented, progress_bar, say
    from nippon.cli.views.components_report import hit_the_limit, random_game
    from nippon.engine.names import PLAYER_COUNTS, TURN_LIMIT

    grid = columns("Players", "Games", "Mean turns", "Mean VP", "Most VP", f"Cut off at {TURN_LIMIT} turns", right=0)
    with progress_bar("Playing random games", games * len(PLAYER_COUNTS)) as advance:
        for players in PLAYER_COUNTS:
            ends = []
            for seed in range(games):
                ends.append(random_game(given, players, seed))
                advance()
            vp = [points for end in ends for points in end.vp]
            turns, cut_off = fmean(end.turns_played for end in ends), sum(map(hit_the_limit, ends))
            grid.add_row(*(f"{figure:.0f}" for figure in (players, games, turns, fmean(vp), max(vp), cut_off)))
    say("", heading("Random games, all played to the end"), indented(grid))
