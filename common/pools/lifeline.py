"""A child process's end of the pipe to its parent."""

import os
import select
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection


def messages(pipe: Connection, leave: Callable[[], object] = lambda: os._exit(0)) -> Iterator[bytes]:
    """The parent's messages. Once the parent is gone, however it went, the process leaves, even in mid-job."""

    def watch() -> None:
        hang_up = select.poll()
        hang_up.register(pipe, select.POLLHUP)
        hang_up.poll()
        leave()

    threading.Thread(target=watch, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            yield pipe.recv_bytes()
    leave()
