"""What the tournament runner costs: python benchmarks/tournament.py [overhead] [workers] [memory]"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from nippon.arena import Pool, Run, Tournament
from nippon.arena.schedule import Pairing

TURN_MS = 5
SPINNER = Path(__file__).with_name("tournament_bot.py")


def command(*arguments):
    """Run the real command, records and report written. Returns its seconds, and every seat of its log."""
    with tempfile.TemporaryDirectory() as out:
        line = [sys.executable, "-m", "nippon.cli", "tournament", *map(str, arguments), "--seed", "1", "--out", out]
        started = time.perf_counter()
        subprocess.run(line, check=True, capture_output=True)
        seconds = time.perf_counter() - started
        games = [json.loads(line) for line in Path(out, "results.jsonl").read_text().splitlines()]
    if any(game["forfeit"] for game in games):
        raise SystemExit(f"a bot of {arguments} forfeited")
    return seconds, [seat for game in games for seat in game["seats"]]


def overhead(games):
    """From the command's start to its exit, and apart from that what a run of two games costs."""
    bots = {
        "mcts": ("mcts", lambda seat: seat["think_us"] / 1e6),
        "Python bots": (f"python:{SPINNER}:Spinner", lambda seat: seat["turns"] * TURN_MS / 1000),
    }
    for name, (spec, thinking) in bots.items():
        runs = [command(spec, spec, "--move-time", TURN_MS, "--workers", 1, "--games", count) for count in (2, games)]
        short, long = (sum(map(thinking, seats)) for _, seats in runs)
        start_up, extra = runs[0][0] - short, runs[1][0] - long
        print(
            f"{name} at {TURN_MS} ms, {games} games: {long:.1f} s of thought, and the runner adds {extra / long:.1%}: "
            f"{start_up:.1f} s once, and {(extra - start_up) / (long - short):.1%} from then on"
        )


def workers(games):
    spec = "mcts:iterations=10000,evaluator=heuristic"
    one, two = (command(spec, spec, "--games", games, "--workers", count)[0] for count in (1, 2))
    print(f"{games} games of {spec}: {one:.1f} s on one worker, {two:.1f} s on two, {one / two:.2f} times as fast")


class Replayer(Pool):
    """Deals 1,000 real games out again and again, with other bots in their seats, so that 100,000 come quickly."""

    size = 1

    def map(self, function, jobs):
        played = []
        for job in jobs:
            if not isinstance(job, Pairing):
                yield function(job)
                continue
            if len(played) < 1000:
                played.append(function(job))
            result, record = played[hash((job.number,)) % len(played)]
            seats = tuple(replace(seat, bot=bot) for seat, bot in zip(result.seats, job.seats, strict=True))
            yield replace(result, game=job.number, seats=seats), record

    def close(self):
        pass


def memory(_):
    sizes = {}
    tournament = Tournament(["random"] * 6, players=4, games=100_000, seed=1)
    with tempfile.TemporaryDirectory() as out, Run(tournament, out) as run:
        for _ in run.play(Replayer()):
            if run.games_played in (10_000, 100_000):
                run.export()
                sizes[run.games_played] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (
                    1 if sys.platform == "darwin" else 1024
                )
    early, late = sizes.values()
    print(
        f"the coordinator peaks at {early / 2**20:.0f} MiB by 10,000 games and {late / 2**20:.0f} MiB by 100,000: "
        f"{(late - early) / 90_000:.0f} bytes a game"
    )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (overhead, workers, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--games", type=int, default=120, help="for overhead and workers")
    options = parser.parse_args()
    for name in options.parts or parts:
        parts[name](options.games)
