"""A physical game that is already under way, as a person types its table in, piece by piece."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nippon.cli.play.corrections import ask_correction, correction_completions, line_for, value_of
from nippon.cli.play.input import Restart, Undo, word_completions
from nippon.cli.play.prompt import Command, Prompt
from nippon.cli.screen import complain, say
from nippon.cli.views.supply import contracts_view, factories_view, tracks_view
from nippon.cli.views.table import table_view
from nippon.common.text import listed, quoted
from nippon.engine import Components, NipponError, NotationError, Position, names
from nippon.engine.explain.words import actions_on
from nippon.engine.records.pieces import corrected, pieces_of
from nippon.engine.table.opening import opening_table

_INTRODUCTION = (
    "Type in the table as it stands between two turns, with no slot empty. Seats count from 0, in the order of play. "
    "The first letters of a word will do, Enter takes what is in brackets, and `undo` goes back."
)
_LAST = "table"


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
    """Leaves out what the answers so far make needless."""
    table, numbers = position.table, position.components.numbers
    cities = (
        f"Each city's products, in the order of its foreign numbers {listed(numbers.cities.foreign, 'and')}. After a "
        "product with a tile, the tile's value and its seat: `silk paper 3 1 bento lens`."
    )
    yield from _required([f"city {city}" for city in names.CITIES], cities)
    rewards = "The reward tiles that are left, of yen, coal and blueprints: `2 0 1`."
    yield from _required([f"rewards x{multiplier}" for multiplier in names.MULTIPLIERS], rewards)
    if not any(map(any, table.rewards)):
        yield _about("extra-tiles", note="x2 tiles left")
    slots = [f"slot {index + 1}" for index in range(names.WORKER_SLOTS)]
    for index, question in enumerate(_required(slots, "The workers, with the rows from the top: `r w blu`.")):
        yield question._replace(note=", ".join(actions_on(index)))
    yield from (_about(f"row {index + 1}") for index in range(len(table.rows)))
    yield _about("marker", note="its space")
    if table.marker >= names.GOLDEN_SPACE:
        yield _about("final-turns-left", note="of all seats together")
    yield _about("seat-to-move")
    for seat in range(position.players):
        yield from _seat_questions(position, seat)
    yield Question(_LAST, (), "If this is the table, press Enter. If not, correct it: `fix seat 0 yen 4000`.")


def _seat_questions(position: Position, seat: int) -> Iterator[Question]:
    board, start = position.table.players[seat], f"seat {seat}"
    resources, tracks = ("vp", "yen", "coal", "blueprints"), [f"{track}-step" for track in names.TRACKS]
    hint = f"Seat {seat}. A track's first step is 0. `tracks`, `factories` and `contracts` list what is printed."
    yield Question(f"{start} {', '.join(resources)}", tuple(f"{start} {each}" for each in resources), hint)
    yield Question(f"{start} steps on {', '.join(names.TRACKS)}", tuple(f"{start} {each}" for each in tracks))
    yield _about(f"{start} workers")
    yield _about(f"{start} factories", note="like silk-2 lens-1")
    if board.factories:
        yield _about(f"{start} goods", note=f"like {board.factories[0].product} 2")
        yield _about(f"{start} machines", note=f"like {board.factories[0].product} 1")
    if all(factory.machine == names.BEST_MACHINE for factory in board.factories):
        yield _about(f"{start} spare-machines")
    if "wild_goods" in position.components.numbers.model_dump_json(exclude_defaults=True):
        yield _about(f"{start} wild-goods")
    yield _about(f"{start} contracts", note="the numbers of those fulfilled")
    yield _about(f"{start} ships", note="the region of each")
    yield _about(f"{start} trains", note="the region of each")
    yield _about(f"{start} achievements", note="like yen x3 ships x2")


def _about(piece: str, note: str = "") -> Question:
    return Question(piece, (piece,), note=note)


def _required(pieces: list[str], hint: str) -> Iterator[Question]:
    return (Question(piece, (piece,), hint * (index == 0), has_default=False) for index, piece in enumerate(pieces))
