"""From this folder: nippon tournament python:my_bot.py:MyBot:tries=50 random"""

from nippon.engine import Position, Turn

LIKED = ["market", "produce", "invest", "export", "mines", "knowledge", "trains", "ships", "machinery", "consolidate"]


class MyBot:
    def __init__(self, tries: int = 20) -> None:
        self.tries = tries

    def choose(self, position: Position, seed: int, time_ms: int) -> tuple[Turn, dict[str, float]]:
        """Of some random turns, one with the action that it likes best."""
        turns = [position.random_turn(seed + attempt) for attempt in range(self.tries)]
        best = min(turns, key=lambda turn: LIKED.index(str(turn.action)))
        return best, {"different_turns": len(set(turns))}
