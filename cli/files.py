"""Reading the files that commands are given, and writing so that nothing is lost."""

import os
import shutil
import sys
from pathlib import Path

from nippon import api
from nippon.common.text import printable, read_file, read_stream
from nippon.engine import Components, NipponError, Position, Record


def is_standard_stream(path: Path) -> bool:
    return str(path) == "-"


def source_name(path: Path) -> str:
    return "standard input" if is_standard_stream(path) else printable(str(path))


def read_input(path: Path) -> str:
    if not is_standard_stream(path):
        return read_file(path)
    return read_stream(sys.stdin.buffer) if sys.stdin else ""


def load_position(path: Path, components: Components) -> Position:
    game = api.read_game(read_input(path), components, source_name(path))
    return game.position if isinstance(game, Record) else game


def load_record(path: Path, components: Components) -> Record:
    return record_from(read_input(path), path, components)


def record_from(text: str, path: Path, components: Components) -> Record:
    game = api.read_game(text, components, source_name(path))
    if not isinstance(game, Record):
        raise NipponError(f"{source_name(path)}: this is a position, and only a record holds a game's turns")
    return game


def create(path: Path, text: str) -> None:
    """Write a new file, and never over an old one."""
    try:
        path.open("x").close()
    except FileExistsError:
        raise NipponError(f"{path} already exists, and was left as it is; choose another name") from None
    except OSError as error:
        raise NipponError(f"{path}: cannot write it: {error.strerror}") from error
    try:
        replace(path, text)
    except BaseException:
        path.unlink()
        raise


def replace(path: Path, text: str) -> None:
    """Whenever the program or the machine stops, the file holds all of its old text or all of the new."""
    target = path.resolve()
    temporary = target.with_name(f".nippon-{os.urandom(6).hex()}.tmp")
    try:
        if path.exists() and not path.is_file():  # a device or a pipe must stay one
            path.write_text(text, encoding="utf-8")
            return
        with temporary.open("x", encoding="utf-8", errors="replace") as stream:
            stream.write(text)
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, temporary)
        temporary.replace(target)
    except OSError as error:
        raise NipponError(f"{path}: cannot write it: {error.strerror}") from error
    finally:
        if os.path.lexists(temporary):
            temporary.unlink()
