"""A game as small decisions: a turn step by step, and set-up and draws piece by piece. OpenSpiel plays it so.

A moment never changes, so copies of a game state share it.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from nippon.engine import Components, IllegalTurnError, Position, Product, Record, Turn, names
from nippon.engine.stepping import END_TURN, Cursor, Phase, cursor_of, extended, is_silent, position_at

Chances = list[tuple[int, float]]


class _Unchanging:
    def __deepcopy__(self, _: object) -> Self:
        return self


@dataclass(frozen=True)
class SetUp(_Unchanging):
    """Chance lays the city tiles, each as `tile * 4 + rotation`, then removes reward tiles, each by its kind."""

    players: int
    components: Components
    laid: tuple[int, ...] = ()
    removed: tuple[int, ...] = ()

    def chances(self) -> Chances:
        if len(self.laid) < len(names.CITIES):
            used = {outcome // names.CITY_SLOTS for outcome in self.laid}
            outcomes = range(len(self.components.numbers.cities.tiles) * names.CITY_SLOTS)
            return _in_proportion([outcome // names.CITY_SLOTS not in used for outcome in outcomes])
        return _in_proportion(self._piles(len(self.removed) // self._removals))

    def after(self, outcome: int) -> Moment:
        _require(outcome in dict(self.chances()), outcome)
        if len(self.laid) < len(names.CITIES):
            later = replace(self, laid=(*self.laid, outcome))
        else:
            later = replace(self, removed=(*self.removed, outcome))
        if len(later.laid) + len(later.removed) < len(names.CITIES) + self._removals * len(names.MULTIPLIERS):
            return later
        rewards = [later._piles(index) for index in range(len(names.MULTIPLIERS))]
        return moment_at(
            Record.set_up(self.players, list(map(self._city, later.laid)), rewards, self.components).position
        )

    def describe(self, outcome: int) -> str:
        if len(self.laid) < len(names.CITIES):
            tile = outcome // names.CITY_SLOTS + 1
            return f"city {names.CITIES[len(self.laid)]} {' '.join(self._city(outcome))} (tile {tile})"
        return f"remove {names.PILE_KINDS[outcome]} x{names.MULTIPLIERS[len(self.removed) // self._removals]}"

    @property
    def _removals(self) -> int:
        return self.components.numbers.for_players(self.players).rewards_removed

    def _piles(self, multiplier_index: int) -> list[int]:
        removed = self.removed[multiplier_index * self._removals :][: self._removals]
        return [self.components.numbers.rewards.per_pile - removed.count(kind) for kind in range(len(names.PILE_KINDS))]

    def _city(self, outcome: int) -> tuple[Product, ...]:
        index, rotation = divmod(outcome, names.CITY_SLOTS)
        tile = self.components.numbers.cities.tiles[index]
        return tile[rotation:] + tile[:rotation]


@dataclass(frozen=True)
class Drawing(_Unchanging):
    """Chance draws workers, each by its colour."""

    position: Position
    drawn: tuple[int, ...] = ()

    @property
    def cursor(self) -> Cursor:
        return cursor_of(self.position)

    def chances(self) -> Chances:
        taken = Counter(self.drawn)
        return _in_proportion([left - taken[colour] for colour, left in enumerate(self.cursor.bag)])

    def after(self, colour: int) -> Moment:
        bag = self.cursor.bag
        _require(0 <= colour < len(bag) and self.drawn.count(colour) < bag[colour], colour)
        drawn = (*self.drawn, colour)
        if len(drawn) < self.position.draw_due:
            return Drawing(self.position, drawn)
        return moment_at(self.position.draw(names.COLOURS[index] for index in drawn))

    def describe(self, colour: int) -> str:
        return f"draw {names.COLOURS[colour]}"


class Playing(_Unchanging):
    """A seat chooses its turn's next step, unless the game is over."""

    def __init__(self, position: Position, steps: tuple[int, ...] = (), cursor: Cursor | None = None) -> None:
        self.position = position  # before this turn
        self.steps = steps
        self.cursor = cursor or cursor_of(position)
        if cursor is None:
            for step in steps:
                self.cursor = self.cursor.after(step)

    def after(self, step: int) -> Moment:
        cursor = self.cursor.copy()
        _require(0 <= step <= END_TURN and cursor.take(step), step)
        if step == END_TURN:
            return moment_at(position_at(cursor, self.position))
        return Playing(self.position, (*self.steps, step), cursor)

    @cached_property
    def turn(self) -> Turn:
        """As far as it has been chosen."""
        turn, cursor = Turn(), cursor_of(self.position).copy()
        for step in self.steps:
            turn = extended(turn, cursor, step)
            cursor.take(step)
        return turn

    def describe(self, step: int) -> str:
        if step == END_TURN:
            return "end turn"
        if step not in self.cursor.legal_steps():
            return f"step {step}"
        if not is_silent(self.cursor, step):
            return str(extended(self.turn, self.cursor, step))
        if self.cursor.phase == Phase.REGION:
            return f"{self.turn} in region {names.REGIONS[step]}"
        return f"{self.turn} with {self.cursor.after(step).move['wild_goods']} wild"

    @property
    def unspoken(self) -> str:
        """What has been chosen that the turn's notation does not show yet."""
        move = self.cursor.move
        if self.cursor.phase == Phase.PLACEMENT:
            return f" (region {names.REGIONS[move['region']]})"
        return f" (with {move['wild_goods']} wild)" if move["wild_goods"] else ""

    def __reduce__(self) -> tuple[Any, ...]:
        return Playing, (self.position, self.steps)


Moment = SetUp | Drawing | Playing


def moment_at(position: Position) -> Moment:
    return Drawing(position) if position.draw_due else Playing(position)


def _in_proportion(counts: list[Any]) -> Chances:
    total = sum(counts)
    return [(outcome, count / total) for outcome, count in enumerate(counts) if count]


def _require(legal: bool, action: int) -> None:
    if not legal:
        raise IllegalTurnError(f"action {action} is not legal here")
