"""The default search's speed beside that of another build, such as the last release.

    python -m benchmarks.search.beside OTHER/.venv/bin/python

The two take turns on the same positions, so that a machine's moods touch both alike.
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path

from nippon.engine import Record
from nippon.search import Query, Searcher

GAMES = {2: "2p-4.txt", 4: "4p-1.txt"}
POSITIONS = 8  # through each game, but for its last laps
RECORDS = Path(__file__).parents[2] / "tests/games/standard"


def answer_requests() -> None:
    """Reads players, a position's number and iterations from each line, and writes the CPU seconds."""
    searcher, records = Searcher(), {players: Record.load(RECORDS / name) for players, name in GAMES.items()}
    for line in sys.stdin:
        players, number, iterations = map(int, line.split())
        turns = records[players].turns[: -3 * players]
        query = Query(turns[number * len(turns) // POSITIONS].before, iterations=iterations, seed=1, max_suggestions=1)
        started = time.process_time()
        done = searcher.search(query).stats.iterations
        print(done, time.process_time() - started, flush=True)


def ask(build: subprocess.Popen[str], *request: int) -> tuple[int, float]:
    assert build.stdin
    assert build.stdout
    print(*request, file=build.stdin, flush=True)
    iterations, seconds = build.stdout.readline().split()
    return int(iterations), float(seconds)


def speed(answers: list[tuple[int, float]]) -> float:
    return sum(iterations for iterations, _ in answers) / sum(seconds for _, seconds in answers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("python", help="of the other build")
    parser.add_argument("--iterations", type=int, nargs="+", default=[2_000, 20_000, 200_000])
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    ours, theirs = (
        subprocess.Popen([python, __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        for python in (sys.executable, options.python)
    )
    with ours, theirs:
        for build in ours, theirs:
            ask(build, 2, 0, max(options.iterations))  # the first search pays for its memory
        for players in GAMES:
            for iterations in options.iterations:
                requests = [(players, number, iterations) for number in range(POSITIONS)] * options.rounds
                pairs = [(ask(ours, *request), ask(theirs, *request)) for request in requests]
                this, other = (speed(list(answers)) for answers in zip(*pairs, strict=True))
                speeds = f"{this:,.0f} a second to {other:,.0f}"
                print(f"{players} players, {iterations} iterations: {speeds}, {this / other:.2f} times")


if __name__ == "__main__":
    (main if sys.argv[1:] else answer_requests)()
