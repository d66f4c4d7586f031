"""`nippon tournament`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from nippon.cli.options import ComponentsOption, JsonOption, NetworkOption, SeedOption, load_components, load_network

if TYPE_CHECKING:
    from nippon.arena import Run, Standings

INTERRUPTED = 130


def _option(name: str, metavar: str, text: str, **limits: Any) -> Any:
    return typer.Option(name, metavar=metavar, help=text, show_default=False, **limits)


def tournament(
    bots: Annotated[list[str], typer.Argument(metavar="BOT...", help="Two or more; one may be named twice.")],
    players: Annotated[int, _option("--players", "N", "Seats at a table (default 2).", min=2, max=4)] = 2,
    games: Annotated[
        int | None, _option("--games", "G", "Games in all (default 100; with --sprt, at most 100000).", min=1)
    ] = None,
    seed: SeedOption = None,
    gauntlet: Annotated[
        bool, typer.Option("--gauntlet", help="The first bot against the field, instead of a round robin.")
    ] = False,
    move_time: Annotated[
        int, _option("--move-time", "MS", "A turn's time for bots with no budget of their own (default 20).", min=1)
    ] = 20,
    move_timeout: Annotated[
        int, _option("--move-timeout", "MS", "A slower turn forfeits the game (default 60000).", min=1)
    ] = 60_000,
    sprt: Annotated[bool, typer.Option("--sprt", help="Test one bot against another, and stop when decided.")] = False,
    elo0: Annotated[float | None, _option("--elo0", "E", "The SPRT's H0: a lead of E (default 0).")] = None,
    elo1: Annotated[float | None, _option("--elo1", "E", "The SPRT's H1: a lead of E (default 20).")] = None,
    alpha: Annotated[float | None, _option("--alpha", "P", "The SPRT's chance of a false H1 (default 0.05).")] = None,
    beta: Annotated[float | None, _option("--beta", "P", "The SPRT's chance of a false H0 (default 0.05).")] = None,
    workers: Annotated[int | None, _option("--workers", "W", "Local processes (default: one a core).", min=1)] = None,
    scheduler: Annotated[str | None, _option("--scheduler", "ADDRESS", "Play on this Dask cluster instead.")] = None,
    out: Annotated[Path | None, _option("--out", "DIR", "Keep everything here; the same command resumes.")] = None,
    csv: Annotated[Path | None, _option("--csv", "FILE", "Write the standings as CSV.")] = None,
    html: Annotated[Path | None, _option("--html", "FILE", "Write the report, one self-contained page.")] = None,
    as_json: JsonOption = False,
    components: ComponentsOption = None,
    network: NetworkOption = None,
) -> None:
    """Play bots against each other, and rate them.

    \b
    A BOT is one of these, with any settings after a colon. All take name=.
      random, greedy
      mcts                 time=MS, iterations, level, evaluator, threads, network
      grpc://HOST:PORT     time=MS, iterations, level, evaluator, tls, ca, cert,
                           key, token_file, token_env
      python:MODULE:CLASS  time=MS
      openspiel-mcts       simulations

    \b
    Examples:
      nippon tournament mcts greedy random --games 300 --out first-run
      nippon tournament mcts:time=50,name=slow mcts:time=5,name=fast --sprt
      nippon tournament python:my_bot:MyBot greedy --players 4 --gauntlet
    """
    given = {"elo0": elo0, "elo1": elo1, "alpha": alpha, "beta": beta}
    bounds = {name: value for name, value in given.items() if value is not None}
    if bounds and not sprt:
        raise typer.BadParameter("it needs --sprt", param_hint=f"--{next(iter(bounds))}")
    if workers is not None and scheduler is not None:
        raise typer.BadParameter("with --scheduler, the cluster's own workers play", param_hint="--workers")

    from nippon.arena import Run, Sprt, Tournament

    settings = Tournament(
        bots,
        players=players,
        games=games,
        seed=seed,
        gauntlet=gauntlet,
        sprt=Sprt(**bounds) if sprt else None,
        move_time_ms=move_time,
        move_timeout_ms=move_timeout,
        components=load_components(components),
        network=load_network(network),
    )
    with Run(settings, out) as run:
        _check_targets(csv, html)
        stop = _play(run, workers, scheduler, games)
        standings = run.standings()
        _print(standings, as_json)
        try:
            _export(run, standings, out, csv, html)
        finally:
            if stop:
                _tell_of_stop(stop, run, out)
    if stop:
        raise typer.Exit(INTERRUPTED if isinstance(stop, KeyboardInterrupt) else 1)


def _check_targets(*paths: Path | None) -> None:
    """Before the games, which may take hours."""
    import os

    from nippon.engine import NipponError

    for path in filter(None, paths):
        if path.is_dir():
            raise NipponError(f"{path}: cannot write it: it is a folder")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            reason = "no permission" if path.parent.is_dir() else f"there is no folder {path.parent}"
            raise NipponError(f"{path}: cannot write it: {reason}")


def _play(run: "Run", workers: int | None, scheduler: str | None, games: int | None) -> BaseException | None:
    """Play what is left, and return what stopped it early, if anything did."""
    import signal

    from nippon.arena import FolderError, PoolError, open_pool
    from nippon.cli.views.tournament_progress import announce, watch

    announce(run, games)
    if run.finished:
        return None
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with open_pool(workers, scheduler, threads_per_job=run.tournament.threads) as pool:
            watch(run, pool)
    except KeyboardInterrupt as interrupt:
        return interrupt
    except (FolderError, PoolError) as error:
        if not run.games_played:
            raise
        return error
    finally:
        signal.signal(signal.SIGTERM, usual)
    return None


def _print(standings: "Standings", as_json: bool) -> None:
    from nippon.arena.store.exports import standings_json
    from nippon.cli.screen import say
    from nippon.cli.views.tournament_tables import summary

    if as_json:
        print(standings_json(standings), flush=True)
    else:
        say(*summary(standings))


def _export(run: "Run", standings: "Standings", out: Path | None, csv: Path | None, html: Path | None) -> None:
    from nippon.arena.store.exports import write_standings_csv
    from nippon.arena.store.folder import REPORT, write_whole

    if csv:
        write_standings_csv(csv, standings)
    run.export()
    for path in filter(None, (html, out / REPORT if out and standings.games else None)):
        from nippon.reports.tournament import tournament_page

        write_whole(path, tournament_page(standings))


def _tell_of_stop(stop: BaseException, run: "Run", out: Path | None) -> None:
    from nippon.common.text import counted, printable

    reason = "Interrupted" if isinstance(stop, KeyboardInterrupt) else f"{printable(str(stop))}\nStopped"
    advice = "The same command resumes the run." if out else "A run with --out DIR can be resumed."
    print(f"{reason} after {counted(run.games_played, 'game')}. {advice}", file=sys.stderr)
