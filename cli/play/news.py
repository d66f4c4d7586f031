"""What has happened in a game, in words."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from nippon.cli.screen import FAINT, columns, heading, indented, person, seat_name
from nippon.cli.views.advice import sentences
from nippon.cli.views.scores import scoring_view
from nippon.common.text import printable
from nippon.engine import Record
from nippon.engine.events import GameEnd, Scoring, event_text, turn_events
from nippon.engine.explain import ConsequenceKind, explain
from nippon.engine.people import People
from nippon.engine.records.history import Fix
from nippon.engine.records.lines import TURN
from nippon.engine.records.pieces import lines_between

_LEFT_TO_THE_TABLE = (
    ConsequenceKind.WAGE_BILL,
    ConsequenceKind.REWARD,
    ConsequenceKind.SCORING_DISTANCE,
    ConsequenceKind.SCORE_IF_ENDED,
)


def turn_news(record: Record) -> Iterator[RenderableType]:
    """Of its last turn."""
    before, turn, people = record.turns[-1].before, record.turns[-1].turn, People.of(record.names)
    explanation = explain(before, turn, people)
    yield Text.assemble(person(people, before.seat_to_move), f": {explanation.sentence}. ", (f"({turn})", FAINT))
    facts = [each.text for each in explanation.consequences if each.kind not in _LEFT_TO_THE_TABLE]
    if facts:
        yield indented(Text(sentences(facts), FAINT))
    for event in turn_events(before, turn):
        text = printable(event_text(event, people))
        yield heading(text) if isinstance(event, Scoring | GameEnd) else text
        if isinstance(event, Scoring):
            yield indented(scoring_view(event.regions))


def fix_news(fix: Fix) -> Iterator[RenderableType]:
    was = "; ".join(lines_between(fix.after.table, fix.before.table, fix.before.components))
    yield Text.assemble(f"Corrected: {fix.change}. ", (f"(It was: {was})", FAINT))
    yield from (f"Is this meant? {each}" for each in fix.after.warnings if each not in fix.before.warnings)


def history_view(record: Record) -> RenderableType:
    grid, seats = columns("Turn", "", ""), {played.number: played.before.seat_to_move for played in record.turns}
    for move in record.moves:
        if move.kind == TURN:
            grid.add_row(str(number := move.turns_before + 1), seat_name(seats[number]), move.content)
        else:
            grid.add_row("", "", Text(move.content, FAINT))
    return grid
