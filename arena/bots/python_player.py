"""A user's Python class, kept in a process of its own, where it may crash, hang or print.

It is a `subprocess`, because Dask's workers are daemons, which may not start `multiprocessing` children.
"""

import json
import os
import pickle
import select
import signal
import subprocess
import sys
import weakref
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe

from nippon.arena.bots.players import BotFault, Overrun, Player
from nippon.arena.bots.specs import BotSpec
from nippon.arena.game import Game
from nippon.arena.tournament import Tournament

START_TIMEOUT_MS = 60_000


class PythonPlayer(Player):
    def __init__(self, spec: BotSpec, tournament: Tournament, folder: str) -> None:
        """The bot's module is looked for in `folder` first."""
        super().__init__(spec, tournament)
        self._folder = folder
        self._host: _Host | None = None
        self._events_sent = 0

    def begin(self, game: Game) -> None:
        if self._host is None or not self._host.alive:
            self._host = _Host(self.spec.target, self._folder)
        self._events_sent = 0
        timeout_ms = max(START_TIMEOUT_MS, self.timeout_ms)
        if self._host.ask(("begin", game.position), timeout_ms) is None:
            raise BotFault(f"was not ready after {timeout_ms} ms")

    def choose(self, game: Game, seed: int) -> str:
        assert self._host is not None
        news, self._events_sent = game.events[self._events_sent :], len(game.events)
        notation = self._host.ask(("choose", news, seed, self.time_ms), self.timeout_ms)
        if notation is None:
            raise Overrun(self.timeout_ms)
        return notation


class _Host:
    def __init__(self, target: str, folder: str) -> None:
        self._pipe, far_end = Pipe()
        with far_end:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "nippon.arena.bots.host", str(far_end.fileno()), folder, target],
                pass_fds=[far_end.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=2,  # the tournament's standard output is for its results
                env={"PYTHONHASHSEED": "0", "PYTHONUNBUFFERED": "1", **os.environ},  # the same order in every set
                start_new_session=True,
            )
        self._answered = select.poll()
        self._answered.register(self._pipe, select.POLLIN)
        self._end = weakref.finalize(self, _end, self._process, self._pipe)

    @property
    def alive(self) -> bool:
        return self._end.alive and not self._answered.poll(0)

    def ask(self, request: tuple[object, ...], timeout_ms: int) -> str | None:
        """The answer, or None if the time ran out, which ends the process."""
        try:
            self._pipe.send_bytes(pickle.dumps(request))
            if not self._answered.poll(timeout_ms):
                self._end()
                return None
            succeeded, text = json.loads(self._pipe.recv_bytes())
        except (EOFError, OSError):
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(1)
            self._end()
            status = self._process.returncode
            how = (
                f"was ended by a signal: {signal.strsignal(-status)}" if status < 0 else f"exited with status {status}"
            )
            raise BotFault(f"crashed: its process {how}") from None
        if not succeeded:
            raise BotFault(text)
        return str(text)


def _end(process: subprocess.Popen[bytes], pipe: Connection) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)  # with any engine that the bot started
    process.wait()
    pipe.close()
