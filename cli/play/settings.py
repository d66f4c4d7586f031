"""The comment in a saved game that says who plays it, and with what."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from nippon.common.errors import NipponError
from nippon.search.levels import LOWEST_ELO, MAX_ELO

SETTINGS_LINE = re.compile(r"(?im)^[^\S\n]*#[^\S\n]*nippon\splay:[^\S\n]*(\{.*)")


class Settings(BaseModel, frozen=True):
    """What a resumed game needs beside its record. A new key with a default needs no new format."""

    format: Literal[1]
    seed: int
    people: tuple[int, ...] = (0,)  # the other seats are bots
    table: bool = False  # a person types in the draws
    level: Annotated[int, Field(ge=0, le=8)] = 0
    elo: Annotated[int, Field(ge=LOWEST_ELO, le=MAX_ELO)] | None = None
    time_ms: Annotated[int, Field(ge=1)] | None = None
    iterations: Annotated[int, Field(ge=1)] | None = None
    evaluator: Literal["playout", "heuristic", "network"] | None = None
    components: str | None = None  # a file, from the game's folder
    network: str | None = None  # likewise
    taken_back: tuple[tuple[int, str], ...] | None = None  # lines of the record, with the turns played before each
    question: str | None = None  # where the typing in of a table stopped

    def line(self) -> str:
        """In ASCII, which every encoding of the file around it has."""
        return f"# nippon play: {json.dumps(self.model_dump(exclude_none=True), separators=(',', ':'))}"


def read_settings(text: str, source: str) -> Settings | None:
    if not (found := SETTINGS_LINE.search(text)):
        return None
    try:
        return Settings.model_validate_json(found[1].strip())
    except ValidationError as error:
        line, fault = text.count("\n", 0, found.start()) + 1, error.errors()[0]
        reason = ": ".join([*map(str, fault["loc"]), fault["msg"]])
        if fault["loc"] == ("format",):
            reason = "this version reads format 1"
        raise NipponError(f"{source}:{line}: cannot read who plays ({reason}); mend or delete this line") from None


def remembered(path: Path, game: Path) -> str | None:
    """How a game names a file, if JSON can. A relative path stays one, so that their folder can be moved."""
    name = str(path) if path.is_absolute() else os.path.relpath(path.parent.resolve() / path.name, _folder(game))
    return name if name.encode(errors="replace").decode() == name else None


def recalled(name: str, game: Path) -> Path:
    path = _folder(game) / name
    return path if os.path.isabs(name) else Path(os.path.relpath(path))


def remembered_components(text: str, game: Path) -> Path | None:
    """The components file that a saved game names, if it is there."""
    with suppress(NipponError):
        if (settings := read_settings(text, "")) and settings.components:
            return path if os.path.isfile(path := recalled(settings.components, game)) else None
    return None


def _folder(game: Path) -> Path:
    return Path(os.path.realpath(game)).parent
