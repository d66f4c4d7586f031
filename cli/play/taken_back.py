"""What `undo` has taken out of a record. At a real table much of it is still on the board."""

from collections.abc import Iterable

from nippon.engine import Position
from nippon.engine.records.reader import TURN, Entry
from nippon.engine.records.record import line_of

Move = tuple[int, Entry]  # a turn, a draw or a correction, with the turns played before it


class TakenBack:
    def __init__(self, lines: Iterable[tuple[int, str]] = ()) -> None:
        self._moves = [(turns, _entry(line)) for turns, line in lines]

    def lines(self) -> tuple[tuple[int, str], ...]:
        return tuple((turns, line_of(entry)) for turns, entry in self._moves)

    def add(self, moves: Iterable[Move]) -> None:
        """A turn that was never entered again stays: the bot's stand-in for it came of a slip that is now undone."""
        waiting = {turns for turns, entry in self._moves if entry.keyword == TURN}
        new = [(turns, entry) for turns, entry in moves if entry.keyword != TURN or turns not in waiting]
        self._moves = sorted([*new, *self._moves], key=lambda move: move[0])

    def at(self, position: Position, *, corrections: bool) -> Entry | None:
        """What came next, when the game stood here before."""
        wanted = ["draw" if position.draw_due else TURN, *["fix"] * corrections]
        here = (entry for turns, entry in self._moves if turns == position.turns_played)
        return next((entry for entry in here if entry.keyword in wanted), None)

    def holds(self, move: Move) -> bool:
        return any((turns, entry.content) == (move[0], move[1].content) for turns, entry in self._moves)

    def passed(self, move: Move) -> None:
        """Forget all that this move leaves behind, or takes the place of."""
        now, entered = move

        def is_ahead(turns: int, entry: Entry) -> bool:
            if turns != now or entered.keyword == TURN:
                return turns > now
            return entry.content != entered.content and not entry.keyword == entered.keyword == "draw"

        self._moves = [each for each in self._moves if is_ahead(*each)]

    def clear(self) -> None:
        self._moves = []


def _entry(line: str) -> Entry:
    content, _, comment = (part.strip() for part in line.partition("#"))
    first = content.partition(" ")[0]
    return Entry(first if first in ("draw", "fix") else TURN, content, comment)
