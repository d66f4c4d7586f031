"""Bad input. Each message says where, what, and what would be right."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple


class NipponError(ValueError):
    """Bad input. The message is meant for the user."""


class Fault(NamedTuple):
    """One fault of a structured input. `path` is like `players[1].yen`, and empty for the whole."""

    path: str
    reason: str

    def __str__(self) -> str:
        return f"{self.path}: {self.reason}" if self.path else self.reason


class FaultsError(NipponError):
    """Every fault that was found in a structured input."""

    def __init__(self, faults: Iterable[Fault], source: str | None = None) -> None:
        self.faults = tuple(faults)
        self.source = source
        super().__init__(self.faults, source)

    def __str__(self) -> str:
        return "\n".join(f"{self.source}: {fault}" if self.source else str(fault) for fault in self.faults)


@contextmanager
def faults_as(kind: type[FaultsError], source: str | None = None) -> Iterator[None]:
    """Raise any bad input within the block as this kind of error about `source`."""
    try:
        yield
    except NipponError as error:
        raise kind(faults_of(error), source) from None


def faults_of(error: NipponError) -> tuple[Fault, ...]:
    return error.faults if isinstance(error, FaultsError) else (Fault("", str(error)),)
