"""The engine's speed from Python, in CPU time on one core: python -m benchmarks.tournament.engine"""

import random
import time
from collections.abc import Callable
from importlib.util import find_spec
from itertools import count

from nippon.engine import Position
from nippon.engine.arrays import position_array, random_playouts
from nippon.engine.position import random_game
from nippon.search import Network

SECONDS = 0.2
TRIES = 5


def rates(*works: Callable[[], int]) -> list[float]:
    """The best of several tries at each, taken in turn. A work gives how many things it did."""
    best = [0.0] * len(works)
    for _ in range(TRIES):
        for index, work in enumerate(works):
            started, done = time.process_time(), 0
            while (spent := time.process_time() - started) < SECONDS:
                done += work()
            best[index] = max(best[index], done / spent)
    return best


def engine(players: int) -> None:
    opening, seeds = Position.new(players, 1), count()
    batch = [position for seed in range(10) for position in random_game(Position.new(players, seed), seed)[:-1]]
    random.Random(1).shuffle(batch)
    works = {
        "random turns by Position": lambda: random_game(opening, next(seeds))[-1].turns_played,
        "whole random games": lambda: len(random_playouts(opening, 1000).vp),
        "values of the network": lambda: len(Network.default().evaluate(batch)[0]),
        "arrays": lambda: len(list(map(position_array, batch))),
    }
    print(f"{players} players, a second:")
    for name, rate in zip(works, rates(*works.values()), strict=True):
        print(f"  {rate:,.0f} {name}")


def openspiel(players: int) -> None:
    import pyspiel  # noqa: PLC0415 - an extra

    import nippon.arena.openspiel  # noqa: F401, PLC0415

    game, generator = pyspiel.load_game("nippon", {"players": players}), random.Random(1)

    def play(observed: bool) -> int:
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(generator.choices(*zip(*state.chance_outcomes(), strict=True))[0])
                continue
            if observed:
                state.observation_tensor()
            state.apply_action(generator.choice(state.legal_actions()))
            decisions += 1
        return decisions

    blind, seeing = rates(lambda: play(False), lambda: play(True))
    print(f"  OpenSpiel: {blind:,.0f} decisions, and {seeing:,.0f} with an observation of each ({seeing / blind:.0%})")


if __name__ == "__main__":
    for seats in 2, 4:
        engine(seats)
        if find_spec("pyspiel"):
            openspiel(seats)
