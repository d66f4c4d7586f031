"""Rules, section 3: Ships and Trains."""

import pytest

from tests.engine.support import after, changed, refusal
from tests.helpers import position_with

both = pytest.mark.parametrize("kind", ["ships", "trains"])


@both
def test_one_to_three_are_built_at_5000_each(kind):
    position = position_with(yen=20000)
    board = after(position, f"{kind} red 4 1 2")
    assert (getattr(board, kind), board.yen) == ((1, 1, 0, 1), 5000)
    assert refusal(position, f"{kind} red 1 2 3 4") == f"cannot build in region 4: an action takes at most 3 {kind}"
    assert refusal(position_with(yen=9999), f"{kind} red 1 2").endswith("it costs 5000 yen; seat 0 has 4999")


@both
def test_those_of_one_turn_go_to_different_regions(kind):
    assert refusal(position_with(), f"{kind} red 2 2").endswith("go to different regions")


@both
def test_ships_and_trains_of_all_players_share_a_regions_spaces(kind):
    position = position_with(ships=(1, 1, 0, 0), other={"ships": (1, 0, 0, 0), "trains": (2, 2, 0, 0)})
    assert sum(getattr(after(position, f"{kind} red 2"), kind)) == (3 if kind == "ships" else 1)
    assert refusal(position, f"{kind} red 1") == "cannot build in region 1: all 4 spaces of region 1 are taken"


@both
def test_a_player_has_six_of_each(kind):
    position = position_with(**{kind: (2, 1, 1, 1)})
    assert sum(getattr(after(position, f"{kind} red 2"), kind)) == 6
    assert refusal(position, f"{kind} red 2 3").endswith(f"seat 0 has built all 6 {kind}")


@pytest.mark.parametrize(
    ("ships", "trains", "turn", "steps"),
    [
        (0, 0, "ships red 1 2", 0),
        (0, 1, "ships red 1 2", 1),
        (1, 1, "trains red 1", 0),
        (2, 1, "trains red 1", 2),
        (3, 0, "trains red 1 2 3", 1 + 2 + 4),
    ],
)
def test_a_column_pays_income_steps_when_the_smaller_count_rises(ships, trains, turn, steps):
    box = changed({"transport.column_income": [1, 2, 4, 0, 0, 0]})
    position = position_with(box, yen=15000, ships=(0, 0, 0, ships), trains=(0, 0, trains, 0))
    assert after(position, turn).income_step == steps


def test_a_columns_steps_stop_at_the_top():
    assert after(position_with(income_step=13, trains=(1, 0, 0, 0)), "ships red 1").income_step == 13
