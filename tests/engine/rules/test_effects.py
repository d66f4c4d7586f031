"""Rules, section 7. Each test gives silk-1, and perhaps paper-1, the effects in question and no others."""

from dataclasses import replace

import pytest

from nippon.engine import Components, Cover, Factory, names
from nippon.engine.components import UnmodelledEffectWarning
from nippon.engine.components.effects import GAINS
from tests.engine.support import after, changed, changed_text, refusal, workers
from tests.helpers import position_with

BUILD = "invest red silk-1"


def offering(board=None, **once):
    return position_with(changed({"factories.silk-1": {"once": once}}), **board or {})


def owning_two(board=None, goods=0, tiles=None, **lasting):
    """Seat 0 has two factories with these effects, as equal lasting effects add up."""
    box = changed({f"factories.{id}": {"lasting": lasting} for id in ("silk-1", "paper-1")})
    factories = [Factory("silk-1", goods), Factory("paper-1", goods)]
    return position_with(box, factories=factories, tiles=tiles, **board or {})


@pytest.mark.parametrize("effect", [effect.key for effect in GAINS])
def test_a_gain_comes_once_when_the_factory_is_built(effect):
    plain, field = after(offering(), BUILD), effect.replace("steps", "step")
    assert after(offering(**{effect: 3}), BUILD) == replace(plain, **{field: getattr(plain, field) + 3})


def test_a_factorys_own_gains_do_not_help_to_pay_for_it():
    assert "it costs 6000 yen" in refusal(offering({"yen": 5000}, yen=4000), BUILD)
    assert "it needs knowledge 2" in refusal(offering({"blueprints": 0}, blueprints=2, knowledge_steps=2), BUILD)
    assert after(offering(knowledge_steps=2), BUILD).blueprints == 0


@pytest.mark.parametrize(("given", "kept"), [(2, 2), (9, 4)])
def test_goods_go_on_this_factory_up_to_its_storage(given, kept):
    assert after(offering(goods=given), BUILD).factories == (Factory("silk-1", goods=kept),)


@pytest.mark.parametrize(("given", "kept"), [(1, 1), (3, 2)])
def test_machines_go_on_this_factory_and_the_rest_are_lost(given, kept):
    board = after(offering({"factories": ["paper-1"]}, machines=given), BUILD)
    assert ([factory.machine for factory in board.factories], board.spare_machines) == ([kept, 0], 0)


def test_the_limit_of_twelve_does_not_apply_to_a_factorys_machines():
    board = after(offering({"spare_machines": 12}, machines=2), BUILD)
    assert (board.factories[0].machine, board.spare_machines) == (2, 12)


@pytest.mark.parametrize("kind", ["ships", "trains"])
def test_up_to_so_many_ships_or_trains_may_be_built_for_free(kind):
    position = offering({"yen": 6000}, **{kind: 2})
    built = [getattr(after(position, f"{BUILD} {regions}"), kind) for regions in ("", "3", "3 1")]
    assert built == [(0, 0, 0, 0), (0, 0, 1, 0), (1, 0, 1, 0)]
    assert after(position, f"{BUILD} 3 1").yen == 0
    assert refusal(position, f"{BUILD} 1 2 3").endswith(f"silk-1 gives at most 2 free {kind}")
    assert refusal(offering(), f"{BUILD} 1").endswith("silk-1 gives no free ships or trains")


def test_free_pieces_are_built_as_in_the_action_columns_included():
    position = offering({"trains": (0, 0, 0, 4), "ships": (1, 1, 1, 0)}, ships=4)
    assert after(position, f"{BUILD} 1 2 3").income_step == 1
    assert refusal(position, f"{BUILD} 1 1").endswith("different regions")
    assert refusal(position, f"{BUILD} 4").endswith("spaces of region 4 are taken")
    assert refusal(offering({"ships": (2, 2, 1, 0)}, ships=2), f"{BUILD} 3 4").endswith("built all 6 ships")


def test_income_yen_and_income_coal_come_with_every_consolidate():
    board = after(owning_two(income_yen=1500, income_coal=2), "consolidate")
    assert (board.yen, board.coal) == (15000, 6)


@pytest.mark.parametrize(("held", "yen"), [("black", 12000), ("black white blue", 9000)])
def test_free_wages_spare_so_many_colours(held, yen):
    position = owning_two(
        {"workers": workers(held), "table": {"rewards": ((0, 0, 0),) * 4, "extra_tiles": 0}}, free_wages=1
    )
    assert after(position, "consolidate").yen == yen


def test_income_yen_and_free_wages_count_at_the_end_too():
    last_turn = {"marker": 8, "final_turns_left": 1, "seat_to_move": 1}
    position = owning_two({"workers": workers("black white blue"), "table": last_turn}, income_yen=2500, free_wages=1)
    assert position.apply("consolidate").table.players[0].yen == 12000 + 5000 - 3000


@pytest.mark.parametrize(("action", "other"), [("knowledge", "mines"), ("mines", "knowledge")])
def test_knowledge_steps_and_mines_steps_follow_each_such_action_and_stop_at_the_top(action, other):
    def steps(turn, start=0):
        board = {"knowledge_step": start, "coal_step": start, "blueprints": 3}
        board = after(owning_two(board, **{f"{action}_steps": 1}), turn)
        return board.knowledge_step + board.coal_step - 2 * start

    assert steps(f"{action} red 3") == 3 + 2
    assert steps(f"{action} red 2", start=9) == 2
    assert steps(f"{other} red 3") == 3
    assert steps(f"consolidate; upgrade {action.replace('mines', 'coal')}") == 1


@pytest.mark.parametrize(("discount", "cost"), [(1, 1), (5, 0)])
def test_coal_discount_is_for_this_factory_and_never_below_zero(discount, cost):
    box = changed({"factories.silk-1": {"lasting": {"coal_discount": discount}}})
    position = position_with(box, factories=["silk-1", "paper-1"], coal=9)
    assert (after(position, "produce red silk").coal, after(position, "produce red paper").coal) == (9 - cost, 7)


@pytest.mark.parametrize(("extra", "goods"), [(2, 3), (9, 4)])
def test_extra_goods_are_for_this_factory_up_to_its_storage(extra, goods):
    box = changed({"factories.silk-1": {"lasting": {"extra_goods": extra}}})
    board = after(position_with(box, factories=["silk-1", "paper-1"], coal=4), "produce red silk paper")
    assert [factory.goods for factory in board.factories] == [goods, 1]


@pytest.mark.parametrize(
    ("effect", "turn"),
    [
        ("machine_discount", "machinery red silk paper"),
        ("transport_discount", "ships red 1 2"),
        ("transport_discount", "trains red 1 2"),
    ],
)
@pytest.mark.parametrize(("discount", "price"), [(1000, 3000), (4000, 0)])
def test_a_discount_is_off_each_piece_and_never_below_zero(effect, turn, discount, price):
    assert after(owning_two({"yen": 2 * price}, **{effect: discount}), turn).yen == 0


def test_export_yen_and_export_vp_come_for_each_contract():
    board = after(owning_two(goods=3, export_yen=500, export_vp=3), "export red 2=silk 3=paper")
    assert (board.yen, board.vp) == (12000 + 3000 + 4000 + 2 * 1000, 10 + 2 * 6)


def test_market_vp_comes_for_each_tile():
    assert after(owning_two(goods=1, market_vp=2), "market red 1a:silk=1 1a:paper=1").vp == 10 + 2 * 4


def test_ship_vp_and_train_influence_count_for_each_of_the_owners_pieces():
    pieces = {"ships": (1, 0, 0, 0), "trains": (1, 0, 0, 0)}
    tiles = {"1a:lens": (0, 7), "1b:paper": (1, 7)}
    position = owning_two(pieces | {"other": pieces}, tiles=tiles, ship_vp=1, train_influence=3)
    standings = position.region_scores()[0].seats
    assert [(seat.influence, seat.ship_vp) for seat in standings] == [(7 + 2 + 6, 2 + 2), (7 + 2, 2)]


def test_pieces_built_before_the_factory_count_too():
    position = position_with(blueprints=5, trains=(2, 0, 0, 0), tiles={"1a:silk": (0, 1)}).apply("invest red bulb-1")
    assert position.region_scores()[0].seats[0].influence == 1 + 2 * 3


@pytest.mark.parametrize(("held", "kept"), [(0, 0), (3, 3), (9, 4)])
def test_keep_coal_keeps_up_to_so_much_through_consolidate(held, kept):
    assert after(owning_two({"coal": held}, keep_coal=2), "consolidate").coal == kept + 2


def test_column_steps_come_with_each_column_cleared():
    position = owning_two({"trains": (2, 0, 0, 0), "yen": 15000}, column_steps=1)
    assert [after(position, f"ships red {regions}").income_step for regions in ("1", "1 2", "1 2 3")] == [3, 6, 6]


def test_column_steps_are_paid_in_arrears_and_for_the_factorys_free_pieces_once():
    box = changed({"factories.silk-1": {"once": {"ships": 1}, "lasting": {"column_steps": 2}}})
    position = position_with(box, ships=(2, 0, 0, 0), trains=(0, 3, 0, 0))
    assert (after(position, BUILD).income_step, after(position, f"{BUILD} 1").income_step) == (2 * 2, 2 * 2 + 1 + 2)


def test_only_the_new_factorys_column_steps_are_paid_in_arrears():
    box = changed({"factories.paper-1": {"lasting": {"column_steps": 2}}, "factories.silk-1": {}})
    position = position_with(box, factories=["paper-1"], ships=(2, 0, 0, 0), trains=(0, 2, 0, 0))
    assert after(position, BUILD).income_step == 0


@pytest.mark.parametrize("track", ["coal", "knowledge"])
def test_stars_add_units_to_their_achievement(track):
    def units(position):
        return {score.achievement: score.units for score in position.scores()[0].achievements}

    plain = units(owning_two({f"{track}_step": 5}))
    assert units(owning_two({f"{track}_step": 5}, **{f"{track}_stars": 2})) == plain | {track: plain[track] + 4}


def with_tile(*covers, **board):
    rewards = ((2, 0, 0), (2, 1, 0), (2, 0, 0), (2, 0, 0))
    board |= {"achievements": tuple(Cover(*cover) for cover in covers), "table": {"rewards": rewards}}
    return offering(board, multiplier=3)


def test_a_multiplier_tile_covers_a_bare_achievement_and_multiplies_a_covered_one():
    position = with_tile(("coal", 4))
    assert after(position, f"{BUILD} ships").achievements == (Cover("ships", 3), Cover("coal", 4))
    assert after(position, f"{BUILD} coal").achievements == (Cover("coal", 12),)
    assert position.apply(f"{BUILD} coal").table.rewards == position.table.rewards


def test_a_multiplier_tile_must_be_placed_and_only_such_a_factory_has_one():
    position = with_tile()
    assert [choice.turn.achievement for choice in position.choices(BUILD)] == list(names.ACHIEVEMENTS)
    assert position.choices(BUILD)[0].label == "Put the x3 tile on yen"
    assert refusal(position, BUILD).endswith("it needs an achievement for the tile, as in 'invest red silk-1 yen'")
    assert refusal(offering(), f"{BUILD} coal") == "cannot put a tile on coal: silk-1 gives no multiplier tile"


def test_a_reward_cannot_go_where_a_factorys_tile_lies():
    position = with_tile(workers=workers("black black")).apply(f"{BUILD} coal").apply("consolidate")
    assert "it has a tile" in refusal(position, "consolidate yen x2 coal")


def test_multiplied_tiles_stop_at_100():
    box = changed({f"factories.{id}": {"once": {"multiplier": 5}} for id in ("silk-1", "paper-1", "lens-1")})
    position = position_with(box, factories=["paper-1", "lens-1"], achievements=(Cover("yen", 25),))
    assert after(position, f"{BUILD} yen").achievements == (Cover("yen", 100),)


def test_an_unmodelled_bonus_does_nothing_and_loading_it_warns(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(changed_text({"factories.silk-1": {"unmodelled": "Swap two tiles"}}))
    with pytest.warns(UnmodelledEffectWarning, match="mine.toml: factories.silk-1.unmodelled: .*'Swap two tiles'"):
        box = Components.load(path)
    assert after(position_with(box), BUILD) == after(offering(), BUILD)
