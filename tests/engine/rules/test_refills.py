"""Rules, section 5."""

from collections import Counter
from dataclasses import replace

import pytest

from nippon.engine import IllegalTurnError, Position, names
from tests.engine.support import refusal, workers
from tests.helpers import position_with

SLOTS = (("red",), *map(workers, ["white white white", "blue blue", "grey grey grey", "black black black"]))
LAST_WORKER = "knowledge red 1"


def last_worker_on_slot_1(rows=((), ()), tiles=None, **table):
    return position_with(table={"slots": SLOTS, "rows": rows, **table}, tiles=tiles)


def drawn(position):
    return position.draw(position.random_draw(1))


@pytest.mark.parametrize(
    ("rows", "slot", "rows_left"),
    [
        ((("yellow", "red"), ("blue",)), ("yellow", "red"), ((), ("blue",))),
        (((), ("blue",)), ("blue",), ((), ())),
    ],
)
def test_the_topmost_row_with_workers_moves_whole_into_an_emptied_slot(rows, slot, rows_left):
    position = last_worker_on_slot_1(rows).apply(LAST_WORKER)
    assert (position.table.slots[0], position.table.rows) == (slot, rows_left)
    assert (position.table.marker, position.draw_due) == (1, 0)


def test_with_no_row_left_the_slots_and_then_the_rows_are_filled_and_the_marker_advances():
    position = last_worker_on_slot_1().apply(LAST_WORKER)
    table = position.draw("yellow yellow yellow black red red blue grey").table
    assert table.slots == (("yellow",) * 3, SLOTS[1], workers("blue blue black"), *SLOTS[3:])
    assert (table.rows, table.marker) == ((("red", "red"), ("blue", "grey")), 2)


def test_filling_stops_when_the_bag_runs_out():
    table = Position.new(4, seed=1).table
    boards = [replace(board, workers=names.COLOURS) for board in table.players]
    boards[0] = replace(boards[0], workers=tuple(colour for colour in names.COLOURS if colour != "red"))
    position = Position(replace(table, players=tuple(boards), slots=SLOTS, rows=((),) * 4)).apply(LAST_WORKER)
    position = drawn(position)
    assert [len(group) for group in position.table.slots + position.table.rows] == [3] * 5 + [3, 3, 3, 0]
    assert sum(position.bag.values()) == 0


@pytest.mark.parametrize(("space", "vp"), [(2, 0), (3, 7), (4, 0), (5, 11), (6, 0)])
def test_the_first_two_scorings_come_as_the_marker_reaches_spaces_3_and_5(space, vp):
    position = last_worker_on_slot_1(marker=space - 1, tiles={"1a:silk": (1, 1)}).apply(LAST_WORKER)
    assert (position.table.marker, position.vp) == (space, (10, 11 + vp))


def test_from_the_golden_space_everybody_has_three_more_turns_starting_with_the_next_seat():
    position, turns = drawn(last_worker_on_slot_1(marker=5).apply(LAST_WORKER)), []
    while not position.finished:
        turns.append((position.seat_to_move, position.table.marker))
        position = position.apply("consolidate")
    assert turns == [(1, 6), (0, 6), (1, 7), (0, 7), (1, 8), (0, 8)]


def test_a_refill_in_the_last_laps_does_not_move_the_marker():
    position = last_worker_on_slot_1(marker=6, final_turns_left=6).apply(LAST_WORKER)
    assert (position.draw_due, position.table.marker, position.table.final_turns_left) == (8, 6, 5)


def test_the_board_refills_after_the_last_turn_too():
    position = last_worker_on_slot_1(marker=8, final_turns_left=1).apply(LAST_WORKER)
    assert (position.draw_due, position.finished, drawn(position).finished) == (8, False, True)


def test_a_game_still_running_after_its_600th_turn_ends():
    position = position_with(table={"turns_played": 598}).apply("consolidate")
    assert not position.finished
    assert position.apply("consolidate").finished


def test_the_600th_turn_still_brings_its_scoring():
    position = last_worker_on_slot_1(marker=2, turns_played=599, tiles={"1a:silk": (1, 1)}).apply(LAST_WORKER)
    first_scoring, third_scoring, for_yen = 7, 15, 2
    assert drawn(position).finished
    assert position.vp[1] == 11 + first_scoring + third_scoring + for_yen


def test_a_finished_game_and_a_pending_draw_say_so():
    finished = position_with(table={"turns_played": 599}).apply("consolidate")
    pending = last_worker_on_slot_1().apply(LAST_WORKER)
    assert refusal(finished, "consolidate") == "the game is over; the final VP are 12 and 13"
    assert refusal(pending, "consolidate") == "a draw of 8 workers is due before the next turn"
    assert [*finished.legal_turns(), *pending.legal_turns()] == []


@pytest.mark.parametrize(
    ("colours", "reason"),
    [
        ("red red", "this draw is of 8 workers, not 2"),
        ("white " * 4 + "red " * 4, "cannot draw 4 white workers: the bag holds 3 white, 6 yellow, 5 red, 4 blue, "),
    ],
)
def test_a_draw_is_of_the_right_size_and_out_of_the_bag(colours, reason):
    with pytest.raises(IllegalTurnError, match=reason):
        last_worker_on_slot_1().apply(LAST_WORKER).draw(colours)


def test_nothing_is_drawn_unless_a_draw_is_due():
    with pytest.raises(IllegalTurnError, match="no draw is due: seat 0 is to move"):
        position_with().draw(["red"])


def test_every_worker_in_the_bag_is_equally_likely_at_each_place_of_a_draw():
    position = last_worker_on_slot_1().apply(LAST_WORKER)
    draws = [position.random_draw(seed) for seed in range(6000)]
    expected = {colour: count / sum(position.bag.values()) for colour, count in position.bag.items()}
    for place in (0, -1):
        shares = {colour: count / len(draws) for colour, count in Counter(draw[place] for draw in draws).items()}
        assert shares == pytest.approx(expected, abs=0.02)
