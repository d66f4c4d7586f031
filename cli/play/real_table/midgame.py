"""A physical game that is already under way, as a person types its table in, piece by piece."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from nippon.cli.play.asking.input import Restart, Undo, word_completions
from nippon.cli.play.asking.prompt import Command, Prompt
from nippon.cli.play.real_table.corrections import ask_correction, correction_completions, line_for, value_of
from nippon.cli.screen import complain, say
from nippon.cli.views.supply import contracts_view, factories_view, tracks_view
from nippon.cli.views.table import table_view
from nippon.common.text import listed, quoted
from nippon.engine import Components, NipponError, NotationError, Position, names
from nippon.engine.explain.words import actions_on
from nippon.engine.records.pieces import Piece, corrected, pieces_of
from nippon.engine.table.amounts import has_wild_goods
from nippon.engine.table.opening import opening_table

_INTRODUCTION = (
    "Type in the table as it stands between two turns, with no slot empty. Seats count from 0, in the order of play. "
    "The first letters of a word will do, Enter takes what is in brackets, and `undo` goes back."
)
_LAST = "table"
# By the kind of piece.
_HINTS = {
    "city": "Each city's products, in the order of its foreign numbers {foreign}. After a product with a tile, the "
    "tile's value and its seat: `silk paper 3 1 bento lens`.",
    "rewards": "The reward tiles that are left, of yen, coal and blueprints: `2 0 1`.",
    "slot": "The workers, with the rows from the top: `r w blu`.",
    "vp": "Seat {1}. A track's first step is 0. `tracks`, `factories` and `contracts` list what is printed.",
}
_NOTES = {
    "extra-tiles": "x2 tiles left",
    "marker": "its space",
    "final-turns-left": "of all seats together",
    "factories": "like silk-2 lens-1",
    "contracts": "the numbers of those fulfilled",
    **dict.fromkeys(("ships", "trains"), "the region of each"),
    "achievements": "like yen x3 ships x2",
}
_TOGETHER = {
    **dict.fromkeys(("vp", "yen", "coal", "blueprints"), "vp, yen, coal, blueprints"),
    **{f"{track}-step": f"steps on {', '.join(names.TRACKS)}" for track in names.TRACKS},
}
_ASKED_AFTER = {
    "extra-tiles": "rewards",
    "final-turns-left": "marker",
    **dict.fromkeys(("spare-machines", "wild-goods"), "machines"),
}
_WITHOUT_DEFAULT = ("city", "rewards", "slot")


class Question(NamedTuple):
    name: str
    pieces: tuple[str, ...]  # several are numbers on one line
    hint: str = ""  # said before it
    note: str = ""  # in its prompt
    has_default: bool = True


def bare_position(components: Components, players: int) -> Position:
    """Consistent, so that every answer can be checked at once; each of its cities and rewards is then replaced."""
    cities = [names.PRODUCTS[: names.CITY_SLOTS]] * len(names.CITIES)
    rewards = [(0,) * len(names.PILE_KINDS)] * len(names.MULTIPLIERS)
    return Position(opening_table(components.numbers, players, cities, rewards), components)


class Interview:
    def __init__(self, prompt: Prompt, position: Position, question: str | None = None) -> None:
        """Goes on from the question of that name, if it was broken off there."""
        self.position, self._prompt = position, prompt
        asked = [each.name for each in _questions(position)]
        earlier = asked[: asked.index(question)] if question in asked else []
        self._answered = [(name, position) for name in earlier]  # each with the position before it

    @property
    def question(self) -> Question | None:
        answered = {name for name, _ in self._answered}
        return next((each for each in _questions(self.position) if each.name not in answered), None)

    def run(self) -> None:
        """Until `position` is the whole table. Raises `EOFError` if the person leaves first."""
        say(_INTRODUCTION)
        last = None
        while question := self.question:
            if question.name == _LAST:
                say("", table_view(self.position), *(f"Is this meant? {each}" for each in self.position.warnings))
            if question.hint and (question != last or question.name == _LAST):
                say("", question.hint)
            last = question
            try:
                self._keep(question.name, self._answer(question))
            except Undo:
                self.position = self._answered.pop()[1] if self._answered else self.position
            except Restart:
                pass
            except NipponError as error:
                complain(error)

    def _keep(self, name: str, position: Position) -> None:
        self._answered.append((name, self.position))
        self.position = position

    def _answer(self, question: Question) -> Position:
        position = self.position
        pieces = [pieces_of(position.components, position.players)[name] for name in question.pieces]
        default = " ".join(value_of(piece, position) for piece in pieces) if question.has_default else ""
        prompt = question.name + f" ({question.note})" * bool(question.note) + f" [{default}]" * bool(default)
        typed = self._ask(f"{prompt}> ", *(word for piece in pieces for word in piece.form.words))
        if not pieces:
            if typed not in ("", "y", "yes"):
                raise NotationError(f"expected Enter, `fix` or `undo`, not {quoted(typed)}")
            return position
        typed = typed.removeprefix(f"{question.name} ") or default  # a record's line will do
        values = re.sub(r"(?<=\d),(?=\d00\b)", "", typed).replace(",", " ").split() if pieces[1:] else [typed]
        if len(values) != len(pieces):
            raise NotationError(f"expected {len(pieces)} numbers, as in '{default}'")
        lines = [line_for(piece, value) for piece, value in zip(pieces, values, strict=True)]
        after = corrected(position, "; ".join([*lines, *_implied(question, typed, position.players)]))
        if question.name.startswith("slot") and not pieces[0].of(after.table):
            raise NotationError("a slot is never empty between turns; refill it first")
        return after

    def _ask(self, prompt: str, *words: str) -> str:
        position = self.position
        commands = {
            "fix": Command(self._fix, correction_completions(position)),
            "table": Command(lambda _: say(table_view(position))),
            "factories": Command(lambda _: say(factories_view(position))),
            "contracts": Command(lambda _: say(contracts_view(position))),
            "tracks": Command(lambda _: say(tracks_view(position))),
        }
        return self._prompt.ask(prompt, word_completions(words), commands)

    def _fix(self, typed: str) -> None:
        self._keep("fix", corrected(self.position, ask_correction(self._prompt.ask, self.position, typed)))
        raise Restart


def _implied(question: Question, typed: str, players: int) -> Iterator[str]:
    """The lines that keep the table consistent with this answer."""
    if question.name == f"slot {names.WORKER_SLOTS}":
        yield "draw-due no"
    if question.name == "marker" and typed.isdecimal():
        laps = names.GOLDEN_SPACE + names.FINAL_LAPS - int(typed[:2])
        yield f"final-turns-left {laps * players if 0 < laps <= names.FINAL_LAPS else 0}"


def _questions(position: Position) -> Iterator[Question]:
    """One for each piece of a table, but for those that the answers so far make needless."""
    pieces = list(pieces_of(position.components, position.players).values())
    seat_of = {piece: piece.name.removesuffix(piece.kind) if piece.path[0] == "players" else "" for piece in pieces}
    place = {(seat_of[piece], piece.kind): index for index, piece in enumerate(pieces)}

    def order(piece: Piece) -> tuple[int, bool]:
        return place[seat_of[piece], _ASKED_AFTER.get(piece.kind, piece.kind)], piece.kind in _ASKED_AFTER

    def name_of(piece: Piece) -> str:
        return seat_of[piece] + _TOGETHER[piece.kind] if piece.kind in _TOGETHER else piece.name

    needed = sorted((piece for piece in pieces if _is_needed(piece, position)), key=order)
    kind = ""
    for name, (first, *others) in groupby(needed, name_of):
        hint, kind = _hint(first, position) * (first.kind != kind), first.kind
        names_of_pieces = tuple(piece.name for piece in (first, *others))
        yield Question(name, names_of_pieces, hint, _note(first, position), kind not in _WITHOUT_DEFAULT)
    yield Question(_LAST, (), "If this is the table, press Enter. If not, correct it: `fix seat 0 yen 4000`.")


def _is_needed(piece: Piece, position: Position) -> bool:
    table = position.table
    match piece.kind:
        case "extra-tiles":
            return not any(map(any, table.rewards))
        case "final-turns-left":
            return table.marker >= names.GOLDEN_SPACE
        case "goods" | "machines":
            return bool(piece.of(table))
        case "spare-machines":
            return all(each.machine == names.BEST_MACHINE for each in table.players[int(piece.path[1])].factories)
        case "wild-goods":
            return has_wild_goods(position.components)
    return piece.kind not in ("draw-due", "turns-played")


def _hint(piece: Piece, position: Position) -> str:
    foreign = listed(position.components.numbers.cities.foreign, "and")
    return _HINTS.get(piece.kind, "").format(*piece.path, foreign=foreign)


def _note(piece: Piece, position: Position) -> str:
    if piece.kind == "slot":
        return ", ".join(actions_on(int(piece.path[1])))
    if piece.kind in ("goods", "machines"):
        return f"like {piece.of(position.table)[0].product} 2"
    return _NOTES.get(piece.kind, "")
