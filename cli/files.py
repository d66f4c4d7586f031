"""Reading the files that commands are given."""

import sys
from collections.abc import Callable
from pathlib import Path

from nippon.api.files import open_game, set_named_by_file
from nippon.cli.options import chosen_components
from nippon.cli.play.settings import remembered_components
from nippon.common.text import printable, read_file, read_stream
from nippon.engine import Components, NipponError, Position, Record
from nippon.engine.components import SHIPPED_SETS, set_for

SetLoader = Callable[[Path], Components]


def is_standard_stream(path: Path) -> bool:
    return str(path) == "-"


def source_name(path: Path) -> str:
    return "standard input" if is_standard_stream(path) else printable(str(path))


def read_input(path: Path) -> str:
    if not is_standard_stream(path):
        return read_file(path)
    return read_stream(sys.stdin.buffer) if sys.stdin else ""


def components_for(text: str, given: Path | None, load: SetLoader = Components.load) -> Components:
    """A set that is given holds for any game. NIPPON_COMPONENTS gives way to a shipped set that the game names."""
    if given:
        return load(given)
    name, path = set_named_by_file(text), chosen_components(None)
    usual = load(path) if path else None
    return set_for(name) if usual is None or (name in SHIPPED_SETS and name != usual.name) else usual


def game_from(text: str, path: Path, components: Components) -> Record | Position:
    """Prints a warning for whatever is legal in it, but probably not meant."""
    game, warnings = open_game(text, components, source_name(path))
    for warning in warnings:
        print(printable(f"warning: {source_name(path)}: {warning}"), file=sys.stderr)
    return game


def load_game(path: Path, given: Path | None, load: SetLoader = Components.load) -> Record | Position:
    """`given` is the value of `--components`."""
    text = read_input(path)
    return game_from(text, path, components_for(text, given or remembered_components(text, path), load))


def load_record(path: Path, given: Path | None, load: SetLoader = Components.load) -> Record:
    game = load_game(path, given, load)
    if not isinstance(game, Record):
        reason = "this is a position, and only a record holds a game's turns; `nippon play` starts a record from it"
        raise NipponError(f"{source_name(path)}: {reason}")
    return game


def after_turn(record: Record, number: int, path: Path) -> Record:
    try:
        return record.after_turn(number)
    except NipponError as error:
        raise NipponError(f"{source_name(path)}: {error}") from None


def load_position(path: Path, given: Path | None, after: int | None = None) -> Position:
    game = load_game(path, given) if after is None else after_turn(load_record(path, given), after, path)
    return game.position if isinstance(game, Record) else game
