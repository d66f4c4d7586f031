"""A box while it is being typed in: numbers that may not be a valid set yet, and which parts have been gone through."""

from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from nippon.common.files import write_file
from nippon.common.home import alone_in, made, move, stem_for
from nippon.engine.components.boxes import boxes_folder


class Draft(BaseModel):
    format: Literal[1] = 1
    writer: str = ""  # the tab that wrote it
    saved: int = 0  # when, which also tells one version of it from another
    numbers: dict[str, Any] | None = None  # None while they are those of the saved box
    checked: list[str] = []


def read_draft(box: str) -> Draft:
    """`box` is a saved box's name, or "" for a new one."""
    with suppress(OSError, ValidationError):
        return Draft.model_validate_json(_path(box).read_bytes())
    return Draft()


def keep_draft(box: str, draft: Draft, seen: int) -> bool:
    """False if another tab has changed it since the version that was `seen`."""
    with alone_in(boxes_folder()):
        old = read_draft(box)
        if old.writer != draft.writer and old.saved not in (0, seen):
            return False
        if draft.saved > old.saved:
            made(_path(box).parent)
            write_file(_path(box), draft.model_dump_json())
        return True


def settle_draft(box: str, saved_as: str) -> None:
    """Its numbers have been saved, perhaps under a new name."""
    if _path(box).exists():
        write_file(_path(box), read_draft(box).model_copy(update={"numbers": None}).model_dump_json())
    rename_draft(box, saved_as)


def rename_draft(box: str, name: str) -> None:
    if _path(box).exists():
        move(_path(box), _path(name))


def _path(box: str) -> Path:
    return boxes_folder() / "drafts" / (f"{stem_for(box)}.json" if box else "new.box.json")
