"""What a tournament shows on standard error while it runs."""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import islice

from rich.console import Console, Group
from rich.live import Live
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn, TimeRemainingColumn

from nippon.arena import Pool, Run
from nippon.arena.schedule import tables
from nippon.cli.views.tournament_tables import percent, sprt_line, standings_table
from nippon.common.text import counted

REDRAW_SECONDS = 1
LOG_SECONDS = 10
IDLE_PER_BUSY = 100  # showing the standings may take a hundredth of the time, which the bots would otherwise have
FORFEITS_TOLD = 3  # of each bot


def announce(run: Run, games_asked: int | None) -> None:
    tournament = run.tournament
    rotations = tournament.games // tournament.players
    if games_asked not in (None, tournament.games):
        _tell(f"Playing {tournament.games} games, to complete the last seat rotation.")
    if any(islice(tables(len(tournament.bots), tournament.players, tournament.gauntlet), rotations, None)):
        _tell(f"{counted(tournament.games, 'game')} are too few for every table of these bots to play.")
    if run.games_played:
        _tell(f"{'Already finished' if run.finished else 'Resuming'} after {counted(run.games_played, 'game')}.")


def watch(run: Run, pool: Pool) -> None:
    """Play the games: on a terminal with a bar and live standings, and elsewhere with a line now and then."""
    console = Console(stderr=True, markup=False, highlight=False, emoji=False)
    live = console.is_interactive
    forfeits = Counter[str]()
    due = 0.0
    with _live_view(run, console) if live else _logged_view(run) as show, closing(run.play(pool)) as games:
        for game in games:
            if game.forfeit:
                name = run.tournament.bots[game.seats[game.forfeit.seat].bot].name
                forfeits[name] += 1
                if forfeits[name] <= FORFEITS_TOLD:
                    console.print(f"game {game.game}: {name} forfeits: {game.forfeit.reason}", soft_wrap=True)
            if (started := time.monotonic()) >= due and run.games_counted:
                show()
                busy = time.monotonic() - started if due else 0  # the first time also loads SciPy
                due = started + max(REDRAW_SECONDS if live else LOG_SECONDS, busy * IDLE_PER_BUSY)


@contextmanager
def _live_view(run: Run, console: Console) -> Iterator[Callable[[], None]]:
    total = run.tournament.games
    columns = BarColumn(), MofNCompleteColumn(), "games", TimeElapsedColumn()
    bar = Progress(*columns, *(() if run.tournament.sprt else ("left:", TimeRemainingColumn())), console=console)
    task = bar.add_task("", total=total, completed=run.games_played)
    shown = [Group()]

    def picture() -> Group:
        bar.update(task, completed=run.games_played)
        return Group(bar, *shown, "")  # the empty line takes the "^C" that a terminal echoes

    def show() -> None:
        standings = run.standings()
        shown[0] = Group("", standings_table(standings), *filter(None, [sprt_line(standings)]))

    with Live(get_renderable=picture, console=console, transient=True, refresh_per_second=2, redirect_stdout=False):
        yield show


@contextmanager
def _logged_view(run: Run) -> Iterator[Callable[[], None]]:
    def show() -> None:
        standings = run.standings()
        rates = ", ".join(f"{bot.name} {percent(bot.win_rate)}" for bot in standings.ranked()[:4])
        llr = f"; LLR {standings.sprt.llr:.2f}" if standings.sprt else ""
        _tell(f"{run.games_played}/{run.tournament.games} games: {rates}{llr}")

    yield show


def _tell(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
