"""`nippon components`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from nippon.cli.options import chosen_components, load_components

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
    start: Annotated[
        Path | None,
        typer.Option("--components", metavar="FILE", help="Start from this set; or set NIPPON_COMPONENTS."),
    ] = None,
) -> None:
    """Write a components file for you to correct.

    Every stand-in is marked, with a note on where to read its true value.

    \b
    Examples:
      nippon components export mine.toml
      nippon components export mine.toml --components stand-in-1
    """
    from nippon.cli.files import is_standard_stream
    from nippon.common.files import create_file
    from nippon.common.text import file_name
    from nippon.engine.components.comparison import STAND_IN
    from nippon.engine.components.file import check_numbers
    from nippon.engine.components.forms import guided_file

    numbers = load_components(start).numbers
    text = guided_file(check_numbers(numbers.model_dump(mode="json") | {"name": name}))
    if is_standard_stream(file):
        print(text, end="")
    else:
        create_file(file, text)
        advice = f"Correct each {STAND_IN} in it, then run `nippon components check`."
        print(f"Wrote {file_name(file)}. {advice}", file=sys.stderr)


@components.command()
def check(
    file: Annotated[
        Path | None,
        typer.Argument(metavar="FILE", help="A components file; - for standard input. Or set NIPPON_COMPONENTS."),
    ] = None,
    games: Annotated[int, typer.Option(metavar="N", min=0, help="Random games for each number of players.")] = 100,
) -> None:
    """Check a components file, and try it out.

    Reports every fault, lists what differs from the nearest shipped set and any likely slips, and plays random games.

    \b
    Examples:
      nippon components check mine.toml
    """
    from nippon.cli.files import read_input, source_name
    from nippon.cli.screen import heading, indented, progress_bar, say
    from nippon.cli.views.components_report import comparison_view, random_games_view
    from nippon.engine import Components
    from nippon.engine.components import names_shipped_set
    from nippon.engine.names import PLAYER_COUNTS

    if not (file := chosen_components(file)):
        raise typer.BadParameter("give the components file to check", param_hint="FILE")
    given = Components.load(file) if names_shipped_set(file) else Components(read_input(file), source_name(file))
    say(f"{source_name(file)} has no faults. It is the set {given.name}, with the fingerprint {given.fingerprint}.")
    say(*comparison_view(given))
    if games:
        with progress_bar("Playing random games", games * len(PLAYER_COUNTS)) as advance:
            grid = random_games_view(given, games, advance)
        say("", heading("Random games, all played to the end"), indented(grid))
