"""Reading the files that commands are given."""

import sys
from collections.abc import Callable
from pathlib import Path

from nippon.api.files import Stored, open_game, set_named_by_game, stored_games
from nippon.api.saved_settings import remembered_components
from nippon.cli.options import chosen_components
from nippon.common.text import printable, read_bytes, read_stream
from nippon.engine import Components, NipponError, Position, Record, RecordError
from nippon.engine.components import SHIPPED_SETS, set_for
from nippon.engine.errors import SeveralGamesError
from nippon.engine.records.games import chosen_game

SetLoader = Callable[[Path], Components]


def is_standard_stream(path: Path) -> bool:
    return str(path) == "-"


def source_name(path: Path) -> str:
    return "standard input" if is_standard_stream(path) else printable(str(path))


def read_input(path: Path) -> bytes:
    if not is_standard_stream(path):
        return read_bytes(path)
    return read_stream(sys.stdin.buffer) if sys.stdin else b""


def games_of(path: Path, data: bytes | None = None) -> list[Stored]:
    return list(stored_games(read_input(path) if data is None else data, source_name(path)))


def choose(games: list[Stored], number: int | None, path: Path) -> Stored:
    """`number` is the value of `--game`."""
    try:
        return chosen_game(games, number, source_name(path))
    except SeveralGamesError as error:
        raise NipponError(f"{source_name(path)}: {error.reason}; choose one with --game N") from None


def components_for(stored: Stored, path: Path, given: Path | None, load: SetLoader = Components.load) -> Components:
    """A set that is given holds for any game. NIPPON_COMPONENTS gives way to a shipped set that the game names."""
    if given := given or remembered_components(stored, path):
        return load(given)
    name, usual_path = set_named_by_game(stored), chosen_components(None)
    usual = load(usual_path) if usual_path else None
    return set_for(name) if usual is None or (name in SHIPPED_SETS and name != usual.name) else usual


def game_from(
    stored: Stored, path: Path, components: Components, suffices: Callable[[Record], bool] = lambda _: False
) -> Record | Position:
    """Warns of what is probably not meant, and of a faulty line if the record before it `suffices`."""
    source = source_name(path)
    game, warnings, fault = open_game(stored, components, source)
    said = [f"{source}: {warning}" for warning in warnings]
    if isinstance(game, Record):
        if fault and not suffices(game):
            raise fault
        said += [str(RecordError(each.reason, each.line, source)) for each in (*game.warnings, fault) if each]
    for warning in said:
        print(printable(f"warning: {warning}"), file=sys.stderr)
    return game


def load_game(
    path: Path, given: Path | None, number: int | None, after: int | None = None, load: SetLoader = Components.load
) -> Record | Position:
    """`given`, `number` and `after` are the values of `--components`, `--game` and `--after`."""
    stored = choose(games_of(path), number, path)
    return cut_short(stored, path, components_for(stored, path, given, load), after)


def cut_short(stored: Stored, path: Path, components: Components, after: int | None) -> Record | Position:
    if after is None:
        return game_from(stored, path, components)
    record = as_record(game_from(stored, path, components, lambda sound: sound.position.turns_played >= after), path)
    try:
        return record.after_turn(after)
    except NipponError as error:
        raise NipponError(f"{source_name(path)}: {error}") from None


def as_record(game: Record | Position, path: Path) -> Record:
    if not isinstance(game, Record):
        reason = "this is a position, and only a record holds a game's turns; `nippon play` starts a record from it"
        raise NipponError(f"{source_name(path)}: {reason}")
    return game
