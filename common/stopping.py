"""Long work that stops once nobody waits for it."""

import threading
from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_FLAG: ContextVar[threading.Event | None] = ContextVar("stop", default=None)


class Stopped(Exception):
    """Not a `NipponError`, so that no reader takes it for a fault of the input and goes on."""


def until(stop: threading.Event, work: Callable[[], T]) -> T:
    """Do the work, which ends with `Stopped` at its first `checkpoint` after the flag is set."""
    token = _FLAG.set(stop)
    try:
        return work()
    finally:
        _FLAG.reset(token)


def checkpoint() -> None:
    """For every loop whose length the input decides."""
    if (stop := _FLAG.get()) and stop.is_set():
        raise Stopped
