"""Rules, section 2, and the Knowledge and Mines actions."""

import pytest

from nippon.engine import Factory
from tests.engine.support import after, changed, refusal, workers
from tests.helpers import position_with

ACTION_SLOTS = {
    "knowledge red 1": 1,
    "produce red silk": 1,
    "export red 2=silk": 2,
    "invest red paper-1": 2,
    "mines red 1": 3,
    "ships red 1": 3,
    "machinery red silk": 4,
    "trains red 1": 4,
    "market red 1a:silk=1": 5,
}


@pytest.mark.parametrize(("turn", "slot"), ACTION_SLOTS.items())
def test_the_worker_comes_from_the_slot_that_shows_the_action(turn, slot):
    table = position_with(factories=[Factory("silk-1", goods=2)]).apply(turn).table
    assert [number for number, group in enumerate(table.slots, 1) if "red" not in group] == [slot]
    assert table.players[0].workers == ("red",)


def test_the_worker_is_of_a_colour_present():
    reason = refusal(position_with(), "knowledge black 1")
    assert reason == "cannot take a black worker for knowledge: slot 1 has white, red and blue"


def test_a_player_with_six_workers_takes_no_more():
    five = workers("white white blue blue grey")
    assert len(after(position_with(workers=five), "mines red 1").workers) == 6
    reason = refusal(position_with(workers=(*five, "grey")), "mines red 1")
    assert reason == "cannot buy mines: seat 0 holds 6 workers, the most allowed, and must consolidate"


@pytest.mark.parametrize("turn", [" ".join(turn.split()[:2]) for turn in ACTION_SLOTS])
def test_an_action_is_done_at_least_once(turn):
    assert refusal(position_with(factories=[Factory("silk-1", goods=2)]), turn).startswith(f"'{turn}' is incomplete")


@pytest.mark.parametrize(
    ("turn", "reason"),
    [
        ("market", "cannot go to market: no slot suits seat 0's goods (none)"),
        ("market red 1a:silk=2", "cannot place 1a:silk=2: it takes 2 silk; seat 0 has 0"),
        ("export", "cannot export: no open contract suits seat 0's goods (none)"),
        (
            "export red 3=silk",
            "cannot fulfil contract 3: it takes 3 from one factory, which is beyond seat 0's goods (none)",
        ),
        ("invest", "cannot invest: none on offer suits seat 0's means and factories"),
        (
            "invest red silk-2",
            "cannot invest in silk-2: a player has one factory for each product, and seat 0 has silk-1",
        ),
    ],
)
def test_an_action_that_cannot_be_done_at_all_is_refused_for_what_was_asked(turn, reason):
    assert refusal(position_with(factories=["silk-1"], blueprints=0), turn) == reason


def test_a_turn_has_a_main_move():
    assert "it needs a main move" in refusal(position_with(blueprints=3), "upgrade coal")


@pytest.mark.parametrize("track", ["income", "coal", "knowledge"])
def test_an_upgrade_is_one_step_for_three_blueprints(track):
    board = after(position_with(blueprints=4), f"upgrade {track}; consolidate")
    assert (board.step(track), board.blueprints) == (1, 1)
    reason = refusal(position_with(blueprints=2), f"upgrade {track}; consolidate")
    assert reason == f"cannot upgrade {track}: it costs 3 blueprints; seat 0 has 2"


def test_any_number_of_upgrades_come_before_and_after_the_main_move():
    turn = "upgrade income; upgrade income; consolidate; upgrade income; upgrade coal"
    board = after(position_with(blueprints=12), turn)
    assert (board.income_step, board.coal_step, board.yen, board.coal) == (3, 1, 14000, 2)


def test_blueprints_from_the_main_move_pay_only_for_upgrades_after_it():
    position = position_with(blueprints=1, knowledge_step=1)
    assert after(position, "invest red silk-2; upgrade coal").coal_step == 1
    assert "it costs 3 blueprints" in refusal(position, "upgrade coal; invest red silk-2")


def test_no_upgrade_comes_inside_the_main_move():
    position = position_with(blueprints=3)
    assert "incomplete" in refusal(position, "ships red; upgrade coal")
    assert position.choices("ships red 1; upgrade coal") == []


def test_a_track_at_its_top_is_not_upgraded():
    reason = refusal(position_with(blueprints=3, coal_step=11), "upgrade coal; consolidate")
    assert reason == "cannot upgrade coal: seat 0 is at the top of that track"


@pytest.mark.parametrize(("action", "track"), [("knowledge", "knowledge"), ("mines", "coal")])
@pytest.mark.parametrize(("steps", "price"), [(1, 1000), (2, 3000), (3, 6000)])
def test_one_to_three_track_steps_are_bought_and_paid_in_full(action, track, steps, price):
    board = after(position_with(yen=price), f"{action} red {steps}")
    assert (board.step(track), board.yen) == (steps, 0)
    reason = refusal(position_with(yen=price - 1), f"{action} red {steps}")
    assert reason.endswith(f"it costs {price} yen; seat 0 has {price - 1}")


def test_bought_steps_must_fit():
    position = position_with(knowledge_step=9)
    assert after(position, "knowledge red 2").knowledge_step == 11
    reason = refusal(position, "knowledge red 3")
    assert reason.endswith("bought steps must fit, and seat 0 is 2 steps from the top of the track")


def test_gained_steps_stop_at_the_top():
    assert after(position_with(knowledge_step=10), "invest red silk-1").knowledge_step == 11


def test_an_action_is_open_if_any_number_of_steps_can_be_paid_for():
    position = position_with(changed({"costs.track_steps": [9000, 500, 9000]}), yen=500)
    assert [str(choice.turn) for choice in position.choices("mines red")] == ["mines red 2"]
