"""A user's bot that takes exactly its time, so that all else, the trip to its process too, is the runner's."""

import time

from nippon.engine import Position, Turn


class Spinner:
    def choose(self, position: Position, seed: int, time_ms: int) -> Turn:
        end = time.perf_counter() + time_ms / 1000
        turn = position.random_turn(seed)
        while time.perf_counter() < end:
            pass
        return turn
