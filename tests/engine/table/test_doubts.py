import pickle

import pytest

from nippon.engine import Cover, Factory, Position
from tests.engine.generators import SET_NAMES, component_set
from tests.engine.support import changed, played_out, workers
from tests.helpers import RECORDS, effects, position_with, random_game, reference_game

GAME_OVER = (
    "final_turns_left: is 0 or left out in the last laps, so the game is over; "
    "if it is not, give the turns left to all players together, 1 to 6"
)


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        (
            {"table": {"extra_tiles": 0}},
            "extra_tiles: is 0 or left out, but all 4 lie aside while any reward tile is on offer",
        ),
        ({"table": {"extra_tiles": 3}}, "extra_tiles: is 3, but all 4 lie aside while any reward tile is on offer"),
        (
            {"table": {"rewards": ((2, 1, 1),) * 3 + ((0, 0, 0),)}},
            "rewards: has 12 tiles on offer and 0 on achievements, but set-up leaves 16; are some left out?",
        ),
        ({"table": {"marker": 6}}, GAME_OVER),
        ({"table": {"marker": 8}, "yen": 4000}, GAME_OVER),
        ({"yen": 2}, "players[0].yen: is 2, but all yen in this set comes in 1000s; write it in full, like 12000"),
        ({"other": {"yen": 120000}}, "players[1].yen: is 120000, but this board can have brought no more than 17000"),
        ({"wild_goods": 2}, "players[0].wild_goods: is 2, but nothing in the set stand-in-1 gives wild goods"),
        (
            {"spare_machines": 1, "factories": [Factory("silk-1", machine=2), Factory("lens-1", machine=1)]},
            "players[0].spare_machines: is 1, but a step is spare only while every factory is at +2, "
            "and that is not so of lens-1",
        ),
    ],
)
def test_a_table_that_is_probably_not_meant_gets_a_warning(changes, warning):
    assert position_with(**changes).warnings == (warning,)


def test_a_factorys_tile_that_lies_nowhere_gets_a_warning():
    position = position_with(effects(), factories=["silk-4", "lens-3"], achievements=(Cover("coal", 2),))
    assert position.warnings == ("players[0].achievements: leave out the x3 that came with this player's factories",)


def test_yen_is_judged_by_the_scale_of_the_set():
    assert position_with(changed({"factories.bulb-1": {"each": {"ships": {"yen": 500}}}}), yen=2500).warnings == ()
    assert position_with(yen=50000, workers=workers("black black black")).warnings == ()


def test_no_position_of_a_reference_game_gets_a_warning():
    for path in RECORDS:
        record = reference_game(f"{path.parent.name}/{path.name}")
        assert not any(played.before.warnings for played in record.turns[::3]), path
        assert pickle.loads(pickle.dumps(record.position)).warnings == (), path


@pytest.mark.parametrize("name", SET_NAMES)
def test_nor_does_any_game_with_any_set(name):
    components = component_set(name)
    record = random_game(3, seed=5, components=components, turns=60)
    assert [played.before.warnings for played in record.turns] == [()] * len(record.turns)
    for seed in range(20):
        assert Position(played_out(record.turns[0].before, seed).table, components).warnings == ()
