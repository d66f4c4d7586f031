"""How fast the engine and the search run on this machine: one thread, from the opening."""

import time
import zlib
from dataclasses import dataclass

from nippon.engine import Components, Position
from nippon.engine.stepping import cursor_of
from nippon.search.evaluators import Evaluator
from nippon.search.network import Network
from nippon.search.query import Query
from nippon.search.searcher import Searcher

_SEED = 1
_SIGNATURE_ITERATIONS = 2000


@dataclass(frozen=True, slots=True)
class Speeds:
    playout_turns_per_second: int  # uniformly random steps
    playout_iterations_per_second: int  # the search with random playouts
    iterations_per_second: int  # the default search
    signature: int  # a checksum of the answer to a fixed search; a change of behaviour changes it


def measure(players: int, seconds: float, components: Components, network: Network | None = None) -> Speeds:
    """Each of the three speeds is measured for `seconds`."""
    position, searcher = Position.new(players, _SEED, components), Searcher()

    def iterations_per_second(evaluator: Evaluator | None) -> int:
        query = Query(
            position, time_ms=1000 * seconds, seed=_SEED, evaluator=evaluator, network=network, max_suggestions=1
        )
        stats = searcher.search(query).stats
        return round(1000 * stats.iterations / stats.elapsed_ms)

    fixed = searcher.search(Query(position, iterations=_SIGNATURE_ITERATIONS, seed=_SEED, network=network))
    answer = [(str(each.turn), each.visits, *map(str, each.line)) for each in fixed.suggestions]
    return Speeds(
        _turns_per_second(position, seconds),
        iterations_per_second(Evaluator.PLAYOUT),
        iterations_per_second(None),
        zlib.crc32(repr(answer).encode()) % 1_000_000 + 1,
    )


def _turns_per_second(position: Position, seconds: float) -> int:
    started, games, turns = time.perf_counter(), 0, 0
    while (elapsed := time.perf_counter() - started) < seconds or not turns:
        turns += sum(cursor_of(position).played_out(games + game).turns_played for game in range(100))
        games += 100
    return round(turns / elapsed)
