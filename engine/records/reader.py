"""A record's text, as people save and type it, to the position that it starts from and the entries that follow."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from nippon.common.text import closest, decode, listed, plain, quoted
from nippon.engine import names
from nippon.engine.components import SHIPPED_SETS, Components, set_for
from nippon.engine.errors import NipponError
from nippon.engine.position import Position
from nippon.engine.records.pieces import (
    FIRST_WORDS,
    SET_UP_WORDS,
    Piece,
    PieceError,
    blank_table,
    checked,
    find_piece,
    pieces_of,
    words_of,
)
from nippon.engine.table.opening import check_player_count, check_rewards
from nippon.engine.turns.notation import MAX_TURN_LENGTH, read_number, read_word

MAGIC = "nippon-record"
FROM_SET_UP = 1  # the version of a game from set-up with no correction
FROM_ANYWHERE = 2
TURN = "turn"  # the keyword of every entry that is a turn

_HEADER_WORDS = ("players", "components", *FIRST_WORDS)
_TURN_WORDS = (*names.ACTIONS, "upgrade")
_KEYWORDS = (*_HEADER_WORDS, *_TURN_WORDS, "draw", "fix", "result")
_LATER_WORDS = {*FIRST_WORDS, "fix"} - set(SET_UP_WORDS)
_MAX_TITLE_LINES = 100
_FIRST_LINE = re.compile(r"nippon ?[- _] ?record(?: (\S+))?")
_LONGEST_FIRST_LINE = 100


class Entry(NamedTuple):
    """A line of a record."""

    keyword: str
    content: str  # the keyword included
    comment: str = ""
    line: int = 0  # where it was read from text

    @property
    def words(self) -> list[str]:
        return words_of(self.content)


def set_named_in(text: str) -> str:
    """The name on a record's `components` line, or "" if there is none to be read."""
    with suppress(NipponError):
        lines = decode(text).split("\n")
        for entry in takewhile(lambda entry: entry.keyword in _HEADER_WORDS, Reader(None).read_lines(lines)):
            if entry.keyword == "components":
                typed = " ".join(lines[entry.line - 1].partition("#")[0].split())
                name = _without_fingerprint(typed[len("components") :].lstrip(" :="))
                return plain(name) if plain(name) in SHIPPED_SETS else name
    return ""


class Reader:
    """Call `read_opening`, then `entries`. `line` is where any error of theirs, or of the last entry, belongs."""

    def __init__(self, components: Components | None) -> None:
        self.line = 1
        self.version, self.version_line = FROM_SET_UP, 1
        self._given = components
        self._rest: Iterator[Entry] = iter(())
        self._first_of_play: Entry | None = None

    def read_opening(self, text: str | bytes) -> Position:
        self._rest = self.read_lines(decode(text).split("\n"))
        header: list[Entry] = []
        for entry in self._rest:
            if entry.keyword not in _HEADER_WORDS:
                self._first_of_play = entry
                break
            header.append(entry)
        first = self._first_of_play
        if self.version == FROM_SET_UP and first and first.keyword != "draw":
            raise NipponError("a 'draw' line must fill the board before the first turn")
        opening = self._read_header(header)
        if self.version == FROM_SET_UP and not first:
            raise NipponError("the record ends before its first 'draw' line, which fills the board")
        return opening

    def entries(self) -> Iterator[Entry]:
        """The turns, draws and corrections, and perhaps the result."""
        entry = self._first_of_play
        while entry:
            if entry.keyword in _HEADER_WORDS:
                if self.version == FROM_SET_UP:
                    raise NipponError(f"'{entry.keyword}' belongs to the set-up, above the first 'draw' line")
                raise NipponError(f"'{entry.keyword}' belongs above the first turn; a correction begins with 'fix'")
            yield entry
            ended, entry = entry.keyword == "result", next(self._rest, None)
            if ended and entry:
                raise NipponError("nothing may follow the 'result' line")

    def lines_of_play(self) -> list[int]:
        """In place of `entries`: where each stands, up to and with the first line that can't be read."""
        lines = []
        try:
            for entry in self.entries():
                lines.append(entry.line)
        except NipponError:
            lines.append(self.line)
        return lines

    def read_lines(self, lines: list[str]) -> Iterator[Entry]:
        start = self._find_start(lines)
        for number, line in enumerate(lines[start:], start + 1):
            content, _, comment = line.partition("#")
            if not (content := " ".join(content.split())):
                continue
            self.line = number
            if len(content) > MAX_TURN_LENGTH:
                raise NipponError(f"a line may have at most {MAX_TURN_LENGTH} characters before its comment")
            if content := plain(content):
                yield self._entry(content, comment.strip())

    def _entry(self, content: str, comment: str) -> Entry:
        if _FIRST_LINE.fullmatch(content):
            raise NipponError("a second record begins here; a file holds one record")
        keyword = read_word((words_of(content) or [content])[0], _KEYWORDS, "word")
        if keyword in _LATER_WORDS:
            self._require_later_version(f"a '{keyword}' line")
        return Entry(TURN if keyword in _TURN_WORDS else keyword, content, comment, self.line)

    def _require_later_version(self, what: str) -> None:
        if self.version == FROM_SET_UP:
            raise NipponError(f"{what} needs a record that begins with '{MAGIC} {FROM_ANYWHERE}'")

    def _find_start(self, lines: list[str]) -> int:
        """The index of the line after the version. Whatever stands above it is a title."""
        usual = f"{MAGIC} {FROM_SET_UP}"
        titles: list[tuple[int, str]] = []
        for number, line in enumerate(lines, 1):
            if line and (content := plain(" ".join(line.partition("#")[0].split())[:_LONGEST_FIRST_LINE])):
                if found := _FIRST_LINE.fullmatch(content):
                    self.line = number
                    if found[1] not in (str(FROM_SET_UP), str(FROM_ANYWHERE)):
                        known = f"'{usual}' and '{MAGIC} {FROM_ANYWHERE}'"
                        raise NipponError(f"this version reads {known}, not {quoted(content)}")
                    self.version, self.version_line = int(found[1]), number
                    return number
                if len(titles) == _MAX_TITLE_LINES:
                    break
                titles.append((number, content))
        for number, content in titles:
            if meant := closest(content, [usual], 0.75):
                self.line = number
                meant = f"{MAGIC} {FROM_ANYWHERE}" if content.endswith(str(FROM_ANYWHERE)) else meant
                raise NipponError(f"unknown header {quoted(content)}; did you mean '{meant}'?")
        what = "this is not a record" if titles else "the record is empty"
        raise NipponError(f"{what}: a record begins with the line '{usual}'")

    def _read_header(self, header: list[Entry]) -> Position:
        end = self.line
        named = self._only("components", header)
        components = _components(named.content.removeprefix("components").lstrip(" :=") if named else None, self._given)
        if seats := self._only("players", header):
            check_player_count(players := read_number(" ".join(seats.words[1:]), "the number of players"))
        else:
            players = max(names.PLAYER_COUNTS)  # the other lines' faults come first
        pieces = pieces_of(components, players)
        lines: dict[Piece, tuple[int, list[str]]] = {}
        for entry in header:
            if entry.keyword in FIRST_WORDS:
                self.line = entry.line
                piece, words = find_piece(pieces, entry.words)
                if piece in lines:
                    raise NipponError(f"there is already a line for {piece.name}")
                lines[piece] = entry.line, words
        table = blank = blank_table(components, players)
        for piece in filter(lines.__contains__, pieces.values()):  # goods come after their factory, however typed
            self.line, words = lines[piece]
            table = piece.read(words, table)
            if any(slot.tile for city in table.cities for slot in city):
                self._require_later_version("a tile on the map")
        self.line = end
        missing = [name for name, piece in pieces.items() if name.startswith(SET_UP_WORDS) and piece not in lines]
        if missing := ["players"] * (not seats) + missing:
            raise NipponError(f"the set-up has no line for {listed(map(quoted, missing), 'and')}")
        if self.version == FROM_SET_UP:
            for multiplier, piles in zip(names.MULTIPLIERS, table.rewards, strict=True):
                self.line = lines[pieces[f"rewards x{multiplier}"]][0]
                check_rewards(components.numbers, players, multiplier, piles)
            self.line = end
        if pieces["draw-due"] not in lines:
            table = replace(table, draw_due=not all(table.slots))
        try:
            return checked(blank, table, lines, components)
        except PieceError as error:
            self.line = lines[error.piece][0] if error.piece in lines else end
            raise

    def _only(self, keyword: str, header: list[Entry]) -> Entry | None:
        found = [entry for entry in header if entry.keyword == keyword][:2]
        self.line = found[-1].line if found else self.line
        if len(found) > 1:
            raise NipponError(f"there is already a '{keyword}' line")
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
            f"or delete '{found[1]}' from this line to replay the game with the new numbers"
        )
    raise NipponError(f"the record was played with the components {quoted(named)}, {in_use}")
