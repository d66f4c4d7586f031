from dataclasses import replace

import pytest

from nippon.engine import Colour, Position
from nippon.engine.events import FinalLaps, GameEnd, MarkerMoved, RowMoved, Scoring, WorkersDrawn, turn_events
from tests.helpers import GAMES, RECORDS, position_with, reference_game

RED = (Colour.RED,)
LAST_WORKER = {"slots": (RED, RED, RED, RED, RED)}
NO_ROWS = LAST_WORKER | {"rows": ((), ())}


def test_an_ordinary_turn_brings_nothing():
    assert turn_events(position_with(), "mines red 1") == ()


def test_the_topmost_row_with_workers_moves_into_an_emptied_slot():
    position = position_with(table=LAST_WORKER | {"rows": ((), (Colour.BLUE,))})
    (event,) = turn_events(position, "mines red 1")
    assert event == RowMoved(row=1, slot=2)
    assert str(event) == "Row 2 moves into slot 3."


def test_a_scoring_follows_the_marker_and_comes_before_the_draw():
    position = position_with(table=NO_ROWS | {"marker": 2}, tiles={"1a:silk": (1, 3)})
    draw = position.apply("mines red 1").random_draw(1)
    marker, scoring, drawn = turn_events(position, "mines red 1", draw)
    assert (marker, drawn) == (MarkerMoved(3), WorkersDrawn(draw))
    assert str(scoring) == "First scoring: seat 0 gains 0 VP and seat 1 gains 7 VP."


def test_the_golden_space_starts_the_last_laps():
    position = position_with(table=NO_ROWS | {"marker": 5})
    assert turn_events(position, "mines red 1") == (MarkerMoved(6), FinalLaps(6))


def test_the_600th_turn_can_bring_two_scorings_and_a_shared_win():
    position = position_with(table=NO_ROWS | {"marker": 4, "turns_played": 599})
    vp = position.apply("mines red 1").vp
    mover, other = position.table.players
    level = Position(
        replace(position.table, players=(mover, replace(other, vp=other.vp + vp[0] - vp[1]))), position.components
    )
    _, second, third, end = turn_events(level, "mines red 1")
    assert (second.number, third.number) == (2, 3)
    assert str(end) == f"The game is over: seats 0 and 1 share the win with {vp[0]} VP."


@pytest.mark.parametrize("path", RECORDS[::4], ids=lambda path: f"{path.parent.name}/{path.name}")
def test_scorings_account_for_what_the_other_seats_gain(path):
    record = reference_game(path.relative_to(GAMES))
    for played in record.turns[:-1]:
        events = turn_events(played.before, played.turn, played.draw)
        after = played.before.apply(played.turn)
        for seat in set(range(after.players)) - {played.before.seat_to_move}:
            gained = sum(event.vp[seat] for event in events if isinstance(event, Scoring))
            assert after.vp[seat] - played.before.vp[seat] == gained
        assert not any(isinstance(event, GameEnd) for event in events)
    *_, third, end = turn_events(record.turns[-1].before, record.turns[-1].turn)
    assert tuple(score.total for score in end.scores) == record.position.vp
    assert third.vp == tuple(sum(score.regions) for score in end.scores)
