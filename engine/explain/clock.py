"""How far the game has come: how far off the next scoring is, and what the next draw fills."""

from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

from nippon.common.text import counted
from nippon.engine import names
from nippon.engine.bridge.figures import clock
from nippon.engine.explain.words import ORDINALS
from nippon.engine.people import NAMELESS, People
from nippon.engine.position import Position
from nippon.engine.stepping import cursor_of

_SPACES = (*names.SCORING_SPACES, names.GOLDEN_SPACE)  # the marker's last for each scoring


class NextScoring(NamedTuple):
    number: int  # 1, 2 or 3
    turns: int  # the fewest that can bring it, of all players together; exact in the last three laps


class Refill(NamedTuple):
    """A slot or a row, by its index in `Table`, and how many workers of a draw it gets."""

    slot: int | None
    row: int | None
    workers: int


def refills(position: Position) -> list[Refill]:
    """Where the workers of the draw that is due go, in the order drawn."""
    table, numbers = position.table, position.components.numbers
    row_size = numbers.for_players(position.players).row_size
    gaps = [Refill(None, index, row_size - len(row)) for index, row in enumerate(table.rows)]
    if not all(table.slots):
        gaps[:0] = [Refill(index, None, numbers.workers.per_slot - len(slot)) for index, slot in enumerate(table.slots)]
    found, left = [], position.draw_due
    for gap in gaps:
        if workers := min(gap.workers, left):
            found.append(gap._replace(workers=workers))
            left -= workers
    return found


def next_scoring(position: Position) -> NextScoring:
    """Assumes that the bag can fill the board. In a finished game it is the third scoring, 0 turns away."""
    marker, final_turns_left, slots, rows = clock(cursor_of(position))
    if position.winners or marker >= names.GOLDEN_SPACE:
        return NextScoring(3, 0 if position.winners else final_turns_left)
    numbers, players = position.components.numbers, position.players
    setting = numbers.for_players(players)
    full_slots, full_rows = (numbers.workers.per_slot,) * names.WORKER_SLOTS, (setting.row_size,) * setting.rows
    if position.draw_due:
        slots, rows = slots if all(slots) else full_slots, full_rows
    passed = bisect_right(_SPACES, marker)
    turns = _turns_to_refill(slots, rows) + (_SPACES[passed] - marker - 1) * _turns_to_refill(full_slots, full_rows)
    if _SPACES[passed] == names.GOLDEN_SPACE:
        turns += names.FINAL_LAPS * players
    until_limit = names.TURN_LIMIT - position.turns_played
    return NextScoring(passed + 1, turns) if turns <= until_limit else NextScoring(3, until_limit)


def in_last_laps(position: Position) -> bool:
    return clock(cursor_of(position))[0] >= names.GOLDEN_SPACE


def status_text(position: Position, people: People = NAMELESS) -> str:
    """Like `Turn 31, seat 0 to move. Marker on 2; the first scoring can come in 4 turns.`"""
    if winners := position.winners:
        outcome = people.outcome(winners)
        return f"Game over after {counted(position.turns_played, 'turn')}: {outcome} with {max(position.vp)} VP."
    scoring, marker = next_scoring(position), position.marker
    due = f" after a draw of {position.draw_due}" if position.draw_due else ""
    event = "the game ends" if in_last_laps(position) else f"the {ORDINALS[scoring.number - 1]} scoring can come"
    return (
        f"Turn {position.turns_played + 1}, {people.name(position.seat_to_move)} to move{due}. "
        f"Marker on {marker}; {event} in {counted(scoring.turns, 'turn')}."
    )


@lru_cache(maxsize=4096)
def _turns_to_refill(slots: tuple[int, ...], rows: tuple[int, ...]) -> int:
    """The quickest way is always to empty the shortest slot."""
    sizes, turns = sorted(slots), 0
    for row in filter(None, rows):
        turns += sizes[0]
        sizes = sorted([row, *sizes[1:]])
    return turns + sizes[0]
