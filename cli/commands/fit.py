"""`nippon fit`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nippon.cli import options

if TYPE_CHECKING:
    from nippon.training.fitting import Fit
    from nippon.training.match import Outcome


def fit(
    components: Annotated[
        Path | None,
        typer.Argument(metavar="SET", help="A components file or a shipped set; or set NIPPON_COMPONENTS."),
    ] = None,
    players: Annotated[int, typer.Option(metavar="N", min=2, max=4, help="The seats at your table.")] = 2,
    minutes: Annotated[float, typer.Option(metavar="M", min=0.01, max=1e6, help="Go on for about so long.")] = 5,
    seed: options.SeedOption = None,
    workers: Annotated[
        int | None, typer.Option(metavar="W", min=1, help="Play in so many processes; by default, one a core.")
    ] = None,
    as_json: options.JsonOption = False,
) -> None:
    """Let the bot learn your box by playing it.

    Every command then plays that set with what it has learnt. Ctrl-C stops it at any time, and running it again goes
    further. It never keeps weights that lose their match against the ones before.

    \b
    Examples:
      nippon fit mine.toml
      nippon fit mine.toml --players 4 --minutes 30
    """
    from nippon.arena import open_pool
    from nippon.cli.screen import complain
    from nippon.cli.views.training import stopping_at_sigterm, timed_progress
    from nippon.training.fitting import Fit, FitStatus

    run = Fit(options.load_components(components), players, minutes, seed)
    try:
        with stopping_at_sigterm(), open_pool(workers) as pool, timed_progress(60 * minutes) as show:

            def on_progress(status: FitStatus) -> None:
                gain = f"; so far {_gain(status.gain)}" if status.gain else ""
                show(status.seconds, f"{status.games} games, {status.doing}{gain}")

            run.run(pool, on_progress)
    except KeyboardInterrupt:
        complain("Interrupted. The same command goes on from here.")
        raise
    _report(run, as_json)


def _gain(outcome: "Outcome") -> str:
    return f"{outcome.lead:+.1f} VP a game (\u00b1{2 * outcome.error:.1f})"


def _report(run: "Fit", as_json: bool) -> None:
    import json

    from nippon.cli.screen import say
    from nippon.common.text import file_name, printable
    from nippon.search.network.shelf import Shelf

    status, components = run.status, run.components
    if as_json:
        summary = {
            "components": {"name": components.name, "fingerprint": components.fingerprint},
            "players": run.players,
            "file": str(run.file) if run.file.exists() else None,
            "fingerprint": Shelf.current().network_for(components, run.players).fingerprint,
            "games": status.games,
            "improved": status.gain is not None,
            "match": status.gain and status.gain._asdict(),
        }
        print(json.dumps(summary, indent=2))
        return
    say(printable(f"It has played {status.games} games of {components.name}, and began from {status.started_from}."))
    if not (gain := status.gain):
        say("The new weights are not clearly better yet, so the old ones stay. Run it again to go further.")
        return
    say(
        f"In {gain.games} quick games against the weights from before, the new ones won {gain.win_rate:.0%}, where "
        f"{1 / run.players:.0%} would be even, with {_gain(gain)}.",
        f"Every command now uses them for {run.players} players on this set. Run it again to go further.",
    )
    print(f"They are kept in {file_name(run.file)}")
