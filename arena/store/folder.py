"""A run's folder: its settings, its append-only results log and its records, whole after any kind of stop."""

from __future__ import annotations

import codecs
import fcntl
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from nippon.arena.store.results import GameResult
from nippon.common.text import MAX_INPUT_BYTES, printable, read_file
from nippon.engine import NipponError

SETTINGS, LOG, RECORDS, COMPONENTS = "settings.json", "results.jsonl", "games", "components.toml"
EXPORTS = STANDINGS_JSON, STANDINGS_CSV, GAMES_CSV, REPORT = (
    "standings.json",
    "standings.csv",
    "games.csv",
    "report.html",
)
FORMAT = "nippon-tournament"
VERSION = 1  # of the settings, and of each line of the log

_RESULT = TypeAdapter(GameResult)


class FolderError(NipponError):
    """A folder that can't be used for this run, or can't be written."""


class Folder:
    """Holds the folder's lock until it is closed. The system drops the lock of a process that is killed."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        with _writing(self.path):
            self.path.mkdir(parents=True, exist_ok=True)
            self._refuse_strangers()
            self._log = open(self.path / LOG, "ab", buffering=0)  # noqa: SIM115 - open for as long as the run
        try:
            fcntl.flock(self._log, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            self._log.close()
            reason = "another tournament is running in it" if isinstance(error, BlockingIOError) else error.strerror
            raise FolderError(f"{self.path}: cannot lock it: {reason}") from None

    def _refuse_strangers(self) -> None:
        if (self.path / SETTINGS).exists():
            return
        for path in (self.path / name for name in (LOG, RECORDS, *EXPORTS)):
            if path.exists() and (any(path.iterdir()) if path.is_dir() else path.stat().st_size):
                raise FolderError(f"{self.path}: it holds {path.name}, but no {SETTINGS}; choose another folder")

    def close(self) -> None:
        if not self._log.closed:
            with suppress(OSError):
                os.fsync(self._log.fileno())
            self._log.close()

    def stored(self) -> dict[str, Any] | None:
        """The `settings` and `versions` of the run that the folder holds, if any."""
        path = self.path / SETTINGS
        if not path.exists():
            return None
        try:
            stored = json.loads(read_file(path))
        except (json.JSONDecodeError, RecursionError) as error:
            raise FolderError(f"{path}: it is not JSON: {error}") from None
        if not isinstance(stored, dict) or stored.get("format") != FORMAT:
            raise FolderError(f"{path}: these are not a tournament's settings; choose another folder")
        _check_version(stored, str(path))
        for key in "settings", "versions":
            if not isinstance(stored.get(key), dict):
                raise FolderError(f"{path}: its '{key}' are missing")
        return stored

    def begin(self, settings: dict[str, Any], versions: dict[str, str], components: str) -> None:
        if not (self.path / COMPONENTS).exists():  # it may be the user's own file
            write_whole(self.path / COMPONENTS, components)
        stored = {"format": FORMAT, "version": VERSION, "settings": settings, "versions": versions}
        write_whole(self.path / SETTINGS, json.dumps(stored, indent=2) + "\n", durable=True)

    def results(self) -> Iterator[tuple[str, GameResult]]:
        """Each logged game with its place, like `results.jsonl:7`. A torn last line is cut off."""
        path = self.path / LOG
        with open(path, "rb") as log:
            number, line = 0, b"\n"
            while next_line := log.readline(MAX_INPUT_BYTES):
                number, line = number + 1, next_line
                if not (text := line.removeprefix(codecs.BOM_UTF8).strip()):
                    continue
                try:
                    fields = json.loads(text)
                except (ValueError, RecursionError):
                    if b"\r" in text or log.read(MAX_INPUT_BYTES).strip():  # more follows, so it is not torn
                        raise damaged(f"{path}:{number}", "it is not JSON") from None
                    with _writing(path):
                        self._log.truncate(_start_of_last_line(path))
                    return
                yield f"{path}:{number}", _read_result(fields, f"{path}:{number}")
        if not line.endswith(b"\n"):
            self._append(b"\n")

    def add(self, result: GameResult, record: str) -> None:
        """The record goes first, so every game in the log has one."""
        with _writing(self.path / RECORDS):
            (self.path / RECORDS).mkdir(exist_ok=True)
        write_whole(self.path / record_name(result.game), record)
        self._append(b'{"version":%d,%s\n' % (VERSION, _RESULT.dump_json(result)[1:]))

    def _append(self, data: bytes) -> None:
        with _writing(self.path / LOG):
            size = self._log.seek(0, os.SEEK_END)
            try:
                while data:
                    data = data[self._log.write(data) :]
            except OSError:
                self._log.truncate(size)  # so that no later line is joined to half of this one
                raise


def record_name(game: int) -> str:
    return f"{RECORDS}/{game:06}.txt"


def damaged(place: str, reason: str) -> FolderError:
    return FolderError(f"{place}: {reason}; delete the line to have its game played again")


def write_whole(path: Path, text: str, durable: bool = False) -> None:
    with replacing(path) as draft, open(draft, "w", encoding="utf-8", newline="") as stream:
        stream.write(text)
        if durable:
            stream.flush()
            os.fsync(stream.fileno())


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write, which then takes the place of `path`: nobody ever sees half of it."""
    with _writing(path):
        if path.is_symlink() or (path.exists() and not path.is_file()):  # like /dev/stdout, which must stay as it is
            yield path
            return
        draft = path.with_name(f".{path.name}.part")
        try:
            yield draft
            draft.replace(path)
        except BaseException:
            with suppress(OSError):
                draft.unlink()
            raise


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = "it is a file, not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise FolderError(f"{path}: cannot write it: {reason}") from None


def _start_of_last_line(path: Path) -> int:
    start = position = 0
    with open(path, "rb") as log:
        for line in log:
            if line.strip():
                start = position
            position += len(line)
    return start


def _check_version(fields: dict[str, Any], place: str) -> None:
    if fields.get("version") != VERSION:
        version = printable(str(fields.get("version"))[:20])
        raise FolderError(f"{place}: its format has version {version}, but this nippon reads version {VERSION}")


def _read_result(fields: object, place: str) -> GameResult:
    if not isinstance(fields, dict):
        raise damaged(place, "it is not a game's result")
    _check_version(fields, place)
    try:
        return _RESULT.validate_python(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        raise damaged(place, printable(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}")) from None
