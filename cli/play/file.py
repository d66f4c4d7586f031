"""The file of a game in play: a record, under a comment that says who plays it."""

import itertools
import os
import re
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from nippon.cli.files import create, replace
from nippon.common.text import decode, read_file
from nippon.engine import NipponError, Record
from nippon.search import Evaluator

_SEATING_PREFIX = "# nippon play: "
_SEATING_LINE = re.compile(rf"(?m)^{_SEATING_PREFIX}(\{{.*)\n?")


class Seating(BaseModel, frozen=True):
    """What a resumed game needs beside its record."""

    format: Literal[1]
    seed: int
    people: tuple[int, ...] = (0,)  # the other seats are bots
    table: bool = False  # a person types in the draws
    level: Annotated[int, Field(ge=0, le=8)] = 0
    time_ms: Annotated[int, Field(ge=1)] | None = None
    iterations: Annotated[int, Field(ge=1)] | None = None
    evaluator: Evaluator | None = None


def read_seating(text: str, source: str) -> Seating | None:
    if not (found := _SEATING_LINE.search(text)):
        return None
    try:
        return Seating.model_validate_json(found[1])
    except ValidationError as error:
        line, fault = text.count("\n", 0, found.start()) + 1, error.errors()[0]
        reason = ": ".join([*map(str, fault["loc"]), fault["msg"]])
        raise NipponError(f"{source}:{line}: cannot read who plays ({reason}); mend or delete this line") from None


def unused_name() -> Path:
    names = (Path(f"nippon-game-{number}.txt") for number in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


class GameFile:
    """Saves a game again and again. The text of a resumed one is kept as its writer left it, comments and all."""

    def __init__(self, path: Path, seating: Seating, *, on_disk: str | None) -> None:
        """`on_disk` is the file's text, or None if the file must be a new one."""
        self.path, self._seating, self._on_disk = path, seating, on_disk
        self._resumed: tuple[Record, str] | None = None

    def continues(self, record: Record, text: str) -> None:
        self._resumed = record, text

    def check_new(self) -> None:
        """Find out before a long set-up whether the game can be saved."""
        create(self.path, "")
        self.path.unlink()

    def save(self, record: Record) -> None:
        text = self.text(record)
        if self._on_disk is None:
            create(self.path, text)
        elif self.path.exists() and read_file(self.path) != self._on_disk:
            raise NipponError(f"{self.path}: another program has changed it, so it was left as it is")
        else:
            replace(self.path, text)
        self._on_disk = decode(text)

    def text(self, record: Record) -> str:
        seating = self._seating.model_dump_json(exclude_none=True)
        return f"{_SEATING_PREFIX}{seating}\n{_SEATING_LINE.sub('', self._with_old_text(record))}"

    def _with_old_text(self, record: Record) -> str:
        written = str(record)
        if self._resumed is None:
            return written
        old, old_text = self._resumed
        if written.startswith(whole := str(old)):
            return old_text.rstrip("\n") + "\n" + written.removeprefix(whole)
        for count in reversed(range(len(old.turns))):  # some of its turns were undone
            if written.startswith(shared := str(old.truncated(count))):
                kept = old_text.split("\n")[: (old.turns[count].line or 1) - 1]
                return "".join(f"{line}\n" for line in kept) + written.removeprefix(shared)
        return written
