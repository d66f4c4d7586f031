"""Rules, section 4."""

import pytest

from nippon.engine import Cover, Factory
from nippon.engine.names import Achievement
from tests.engine.support import after, changed, refusal, workers
from tests.helpers import position_with

NO_REWARDS = ((0, 0, 0),) * 4
THREE = workers("black black black")


def test_it_is_legal_with_nothing_at_all():
    assert [str(turn) for turn in position_with(yen=0, coal=0, blueprints=0).legal_turns()] == ["consolidate"]


def test_yen_and_coal_are_replaced_by_income_and_goods_and_blueprints_stay():
    factories = (Factory("silk-1", goods=3),)
    position = position_with(yen=50000, coal=9, blueprints=2, income_step=9, coal_step=2, factories=factories)
    board = after(position, "consolidate")
    assert (board.yen, board.coal, board.blueprints, board.factories) == (22000, 4, 2, factories)


@pytest.mark.parametrize(("held", "multipliers"), [(2, ""), (3, "2"), (4, "23"), (5, "234"), (6, "2345")])
def test_the_workers_entitle_to_multipliers_up_to_their_best(held, multipliers):
    position = position_with(workers=workers("black black black black white white")[:held])
    offered = {choice.turn.reward.multiplier for choice in position.choices("consolidate")}
    assert offered == set(map(int, multipliers))


def test_no_other_reward_is_taken():
    reason = refusal(position_with(workers=THREE), "consolidate coal x3 ships")
    assert reason == "cannot take the reward coal x3: with 3 workers the best multiplier is x2"
    assert "no reward is due" in refusal(position_with(workers=THREE[:2]), "consolidate coal x2 ships")
    position = position_with(workers=THREE, table={"rewards": ((1, 0, 1), *NO_REWARDS[1:])})
    reason = refusal(position, "consolidate coal x2 ships")
    assert reason.endswith("none is left; seat 0 can take yen x2 or blueprints x2")


def test_a_reward_that_is_left_must_be_taken():
    assert "it needs the reward that is due" in refusal(position_with(workers=THREE), "consolidate")


@pytest.mark.parametrize(
    ("kind", "means", "left"),
    [("yen", (14000, 2, 1), (1, 1, 1)), ("coal", (9000, 4, 1), (2, 0, 1)), ("blueprints", (9000, 2, 3), (2, 1, 0))],
)
def test_a_reward_leaves_its_pile_gains_its_bonus_and_covers_an_achievement(kind, means, left):
    table = position_with(workers=THREE).apply(f"consolidate {kind} x2 ships").table
    board = table.players[0]
    assert (board.yen, board.coal, board.blueprints) == means
    assert (table.rewards[0], board.achievements) == (left, (Cover("ships", 2),))


def test_an_extra_tile_without_a_bonus_must_be_taken_once_no_reward_at_all_is_left():
    position = position_with(workers=THREE, table={"rewards": NO_REWARDS})
    table = position.apply("consolidate extra x2 coal").table
    board = table.players[0]
    assert (table.extra_tiles, board.achievements) == (3, (Cover("coal", 2),))
    assert (board.yen, board.coal, board.blueprints) == (9000, 2, 1)
    assert "it needs the reward that is due" in refusal(position, "consolidate")
    assert refusal(position, "consolidate extra x3 coal").endswith("extra tiles are x2")


def test_no_extra_tile_is_taken_while_a_reward_is_left():
    assert "only when no reward tile at all is left" in refusal(
        position_with(workers=THREE), "consolidate extra x2 yen"
    )


@pytest.mark.parametrize(
    ("held", "table"),
    [
        pytest.param(THREE, {"rewards": (*NO_REWARDS[:3], (1, 0, 0))}, id="only higher tiles are left"),
        pytest.param(THREE, {"rewards": NO_REWARDS, "extra_tiles": 0}, id="the extra tiles are gone too"),
        pytest.param(THREE[:2], {"rewards": NO_REWARDS}, id="too few workers for an extra tile"),
    ],
)
def test_otherwise_there_is_no_reward(held, table):
    position = position_with(workers=held, table=table)
    assert position.is_complete("consolidate")
    assert position.choices("consolidate") == []


def test_the_tile_goes_on_an_uncovered_achievement():
    position = position_with(workers=THREE, achievements=(Cover("ships", 5),), table={"rewards": ((1, 1, 1),) * 4})
    assert refusal(position, "consolidate yen x2 ships").startswith("cannot cover ships: it has a tile")
    assert "it needs an achievement" in refusal(position, "consolidate yen x2")


def test_with_all_nine_covered_the_tile_is_discarded_and_its_bonus_gained():
    covers = tuple(Cover(name, 3 + index % 3) for index, name in enumerate(Achievement))
    position = position_with(workers=THREE, achievements=covers, table={"rewards": ((2, 1, 1), *NO_REWARDS[1:])})
    table = position.apply("consolidate coal x2").table
    assert (table.players[0].coal, table.players[0].achievements, table.rewards[0]) == (4, covers, (2, 0, 1))
    assert "all nine are covered" in refusal(position, "consolidate coal x2 ships")


@pytest.mark.parametrize(("held", "yen"), [("", 12000), ("black black", 9000), ("black white", 6000)])
def test_a_wage_is_paid_for_each_colour(held, yen):
    assert after(position_with(workers=workers(held)), "consolidate").yen == yen


def test_whole_colours_are_paid_and_each_other_costs_vp_even_below_zero():
    position = position_with(changed({"costs.wage": 5000}), vp=1, workers=workers("black white blue grey"))
    board = after(position, "consolidate coal x2 ships")
    assert (board.yen, board.vp) == (2000, -3)


def test_the_reward_comes_before_the_wages():
    board = after(position_with(workers=workers("black white blue grey yellow")), "consolidate yen x2 ships")
    assert (board.yen, board.vp) == (2000, 10)


def test_the_workers_go_back_to_the_bag():
    before = position_with(workers=THREE[:2])
    position = before.apply("consolidate")
    assert (position.table.players[0].workers, position.bag["black"]) == ((), before.bag["black"] + 2)


def test_short_and_empty_rows_are_topped_up_while_the_top_row_stands():
    position = position_with(table={"rows": (("yellow",), ())}).apply("consolidate")
    assert position.draw_due == 3
    table = position.draw("yellow blue black").table
    assert (table.rows, table.marker) == ((("yellow", "yellow"), ("blue", "black")), 1)


def test_nothing_is_topped_up_once_the_top_row_is_gone():
    assert position_with(table={"rows": ((), ("yellow",))}).apply("consolidate").draw_due == 0


def test_slots_are_never_topped_up():
    position = position_with(table={"slots": (("red",),) * 5, "rows": (("grey",), ("blue", "blue"))})
    assert position.apply("consolidate").draw("grey").table.slots == position.table.slots
