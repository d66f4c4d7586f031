"""A bot in ten lines. From this folder: nippon tournament python:my_bot:MyBot random"""

from nippon.engine import Position, Turn

LIKED = ["market", "produce", "invest", "export", "mines", "knowledge", "trains", "ships", "machinery", "consolidate"]


class MyBot:
    def choose(self, position: Position, seed: int, time_ms: int) -> Turn | str:
        """Of twenty random turns, one with the action that it likes best."""
        turns = [position.random_turn(seed + attempt) for attempt in range(20)]
        return min(turns, key=lambda turn: LIKED.index(str(turn.action)))
