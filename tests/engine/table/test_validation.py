from dataclasses import replace

import pytest

from nippon.engine import CitySlot, Cover, Factory, Position, PositionError, names
from tests.engine.support import workers
from tests.helpers import effects, position_with

OPENING = position_with().table
EMPTY_SLOT = ((), *OPENING.slots[1:])


def faults(**changes):
    with pytest.raises(PositionError) as caught:
        position_with(**changes)
    return [str(fault) for fault in caught.value.faults]


@pytest.mark.parametrize(
    ("board", "fault"),
    [
        ({"yen": -1}, "yen: must be from 0 to 100000000, not -1"),
        ({"vp": 2**31}, "vp: must be from -100000000 to 100000000, not 2147483648"),
        ({"coal": 1.5}, "coal: must be a whole number, not '1.5'"),
        ({"income_step": 12000}, "income_step: must be from 0 to 13, not 12000"),
        ({"spare_machines": 13}, "spare_machines: must be from 0 to 12, not 13"),
        ({"wild_goods": 16}, "wild_goods: must be from 0 to 15, not 16"),
        ({"workers": ("black",) * 7}, "workers: may have at most 6 workers, not 7"),
        ({"workers": ("blak",)}, "workers[0]: unknown colour 'blak'; did you mean 'black'?"),
        ({"factories": ["slik-1"]}, "factories[0].id: unknown factory 'slik-1'; did you mean 'silk-1'?"),
        ({"factories": [Factory("silk-1", goods=5)]}, "factories[0].goods: must be from 0 to 4, not 5"),
        ({"factories": [Factory("silk-1", machine=3)]}, "factories[0].machine: must be from 0 to 2, not 3"),
        ({"factories": ["silk-1", "silk-2"]}, "factories: may have only one factory for silk, not 2"),
        ({"contracts_fulfilled": (0,)}, "contracts_fulfilled[0]: must be from 1 to 8, not 0"),
        ({"contracts_fulfilled": (2, 2)}, "contracts_fulfilled: may have only one contract 2, not 2"),
        ({"ships": (1,)}, "ships: needs 4 counts, one for each region, not 1"),
        ({"trains": (2, 2, 2, 1)}, "trains: a player has 6 trains, not 7"),
        ({"achievements": (Cover("yen", 1),)}, "achievements[0].multiplier: must be from 2 to 5, not 1"),
    ],
)
def test_a_faulty_board_is_refused_by_field(board, fault):
    assert faults(other=board) == [f"players[1].{fault}"]


@pytest.mark.parametrize(
    ("table", "fault"),
    [
        ({"seat_to_move": 2}, "seat_to_move: must be from 0 to 1, not 2"),
        ({"marker": 0}, "marker: must be from 1 to 8, not 0"),
        ({"marker": 8, "final_turns_left": 4}, "marker: must be on space 7 with 4 final turns left, not 8"),
        ({"final_turns_left": 1}, "final_turns_left: must be 0 until the marker reaches space 6, not 1"),
        ({"marker": 6, "final_turns_left": 7}, "final_turns_left: must be from 0 to 6, not 7"),
        ({"turns_played": 601}, "turns_played: must be from 0 to 600, not 601"),
        ({"extra_tiles": 5}, "extra_tiles: must be from 0 to 4, not 5"),
        ({"rows": ((),)}, "rows: needs 2 rows with 2 players, empty ones included, not 1"),
        ({"rows": (("black",) * 3, ())}, "rows[0]: may have at most 2 workers, not 3"),
        ({"rewards": ((3, 0, 0), *OPENING.rewards[1:])}, "rewards[0].yen: must be from 0 to 2, not 3"),
        (
            {"slots": EMPTY_SLOT},
            "slots[0]: a slot is never empty between turns; move the topmost row with workers into it",
        ),
        (
            {"slots": EMPTY_SLOT, "rows": ((), ())},
            "slots[0]: a slot is never empty between turns; fill it, or set draw_due",
        ),
        (
            {"draw_due": True},
            "draw_due: no draw can be due: that takes an empty slot, or a short row while the top row has workers",
        ),
    ],
)
def test_a_faulty_table_is_refused_by_field(table, fault):
    assert faults(table=table) == [fault]


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"workers": workers("red red")}, "slots: slots, rows and players hold 7 red workers; there are 6"),
        (
            {"factories": ["silk-1"], "other": {"factories": ["silk-1"]}},
            "players[1].factories[0].id: silk-1 exists once, and seat 0 has it too",
        ),
        (
            {"ships": (3, 0, 0, 0), "other": {"trains": (2, 0, 0, 0)}},
            "players: region 1 has 4 spaces for ships and trains, not 5",
        ),
        (
            {"tiles": {"1a:silk": (0, 1), "1a:paper": (0, 2), "1a:lens": (0, 3)}},
            "cities[0]: may have at most 2 tiles with 2 players, not 3",
        ),
        (
            {"tiles": {"1a:silk": (0, 7), "1b:silk": (0, 7)}},
            "cities[1].slots[2].tile.value: seat 0 has no further tile of value 7; "
            "a player has 1, 1, 2, 2, 3, 3, 4, 5, 6 and 7",
        ),
        ({"tiles": {"1a:silk": (2, 1)}}, "cities[0].slots[0].tile.seat: must be from 0 to 1, not 2"),
        (
            {"achievements": (Cover("yen", 3),)},
            "rewards[1]: 5 x3 tiles on offer and on achievements; set-up leaves 4 with 2 players",
        ),
    ],
)
def test_no_piece_exists_more_often_than_in_the_box(changes, fault):
    assert faults(**changes) == [fault]


def test_a_city_has_four_different_products():
    with pytest.raises(PositionError, match=r"^cities\[0\]: may have only one slot for silk, not 4$"):
        Position(replace(OPENING, cities=((CitySlot("silk"),) * 4, *OPENING.cities[1:])))


@pytest.mark.parametrize("players", [0, 1, 5])
def test_a_table_has_two_to_four_players(players):
    with pytest.raises(PositionError, match=f"^players: needs 2 to 4 players, not {players}$"):
        Position(replace(OPENING, players=OPENING.players[:1] * players))


def test_all_faulty_values_are_reported_together():
    paths = [fault.partition(":")[0] for fault in faults(yen=-1, other={"coal_step": 99}, table={"marker": 9})]
    assert paths == ["marker", "players[0].yen", "players[1].coal_step"]


def test_a_table_need_not_be_reachable():
    position = position_with(vp=-500, spare_machines=12, factories=["bulb-1"], table={"extra_tiles": 0})
    assert position.apply("consolidate").vp == (-500, 11)


def test_space_6_will_do_for_all_of_the_last_laps():
    assert position_with(table={"marker": 6, "final_turns_left": 2}).table.marker == 8


def test_the_order_of_what_lies_loose_does_not_matter():
    one = position_with(workers=workers("black white"), factories=["silk-1", "bulb-1"], contracts_fulfilled=(1, 2))
    other = position_with(workers=workers("white black"), factories=["bulb-1", "silk-1"], contracts_fulfilled=(2, 1))
    assert (one, hash(one), one.table) == (other, hash(other), other.table)


def test_a_position_never_changes():
    position = position_with()
    position.apply("mines red 1")
    position.bag.clear()
    assert position == position_with()
    with pytest.raises(AttributeError):
        position.table.players[0].yen = 1


def stacked(*multipliers, factories=("silk-4", "lens-3"), rewards=((2, 1, 0),) * 4, **changes):
    """Seat 0 has an x2 and an x3 from its factories, and one reward tile of each multiplier is off the board."""
    covers = tuple(map(Cover, names.ACHIEVEMENTS, multipliers))
    board = {"factories": factories, "achievements": covers, "table": {"rewards": rewards}}
    return {"components": effects(), **board, **changes}


@pytest.mark.parametrize("multipliers", [(30,), (6, 5), (10, 12), (2, 2, 3, 3, 4, 5), (4, 4, 15), (6, 6, 4)])
def test_a_cover_may_be_any_product_of_a_reward_tile_and_the_players_factory_tiles(multipliers):
    board = position_with(**stacked(*multipliers)).table.players[0]
    assert tuple(cover.multiplier for cover in board.achievements) == multipliers


def test_but_each_tile_lies_in_one_place():
    assert faults(**stacked(10, 8)) == [
        "players[0].achievements: x10 and x8 can't be made of a reward tile each and this player's factory tiles: "
        "x2 and x3"
    ]
    assert faults(**stacked(101)) == ["players[0].achievements[0].multiplier: must be from 2 to 100, not 101"]
    assert faults(**stacked(10, factories=())) == ["players[0].achievements[0].multiplier: must be from 2 to 5, not 10"]
    assert faults(**stacked(10, 5)) == [
        "rewards[3]: 5 x5 tiles on offer and on achievements; set-up leaves 4 with 2 players"
    ]


def test_the_tiles_of_all_players_are_read_together():
    """Seat 0's x6 is a reward x2 or a reward x3 under a factory's tile, whichever seat 1 leaves."""
    none_spare = ((2, 1, 0), (2, 1, 0), (2, 1, 1), (2, 1, 1))
    for taken in (2, 3):
        other = {"achievements": (Cover("yen", taken),)}
        assert position_with(**stacked(6, 5 - taken, rewards=none_spare, other=other)).vp == (10, 11)
        assert faults(**stacked(6, 2, 3, rewards=none_spare, other=other))[0].startswith("rewards[")
