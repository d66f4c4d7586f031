"""What can be wrong with a turn, a record, a position or a components file."""

from nippon.common.errors import Fault as Fault
from nippon.common.errors import FaultsError as FaultsError
from nippon.common.errors import NipponError as NipponError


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


class SeveralGamesError(RecordError):
    """A file of several games, of which none was chosen."""


class ComponentsError(FaultsError):
    """A faulty components file. Each fault's path is a key."""


class PositionError(FaultsError):
    """An inconsistent table. Each fault's path is a field of `Table`."""
