"""Moving a game's file on to the corrected numbers of its box."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from nippon.api.files import Stored, set_of_game
from nippon.api.saved_settings import remembered_components
from nippon.cli.files import games_of, keep_set
from nippon.cli.options import chosen_components
from nippon.common.files import create_file, write_file
from nippon.common.home import free_name
from nippon.common.text import file_name, printable
from nippon.engine import Components, NipponError
from nippon.engine.components import is_shipped
from nippon.engine.components.boxes import box_named, correction_of, kept_set
from nippon.engine.explain.set_changes import changes_in_words
from nippon.engine.records.new_numbers import with_new_numbers


class Correction(NamedTuple):
    new: Components
    old: Components | None  # None if the game was played before its set's versions were kept

    def in_words(self) -> Iterator[str]:
        yield printable(f"{self.new.name} has been corrected since this game began.")
        if self.old:
            yield from (f"  {change}" for change in changes_in_words(self.old.numbers, self.new.numbers))


def correction_for(stored: Stored, path: Path, given: Path | None) -> Correction | None:
    """`given` is the value of `--components`. A file is a game's box if it has the name that the game gives."""
    name, fingerprint = set_of_game(stored)
    old = kept_set(name, fingerprint)
    if not fingerprint or (old and is_shipped(old)):
        return None
    file = chosen_components(given or remembered_components(stored, path))
    of_file = Components.load(file) if file else None
    if old:
        new = correction_of(old, of_file)
    else:
        box = box_named(name)
        new = of_file if of_file and of_file.name == name else box.components if box else None
    return Correction(new, old) if new and new.fingerprint != fingerprint else None


def correct_file(path: Path, correction: Correction) -> tuple[Path, str]:
    """Returns the file in which the game goes on, and what was done."""
    first, *others = games_of(path)
    if others or isinstance(first, str):
        raise NipponError(f"{file_name(path)}: only a file with one record can be moved to other numbers")
    record, misfit = with_new_numbers(first, correction.new, correction.old, file_name(path))
    keep_set(correction.new)
    if not misfit:
        write_file(path, bytes(record))
        return path, f"{file_name(path)} now has the corrected numbers, and its turns were played again with them."
    stem = free_name(f"{path.stem}-corrected", lambda each: path.with_stem(each).exists())
    create_file(copy := path.with_stem(stem), bytes(record))
    return copy, (
        f"Its turns do not fit the corrected numbers: {misfit}\n"
        f"So it goes on from the table as it stands, in {file_name(copy)}. {file_name(path)} is left as it was."
    )
