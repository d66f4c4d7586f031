"""How far the game has come: how far off the next scoring is, and what the next draw fills."""

from collections.abc import Iterable
from typing import NamedTuple

from nippon.common.text import counted, listed
from nippon.engine import names
from nippon.engine.explain.words import ORDINALS
from nippon.engine.position import Position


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
    table, numbers = position.table, position.components.numbers
    if position.winners or table.marker >= names.GOLDEN_SPACE:
        return NextScoring(3, 0 if position.winners else table.final_turns_left)
    setting = numbers.for_players(position.players)
    slots, rows = [len(slot) for slot in table.slots], [len(row) for row in table.rows]
    full_slots, full_rows = [numbers.workers.per_slot] * names.WORKER_SLOTS, [setting.row_size] * setting.rows
    if position.draw_due:
        slots, rows = slots if all(slots) else full_slots, full_rows
    spaces = (*names.SCORING_SPACES, names.GOLDEN_SPACE)
    number, space = next((number, space) for number, space in enumerate(spaces, 1) if space > table.marker)
    turns = _turns_to_refill(slots, rows) + (space - table.marker - 1) * _turns_to_refill(full_slots, full_rows)
    turns += names.FINAL_LAPS * position.players if number == 3 else 0
    until_limit = names.TURN_LIMIT - table.turns_played
    return NextScoring(number, turns) if turns <= until_limit else NextScoring(3, until_limit)


def status_text(position: Position) -> str:
    """Like `Turn 31, seat 0 to move. Marker on 2; the first scoring can come in 4 turns.`"""
    if winners := position.winners:
        outcome = f"seat {winners[0]} wins" if len(winners) == 1 else f"seats {listed(winners, 'and')} share the win"
        return f"Game over after {counted(position.turns_played, 'turn')}: {outcome} with {max(position.vp)} VP."
    scoring, marker = next_scoring(position), position.table.marker
    due = f" after a draw of {position.draw_due}" if position.draw_due else ""
    clock = "the game ends" if marker >= names.GOLDEN_SPACE else f"the {ORDINALS[scoring.number - 1]} scoring can come"
    return (
        f"Turn {position.turns_played + 1}, seat {position.seat_to_move} to move{due}. "
        f"Marker on {marker}; {clock} in {counted(scoring.turns, 'turn')}."
    )


def _turns_to_refill(slots: Iterable[int], rows: Iterable[int]) -> int:
    """The quickest way is always to empty the shortest slot."""
    sizes, turns = sorted(slots), 0
    for row in filter(None, rows):
        turns += sizes[0]
        sizes = sorted([row, *sizes[1:]])
    return turns + sizes[0]
