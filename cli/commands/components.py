"""`nippon components`."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from nippon.cli.options import (
    JsonOption,
    NetworkOption,
    SeedOption,
    chosen_components,
    chosen_network,
    load_components,
    load_network,
)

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


@components.command("list")
def list_boxes() -> None:
    """List the boxes in your data folder, which the web board saves.

    Every command but `serve` takes a box's name in place of its file.

    \b
    Examples:
      nippon components list
    """
    from nippon.cli.screen import complain
    from nippon.common.text import counted, file_name
    from nippon.engine.components import boxes

    for path, box in (found := boxes.boxes()):
        earlier = sum(each.components.fingerprint != box.fingerprint for each in boxes.versions(box.name))
        print(f"{box.name} {box.fingerprint}, with {counted(earlier, 'earlier version')}: {file_name(path)}")
    if not found:
        print(f"You have no box yet. Make one in `nippon web`, or put its file into {file_name(boxes.boxes_folder())}")
    for fault in boxes.faulty_boxes():
        complain(fault)


@components.command()
def update(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game, or any record.")],
    box: Annotated[
        Path | None,
        typer.Option("--components", metavar="FILE", help="The corrected set; by default, the game's own box."),
    ] = None,
) -> None:
    """Move a game to the corrected numbers of its box.

    Its turns are played again with them. If one no longer fits, the game goes on from its table in a new file.

    \b
    Examples:
      nippon components update friday.txt
      nippon components update friday.txt --components mine.toml
    """
    from nippon.cli.corrected_box import correct_file, correction_for
    from nippon.cli.files import choose, game_path, games_of, is_standard_stream, load_game
    from nippon.common.text import file_name

    if is_standard_stream(file):
        raise typer.BadParameter("it rewrites a file, so it can't take standard input", param_hint="FILE")
    path = game_path(file)
    if correction := correction_for(choose(games_of(path), 1, path), path, box):
        print(*correction.in_words(), correct_file(path, correction)[1], sep="\n")
    else:
        load_game(path, box, 1)  # which says why, if its set is not to be found
        print(f"{file_name(path)} has the latest numbers of its set already.")


@components.command()
def balance(
    file: Annotated[
        Path | None, typer.Argument(metavar="SET", help="A components file or a shipped set; or set NIPPON_COMPONENTS.")
    ] = None,
    players: Annotated[int, typer.Option(metavar="N", min=2, max=4, help="The seats.")] = 2,
    games: Annotated[int, typer.Option(metavar="G", min=2, max=100_000, help="Play so many games.")] = 400,
    iterations: Annotated[int, typer.Option(metavar="N", min=1, help="Search each turn for so many.")] = 400,
    seed: SeedOption = None,
    html: Annotated[Path | None, typer.Option(metavar="OUT", help="Also write a page with charts.")] = None,
    workers: Annotated[int | None, typer.Option(metavar="W", min=1, help="Processes; by default, one a core.")] = None,
    network: NetworkOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find out how a set plays: which seats, first turns, factories and contracts win.

    Equal bots play it. They show most about a set that they have learnt, so run `nippon fit` first.

    \b
    Examples:
      nippon components balance mine.toml --html balance.html
      nippon components balance stand-in-2 --players 4 --games 1000 --json
    """
    import json
    import random

    from nippon.arena import open_pool
    from nippon.arena.balance import Players, balance_of
    from nippon.cli.screen import progress_bar, say
    from nippon.cli.views.balance import balance_json, balance_view
    from nippon.common.files import check_outputs, write_all, write_file
    from nippon.common.text import printable
    from nippon.reports.balance import balance_page
    from nippon.search import Shelf

    box, seed = load_components(file), random.getrandbits(32) if seed is None else seed
    weights = load_network(network) or Shelf.current().network_for(box, players)
    check_outputs({"--html": html}, keep={"an input": [chosen_components(file), chosen_network(network)]})
    played, first = [], seed << 32
    with open_pool(workers) as pool, progress_bar("Playing games", games) as advance:
        for game in pool.map(Players(box, players, iterations, weights), range(first, first + games)):
            played.append(game)
            advance()
    tables, title = balance_of(played), f"How {box.name} plays with {players} players"
    method = (
        f"{games} games at {iterations} iterations a turn, with the set {box.fingerprint}, the network "
        f"{weights.fingerprint} and the seed {seed}. Each figure has its 95% interval."
    )

    def show() -> None:
        if not as_json:
            return say(printable(f"{title}. {method}"), *balance_view(tables))
        run = {"components": {"name": box.name, "fingerprint": box.fingerprint}, "network": weights.fingerprint}
        counts = {"players": players, "games": games, "iterations": iterations, "seed": seed}
        return print(json.dumps({**run, **counts, **balance_json(tables)}, indent=2))

    pages = [partial(write_file, html, balance_page(tables, title, method))] if html else []
    write_all(*pages, show)
