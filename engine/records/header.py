"""The lines above a game's play: its version, its set, its players' names, and the table that it starts from."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from nippon.common.text import listed, plain, quoted
from nippon.engine import names
from nippon.engine.components import SHIPPED_SETS, Components, set_for
from nippon.engine.errors import NipponError, RecordError
from nippon.engine.position import Position
from nippon.engine.records.games import GameText
from nippon.engine.records.lines import DRAW, END, FIX, MAGIC, PROSE, VARIATION, VERSION, Line
from nippon.engine.records.pieces import (
    FIRST_WORDS,
    SET_UP_WORDS,
    Piece,
    PieceError,
    blank_table,
    checked,
    find_piece,
    pieces_of,
)
from nippon.engine.table.opening import check_player_count, check_rewards
from nippon.engine.turns.notation import read_number

FROM_SET_UP, FROM_ANYWHERE, ANNOTATED = VERSIONS = (1, 2, 3)
VERSION_OF_KIND = {
    **dict.fromkeys({*FIRST_WORDS, FIX} - set(SET_UP_WORDS), FROM_ANYWHERE),
    **dict.fromkeys(("name", VARIATION, END), ANNOTATED),
}
LONGEST_NAME = 60
_NAME = re.compile(r"\w+[ :=]+(?:seat )?(\d)\b[ :=]*(.*)", re.IGNORECASE)


@contextmanager
def at_line(number: int) -> Iterator[None]:
    """Bad input within the block is a fault of this line, unless it names one of its own."""
    try:
        yield
    except RecordError:
        raise
    except NipponError as error:
        raise RecordError(str(error), number) from error


def version_on(line: Line) -> int:
    stated = line.content.rpartition(" ")[2]
    known = {str(version): version for version in VERSIONS}
    if line.kind != VERSION:
        raise NipponError(f"unknown header {quoted(line.content)}; did you mean '{MAGIC} {known.get(stated, 1)}'?")
    if stated not in known:
        raise NipponError(f"this version reads '{MAGIC}' {listed(VERSIONS, 'and')}, not {quoted(line.content)}")
    return known[stated]


def check_version(line: Line, version: int) -> None:
    if line.waits_after is None and (needed := VERSION_OF_KIND.get(line.kind, FROM_SET_UP)) > version:
        raise RecordError(f"a '{line.kind}' line needs a record that begins with '{MAGIC} {needed}'", line.number)


def set_named_in(game: GameText) -> str:
    """The name on its `components` line, or "" if it has none."""
    name = _without_fingerprint(_set_line(game))
    return plain(name) if plain(name) in SHIPPED_SETS else name


def fingerprint_in(game: GameText) -> str:
    """The fingerprint on that line, or "" if it has none."""
    named = _set_line(game)
    return named.removeprefix(_without_fingerprint(named)).strip().lower()


def _set_line(game: GameText) -> str:
    line = next((line for line in game.frame.header if line.kind == "components"), None)
    return line.typed[len("components") :].lstrip(" :=") if line else ""


def read_opening(game: GameText, version: int, given: Components | None) -> Position:
    header = game.frame.header
    for line in header:
        check_version(line, version)
    first = next(iter(game.play), None)
    end = (first or next(line for line in reversed(header) if line.content)).number
    with at_line(end):
        if first and first.kind == PROSE:  # it may be a line of the header, which would then be missed
            raise first.refusal()
        if version == FROM_SET_UP and first and (first.kind != DRAW or first.waits_after is not None):
            check_version(first, version)
            raise NipponError("a 'draw' line must fill the board before the first turn")
        opening = _read_table(header, version, given, end)
        if version == FROM_SET_UP and not first:
            raise NipponError("the record ends before its first 'draw' line, which fills the board")
    return opening


def read_names(header: Sequence[Line], players: int) -> tuple[str, ...]:
    """By seat, with "" for one that has none."""
    named: dict[int, str] = {}
    for line in (line for line in header if line.kind == "name"):
        with at_line(line.number):
            seat, name = name_on(line)
            if seat >= players:
                raise NipponError(f"the seats are 0 to {players - 1}, not {seat}")
            if seat in named:
                raise NipponError(f"there is already a name for seat {seat}")
            named[seat] = name
    return tuple(named.get(seat, "") for seat in range(players))


def name_on(line: Line) -> tuple[int, str]:
    if not (found := _NAME.fullmatch(line.typed)) or not found[2]:
        raise NipponError("a 'name' line has a seat and then its name, as in 'name 0 Host'")
    return int(found[1]), checked_name(found[2].replace("\\#", "#"))


def checked_name(typed: str) -> str:
    name = " ".join(typed.split()).lstrip(" :=")
    if len(name) > LONGEST_NAME:
        raise NipponError(f"a name may have at most {LONGEST_NAME} characters, not {len(name)}")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise NipponError(f"a name can't hold control characters, as {quoted(name)} does")
    return name


def _read_table(header: Sequence[Line], version: int, given: Components | None, end: int) -> Position:
    named, seats = _only("components", header), _only("players", header)
    with at_line(named.number if named else end):
        components = _components(named.content.removeprefix("components").lstrip(" :=") if named else None, given)
    players = max(names.PLAYER_COUNTS)  # without the line, the other lines' faults come first
    if seats:
        with at_line(seats.number):
            check_player_count(players := read_number(" ".join(seats.words[1:]), "the number of players"))
    pieces = pieces_of(components, players)
    lines: dict[Piece, tuple[int, list[str]]] = {}
    for line in (line for line in header if line.kind in FIRST_WORDS):
        with at_line(line.number):
            piece, words = find_piece(pieces, line.words)
            if piece in lines:
                raise NipponError(f"there is already a line for {piece.name}")
            lines[piece] = line.number, words
    table = blank = blank_table(components, players)
    for piece in filter(lines.__contains__, pieces.values()):  # goods come after their factory, however typed
        with at_line(lines[piece][0]):
            table = piece.read(lines[piece][1], table)
            if version == FROM_SET_UP and any(slot.tile for city in table.cities for slot in city):
                raise NipponError(f"a tile on the map needs a record that begins with '{MAGIC} {FROM_ANYWHERE}'")
    missing = [name for name, piece in pieces.items() if name.startswith(SET_UP_WORDS) and piece not in lines]
    if missing := ["players"] * (not seats) + missing:
        raise NipponError(f"the set-up has no line for {listed(map(quoted, missing), 'and')}")
    if version == FROM_SET_UP:
        for multiplier, piles in zip(names.MULTIPLIERS, table.rewards, strict=True):
            with at_line(lines[pieces[f"rewards x{multiplier}"]][0]):
                check_rewards(components.numbers, players, multiplier, piles)
    if pieces["draw-due"] not in lines:
        table = replace(table, draw_due=not all(table.slots))
    try:
        return checked(blank, table, lines, components)
    except PieceError as error:
        raise RecordError(str(error), lines[error.piece][0] if error.piece in lines else end) from error


def _only(kind: str, header: Sequence[Line]) -> Line | None:
    found = [line for line in header if line.kind == kind]
    if len(found) > 1:
        raise RecordError(f"there is already a '{kind}' line", found[1].number)
    return found[0] if found else None


def _without_fingerprint(named: str) -> str:
    return re.sub(r" [0-9a-fA-F]{8}$", "", named)


def _components(named: str | None, given: Components | None) -> Components:
    """The set of a record whose `components` line says `named`."""
    components = given or set_for(_without_fingerprint(named or ""))
    name, fingerprint = plain(components.name).lstrip(" :="), components.fingerprint
    if named in (None, name, f"{name} {fingerprint}"):
        return components
    in_use = f"but {quoted(components.name)} {fingerprint} is in use; give the components file that it was played with"
    if found := re.fullmatch(rf"{re.escape(name)} ([0-9a-f]{{8}})", named or ""):
        raise NipponError(
            f"the record was played with a set of the same name with other numbers ({found[1]}), {in_use}, "
            "or move the game to the new numbers with `nippon components update`"
        )
    raise NipponError(f"the record was played with the components {quoted(named)}, {in_use}")
