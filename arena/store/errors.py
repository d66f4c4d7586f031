"""What can be wrong with a tournament's folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from nippon.common.files import WriteError
from nippon.common.text import file_name, printable
from nippon.engine import NipponError

VERSION = 2  # of the settings, and of each line of the log


class FolderError(NipponError):
    """A folder that can't be used for this run, or can't be written."""


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except WriteError as error:
        raise FolderError(str(error)) from None
    except OSError as error:
        reason = "it is a file, not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise FolderError(f"{file_name(path)}: cannot write it: {reason}") from None


def check_version(fields: dict[str, Any], place: str) -> None:
    if fields.get("version") not in range(1, VERSION + 1):
        version = printable(str(fields.get("version"))[:20])
        raise FolderError(f"{place}: its format has version {version}, but this nippon reads up to version {VERSION}")


def first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    return printable(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}")
