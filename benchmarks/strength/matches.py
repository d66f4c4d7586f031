"""Matches for the benchmarks of strength, also against another build's server."""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from scipy.stats import binomtest

from nippon.arena import Tournament, play_tournament
from nippon.arena.stats.standings import BotStanding
from nippon.engine import Components
from nippon.training.selfplay.boxes import varied_components

MOVE_TIME_MS = 20
_SECONDS_TO_START = 20


def named_set(name: str) -> Components:
    """A number is the seed of a varied set."""
    return varied_components(int(name)) if name.isdigit() else Components.load(name)


@contextmanager
def other_build(command: Path) -> Iterator[str]:
    """Its `nippon serve` on loopback, as a bot."""
    with (
        tempfile.NamedTemporaryFile() as log,
        subprocess.Popen([command, "serve", "--host", "127.0.0.1", "--port", "0"], stderr=log) as process,
    ):
        try:
            give_up = time.monotonic() + _SECONDS_TO_START
            while not (address := re.search(r"127\.0\.0\.1:\d+\b", text := Path(log.name).read_text())):
                if process.poll() is not None or time.monotonic() > give_up:
                    sys.exit(f"the server did not start: {text}")
                time.sleep(0.05)
            yield f"grpc://{address[0]}"
        finally:
            process.terminate()


def match(
    ours: str,
    theirs: str,
    games: int,
    *,
    players: int = 2,
    components: Components | None = None,
    seed: int = 1,
    workers: int | None = None,
) -> Sequence[BotStanding]:
    """One of ours at each table, in every seat."""
    settings = Tournament(
        [ours, theirs], players=players, games=games, seed=seed, gauntlet=True, move_time_ms=MOVE_TIME_MS,
        components=components,
    )  # fmt: skip
    bots = play_tournament(settings, workers=workers).bots
    if any(bot.forfeits for bot in bots):
        sys.exit(f"a bot forfeited: {[bot.first_forfeits for bot in bots]}")
    return bots


def report(label: str, matches: Sequence[Sequence[BotStanding]]) -> None:
    """One match has the runner's interval, by rotation. Several are pooled, by game."""
    games, wins = sum(bots[0].games for bots in matches), sum(bots[0].wins for bots in matches)
    low, high = matches[0][0].win_rate_interval or (0, 1)
    if len(matches) > 1:
        low, high = binomtest(round(wins), games).proportion_ci(method="wilson")
    ours, theirs = (sum(bots[side].mean_vp or 0 for bots in matches) / len(matches) for side in (0, 1))
    times = " and ".join(f"{bot.mean_turn_ms:.1f}" for bot in matches[0])
    figures = f"{wins / games:.1%} ({low:.1%} to {high:.1%}) | {ours:.0f} to {theirs:.0f} | {times} ms"
    print(f"| {label} | {games} | {figures} |", flush=True)
