"""A user's bot in a process of its own, where it may crash, hang or print. It reads a line, and answers with one.

It is a `subprocess`, because Dask's workers are daemons, which may not start `multiprocessing` children.
"""

import marshal
import os
import select
import signal
import subprocess
import weakref
from binascii import a2b_base64, b2a_base64
from collections.abc import Sequence
from contextlib import suppress
from time import monotonic
from typing import Any

from nippon.arena.bots.player import BotFault, Overrun
from nippon.common.text import MAX_INPUT_BYTES

START_TIMEOUT_MS = 60_000
_CHUNK = 1 << 16
_OUTPUT_KEPT = 4000  # bytes of standard error
_LIFELINE = ("/bin/sh", "-c", "read line; kill -9 0")  # ends its process group when this process goes, however it goes
_PYTHON = {"PYTHONHASHSEED": "0", "PYTHONUNBUFFERED": "1"}  # sets have one order here and on Dask, which sets its own


class Child:
    def __init__(self, command: Sequence[str], folder: str) -> None:
        lifeline = subprocess.Popen(_LIFELINE, stdin=subprocess.PIPE, process_group=0)
        processes = [lifeline]
        self.end = weakref.finalize(self, _end, processes)
        self._process = process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=folder,
            env=os.environ | _PYTHON,
            process_group=lifeline.pid,
        )
        processes.append(process)
        assert process.stdin
        assert process.stdout
        assert process.stderr
        self._input, self._output, self._errors = (
            pipe.fileno() for pipe in (process.stdin, process.stdout, process.stderr)
        )
        os.set_blocking(self._input, False)
        self._pipes = select.poll()
        self._pipes.register(self._output, select.POLLIN)
        self._pipes.register(self._errors, select.POLLIN)
        self._printed = b""

    @property
    def alive(self) -> bool:
        return self.end.alive and self._process.poll() is None

    def ask(self, line: bytes, timeout_ms: int) -> bytes:
        """The line that it answers. `BotFault` is raised only once the process has ended."""
        deadline, answer, self._printed = monotonic() + timeout_ms / 1000, b"", b""
        if unsent := self._send(line):
            self._pipes.register(self._input, select.POLLOUT)
        while b"\n" not in answer:
            if (seconds := deadline - monotonic()) < 0:
                self.end()
                raise Overrun(timeout_ms, self.printed)
            for pipe, _ in self._pipes.poll(1000 * seconds):
                if pipe == self._output:
                    answer += self._receive(len(answer))
                elif pipe == self._errors:
                    self._pass_on_errors()
                elif not (unsent := self._send(unsent)):
                    self._pipes.unregister(self._input)
        return answer

    @property
    def printed(self) -> str:
        """The end of what it wrote to standard error since it was last asked."""
        return self._printed.decode(errors="replace")

    def _send(self, data: bytes) -> bytes:
        """Gives back what the pipe has no room for yet."""
        try:
            return data[os.write(self._input, data) :]
        except BlockingIOError:
            return data
        except BrokenPipeError:
            raise self._death() from None

    def _receive(self, received: int) -> bytes:
        if received > MAX_INPUT_BYTES:
            self.end()
            raise BotFault("answered with a line of more than 1 MiB")
        if not (data := os.read(self._output, _CHUNK)):
            raise self._death()
        return data

    def _pass_on_errors(self) -> None:
        if not (data := os.read(self._errors, _CHUNK)):
            self._pipes.unregister(self._errors)
        self._printed = (self._printed + data)[-_OUTPUT_KEPT:]
        with suppress(OSError):
            os.write(2, data)

    def _death(self) -> BotFault:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        if self._errors in dict(self._pipes.poll(0)):
            self._pass_on_errors()
        self.end()
        status = self._process.returncode
        how = f"was ended by a signal: {signal.strsignal(-status)}" if status < 0 else f"exited with status {status}"
        return BotFault(f"crashed: its process {how}", self.printed)


def as_line(value: Any) -> bytes:
    """Plain values for a child that is this same Python. It is on the bot's clock, and JSON is several times slower."""
    return b2a_base64(marshal.dumps(value))


def from_line(line: bytes) -> Any:
    return marshal.loads(a2b_base64(line))


def _end(processes: list[subprocess.Popen[bytes]]) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(processes[0].pid, signal.SIGKILL)  # with any engine that the bot started
    for process in processes:
        with process:  # closes its pipes, and waits for it
            process.kill()
