"""`nippon train`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nippon.cli.options import JsonOption, SeedOption, chosen_components, chosen_network, load_components, load_network

if TYPE_CHECKING:
    from nippon.arena import Standings
    from nippon.common.pools.pool import Pool
    from nippon.search import Network
    from nippon.training.plan import Plan
    from nippon.training.run import Trainer

_MATCH_MS = 5
_CALIBRATION_SHARE, _LONGEST_CALIBRATION = 0.1, 300  # of the run, and in seconds


def train(
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help="Write the network here.")] = Path("network.nnet"),
    minutes: Annotated[
        float | None,
        typer.Option("--minutes", metavar="M", min=0.01, max=1e6, help="Train so long in all; 10 by default."),
    ] = None,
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
        bool | None,
        typer.Option("--add/--no-add", help="Keep the starting network for other sets and seats (default)."),
    ] = None,
    seed: SeedOption = None,
    games: Annotated[int, typer.Option("--games", metavar="G", min=0, help="Of the closing match; 0 for none.")] = 200,
    workers: Annotated[
        int | None, typer.Option("--workers", metavar="W", min=1, help="Local processes (default: one a core).")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster instead.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Train a network by self-play, into a file of its own. To fit the bot to your box, `nippon fit` is simpler.

    It saves as it goes. A run remembers its settings, so --out alone resumes it, and more --minutes extend it. It ends
    with a match against the network that it started from, at the smallest table that it trained on. Give other
    commands the result with --network.

    \b
    Examples:
      nippon train --components mine.toml --minutes 10 --out mine.nnet
      nippon train --out mine.nnet --minutes 30
      nippon train --new 192 --minutes 600 --scheduler tcp://head:8786
    """
    if units is not None and (other := "--network" if network else "--units" if wider else "--add" if add else ""):
        raise typer.BadParameter(
            f"a run starts from nothing or from a network, so not with {other}", param_hint="--new"
        )
    if workers is not None and scheduler is not None:
        raise typer.BadParameter("with --scheduler, the cluster's own workers play", param_hint="--workers")

    from nippon.arena import open_pool
    from nippon.cli.screen import complain
    from nippon.cli.views.training import stopping_at_sigterm
    from nippon.common.files import check_outputs
    from nippon.common.text import file_name
    from nippon.search import Network
    from nippon.search.network.weights import FORMAT
    from nippon.training.run import checkpoint_beside, trainer_for

    for option, width in (("--new", units), ("--units", wider)):
        if width is not None and width not in (widths := FORMAT.widths):
            allowed = f"a multiple of {widths.step} from {widths[0]} to {widths[-1]}"
            raise typer.BadParameter(f"must be {allowed}, not {width}", param_hint=option)
    chosen, given = chosen_components(components), load_network(network)
    asked = {
        "start": given,
        "components": chosen and load_components(components),
        "players": players and frozenset(players),
        "width": units or wider,
        "seed": seed,
        "minutes": minutes,
        "adds": add,
    }
    asked = {key: value for key, value in asked.items() if value is not None} | ({"start": None} if units else {})
    outputs = {"--out": out, "the checkpoint of --out": checkpoint_beside(out)}
    check_outputs(outputs, keep={"an input": [chosen, chosen_network(network)]})
    trainer = trainer_for(out, asked)
    try:
        with stopping_at_sigterm(), open_pool(workers, scheduler) as pool:
            _learn(trainer, pool)
            rival = trainer.plan.start or Network.default()
            standings = _match(trainer.plan, trainer.network, rival, games, pool) if games else None
    except KeyboardInterrupt:
        complain(f"Interrupted. {file_name(out)} holds the network so far, and the same command resumes.")
        raise
    _report(trainer, out, standings, as_json)


def _learn(trainer: "Trainer", pool: "Pool") -> None:
    from nippon.cli.screen import complain
    from nippon.cli.views.training import timed_progress
    from nippon.training.run import Progress

    state, total = trainer.state, 60 * trainer.plan.minutes
    if state.games:
        further = " It has had its minutes; give more --minutes to go further." * (state.seconds >= total)
        complain(f"Resuming after {state.seconds / 60:.1f} minutes and {state.games} games.{further}")
    with timed_progress(total) as show:

        def on_progress(progress: Progress) -> None:
            losses = progress.losses
            errors = f", VP error {losses.lead:.2f}, policy loss {losses.policy:.2f}" if losses else ""
            show(progress.seconds, f"{progress.games} games{errors}")

        if state.seconds < total:
            trainer.train(pool, total, on_progress)
            show(total, f"{state.games} games, measuring its odds and ratings")
            trainer.calibrate(pool, min(_CALIBRATION_SHARE * total, _LONGEST_CALIBRATION))


def _match(plan: "Plan", trained: "Network", rival: "Network", games: int, pool: "Pool") -> "Standings":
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


def _report(trainer: "Trainer", out: Path, standings: "Standings | None", as_json: bool) -> None:
    import json

    from nippon.cli.screen import say
    from nippon.cli.views.tournament_tables import standings_table
    from nippon.common.text import file_name

    trained = standings.bots[0] if standings else None
    if as_json:
        keys = ("games", "win_rate", "win_rate_interval")
        match = {key: getattr(trained, key) for key in keys} if trained else None
        summary = {"file": str(out), "fingerprint": trainer.network.fingerprint, "games": trainer.state.games}
        print(json.dumps(summary | {"match": match}, indent=2))
        return
    say(f"Wrote {file_name(out)} ({trainer.network.fingerprint}) after {trainer.state.games} games of self-play.")
    if standings and trained:
        say("", f"At {_MATCH_MS} ms a turn:", standings_table(standings))
        if trained.win_rate_interval and trained.win_rate_interval[0] <= 1 / min(trainer.plan.players):
            say("", "The match does not show that it is stronger. Train for longer, or keep the other network.")
