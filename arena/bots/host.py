"""The process that holds a user's bot. `python_player` starts it, and asks it for turns."""

import json
import os
import pickle
import random
import signal
import sys
import traceback
from functools import reduce
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from nippon.arena.game import Event
from nippon.common.pools.lifeline import messages
from nippon.engine import Position, Turn
from nippon.engine.stepping import cursor_of, position_at

LONGEST_ANSWER = 2000


class _Misfit(Exception):
    """The class does not keep to what a bot must do."""


class Seat:
    def __init__(self, folder: str, target: str) -> None:
        module, _, self._class_name = target.rpartition(":")
        if module.endswith(".py"):
            path = Path(folder, os.path.expanduser(module))
            folder, module = str(path.parent), path.stem
        sys.path.insert(0, folder)
        self._module = module

    def begin(self, position: Position) -> str:
        self._position = position
        random.seed(0)
        bot_class: Any = reduce(getattr, self._class_name.split("."), import_module(self._module))
        self._bot = bot_class()
        if not callable(getattr(self._bot, "choose", None)):
            raise _Misfit("has no method choose(position, seed, time_ms)")
        self._seeded = False
        return ""

    def choose(self, news: list[Event], seed: int, time_ms: int) -> str:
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
        turn = self._bot.choose(self._position, seed, time_ms)
        if not isinstance(turn, Turn | str):
            raise _Misfit(f"returned {type(turn).__name__}, not a Turn or its notation")
        return str(turn)


def _described(error: Exception) -> str:
    """The error, and the last line of the user's own code that it passed through."""
    package = os.path.dirname(os.path.dirname(__file__))
    ours = (
        os.path.join(package, "engine"),
        os.path.dirname(__file__),
        os.path.dirname(os.__file__) + "/importlib",
        "<",
    )
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith(ours)]
    place = f" ({os.path.basename(frames[-1].filename)}:{frames[-1].lineno})" if frames else ""
    return f"crashed{place}: {type(error).__name__}: {error}"


def main(descriptor: str, folder: str, target: str) -> None:
    os.set_inheritable(int(descriptor), False)
    pipe, seat = Connection(int(descriptor)), Seat(folder, target)
    for message in messages(pipe, leave=lambda: os.killpg(os.getpid(), signal.SIGKILL)):
        method, *arguments = pickle.loads(message)
        try:
            succeeded, text = True, getattr(seat, method)(*arguments)
        except _Misfit as misfit:
            succeeded, text = False, str(misfit)
        except Exception as error:
            succeeded, text = False, _described(error)
        pipe.send_bytes(json.dumps((succeeded, text[:LONGEST_ANSWER])).encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
