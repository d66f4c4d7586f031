"""A run's folder: its settings, its results log and its records, whole after any kind of stop."""

import os
from pathlib import Path
from typing import SupportsBytes

from nippon.arena.results import GameResult
from nippon.arena.store.errors import FolderError, writing
from nippon.arena.store.log import Log
from nippon.arena.store.manifest import Manifest, shipped_set
from nippon.common.files import write_file
from nippon.common.text import file_name
from nippon.engine import Components

SOURCES = SETTINGS, LOG, RECORDS, COMPONENTS, WEIGHTS = (
    "settings.json",
    "results.jsonl",
    "games",
    "components.toml",
    "fitted.nnet",
)
EXPORTS = STANDINGS_JSON, STANDINGS_CSV, GAMES_CSV, TURNS_CSV, REPORT = (
    "standings.json",
    "standings.csv",
    "games.csv",
    "turns.csv",
    "report.html",
)


class Folder:
    """Locked for one run until it is closed."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        with writing(self.path):
            self.path.mkdir(parents=True, exist_ok=True)
            self._refuse_strangers()
        self._log = Log(self.path / LOG)

    @property
    def holds_a_run(self) -> bool:
        return (self.path / SETTINGS).exists()

    def _refuse_strangers(self) -> None:
        for path in () if self.holds_a_run else (self.path / name for name in (LOG, RECORDS, *EXPORTS)):
            if path.exists() and (any(path.iterdir()) if path.is_dir() else path.stat().st_size):
                raise FolderError(
                    f"{file_name(self.path)}: it holds {path.name}, but no {SETTINGS}; choose another folder"
                )

    def close(self) -> None:
        self._log.close()

    def prepare(self, manifest: Manifest, components: str, fitted: SupportsBytes | None) -> None:
        """For more games. Nothing in the folder changes before this."""
        self._log.mend()
        with writing(self.path):
            if not (self.path / COMPONENTS).exists():  # it may be the user's own file
                write_file(self.path / COMPONENTS, components)
            if fitted and not self.holds_a_run:
                write_file(self.path / WEIGHTS, bytes(fitted))
            write_file(self.path / SETTINGS, str(manifest))

    def add(self, result: GameResult, record: str) -> None:
        """The record goes first, so every game in the log has one."""
        with writing(self.path / RECORDS):
            (self.path / RECORDS).mkdir(exist_ok=True)
            write_file(self.path / record_name(result.game), record, sync=False)
        self._log.add(result)


def set_of_run(folder: Path) -> Components | None:
    """The set of the run in a folder, if it holds one and still has its set."""
    if not (folder / SETTINGS).is_file():
        return None
    if shipped := shipped_set(Manifest.load(folder / SETTINGS).settings):
        return shipped
    return Components.load(folder / COMPONENTS) if (folder / COMPONENTS).is_file() else None


def record_name(game: int) -> str:
    return f"{RECORDS}/{game:06}.txt"
