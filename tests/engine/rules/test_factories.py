"""Rules, section 3: Invest, Produce and Machinery."""

import pytest

from nippon.engine import Factory
from tests.engine.support import after, refusal
from tests.helpers import position_with


def test_invest_pays_for_a_factory_that_starts_empty_with_no_machine():
    position = position_with(knowledge_step=1).apply("invest red paper-3")
    board = position.table.players[0]
    assert (board.yen, board.blueprints, board.factories) == (6000, 1, (Factory("paper-3", goods=0, machine=0),))
    assert "paper-3" not in position.factories_on_offer


def test_a_factory_is_paid_in_full():
    reason = refusal(position_with(yen=5999), "invest red paper-3")
    assert reason == "cannot invest in paper-3: it costs 6000 yen; seat 0 has 5999"


def test_each_factory_exists_once():
    position = position_with(other={"factories": ["paper-3"]})
    assert refusal(position, "invest red paper-3") == "cannot invest in paper-3: seat 1 has it"


def test_a_player_has_one_factory_for_each_product():
    assert refusal(position_with(factories=["paper-1"]), "invest red paper-3").endswith("seat 0 has paper-1")


@pytest.mark.parametrize(("factory", "paid"), [("paper-3", 0), ("lens-2", 1), ("clock-1", 3)])
def test_missing_knowledge_is_paid_exactly_in_blueprints(factory, paid):
    assert after(position_with(knowledge_step=3, blueprints=5), f"invest red {factory}").blueprints == 5 - paid


def test_knowledge_and_blueprints_must_reach_the_level():
    reason = refusal(position_with(knowledge_step=1), "invest red lens-2")
    assert reason == "cannot invest in lens-2: it needs knowledge 4; seat 0 has knowledge 2 and 1 blueprint"


@pytest.mark.parametrize(("spare", "machine", "left"), [(1, 1, 0), (2, 2, 0), (3, 2, 1)])
def test_spare_machines_move_onto_a_new_factory_up_to_plus_two(spare, machine, left):
    board = after(position_with(spare_machines=spare), "invest red paper-3")
    assert (board.factories[0].machine, board.spare_machines) == (machine, left)


def test_a_factorys_own_machines_come_before_the_spare_ones():
    board = after(position_with(spare_machines=2, blueprints=3), "invest red bento-1")
    assert (board.factories[0].machine, board.spare_machines) == (2, 1)


@pytest.mark.parametrize(("factory", "coal"), [("silk-1", 2), ("lens-1", 3), ("clock-1", 4)])
def test_running_a_factory_costs_its_levels_coal(factory, coal):
    turn = f"produce red {factory[:-2]}"
    assert after(position_with(factories=[factory], coal=coal), turn).coal == 0
    reason = refusal(position_with(factories=[factory], coal=coal - 1), turn)
    assert reason == f"cannot produce: {factory} needs {coal} coal, and seat 0 has {coal - 1}"


@pytest.mark.parametrize(("goods", "machine", "then"), [(0, 0, 1), (0, 1, 2), (0, 2, 3), (1, 2, 4), (3, 2, 4)])
def test_a_factory_gains_one_good_plus_its_machine_up_to_the_storage(goods, machine, then):
    board = after(position_with(factories=[Factory("silk-1", goods, machine)]), "produce red silk")
    assert board.factories[0].goods == then


def test_a_full_factory_does_not_run():
    position = position_with(factories=[Factory("silk-1", goods=4), "paper-1"])
    assert refusal(position, "produce red silk") == "cannot produce silk: silk-1 is full, with 4 goods"


def test_one_to_three_different_own_factories_run():
    position = position_with(factories=["silk-1", "paper-1", "bento-1", "lens-1"], coal=20)
    assert [factory.goods for factory in after(position, "produce red lens silk paper").factories] == [1, 1, 0, 1]
    assert refusal(position, "produce red silk paper bento lens").endswith("at most 3 factories")
    assert refusal(position, "produce red silk silk").endswith("a factory runs once in a turn")
    assert refusal(position, "produce red bulb").endswith("seat 0 has no bulb factory")


def test_when_no_factory_can_run_each_has_its_reason():
    position = position_with(factories=[Factory("silk-1", goods=4), "lens-1"])
    reason = refusal(position, "produce red lens")
    assert reason == "cannot produce: silk-1 is full, with 4 goods; lens-1 needs 3 coal, and seat 0 has 2"


def test_machine_steps_are_bought_one_after_another():
    board = after(position_with(factories=["silk-1"], yen=15000), "machinery red silk silk spare")
    assert (board.factories[0].machine, board.spare_machines, board.yen) == (2, 1, 0)


def test_at_most_three_machine_steps_are_bought_and_each_is_paid():
    assert refusal(position_with(yen=20000), "machinery red spare spare spare spare").endswith("3 machine steps")
    assert refusal(position_with(yen=9999), "machinery red spare spare").endswith("it costs 5000 yen; seat 0 has 4999")


def test_a_machine_stops_at_plus_two():
    position = position_with(factories=[Factory("silk-1", machine=2)])
    assert refusal(position, "machinery red silk") == "cannot put a machine on silk: it is at +2"


def test_a_step_is_kept_as_a_spare_only_when_no_factory_can_be_raised():
    reason = refusal(position_with(factories=[Factory("silk-1", machine=1)]), "machinery red spare")
    assert reason == "cannot keep a spare machine: a step is kept only when no factory can be raised, and silk can"


def test_no_step_is_bought_once_installed_and_spare_steps_total_twelve():
    position = position_with(factories=[Factory("silk-1", machine=2)], spare_machines=9)
    assert after(position, "machinery red spare").spare_machines == 10
    assert "seat 0 has 12 machine steps" in refusal(position, "machinery red spare spare")
