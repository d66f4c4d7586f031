"""The file of a game in play: a record, under a comment that says who plays it."""

import itertools
import os
from pathlib import Path

from nippon.api.saved_settings import Settings
from nippon.common.files import create_file, write_file
from nippon.common.text import file_name, read_bytes
from nippon.engine import NipponError, Record


def unused_name() -> Path:
    names = (Path(f"nippon-game-{number}.txt") for number in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


class GameFile:
    """Saves a game again and again."""

    def __init__(self, path: Path, on_disk: bytes | None = None) -> None:
        """`on_disk` is what the file holds, or None if it must be a new one."""
        self.path, self._on_disk = path, on_disk

    @property
    def is_new(self) -> bool:
        return self._on_disk is None

    def save(self, record: Record, settings: Settings) -> None:
        data = bytes(settings.heading(record))
        if self._on_disk is None:
            create_file(self.path, data)
        elif self.path.exists() and read_bytes(self.path) != self._on_disk:
            raise NipponError(f"{file_name(self.path)}: another program has changed it, so it was left as it is")
        elif data != self._on_disk or not self.path.exists():
            write_file(self.path, data)
        self._on_disk = data
