"""Sharing a clock among the turns of a game."""

from typing import NamedTuple

_SPARE_TURNS = 2  # the game may be longer than it seems, and every answer takes time on its way
_KEPT_MS_PER_TURN = 1
_MOST_OF_THE_CLOCK = 0.4
_WHEN_CLEAR, _WHEN_OPEN = 0.1, 3.0  # times the usual time
_LOOKS = 8  # at the search, in the usual time


class Allotment(NamedTuple):
    """The time for one turn."""

    usual_ms: float
    most_ms: float

    @property
    def stint_ms(self) -> float:
        return self.usual_ms / _LOOKS

    def is_spent(self, elapsed_ms: float, effort: float) -> bool:
        """The more of its `effort` the search has given to the best turn, the sooner it plays it."""
        return elapsed_ms >= self.usual_ms * (_WHEN_OPEN + effort * (_WHEN_CLEAR - _WHEN_OPEN))


def allotment(clock_ms: float, increment_ms: float, turns_left: int) -> Allotment:
    """A turn never takes more than a part of what is on the clock, so that always leaves some."""
    turns = turns_left + _SPARE_TURNS
    usual_ms = max(0.0, (clock_ms + increment_ms * (turns_left - 1)) / turns - _KEPT_MS_PER_TURN)
    return Allotment(usual_ms, min(_WHEN_OPEN * usual_ms, _MOST_OF_THE_CLOCK * clock_ms))
