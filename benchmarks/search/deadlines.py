"""How closely searches keep their time, and how long they keep other threads waiting. Run it on an idle machine.

python -m benchmarks.search.deadlines
"""

import statistics
import threading
import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

from nippon.engine import Position, Record
from nippon.search import Query, Result, Searcher

ROUNDS = 5
TICK = 0.001
OPENING = Position.new(2, 1)
RICH = Record.load(Path(__file__).parents[2] / "tests/search/positions/rich-last-turn.txt")


def timed(search: Callable[[], Result]) -> tuple[float, float]:
    """The milliseconds that it takes, and the longest that a sleeping thread is kept from waking meanwhile."""
    done, waits = threading.Event(), [0.0]

    def tick() -> None:
        while not done.is_set():
            asleep = time.perf_counter()
            time.sleep(TICK)
            waits.append(time.perf_counter() - asleep - TICK)

    ticker = threading.Thread(target=tick)
    ticker.start()
    started = time.perf_counter()
    search()
    seconds = time.perf_counter() - started
    done.set()
    ticker.join()
    return 1000 * seconds, 1000 * max(waits)


def snapshots_share(searcher: Searcher) -> float:
    """The part of its time that a search loses when it reports as often as it may."""
    query = Query(OPENING, iterations=20_000, seed=1)
    plain, _ = timed(partial(searcher.search, query))
    watched, _ = timed(partial(searcher.search, query, on_progress=lambda _: None, progress_interval_ms=0))
    return 1 - plain / watched


def main() -> None:
    one, many = Searcher(), Searcher(threads=64)
    wide = RICH.turns[-2].before
    cases = {
        "five suggestions": (one, Query(OPENING, time_ms=20)),
        "a last turn with a vast number of endings": (one, Query(RICH.position, time_ms=1000)),
        "64 threads": (many, Query(OPENING, time_ms=50)),
        "218 turns to compare": (one, Query(wide, time_ms=50, only_turns=list(islice(wide.legal_turns(), 218)))),
        "100 suggestions": (one, Query(wide, time_ms=50, max_suggestions=100)),
    }
    for name, (searcher, query) in cases.items():
        times, waits = zip(*(timed(partial(searcher.search, query)) for _ in range(ROUNDS)), strict=True)
        print(f"{name}: {min(times):.1f} to {max(times):.1f} ms of {query.time_ms}; others waited {max(waits):.1f} ms")
    print(f"snapshots take {statistics.median(snapshots_share(one) for _ in range(5 * ROUNDS)):.0%} of a search")


if __name__ == "__main__":
    main()
