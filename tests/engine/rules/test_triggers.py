"""Rules, section 7: `on` and `each`."""

from dataclasses import replace

import pytest

from nippon.engine import Factory
from nippon.engine.components.effects import GAINS, TRIGGERS
from tests.engine.support import after, changed, refusal, workers
from tests.helpers import position_with

TWO_PARTS = {
    "knowledge": "knowledge red 2",
    "produce": "produce red silk paper",
    "export": "export red 1=silk+paper 2=silk",
    "invest": "invest red lens-4 1 2",
    "mines": "mines red 2",
    "ships": "ships red 1 2",
    "machinery": "machinery red silk paper",
    "trains": "trains red 1 2",
    "market": "market red 1a:silk=1 1a:paper=1",
    "consolidate": "consolidate",
}


def owning(silk, paper=None, goods=3, **board):
    box = changed({"factories.silk-1": silk, "factories.paper-1": paper or {}})
    board = {"coal": 4, "blueprints": 3, "factories": [Factory("silk-1", goods), Factory("paper-1", goods)]} | board
    return position_with(box, **board)


@pytest.mark.parametrize(("trigger", "action"), [(name, action) for name in TRIGGERS for action in TRIGGERS[name]])
def test_on_pays_once_and_each_for_every_part_of_that_action_alone(trigger, action):
    position = owning({trigger: {action: {"vp": 3}}})
    gained = {other: after(position, turn).vp - 10 for other, turn in TWO_PARTS.items()}
    assert gained == dict.fromkeys(TWO_PARTS, 0) | {action: 3 if trigger == "on" else 6}


@pytest.mark.parametrize("key", [effect.key for effect in GAINS])
def test_any_gain_can_be_paid_and_equal_triggers_add_up(key):
    paying, field = {"on": {"ships": {key: 2}}, "each": {"ships": {key: 1}}}, key.replace("steps", "step")
    plain = after(owning({}), "ships red 1 2")
    assert after(owning(paying, paying), "ships red 1 2") == replace(plain, **{field: getattr(plain, field) + 8})


@pytest.mark.parametrize("trigger", TRIGGERS)
def test_a_gain_can_pay_for_the_next_part_but_not_for_its_own(trigger):
    paying = {trigger: {"ships": {"yen": 5000}}}
    assert after(owning(paying, yen=5000), "ships red 1 2").ships == (1, 1, 0, 0)
    assert "it costs 5000 yen" in refusal(owning(paying, yen=4000), "ships red 1")


def test_track_steps_are_paid_for_all_at_once():
    assert "it costs 3000 yen" in refusal(owning({"each": {"mines": {"yen": 5000}}}, yen=1000), "mines red 2")


def test_a_factory_does_not_trigger_itself_and_a_later_one_is_paid_for_first():
    paying = {"on": {"invest": {"blueprints": 2}}}
    assert after(owning(paying, factories=[]), "invest red silk-1").blueprints == 3 - 1
    assert "it needs knowledge 4" in refusal(owning(paying, blueprints=2), "invest red lens-1")


def test_only_the_owner_is_paid():
    position = owning({"on": {"mines": {"vp": 3}}}, table={"seat_to_move": 1})
    assert position.apply("mines red 1").vp == position.vp


def test_consolidate_pays_after_the_income_and_before_the_wages():
    position = owning({"on": {"consolidate": {"yen": 1000, "income_steps": 1}}}, workers=workers("black white"))
    board = after(position, "consolidate")
    assert (board.yen, board.income_step) == (12000 + 1000 - 6000, 1)


def test_the_end_of_the_game_is_no_consolidate():
    last_turn = {"marker": 8, "final_turns_left": 1, "seat_to_move": 1}
    position = owning({"on": {"consolidate": {"yen": 1000}}}, table=last_turn)
    assert position.apply("consolidate").table.players[0].yen == 12000
