"""Rules, section 3: Market. Cities 1a to 4a have slots for silk, paper, bento and lens, and hold two tiles."""

import pytest

from nippon.engine import AmbiguousTurnError, Factory
from tests.engine.support import after, refusal, tiles_on
from tests.helpers import position_with


def trader(tiles=None, goods=4):
    return position_with(factories=[Factory(id, goods) for id in ("silk-1", "lens-1", "clock-1")], tiles=tiles)


@pytest.mark.parametrize(("slot", "values"), [("1a:silk", (1, 2, 3)), ("1a:lens", (3, 4, 5)), ("1b:clock", (5, 6, 7))])
@pytest.mark.parametrize("goods", [1, 2, 3])
def test_the_tiles_value_is_the_levels_influence_for_the_goods_spent(slot, values, goods):
    position = trader().apply(f"market red {slot}={values[goods - 1]}")
    assert tiles_on(position) == {slot: (0, values[goods - 1])}
    assert position.table.players[0].factory_for(slot[3:]).goods == 4 - goods


def test_the_value_is_exact():
    reason = refusal(trader(), "market red 1a:lens=2")
    assert reason == "cannot place 1a:lens=2: 1, 2 or 3 goods of lens pay for a tile of 3, 4 or 5"


def test_the_goods_are_of_the_slots_product():
    assert refusal(trader(goods=2), "market red 1a:silk=3").endswith("it takes 3 silk; seat 0 has 2")
    assert refusal(trader(), "market red 1a:paper=1").endswith("seat 0 has no paper factory")
    assert refusal(trader(), "market red 1a:clock=5").endswith("1a has slots for silk, paper, bento and lens")


def test_the_tile_comes_from_the_hand():
    assert trader().apply("market red 1a:lens=4").outlook(0).tiles_in_hand == (1, 1, 2, 2, 3, 3, 5, 6, 7)
    assert "has no 4 in hand" in refusal(trader({"3a:lens": (0, 4)}), "market red 1a:lens=4")


def test_one_to_three_tiles_go_to_one_region():
    three = "market red 1a:silk=1 1b:silk=1 1b:clock=5"
    assert len(tiles_on(trader().apply(three))) == 3
    assert refusal(trader(), f"{three} 1a:lens=3").endswith("at most 3 tiles")
    assert refusal(trader(), "market red 1a:silk=1 2a:silk=1").endswith("go to one region, here region 1")


def test_a_strictly_higher_tile_sends_the_one_on_its_slot_back():
    position = trader({"1a:silk": (1, 2)})
    assert refusal(position, "market red 1a:silk=2").endswith("must be higher than the 2 on that slot")
    position = position.apply("market red 1a:silk=3")
    assert tiles_on(position) == {"1a:silk": (0, 3)}
    assert len(position.outlook(1).tiles_in_hand) == 10


def test_a_players_own_tile_comes_back_and_may_be_used_at_once():
    position = trader({"1a:lens": (0, 5), "1b:clock": (0, 6)}).apply("market red 1b:clock=7")
    assert tiles_on(position) == {"1a:lens": (0, 5), "1b:clock": (0, 7)}
    position = trader({"1b:clock": (0, 5)}).apply("market red 1b:clock=6 1a:lens=5")
    assert tiles_on(position) == {"1a:lens": (0, 5), "1b:clock": (0, 6)}


def test_in_a_full_city_a_strictly_higher_tile_sends_the_lowest_back():
    position = trader({"1a:paper": (1, 2), "1a:bento": (1, 5)})
    assert refusal(position, "market red 1a:silk=2").endswith("so the tile must be higher than its lowest, 2")
    assert tiles_on(position.apply("market red 1a:silk=3")) == {"1a:silk": (0, 3), "1a:bento": (1, 5)}


def test_in_a_full_city_an_occupied_slot_gives_up_its_own_tile_and_not_the_lowest():
    position = trader({"1a:paper": (1, 1), "1a:lens": (1, 4)})
    assert refusal(position, "market red 1a:lens=3").endswith("higher than the 4 on that slot")
    assert tiles_on(position.apply("market red 1a:lens=5")) == {"1a:paper": (1, 1), "1a:lens": (0, 5)}


def test_the_player_chooses_among_equally_low_tiles():
    position = trader({"1a:paper": (1, 3), "1a:bento": (0, 3)})
    assert set(tiles_on(position.apply("market red 1a:lens=4/paper"))) == {"1a:bento", "1a:lens"}
    assert set(tiles_on(position.apply("market red 1a:lens=4/bento"))) == {"1a:paper", "1a:lens"}
    for turn in ("market red 1a:lens=4", "market red 1a:lens=4 1b:silk=1"):
        with pytest.raises(AmbiguousTurnError, match=r"goes back: 1a:lens=4/paper or 1a:lens=4/bento$"):
            position.apply(turn)


def test_the_tile_that_goes_back_may_be_named_where_there_is_no_choice():
    position = trader({"1a:silk": (1, 1), "1a:bento": (1, 5)})
    assert str(position.canonical("market red 1a:lens=3/silk")) == "market red 1a:lens=3"
    assert str(position.canonical("market red 1a:silk=2/silk")) == "market red 1a:silk=2"
    assert refusal(position, "market red 1a:lens=3/bento").endswith("the tile that goes back is the one on silk")
    assert refusal(position, "market red 1b:silk=1/paper").endswith("no tile goes back")


@pytest.mark.parametrize(
    ("region", "means"),
    [(1, (22000, 2, 1, 10)), (2, (12000, 6, 1, 10)), (3, (12000, 2, 5, 10)), (4, (12000, 2, 1, 14))],
)
def test_each_tile_gains_the_regions_bonus(region, means):
    board = after(trader(), f"market red {region}a:silk=1 {region}a:lens=3")
    assert (board.yen, board.coal, board.blueprints, board.vp) == means


def test_a_slots_foreign_number_never_restricts_placing():
    assert tiles_on(trader().apply("market red 1b:silk=1")) == {"1b:silk": (0, 1)}  # on a foreign 2
