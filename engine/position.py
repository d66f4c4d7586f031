"""A game between two turns."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable, Iterator

from nippon.common.text import counted, listed
from nippon.engine import names
from nippon.engine.bridge import ending, tally
from nippon.engine.bridge.compiled_set import CompiledSet
from nippon.engine.bridge.cursor import Cursor
from nippon.engine.bridge.doubts import doubts
from nippon.engine.bridge.packing import pack, unpack
from nippon.engine.bridge.sheet import Sheet, sheet_of
from nippon.engine.components import Components, kept_with_the_set
from nippon.engine.errors import Fault, IllegalTurnError, PositionError
from nippon.engine.names import Colour
from nippon.engine.rules.constants import END_TURN, Phase
from nippon.engine.table import Table
from nippon.engine.table.opening import random_opening
from nippon.engine.table.scores import Outlook, RegionScore, SeatScore
from nippon.engine.turns.choices import Choice, choices_from, whole_turns
from nippon.engine.turns.notation import parse_turn, read_colours
from nippon.engine.turns.reading import read_turns
from nippon.engine.turns.turn import Turn
from nippon.engine.turns.walk import Walk


class Position:
    """Immutable, hashable and picklable. Wherever it takes a turn, notation will do."""

    __slots__ = ("_components", "_cursor", "_table", "_typed_marker")

    def __init__(
        self, table: Table | Sheet, components: Components | None = None, *, final_scoring_due: bool = False
    ) -> None:
        """Check a table, and raise `PositionError` if it is inconsistent.

        The VP of a finished game include the final scoring. With `final_scoring_due` they don't yet, and it is added.
        """
        self._components = components = components or Components.default()
        sheet = table if isinstance(table, Sheet) else sheet_of(table)
        if sheet.seats not in names.PLAYER_COUNTS:
            raise PositionError([Fault("players", f"needs 2 to 4 players, not {sheet.seats}")])
        self._cursor = pack(sheet, _compiled(components, sheet.seats), components.numbers)
        self._table: Table | None = None
        self._typed_marker = None if final_scoring_due else sheet.marker
        if final_scoring_due:
            ending.add_the_final_scoring(self._cursor)

    @staticmethod
    def new(players: int = 2, seed: int | None = None, components: Components | None = None) -> Position:
        """A random set-up, with the board filled."""
        opening, first_draw = deal(players, seed, components)
        return opening.draw(first_draw)

    @property
    def components(self) -> Components:
        return self._components

    @property
    def table(self) -> Table:
        if self._table is None:
            self._table = unpack(self._cursor)
        return self._table

    @property
    def players(self) -> int:
        return self._cursor.compiled.players

    @property
    def seat_to_move(self) -> int:
        return self._cursor.seat

    @property
    def turns_played(self) -> int:
        return self._cursor.turns_played

    @property
    def marker(self) -> int:
        return self._cursor.marker

    @property
    def vp(self) -> tuple[int, ...]:
        return self._cursor.vp

    @property
    def draw_due(self) -> int:
        """How many workers must be drawn before play goes on; 0 if none."""
        return self._cursor.workers_wanted

    @property
    def finished(self) -> bool:
        """Whether the last turn, and the draw that may follow it, are done."""
        return self._cursor.phase == Phase.GAME_OVER

    @property
    def winners(self) -> tuple[int, ...]:
        """The seat that wins, or those that share the win; none before the end."""
        return self._cursor.winners

    @property
    def warnings(self) -> tuple[str, ...]:
        """What is legal on this table, but probably not meant, each as `field: reason`. None in a game from set-up."""
        return tuple(map(str, doubts(self._cursor, self._components, self._typed_marker)))

    @property
    def bag(self) -> dict[Colour, int]:
        return dict(zip(names.COLOURS, self._cursor.bag, strict=True))

    @property
    def factories_on_offer(self) -> tuple[str, ...]:
        owned = {factory.id for player in self.table.players for factory in player.factories}
        return tuple(factory for factory in names.FACTORIES if factory not in owned)

    def outlook(self, seat: int) -> Outlook:
        return tally.outlook(self._cursor, seat)

    def region_scores(self, scoring: int = 3) -> tuple[RegionScore, ...]:
        """What the first, second or third scoring pays for the map as it stands."""
        return tally.region_scores(self._cursor, scoring)

    def scores(self) -> tuple[SeatScore, ...]:
        """Each seat's final score, broken down: the real one, or the one if the game ended now."""
        return tally.seat_scores(self._cursor)

    def choices(self, partial: Turn | str = "") -> list[Choice]:
        """Every legal next choice after a partial turn. Following them reaches every legal turn, and no dead end."""
        walk = self._walk(partial)
        return list(choices_from(walk.cursor, self._components.numbers, walk.turn))

    def is_complete(self, partial: Turn | str) -> bool:
        """Whether a legal partial turn may be played as it is."""
        return self._walk(partial).cursor.allows(END_TURN)

    def canonical(self, partial: Turn | str) -> Turn:
        """A legal whole or partial turn as the product writes it."""
        return self._walk(partial).turn

    def legal_turns(self) -> Iterator[Turn]:
        """Lazily, one turn for each position that can follow. Empty while a draw is due, and at the end."""
        return whole_turns(self._cursor)

    def random_turn(self, seed: int) -> Turn:
        """A turn whose every step is chosen uniformly."""
        self._require_turn()
        return read_turns(self._cursor, self._cursor.random_turn(seed % 2**64))[0]

    def apply(self, turn: Turn | str) -> Position:
        """The position after a turn and any scoring that it brings. A draw may then be due."""
        return self._with(self._walk(turn).end())

    def random_draw(self, seed: int) -> tuple[Colour, ...]:
        """Workers for the draw that is due, out of the bag at random."""
        return tuple(names.COLOURS[colour] for colour in self._cursor.random_draw(seed % 2**64))

    def draw(self, colours: Iterable[Colour | str]) -> Position:
        """The position with these workers on the board, in the order drawn: slots 1 to 5, then the rows."""
        drawn, bag = read_colours(colours), self.bag
        if not self.draw_due:
            state = "the game is over" if self.finished else f"seat {self.seat_to_move} is to move"
            raise IllegalTurnError(f"no draw is due: {state}")
        if len(drawn) != self.draw_due:
            raise IllegalTurnError(f"this draw is of {counted(self.draw_due, 'worker')}, not {len(drawn)}")
        for colour, count in Counter(drawn).items():
            if count > bag[colour]:
                contents = listed((f"{left} {other}" for other, left in bag.items() if left), "and")
                raise IllegalTurnError(f"cannot draw {counted(count, f'{colour} worker')}: the bag holds {contents}")
        cursor = self._cursor.copy()
        cursor.draw([names.COLOURS.index(colour) for colour in drawn])
        return self._with(cursor)

    def _require_turn(self) -> None:
        if self._cursor.has_ended:
            raise IllegalTurnError(f"the game is over; the final VP are {listed(self.vp, 'and')}")
        if self.draw_due:
            raise IllegalTurnError(f"a draw of {counted(self.draw_due, 'worker')} is due before the next turn")

    def _walk(self, turn: Turn | str) -> Walk:
        turn = parse_turn(turn) if isinstance(turn, str) else turn
        self._require_turn()
        return Walk(self._cursor, self._components.numbers, turn)

    def _with(self, cursor: Cursor) -> Position:
        position = object.__new__(Position)
        position._components, position._cursor = self._components, cursor
        position._table = position._typed_marker = None
        return position

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._components == other._components and self._cursor.key() == other._cursor.key()

    def __hash__(self) -> int:
        return hash(self._cursor.key())

    def __reduce__(self) -> tuple[type[Position], tuple[Table, Components]]:
        return Position, (self.table, self._components)

    def __repr__(self) -> str:
        return f"<Position after {counted(self.turns_played, 'turn')}, seat {self.seat_to_move} to move, VP {self.vp}>"


@kept_with_the_set
def _compiled(components: Components, players: int) -> CompiledSet:
    return CompiledSet(components.numbers, components.fingerprint, players)


def impossible_scores(position: Position) -> list[Fault]:
    """The seats of a finished game whose VP can't include the final scoring, however it was played."""
    return ending.beyond_any_game(position._cursor, position.components.numbers)


def deal(players: int, seed: int | None, components: Components | None) -> tuple[Position, tuple[Colour, ...]]:
    """A random set-up and its first draw."""
    generator = random.Random(seed)
    components = components or Components.default()
    opening = Position(random_opening(components.numbers, players, generator), components)
    return opening, opening.random_draw(generator.getrandbits(64))


def random_game(position: Position, seed: int) -> list[Position]:
    """The position before each turn of a game of random steps, and then its end. No draw may be due at its start."""
    positions = [position]
    while not position.finished:
        position = position.apply(position.random_turn(seed << 32 | position.turns_played))
        if position.draw_due:
            position = position.draw(position.random_draw(seed << 32 | position.turns_played))
        positions.append(position)
    return positions
