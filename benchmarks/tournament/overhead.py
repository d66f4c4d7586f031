"""What the tournament runner costs: python -m benchmarks.tournament.overhead [overhead] [python] [workers] [memory]"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Generator, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from nippon.arena import Run, Tournament
from nippon.arena.referee import Played
from nippon.common.pools.pool import Pool

TURN_MS = 5
RSS_UNIT = 1 if sys.platform == "darwin" else 1024
SPINNER = Path(__file__).with_name("spinning_bot.py")


class Timing(NamedTuple):
    seconds: float  # from the command's start to its exit
    games: list[list[dict[str, Any]]]  # each game's seats, as logged
    steady_seconds: float  # from the first record to the last


def command(spec: str, games: int, *options: object) -> Timing:
    """Time the real command, with its records, log and report."""
    with tempfile.TemporaryDirectory() as out:
        arguments = "tournament", spec, spec, "--games", games, "--seed", 1, "--out", out, *options
        started = time.perf_counter()
        subprocess.run([sys.executable, "-m", "nippon.cli", *map(str, arguments)], check=True, capture_output=True)
        seconds = time.perf_counter() - started
        logged = [json.loads(line) for line in Path(out, "results.jsonl").read_text().splitlines()]
        written = [record.stat().st_mtime for record in Path(out, "games").iterdir()]
    if any(game["forfeit"] for game in logged):
        raise SystemExit(f"{spec} forfeited")
    return Timing(seconds, [game["seats"] for game in logged], max(written) - min(written))


def overhead() -> None:
    run = command("mcts", 200, "--move-time", TURN_MS, "--workers", 1)
    thought = [sum(seat["think_us"] for seat in seats) / 1e6 for seats in run.games]
    print(
        f"mcts at {TURN_MS} ms, 200 games, {sum(thought):.1f} s of search: the runner adds "
        f"{run.steady_seconds / sum(thought[1:]) - 1:.1%}, or {run.seconds / sum(thought) - 1:.1%} with start and exit"
    )


def python() -> None:
    run = command(f"python:{SPINNER}:Spinner", 40, "--move-time", TURN_MS, "--workers", 1)
    seats = [seat for seats in run.games[1:] for seat in seats]
    turns, on_the_clock = sum(seat["turns"] for seat in seats), sum(seat["think_us"] for seat in seats) / 1e6
    print(
        f"Python bots at {TURN_MS} ms, 40 games: the runner adds {1000 * run.steady_seconds / turns / TURN_MS - 1:.1%}"
        f" in all; the trip to their process takes {1000 * on_the_clock / turns - TURN_MS:.2f} ms a turn"
    )


def workers() -> None:
    spec = "mcts:iterations=2000"
    one, two = (command(spec, 80, "--workers", count).seconds for count in (1, 2))
    print(f"{spec}, 80 games: {one:.1f} s on one worker, {two:.1f} s on two, {one / two:.2f} times as fast")


class Replayer(Pool):
    """Deals 1,000 real games out again and again, with other bots in their seats, so that 100,000 come quickly."""

    def map(self, function: Callable[[Any], Any], jobs: Iterable[Any]) -> Generator[Any, None, None]:
        played: list[Any] = []
        for job in jobs:
            if not (pairing := job.keywords.get("pairing")):
                yield function(job)
                continue
            if len(played) < 1000:
                played.append(function(job))
            result, record, identities = played[hash((pairing.number,)) % len(played)]
            seats = tuple(replace(seat, bot=bot) for seat, bot in zip(result.seats, pairing.seats, strict=True))
            yield Played(replace(result, game=pairing.number, seats=seats), record, identities)

    def close(self) -> None:
        pass


def memory() -> None:
    sizes = {}
    tournament = Tournament(["random"] * 6, players=4, games=100_000, seed=1)
    with tempfile.TemporaryDirectory() as out, Run(tournament, out) as run:
        for _ in run.play(Replayer()):
            if run.games_played in (10_000, 100_000):
                run.export()
                sizes[run.games_played] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * RSS_UNIT
        early, late = sizes.values()
        print(
            f"the coordinator peaks at {early / 2**20:.0f} MiB by 10,000 games and {late / 2**20:.0f} MiB by 100,000: "
            f"{(late - early) / 90_000:.0f} bytes a game"
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (overhead, python, workers, memory)}
    if not parts.keys() >= set(sys.argv[1:]):
        raise SystemExit(__doc__)
    for name in sys.argv[1:] or parts:
        parts[name]()
