"""`nippon train`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nippon.cli.options import MAX_32_BITS, JsonOption, chosen_components, load_components, load_network

if TYPE_CHECKING:
    from nippon.arena import Standings
    from nippon.common.pools.pool import Pool
    from nippon.search import Network
    from nippon.training.run import Trainer, TrainingPlan

_MATCH_MS = 5
_INTERRUPTED = 130
_SECONDS_BETWEEN_LINES = 15


def train(
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help="Write the network here.")] = Path("network.nnet"),
    minutes: Annotated[float, typer.Option("--minutes", metavar="M", min=0.01, max=1e6, help="Train so long.")] = 10,
    components: Annotated[
        Path | None, typer.Option("--components", metavar="FILE", help="Train on this set, instead of on varied ones.")
    ] = None,
    network: Annotated[
        Path | None, typer.Option("--network", metavar="FILE", help="Start from this network, not the shipped one.")
    ] = None,
    units: Annotated[
        int | None, typer.Option("--new", metavar="UNITS", help="Start from nothing, with 32, 64, ... 512 units.")
    ] = None,
    wider: Annotated[
        int | None, typer.Option("--units", metavar="UNITS", help="Widen the starting network to so many units.")
    ] = None,
    players: Annotated[
        list[int] | None,
        typer.Option("--players", metavar="N", min=2, max=4, help="Play only with so many seats; repeat it."),
    ] = None,
    add: Annotated[
        bool, typer.Option("--add", help="Keep the starting network for all other sets and numbers of seats.")
    ] = False,
    seed: Annotated[int, typer.Option("--seed", metavar="S", min=0, max=MAX_32_BITS, help="Of the games.")] = 0,
    games: Annotated[int, typer.Option("--games", metavar="G", min=0, help="Of the closing match; 0 for none.")] = 200,
    workers: Annotated[
        int | None, typer.Option("--workers", metavar="W", min=1, help="Local processes (default: one a core).")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster instead.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Fit the network to your box by self-play.

    It saves as it goes, and after Ctrl-C or a kill the same command resumes. It ends with a match against the network
    that it started from, at the smallest table that it trained on. Give other commands the result with --network.

    \b
    Examples:
      nippon train --components mine.toml --minutes 10 --out mine.nnet
      nippon train --components mine.toml --players 4 --add --out mine.nnet
      nippon train --new 192 --minutes 600 --scheduler tcp://head:8786
    """
    if units is not None and (other := "--network" if network else "--units" if wider else "--add" if add else ""):
        raise typer.BadParameter(
            f"a run starts from nothing or from a network, so not with {other}", param_hint="--new"
        )
    if workers is not None and scheduler is not None:
        raise typer.BadParameter("with --scheduler, the cluster's own workers play", param_hint="--workers")

    import signal

    from nippon.arena import open_pool
    from nippon.cli.screen import complain
    from nippon.common.extras import require
    from nippon.common.files import check_outputs
    from nippon.common.text import file_name
    from nippon.search import Network
    from nippon.search.network.file import ANY_PLAYERS
    from nippon.search.network.weights import FORMAT

    for option, width in (("--new", units), ("--units", wider)):
        if width is not None and width not in (widths := FORMAT.widths):
            allowed = f"a multiple of {widths.step} from {widths[0]} to {widths[-1]}"
            raise typer.BadParameter(f"must be {allowed}, not {width}", param_hint=option)
    chosen = chosen_components(components)
    component_set = load_components(components) if chosen else None
    rival = load_network(network) or Network.default()
    require("torch", "train", "Training")
    from nippon.training.run import Trainer, TrainingPlan

    sizes = frozenset(players or ANY_PLAYERS)
    plan = TrainingPlan(out, minutes, None if units else rival, component_set, units or wider or 0, seed, sizes, add)
    check_outputs({"--out": out, "the checkpoint of --out": plan.checkpoint}, keep={"an input": [chosen, network]})
    trainer = Trainer(plan)
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with open_pool(workers, scheduler) as pool:
            _learn(trainer, pool)
            standings = _match(trainer.plan, trainer.network, rival, games, pool) if games else None
    except KeyboardInterrupt:
        complain(f"Interrupted. {file_name(out)} holds the network so far, and the same command resumes.")
        raise typer.Exit(_INTERRUPTED) from None
    finally:
        signal.signal(signal.SIGTERM, usual)
    trainer.finish()
    _report(trainer, standings, as_json)


def _learn(trainer: "Trainer", pool: "Pool") -> None:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    from nippon.cli.screen import complain
    from nippon.training import run as training

    if trainer.resumed:
        complain(f"Resuming after {trainer.seconds / 60:.1f} minutes and {trainer.games} games.")
    console, line_due = Console(stderr=True), 0.0
    parts = (BarColumn(20), TaskProgressColumn(), "{task.description}")
    with Progress(*parts, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("starting", total=60 * trainer.plan.minutes, completed=round(trainer.seconds))

        def show(progress: training.Progress) -> None:
            nonlocal line_due
            text = f"{progress.seconds / 60:.1f} min, {progress.games} games"
            if progress.losses:
                text += f", VP error {progress.losses.lead:.2f}, policy loss {progress.losses.policy:.2f}"
            bar.update(task, completed=progress.seconds, description=text)
            if not console.is_terminal and progress.seconds >= line_due:
                line_due = progress.seconds + _SECONDS_BETWEEN_LINES
                complain(text)

        trainer.train(pool, show)


def _match(plan: "TrainingPlan", trained: "Network", rival: "Network", games: int, pool: "Pool") -> "Standings":
    from nippon.arena import Run, Tournament
    from nippon.arena.bots.specs import BotSpec
    from nippon.cli.views.tournament_progress import watch

    rivals_name = "start" if plan.start else "shipped"
    bots = [
        BotSpec(kind="mcts", name="trained", settings={"network": trained}),
        BotSpec(kind="mcts", name=rivals_name, settings={"network": rival}),
    ]
    settings = Tournament(
        bots,
        players=min(plan.players),
        gauntlet=True,
        games=games,
        seed=plan.seed,
        move_time_ms=_MATCH_MS,
        components=plan.components,
    )
    with Run(settings) as match:
        watch(match, pool)
        return match.standings()


def _report(trainer: "Trainer", standings: "Standings | None", as_json: bool) -> None:
    import json

    from nippon.cli.screen import say
    from nippon.cli.views.tournament_tables import standings_table
    from nippon.common.text import file_name

    trained = standings.bots[0] if standings else None
    if as_json:
        keys = ("games", "win_rate", "win_rate_interval")
        match = {key: getattr(trained, key) for key in keys} if trained else None
        summary = {"file": str(trainer.plan.out), "fingerprint": trainer.network.fingerprint, "games": trainer.games}
        print(json.dumps(summary | {"match": match}, indent=2))
        return
    say(
        f"Wrote {file_name(trainer.plan.out)} ({trainer.network.fingerprint}) after {trainer.games} games of self-play."
    )
    if standings and trained:
        say("", f"At {_MATCH_MS} ms a turn:", standings_table(standings))
        if trained.win_rate_interval and trained.win_rate_interval[0] <= 1 / min(trainer.plan.players):
            say("", "The match does not show that it is stronger. Train for longer, or keep the other network.")
