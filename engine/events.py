"""What a turn brought about, beyond its own move. `str(event)` is a sentence."""

from dataclasses import dataclass

from nippon.common.text import counted, listed
from nippon.engine import names
from nippon.engine.names import Colour
from nippon.engine.position import Position
from nippon.engine.table.scores import RegionScore, SeatScore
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
        gains = listed((f"seat {seat} gains {vp} VP" for seat, vp in enumerate(self.vp)), "and")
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
        seats = listed(self.winners, "and")
        outcome = f"seat {seats} wins" if len(self.winners) == 1 else f"seats {seats} share the win"
        return f"The game is over: {outcome} with {self.scores[self.winners[0]].total} VP."


Event = RowMoved | MarkerMoved | Scoring | FinalLaps | WorkersDrawn | GameEnd


def turn_events(before: Position, turn: Turn | str, draw: tuple[Colour, ...] = ()) -> tuple[Event, ...]:
    """What a legal turn brings, in order. `draw` is the workers drawn after it, where they are known."""
    turn = before.canonical(turn)
    after = before.apply(turn)
    old, new = before.table, after.table
    events: list[Event] = []
    for row, (was, now) in enumerate(zip(old.rows, new.rows, strict=True)):
        if was and not now and turn.action is not None:
            events.append(RowMoved(row, names.slot_of(turn.action)))
    if new.marker != old.marker:
        events.append(MarkerMoved(new.marker))
        if new.marker in names.SCORING_SPACES:
            number = names.SCORING_SPACES.index(new.marker) + 1
            events.append(Scoring(number, after.region_scores(number)))
        elif new.marker == names.GOLDEN_SPACE and not after.winners:
            events.append(FinalLaps(new.final_turns_left))
    if draw:
        events.append(WorkersDrawn(draw))
    if after.winners:
        events += [Scoring(3, after.region_scores(3)), GameEnd(after.scores(), after.winners)]
    return tuple(events)
