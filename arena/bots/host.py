"""The process that holds a user's Python bot. `kinds/python.py` starts it, and asks it for turns."""

import json
import os
import pickle
import random
import sys
import traceback
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from nippon.arena.bots.child import as_line, from_line
from nippon.arena.bots.identity import Identity
from nippon.arena.bots.loading import BotClass
from nippon.arena.bots.player import BotFault
from nippon.arena.game import Event
from nippon.engine import Position, Turn
from nippon.engine.stepping import cursor_of, position_at

LONGEST_TURN = 2000
LONGEST_TRACE = 20_000
_NOT_THE_BOTS = (os.path.dirname(__file__), os.path.join(os.path.dirname(os.__file__), "importlib"), "<frozen ")


_unpickled = lru_cache(maxsize=1)(pickle.loads)


class Seat:
    def __init__(self, target: str, parameters: dict[str, str]) -> None:
        self._target, self._parameters = target, parameters
        self._class: BotClass | None = None

    def begin(self, pickled_position: bytes) -> Identity:
        self._position: Position = _unpickled(pickled_position)
        random.seed(0)
        self._class = self._class or BotClass(self._target, self._parameters)
        self._bot = self._class.make()
        self._seeded = False
        return self._class.identity

    def choose(self, news: list[Event], seed: int, time_ms: int) -> tuple[str, dict[str, object]]:
        cursor = cursor_of(self._position).copy()
        for event in news:
            if isinstance(event, int):
                cursor.take(event)
            else:
                cursor.draw(event)
        self._position = position_at(cursor, self._position)
        if not self._seeded:  # a bot that just calls `random.choice` repeats its games too
            random.seed(seed)
            self._seeded = True
        answer = self._bot.choose(self._position, seed, time_ms)
        turn, figures = answer if isinstance(answer, tuple) and len(answer) == 2 else (answer, {})
        if not isinstance(turn, (Turn, str)):
            raise BotFault(f"returned {type(turn).__name__}, not a Turn or its notation")
        if not isinstance(figures, (dict, Mapping)):
            raise BotFault(f"returned {type(figures).__name__} with its turn, not a dict of figures")
        return str(turn)[:LONGEST_TURN], {str(name): _plain(value) for name, value in figures.items()}


def _plain(figure: Any) -> object:
    """As a value of Python's own. NumPy's and PyTorch's numbers have `tolist`."""
    figure = figure.tolist() if hasattr(figure, "tolist") else figure
    return figure if figure is None or type(figure) in (bool, int, float) else str(figure)


def _crash(error: Exception) -> tuple[str, str]:
    """The error with the last line of the user's own code that it passed through, and its traceback."""
    trace = traceback.TracebackException.from_exception(error)
    trace.stack[:] = [frame for frame in trace.stack if not frame.filename.startswith(_NOT_THE_BOTS)]
    engine = os.path.dirname(sys.modules["nippon.engine"].__file__ or "")
    own = [frame for frame in trace.stack if os.path.isabs(frame.filename) and not frame.filename.startswith(engine)]
    place = f" ({os.path.basename(own[-1].filename)}:{own[-1].lineno})" if own else ""
    reason = f"crashed{place}: {type(error).__name__}: {error}"
    return reason[:LONGEST_TRACE], "".join(trace.format())[-LONGEST_TRACE:]


def main(target: str, parameters: str) -> None:
    seat, requests, answers = Seat(target, json.loads(parameters)), os.fdopen(os.dup(0), "rb"), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # the bot may read and print as it likes
    os.dup2(2, 1)
    for request in requests:
        method, arguments = from_line(request)
        try:
            answer = as_line((True, getattr(seat, method)(*arguments)))
        except BotFault as fault:
            answer = as_line((False, (str(fault), "")))
        except Exception as error:
            answer = as_line((False, _crash(error)))
        while answer:
            answer = answer[os.write(answers, answer) :]


if __name__ == "__main__":
    main(*sys.argv[1:])
