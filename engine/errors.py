"""What can be wrong with a user's input. Each message says where, what, and what would be right."""

from collections.abc import Iterable
from typing import NamedTuple


class NipponError(ValueError):
    """Bad input. The message is meant for the user."""


class NotationError(NipponError):
    """A turn that can't be read."""


class IllegalTurnError(NipponError):
    """A turn or a draw that can be read, but that the rules refuse here."""


class AmbiguousTurnError(IllegalTurnError):
    """A placement that must say which of the tied lowest tiles goes back."""


class RecordError(NipponError):
    """A fault in a record, on `line` (from 1)."""

    def __init__(self, reason: str, line: int, source: str | None = None) -> None:
        super().__init__(reason, line, source)
        self.reason = reason
        self.line = line
        self.source = source

    def __str__(self) -> str:
        return f"{self.source}:{self.line}: {self.reason}" if self.source else f"line {self.line}: {self.reason}"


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


class ComponentsError(FaultsError):
    """A faulty components file. Each fault's path is a key."""


class PositionError(FaultsError):
    """An inconsistent table. Each fault's path is a field of `Table`."""
