"""The search's speed beside OpenSpiel's, and how it scales. Run it on an idle machine; it needs the openspiel extra.

python -m benchmarks.search.speed
"""

import math
import random
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import pyspiel

from nippon.engine import Position
from nippon.engine.stepping import cursor_of
from nippon.search import Evaluator, Query, Searcher, StopFlag
from nippon.search.evaluators import TUNINGS
from nippon.search.judges.playout import PlayoutJudge
from nippon.search.mcts.root.dispatch import Root
from nippon.search.mcts.root.scope import Scope
from nippon.search.mcts.walker import Walker

ROUNDS = 7
SIMULATIONS = 20_000
OPENING = Position.new(2, 1)
FILL_SECONDS = 15


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def hearts_moves_per_second() -> float:
    """From the first decision of a deal in which cards are passed. Every simulation makes the same number of moves."""
    game, generator = pyspiel.load_game("hearts"), random.Random(1)
    state = game.new_initial_state()
    state.apply_action(1)
    while state.is_chance_node():
        state.apply_action(generator.choice(state.legal_actions()))
    rest, moves = state.clone(), 0
    while not rest.is_terminal():
        rest.apply_action(rest.legal_actions()[0])
        moves += 1
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 1), 2.0, SIMULATIONS, 1000, False, 1, False)
    return SIMULATIONS * moves / seconds(partial(bot.step, state))


def nippon_turns_per_second(root: Root) -> float:
    judge = PlayoutJudge(cursor_of(OPENING).compiled)
    walker = Walker(root.tree, judge, TUNINGS[Evaluator.PLAYOUT]._asdict(), 1)
    root.start(Scope(cursor_of(OPENING)), walker, SIMULATIONS, wanted=1)
    elapsed = seconds(partial(root.run, walker, math.inf, StopFlag()))
    return judge.playout_turns / elapsed


def beside_openspiel() -> None:
    root = Root(64 << 20)
    rounds = [(nippon_turns_per_second(root), hearts_moves_per_second()) for _ in range(ROUNDS)]
    ours, theirs = (statistics.median(figures) for figures in zip(*rounds, strict=True))
    print(f"random playouts: {ours / 1e6:.1f}M Nippon turns/s, {theirs / 1e6:.1f}M hearts moves/s: {ours / theirs:.2f}")


def scaling(evaluator: Evaluator, players: int) -> None:
    one, two = Searcher(), Searcher(threads=2)
    ask = partial(Query, Position.new(players, 1), evaluator=evaluator, max_suggestions=1)

    def cost(searcher: Searcher, iterations: int, seed: int) -> float:
        return searcher.search(ask(iterations=iterations, seed=seed)).stats.elapsed_ms

    def speed(searcher: Searcher, seed: int) -> int:
        return searcher.search(ask(time_ms=300, seed=seed)).stats.iterations

    growth = statistics.median(cost(one, 100_000, seed) / cost(one, 10_000, seed) for seed in range(ROUNDS))
    gain = statistics.median(speed(two, seed) / speed(one, seed) for seed in range(ROUNDS))
    print(f"{evaluator}, {players} players: 100,000 iterations take {growth:.1f} times 10,000")
    print(f"  two threads do {gain:.2f} times one")


def memory() -> None:
    """Run in a process of its own, as the peak never falls."""
    searcher = Searcher()
    searcher.search(Query(OPENING, iterations=1))
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    stats = searcher.search(Query(OPENING, time_ms=1000 * FILL_SECONDS, seed=1)).stats
    grown = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024
    print(f"a {FILL_SECONDS} s search adds {grown:.0f} MiB, with its tree {stats.tree_fill:.0%} full")


if __name__ == "__main__":
    if sys.argv[1:] == ["memory"]:
        memory()
    else:
        subprocess.run([sys.executable, __file__, "memory"], check=True)
        beside_openspiel()
        for each in Evaluator:
            scaling(each, 2)
        scaling(Evaluator.NETWORK, 4)
