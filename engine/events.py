"""What a turn brought about, beyond its own move. `str(event)` is a sentence."""

from dataclasses import dataclass

from nippon.common.text import counted, listed
from nippon.engine import names
from nippon.engine.bridge.figures import clock
from nippon.engine.names import Colour
from nippon.engine.people import NAMELESS, People
from nippon.engine.position import Position
from nippon.engine.table.scores import RegionScore, SeatScore
from nippon.engine.turns.notation import parse_turn
from nippon.engine.turns.turn import Turn


@dataclass(frozen=True, slots=True)
class RowMoved:
    row: int  # indexes of `Table.rows` and `Table.slots`
    slot: int

    def __str__(self) -> str:
        return f"Row {self.row + 1} moves into slot {self.slot + 1}."


@dataclass(frozen=True, slots=True)
class MarkerMoved:
    space: int

    def __str__(self) -> str:
        return f"The marker moves to space {self.space}."


@dataclass(frozen=True, slots=True)
class Scoring:
    number: int  # 1, 2 or 3
    regions: tuple[RegionScore, ...]

    @property
    def vp(self) -> tuple[int, ...]:
        """What each seat gained."""
        by_seat = zip(*(region.seats for region in self.regions), strict=True)
        return tuple(sum(standing.vp for standing in standings) for standings in by_seat)

    def __str__(self) -> str:
        return self.about(NAMELESS)

    def about(self, people: People) -> str:
        gains = listed((f"{people.does(seat, 'gain')} {vp} VP" for seat, vp in enumerate(self.vp)), "and")
        return f"{('First', 'Second', 'Third')[self.number - 1]} scoring: {gains}."


@dataclass(frozen=True, slots=True)
class FinalLaps:
    """The marker reached the golden space."""

    turns_left: int  # of all players together

    def __str__(self) -> str:
        return f"The golden space: every player has {names.FINAL_LAPS} more turns."


@dataclass(frozen=True, slots=True)
class WorkersDrawn:
    workers: tuple[Colour, ...]

    def __str__(self) -> str:
        return f"The board is refilled with {counted(len(self.workers), 'worker')} from the bag."


@dataclass(frozen=True, slots=True)
class GameEnd:
    scores: tuple[SeatScore, ...]
    winners: tuple[int, ...]

    def __str__(self) -> str:
        return self.about(NAMELESS)

    def about(self, people: People) -> str:
        return f"The game is over: {people.outcome(self.winners)} with {self.scores[self.winners[0]].total} VP."


Event = RowMoved | MarkerMoved | Scoring | FinalLaps | WorkersDrawn | GameEnd


def event_text(event: Event, people: People) -> str:
    return event.about(people) if isinstance(event, Scoring | GameEnd) else str(event)


def turn_events(before: Position, turn: Turn | str, draw: tuple[Colour, ...] = ()) -> tuple[Event, ...]:
    """What a legal turn brings, in order. `draw` is the workers drawn after it, where they are known."""
    turn = parse_turn(turn) if isinstance(turn, str) else turn
    return events_between(before, turn, before.apply(turn), draw)


def events_between(before: Position, turn: Turn, after: Position, draw: tuple[Colour, ...]) -> tuple[Event, ...]:
    """The same, where the position after the turn and before its draw is at hand."""
    (*_, old_rows), (_, final_turns_left, _, rows) = clock(before._cursor), clock(after._cursor)
    events: list[Event] = []
    if rows != old_rows and turn.action:
        moved = (row for row, size in enumerate(rows) if old_rows[row] and not size)
        events += (RowMoved(row, names.slot_of(turn.action)) for row in moved)
    if (marker := after.marker) != before.marker:
        events.append(MarkerMoved(marker))
        if marker in names.SCORING_SPACES:
            number = names.SCORING_SPACES.index(marker) + 1
            events.append(Scoring(number, after.region_scores(number)))
        elif marker == names.GOLDEN_SPACE and not after.winners:
            events.append(FinalLaps(final_turns_left))
    if draw:
        events.append(WorkersDrawn(draw))
    if after.winners:
        events += [Scoring(3, after.region_scores(3)), GameEnd(after.scores(), after.winners)]
    return tuple(events)
