"""A `Table` as lines like `seat 0 yen 6000`. They give a record's starting position, and its corrections."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, replace
from functools import reduce
from typing import Any

from nippon.common.text import listed, plain
from nippon.engine import names
from nippon.engine.components import Components, kept_with_the_set
from nippon.engine.errors import NipponError, NotationError, PositionError
from nippon.engine.position import Position
from nippon.engine.records import forms
from nippon.engine.records.forms import Form
from nippon.engine.table import PlayerBoard, Table
from nippon.engine.table.opening import opening_table
from nippon.engine.turns.notation import MAX_TURN_LENGTH, join_multiplier, read_multiplier, read_word

Path = tuple[str | int, ...]

# A field that is a number or a truth value gets its line by itself, under its own name. Any other needs an entry here.
_PLAIN_FORMS: dict[object, Form] = {int: forms.NUMBER, bool: forms.YES_OR_NO}
_BOARD_FORMS: dict[str, dict[str, Form]] = {
    "workers": {"workers": forms.WORKERS},
    "factories": {
        "factories": forms.FACTORIES,
        "goods": forms.on_factories("goods"),
        "machines": forms.on_factories("machine"),
    },
    "contracts_fulfilled": {"contracts": forms.CONTRACTS},
    "ships": {"ships": forms.REGIONS},
    "trains": {"trains": forms.REGIONS},
    "achievements": {"achievements": forms.COVERS},
}


def _plain_fields(owner: type) -> dict[str, dict[str, Form]]:
    found = (field for field in fields(owner) if field.type in _PLAIN_FORMS)
    return {field.name: {field.name.replace("_", "-"): _PLAIN_FORMS[field.type]} for field in found}


_TABLE_LINES = _plain_fields(Table)
_BOARD_LINES = _plain_fields(PlayerBoard) | _BOARD_FORMS
_ALWAYS_WRITTEN = ("extra_tiles", "marker", "seat_to_move", "vp", "yen", "coal", "blueprints")
_LONGEST_NAME = 3  # words
SET_UP_WORDS = ("city", "rewards")
FIRST_WORDS = (*SET_UP_WORDS, "slot", "row", "seat", *(name for lines in _TABLE_LINES.values() for name in lines))
_PUNCTUATION = str.maketrans(dict.fromkeys(",;:=()", " "))
_HYPHENATED = re.compile(
    "|".join(name.replace("_", "[ _]") for name in (*_TABLE_LINES, *_plain_fields(PlayerBoard)) if "_" in name)
)


@dataclass(frozen=True, slots=True, eq=False)
class Piece:
    """What one line speaks of."""

    name: str  # the line's first words
    path: Path  # where it is in a `Table`
    form: Form

    @property
    def kind(self) -> str:
        """Its name without the seat or the number, like `city` or `yen`."""
        words = self.name.split()
        return words[-1] if words[0] == "seat" else words[0]

    def of(self, table: Table) -> Any:
        return reduce(_part, self.path, table)

    def read(self, words: list[str], table: Table) -> Table:
        """The table with this piece as the words have it."""
        if not words:
            raise NotationError(f"'{self.name}' needs its value, as in '{self.name} {self.form.example}'")
        changed: Table = _with_part(table, self.path, self.form.read(words, self.of(table)))
        return changed

    def write(self, table: Table, before: Table) -> str:
        return self.form.write(self.of(table), self.of(before))


class PieceError(NipponError):
    """An inconsistent table, in the words of its lines."""

    def __init__(self, reason: str, piece: Piece | None = None) -> None:
        super().__init__(f"{piece.name}: {reason}" if piece else reason)
        self.piece = piece


@kept_with_the_set
def pieces_of(components: Components, players: int) -> Mapping[str, Piece]:
    """By name, in the order in which they are written."""
    return {piece.name: piece for piece in _pieces(components, players)}


def _pieces(components: Components, players: int) -> Iterator[Piece]:
    numbers = components.numbers
    for index, city in enumerate(names.CITIES):
        yield Piece(f"city {city}", ("cities", index), forms.city(city))
    for index, multiplier in enumerate(names.MULTIPLIERS):
        yield Piece(f"rewards x{multiplier}", ("rewards", index), forms.piles(numbers.rewards.per_pile))
    for index in range(names.WORKER_SLOTS):
        yield Piece(f"slot {index + 1}", ("slots", index), forms.WORKERS)
    for index in range(numbers.for_players(players).rows):
        yield Piece(f"row {index + 1}", ("rows", index), forms.WORKERS)
    for field, lines in _TABLE_LINES.items():
        yield from (Piece(name, (field,), form) for name, form in lines.items())
    for seat in range(players):
        for field, lines in _BOARD_LINES.items():
            yield from (Piece(f"seat {seat} {name}", ("players", seat, field), form) for name, form in lines.items())


def _part(whole: Any, step: str | int) -> Any:
    return whole[step] if isinstance(step, int) else getattr(whole, step)


def _with_part(whole: Any, path: Path, value: object) -> Any:
    step, *rest = path
    part = _with_part(_part(whole, step), tuple(rest), value) if rest else value
    return (*whole[:step], part, *whole[step + 1 :]) if isinstance(step, int) else replace(whole, **{step: part})


def blank_table(components: Components, players: int) -> Table:
    """Whatever no line speaks of is as at set-up. The cities and the rewards have no default."""
    return opening_table(components.numbers, players, [()] * len(names.CITIES), [()] * len(names.MULTIPLIERS))


def words_of(line: str) -> list[str]:
    """The words of a line that has been through `plain`. Punctuation is only for the eye."""
    words = line.translate(_PUNCTUATION).split()
    if "due" not in line and words[:1] in (["draw"], ["city"]):  # the commonest lines have nothing to join
        return words
    spaced = " ".join(words)
    return join_multiplier(_HYPHENATED.sub(lambda found: re.sub("[ _]", "-", found[0]), spaced).split())


def find_piece(pieces: Mapping[str, Piece], words: list[str]) -> tuple[Piece, list[str]]:
    """The piece that a line's first words name, and the rest of them."""
    for length in range(1, _LONGEST_NAME + 1):
        if piece := pieces.get(" ".join(words[:length])):
            return piece, words[length:]
    named: list[str] = []  # it is spelt in another way, or wrong
    while (name := " ".join(named)) not in pieces:
        known = next_words(pieces, named)
        if len(words) == len(named):
            raise NotationError(f"{f'{name!r} must go on with' if named else 'expected'} {listed(known)}")
        word, what = words[len(named)], name if len(named) == 1 else "piece"
        named.append(f"x{read_multiplier(word)}" if name == "rewards" else read_word(word, known, what))
    return pieces[name], words[len(named) :]


def next_words(pieces: Iterable[str], named: list[str]) -> list[str]:
    """How a piece's name can go on after these words."""
    split = (name.split() for name in pieces)
    depth = len(named)
    return list(dict.fromkeys(name[depth] for name in split if name[:depth] == named and name[depth:]))


def lines_of_opening(opening: Position, *, is_set_up: bool) -> list[str]:
    """A position spells out what would otherwise be the set's starting numbers, so correcting those leaves it alone."""
    table = opening.table
    blank = replace(blank_table(opening.components, opening.players), draw_due=not all(table.slots))
    return lines_between(blank, table, opening.components, () if is_set_up else _ALWAYS_WRITTEN)


def lines_between(before: Table, after: Table, components: Components, always: Collection[str] = ()) -> list[str]:
    """The lines that turn one table into the other, and those of the fields in `always`."""
    always = [*always, *["final_turns_left"] * _reaches_the_last_laps(before, after)]
    lines, so_far = [], before
    for piece in pieces_of(components, len(after.players)).values():
        needed = piece.path[-1] in always
        if (needed or piece.of(after) != piece.of(so_far)) and (value := piece.write(after, so_far)):
            changed = piece.read(words_of(value), so_far)  # several lines share the factories
            lines += [f"{piece.name} {value}"] * (needed or changed != so_far)
            so_far = changed
    return lines


def _reaches_the_last_laps(before: Table, after: Table) -> bool:
    return before.marker < names.GOLDEN_SPACE <= after.marker


def corrected(before: Position, change: str) -> Position:
    """The position after lines that are joined by `;`."""
    if len(change) > MAX_TURN_LENGTH:
        raise NotationError(f"a correction may have at most {MAX_TURN_LENGTH} characters, not {len(change)}")
    pieces, table, named = pieces_of(before.components, before.players), before.table, []
    for part in [*filter(None, map(words_of, plain(change).split(";")))] or [[]]:
        piece, words = find_piece(pieces, part)
        table = piece.read(words, table)
        named.append(piece)
    if not before.draw_due and not all(table.slots):
        raise NipponError("a correction can't empty a slot; give the workers that are on it now")
    return checked(before.table, table, named, before.components)


def checked(before: Table, after: Table, named: Iterable[Piece], components: Components) -> Position:
    """The position that lines about the `named` pieces have made of a table, or `PieceError`."""
    pieces, spoken_of = pieces_of(components, len(after.players)), {piece.name for piece in named}
    if _reaches_the_last_laps(before, after) and "final-turns-left" not in spoken_of:
        reason = f"from space {names.GOLDEN_SPACE} on, 'final-turns-left' must say how many turns the seats have in all"
        raise PieceError(reason, pieces["marker"])
    if "marker" not in spoken_of:  # in the last laps it follows from the turns that are left
        after = replace(after, marker=min(after.marker, names.GOLDEN_SPACE))
    try:
        return Position(after, components)
    except PositionError as error:
        path, reason = error.faults[0]
        raise PieceError(reason, _piece_at(path, pieces)) from error


def _piece_at(path: str, pieces: Mapping[str, Piece]) -> Piece | None:
    """The piece of a fault. Several lines share the factories, and the last step of the path tells them apart."""
    steps = tuple(int(step) if step.isdigit() else step for step in re.findall(r"\w+", path))
    found = [piece for piece in pieces.values() if steps[: len(piece.path)] == piece.path]
    return next((piece for piece in found if str(steps[-1]) in piece.name.split()[-1]), found[0]) if found else None
