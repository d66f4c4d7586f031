"""What is drawn."""

from collections.abc import Sequence
from typing import NamedTuple

from nippon.engine.components import Components
from nippon.engine.explain.clock import next_scoring
from nippon.engine.position import Position
from nippon.engine.table import Table


class Subject(NamedTuple):
    """A table that is still being entered has no `position`, and is drawn without the figures that follow from one."""

    table: Table
    components: Components
    position: Position | None = None
    names: Sequence[str] = ()

    @staticmethod
    def of(position: Position, names: Sequence[str] = ()) -> "Subject":
        return Subject(position.table, position.components, position, names)

    @property
    def players(self) -> int:
        return len(self.table.players)

    @property
    def built(self) -> tuple[tuple[str, ...], ...]:
        """Each seat's factories."""
        return tuple(tuple(factory.id for factory in board.factories) for board in self.table.players)

    @property
    def scoring(self) -> int | None:
        """The number of the next."""
        return next_scoring(self.position).number if self.position else None

    def name(self, seat: int) -> str:
        return (self.names[seat] if seat < len(self.names) else "") or f"Seat {seat}"
