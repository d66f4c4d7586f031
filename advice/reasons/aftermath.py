"""The table before and after a turn, from the mover's side."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from nippon.engine import PlayerBoard, Position, Turn, names
from nippon.engine.explain.clock import next_scoring
from nippon.engine.people import People
from nippon.engine.stepping import Figures, cursor_of
from nippon.engine.table.scores import AchievementScore, Outlook, RegionScore


class Board:
    """One seat's part in a position."""

    def __init__(self, position: Position, seat: int) -> None:
        self.position, self.seat = position, seat
        self._regions: dict[int, tuple[RegionScore, ...]] = {}

    @cached_property
    def own(self) -> PlayerBoard:
        return self.position.table.players[self.seat]

    @cached_property
    def outlook(self) -> Outlook:
        return self.position.outlook(self.seat)

    @cached_property
    def achievements(self) -> tuple[AchievementScore, ...]:
        return self.position.scores()[self.seat].achievements

    @cached_property
    def next_scoring(self) -> int:
        return next_scoring(self.position).number

    @property
    def kept_coal(self) -> int:
        """Through a Consolidate."""
        return Figures(cursor_of(self.position), self.seat).kept_coal

    def regions(self, scoring: int) -> tuple[RegionScore, ...]:
        if scoring not in self._regions:
            self._regions[scoring] = self.position.region_scores(scoring)
        return self._regions[scoring]


class Reply(NamedTuple):
    before: Position
    turn: Turn
    after: Position


class Aftermath:
    """A turn, the table that it leaves, and the play that the search expects after it."""

    def __init__(self, start: Board, board: Board, line: Sequence[Turn], people: People) -> None:
        self.start, self.board, self.turn, self.people = start, board, line[0], people
        self.seat, self.numbers = start.seat, start.position.components.numbers
        self._later = line[1 : 1 + start.position.players]

    @property
    def regions(self) -> tuple[RegionScore, ...]:
        """What the scoring that was next would pay, or did."""
        return self.board.regions(self.start.next_scoring)

    @property
    def brings_scoring(self) -> bool:
        return bool(self.board.position.winners) or self.board.next_scoring > self.start.next_scoring

    @cached_property
    def vp_at_once(self) -> int:
        """Without any scoring that the turn brings."""
        position = self.board.position
        if position.winners:
            return position.scores()[self.seat].earned - self.start.own.vp
        scored = sum(region.seats[self.seat].vp for region in self.regions) if self.brings_scoring else 0
        return self.board.own.vp - scored - self.start.own.vp

    @cached_property
    def game_left(self) -> float:
        """Roughly the share that the mover still has to play; 0 after its last turn."""
        table, players = self.start.position.table, self.start.position.players
        if table.final_turns_left:
            return 0.04 * ((table.final_turns_left - 1) // players)
        return 0 if self.board.position.winners else 1 - (table.marker - 0.5) / (names.GOLDEN_SPACE - 0.5)

    @cached_property
    def replies(self) -> list[Reply]:
        """The rivals' turns, and then the mover's next, as far as the search expects any."""
        replies, position = [], self.board.position
        for turn in self._later:
            replies.append(Reply(position, turn, position := position.apply(turn)))
        return replies

    @property
    def follow_up(self) -> Reply | None:
        """The mover's next turn, if the line reaches it."""
        return self.replies[-1] if len(self._later) == self.start.position.players else None
