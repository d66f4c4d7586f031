"""Reading the files that commands are given."""

import sys
from collections.abc import Callable
from pathlib import Path

from nippon.api.files import open_game, set_named_by_file
from nippon.cli.options import chosen_components
from nippon.common.files import create_file as create  # noqa: F401
from nippon.common.files import write_file as replace  # noqa: F401
from nippon.common.text import printable, read_file, read_stream
from nippon.engine import Components, NipponError, Position, Record
from nippon.engine.components import SHIPPED_SETS, set_for

SetChooser = Callable[[str], Components]  # from a game's text to the set that it is read with
GivenSet = Path | Components | None  # the value of `--components`, or a set that is already chosen


def is_standard_stream(path: Path) -> bool:
    return str(path) == "-"


def source_name(path: Path) -> str:
    return "standard input" if is_standard_stream(path) else printable(str(path))


def read_input(path: Path) -> str:
    if not is_standard_stream(path):
        return read_file(path)
    return read_stream(sys.stdin.buffer) if sys.stdin else ""


def set_chooser(given: GivenSet) -> SetChooser:
    """`--components` holds for every game. NIPPON_COMPONENTS gives way to a shipped set that a game names."""
    if given is not None:
        insisted = given if isinstance(given, Components) else Components.load(given)
        return lambda _: insisted
    usual = Components.load(path) if (path := chosen_components(None)) else None

    def choose(text: str) -> Components:
        name = set_named_by_file(text)
        return set_for(name) if usual is None or (name in SHIPPED_SETS and name != usual.name) else usual

    return choose


def components_for(text: str, given: GivenSet) -> Components:
    return set_chooser(given)(text)


def game_from(text: str, path: Path, components: Components) -> Record | Position:
    """Prints a warning for whatever is legal in it, but probably not meant."""
    game, warnings = open_game(text, components, source_name(path))
    for warning in warnings:
        print(printable(f"warning: {source_name(path)}: {warning}"), file=sys.stderr)
    return game


def record_from(text: str, path: Path, components: Components) -> Record:
    game = game_from(text, path, components)
    if not isinstance(game, Record):
        reason = "this is a position, and only a record holds a game's turns; `nippon play` starts a record from it"
        raise NipponError(f"{source_name(path)}: {reason}")
    return game


def load_game(path: Path, given: GivenSet) -> Record | Position:
    text = read_input(path)
    return game_from(text, path, components_for(text, given))


def after_turn(record: Record, number: int, path: Path) -> Record:
    try:
        return record.after_turn(number)
    except NipponError as error:
        raise NipponError(f"{source_name(path)}: {error}") from None


def load_position(path: Path, given: GivenSet, after: int | None = None) -> Position:
    game = load_game(path, given) if after is None else after_turn(load_record(path, given), after, path)
    return game.position if isinstance(game, Record) else game


def load_record(path: Path, given: GivenSet) -> Record:
    text = read_input(path)
    return record_from(text, path, components_for(text, given))
