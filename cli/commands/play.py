"""`nippon play`."""

from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from nippon.cli import options


def play(
    file: Annotated[
        Path | None,
        typer.Argument(metavar="FILE", help="A saved game, any record or a position's JSON, to go on from."),
    ] = None,
    after: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Go on after turn N, in a new file; FILE stays as it is.")
    ] = None,
    game: options.GameOption = None,
    players: Annotated[int | None, typer.Option(metavar="N", min=2, max=4, help="The seats; 2 by default.")] = None,
    seat: Annotated[
        list[int] | None, typer.Option(metavar="K", min=0, max=3, help="A person's seat, 0 by default; repeat it.")
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Bots take every seat.")] = False,
    level: Annotated[
        int | None, typer.Option(metavar="L", min=0, max=8, help="1 is the weakest; 0 is full strength.")
    ] = None,
    elo: options.EloOption = None,
    seed: options.SeedOption = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A new file for the game; nippon-game-1.txt by default.")
    ] = None,
    table: Annotated[
        bool | None, typer.Option("--table/--no-table", help="Type in the set-up and draws of a physical game.")
    ] = None,
    midgame: Annotated[bool, typer.Option("--midgame", help="Type in a physical game that is under way.")] = False,
    time: options.TimeOption = None,
    iterations: options.IterationsOption = None,
    threads: options.ThreadsOption = None,
    evaluator: options.EvaluatorOption = None,
    network: options.NetworkOption = None,
    components: options.ComponentsOption = None,
    server: options.ServerOption = None,
    tls: options.TlsOption = False,
    tls_ca: options.TlsCaOption = None,
    tls_cert: options.TlsCertOption = None,
    tls_key: options.TlsKeyOption = None,
    token_file: options.TokenFileOption = None,
) -> None:
    """Play against the bot, or against each other.

    Pick each turn from menus, or type it. The game is saved after every turn, with its seats and settings. With no
    options, it first asks how strong an opponent you want.

    \b
    Examples:
      nippon play --level 3
      nippon play --elo 800
      nippon play --players 4 --seat 0 --seat 2 --save friday.txt
      nippon play friday.txt
      nippon play friday.txt --after 30
      nippon play --table --players 3 --seat 0 --seat 1
      nippon play --table --midgame
    """
    from nippon.cli.advisers import ServerOptions, lacks_weights, open_adviser
    from nippon.cli.files import game_path, keep_set
    from nippon.cli.play.asking.input import at_terminal
    from nippon.cli.play.asking.opponent import ask_strength
    from nippon.cli.play.fitting import offering_a_fit
    from nippon.cli.play.new_numbers import offer_new_numbers
    from nippon.cli.play.sitting import sit_down
    from nippon.cli.play.start import Wishes, new_game, resumed_game
    from nippon.common.text import file_name
    from nippon.engine import NipponError
    from nippon.search.levels import LOWEST_ELO, MAX_ELO

    if watch and seat:
        raise typer.BadParameter("give --watch or --seat, not both")
    if level and elo is not None:
        raise typer.BadParameter("give --level or --elo, not both")
    if elo is not None and not LOWEST_ELO <= elo <= MAX_ELO:
        raise typer.BadParameter(f"must be from {LOWEST_ELO} to {MAX_ELO}, not {elo}", param_hint="--elo")
    if "-" in (str(file), str(save)):
        raise typer.BadParameter("a game is kept in a file, and standard input is for its turns")
    if (after is not None or game) and not file:
        raise typer.BadParameter("it needs a FILE with the turns", param_hint="--game" if game else "--after")
    if midgame and (file or table is False):
        raise typer.BadParameter(
            "it begins a new game at a table; leave out FILE and --no-table", param_hint="--midgame"
        )
    settings = {
        "people": () if watch else seat and tuple(sorted(set(seat))),
        "level": level,
        "elo": elo,
        "seed": seed,
        "table": midgame or table,
        "time_ms": time,
        "iterations": iterations,
        "evaluator": evaluator,
    }
    wishes = Wishes(players, save, components, network, settings)
    if not (file or watch or server) and wishes.are_none and at_terminal():
        wishes = replace(wishes, settings=settings | ask_strength())
    file = file and game_path(file)
    if file and after is None and not save:  # else FILE stays as it is
        file = offer_new_numbers(file, components)
    start = resumed_game(file, game, after, wishes) if file else new_game(wishes)
    keep_set(start.components)
    remote = ServerOptions(server, tls, tls_ca, tls_cert, tls_key, token_file)
    if not (server or network) and start.network and not start.network.is_file():
        raise NipponError(f"the game's network, {file_name(start.network)}, is not there; name it with --network")
    may_learn = not server and at_terminal() and lacks_weights(start.components, start.players, start.network)
    with (
        open_adviser(remote, threads, network if server else start.network) as adviser,
        offering_a_fit(start.components, start.players) if may_learn else nullcontext(),
    ):
        sit_down(start, adviser, remote, midgame=midgame)
