"""Rules, section 6. In region 1 the foreign companies have 12, less the numbers of the covered slots."""

from dataclasses import replace

import pytest

from nippon.engine import Cover, Factory, Position, Tile
from tests.engine.support import changed, workers
from tests.helpers import position_with

NO_FOREIGNERS = {"cities.foreign": [0, 0, 0, 0]}
LAST_TURN = {"marker": 8, "final_turns_left": 1, "seat_to_move": 1}


def region_1(position, scoring=1):
    return position.region_scores(scoring)[0]


def vp(position, scoring=1):
    return [seat.vp for seat in region_1(position, scoring).seats]


def four_players(values, foreign, ships=(0, 0, 0, 0)):
    """Each seat has a tile of its value, if not 0, in city 1a; `foreign` is on one slot of city 1b."""
    box = changed({"cities.foreign": [0, 0, 0, foreign]})
    table = Position.new(4, 1, box).table
    city = tuple(
        replace(slot, tile=Tile(seat, values[seat]) if values[seat] else None)
        for seat, slot in enumerate(table.cities[0])
    )
    boards = tuple(replace(board, ships=(count, 0, 0, 0)) for board, count in zip(table.players, ships, strict=True))
    return Position(replace(table, cities=(city, *table.cities[1:]), players=boards), box)


def units(achievement, components=None, tiles=None, **board):
    score = position_with(components, tiles=tiles, **board).scores()[0]
    return next(part.units for part in score.achievements if part.achievement == achievement)


def test_influence_is_the_tiles_values_plus_two_for_each_train():
    position = position_with(tiles={"1a:silk": (0, 3), "1b:clock": (0, 5), "2a:silk": (0, 1)}, trains=(2, 1, 0, 0))
    assert region_1(position).seats[0].influence == 3 + 5 + 2 * 2


def test_the_foreign_companies_have_the_numbers_of_the_empty_slots():
    assert region_1(position_with()).foreign == 12
    assert region_1(position_with(tiles={"1a:lens": (0, 3), "1b:bulb": (1, 5)})).foreign == 12 - 3 - 1


@pytest.mark.parametrize(("scoring", "paid"), [(1, [10, 7, 5, 0]), (2, [15, 11, 8, 0]), (3, [20, 15, 11, 0])])
def test_places_pay_by_the_scoring_and_those_beyond_the_list_nothing(scoring, paid):
    assert vp(four_players((7, 6, 5, 4), foreign=0), scoring) == paid


def test_the_foreign_share_goes_to_nobody():
    assert vp(four_players((7, 5, 4, 1), foreign=6)) == [10, 5, 0, 0]


@pytest.mark.parametrize(
    ("values", "foreign", "paid"),
    [
        ((5, 5, 3, 1), 0, [8, 8, 5, 0]),
        ((5, 5, 5, 1), 0, [7, 7, 7, 0]),
        ((5, 5, 5, 5), 0, [5, 5, 5, 5]),
        ((5, 5, 5, 5), 5, [4, 4, 4, 4]),
        ((7, 6, 3, 3), 0, [10, 7, 2, 2]),
        ((5, 3, 0, 1), 5, [8, 5, 0, 0]),
    ],
)
def test_tied_parties_share_the_places_that_they_span_rounded_down(values, foreign, paid):
    assert vp(four_players(values, foreign)) == paid


def test_a_player_without_a_tile_is_not_ranked_whatever_their_trains_and_ships():
    standing = region_1(position_with(trains=(3, 0, 0, 0), ships=(1, 0, 0, 0))).seats[0]
    assert (standing.place, standing.vp) == (None, 0)


def test_trains_alone_are_enough_where_they_need_no_tile():
    assert vp(position_with(changed({"transport.trains_need_tile": False}), trains=(1, 0, 0, 0))) == [7, 0]


def test_foreign_companies_without_influence_are_no_party():
    box = changed(NO_FOREIGNERS | {"transport.trains_need_tile": False, "transport.train_influence": 0})
    assert vp(position_with(box, trains=(1, 0, 0, 0))) == [10, 0]


@pytest.mark.parametrize(
    ("values", "foreign", "paid"),
    [
        ((7, 6, 5, 4), 0, [4, 2, 0, 0]),
        ((7, 5, 5, 5), 0, [4, 2, 2, 2]),
        ((7, 7, 5, 4), 0, [4, 2, 0, 0]),
        ((7, 5, 4, 3), 6, [4, 0, 0, 0]),
    ],
)
def test_ships_score_with_fewer_than_two_parties_strictly_above(values, foreign, paid):
    assert [seat.ship_vp for seat in region_1(four_players(values, foreign, ships=(2, 1, 1, 1))).seats] == paid


def test_with_no_ship_places_all_ships_score():
    assert vp(position_with(changed({"transport.ship_places": 0}), ships=(2, 0, 0, 0))) == [4, 0]


def test_at_the_end_yen_are_replaced_by_income_and_wages_are_paid_with_no_reward():
    position = position_with(yen=90000, income_step=3, workers=workers("black black white"), table=LAST_TURN)
    board = position.apply("consolidate").table.players[0]
    assert (board.yen, board.achievements, board.vp) == (9000, (), 10 + 1)


def test_unpaid_wages_cost_vp_at_the_end_too():
    end = position_with(workers=workers("black white blue grey yellow red"), table=LAST_TURN).apply("consolidate")
    assert (end.vp[0], end.scores()[0].unpaid_wages) == (10 - 4, -4)


def test_an_achievement_pays_its_units_times_its_tile_or_its_uncovered_multiplier():
    box = changed({"achievements.uncovered.yen": 0, "achievements.uncovered.coal": 3})
    table = LAST_TURN | {"rewards": ((0, 0, 0),) * 4}
    position = position_with(box, coal_step=7, ships=(1, 1, 1, 0), achievements=(Cover("ships", 5),), table=table)
    assert position.apply("consolidate").vp[0] == 10 + 2 * 0 + 2 * 3 + 3 * 5


@pytest.mark.parametrize(("income_step", "count"), [(0, 2), (5, 2), (6, 3)])
def test_yen_counts_each_whole_6000_of_the_last_income(income_step, count):
    assert units("yen", yen=60000, income_step=income_step) == count


@pytest.mark.parametrize(("kind", "stars"), [("ships", [0, 1, 2, 3, 3, 4, 5]), ("trains", [0, 0, 1, 2, 2, 3, 4])])
def test_ships_and_trains_count_their_stars_by_the_number_built(kind, stars):
    assert [units(kind, **{kind: (built // 2, 0, built - built // 2, 0)}) for built in range(7)] == stars


def test_regions_count_by_the_number_with_a_tile():
    tiles = {"1a:silk": (0, 1), "1b:silk": (0, 1), "2a:silk": (0, 2), "3a:silk": (0, 2)}
    assert units("regions", tiles=tiles, trains=(0, 0, 0, 1)) == 0
    assert units("regions", tiles=tiles | {"4a:silk": (0, 3)}) == 4
    assert units("regions", changed({"achievements.region_units": [0, 1, 2, 3, 4]}), tiles) == 3


def test_machines_count_each_factory_at_plus_two():
    factories = [Factory("silk-1", machine=2), Factory("paper-1", machine=1), Factory("bulb-1", machine=2)]
    assert units("machines", factories=factories, spare_machines=2) == 2


def test_factories_count_those_of_level_2_or_3():
    assert units("factories", factories=["silk-1", "paper-1", "lens-1", "clock-1", "bulb-1"]) == 3


def test_coal_and_knowledge_count_the_stars_at_their_step():
    assert (units("coal", coal_step=9), units("knowledge", knowledge_step=9)) == (3, 4)


def test_contracts_count_each_whole_two_fulfilled():
    assert units("contracts", contracts_fulfilled=(1, 2, 4, 7, 8)) == 2


@pytest.mark.parametrize(("start", "winners"), [(10, (1,)), (11, (0, 1)), (12, (0,))])
def test_the_most_vp_wins_and_tied_leaders_share_the_win(start, winners):
    position = position_with(vp=start, table=LAST_TURN)
    assert (position.winners, position.apply("consolidate").winners) == ((), winners)


@pytest.mark.parametrize(
    ("vp", "last_mover", "winner"),
    [((5, 5, 5), 0, 0), ((5, 5, 5), 2, 2), ((5, 5, 4), 2, 1), ((4, 5, 5), 0, 2), ((5, 4, 5), 1, 0), ((6, 5, 5), 2, 0)],
)
def test_a_set_may_give_a_tie_to_the_leader_who_moved_last(vp, last_mover, winner):
    box = changed({"end.tie": "last"})
    table = Position.new(3, seed=1, components=box).table
    boards = tuple(replace(board, vp=start) for board, start in zip(table.players, vp, strict=True))
    position = Position(replace(table, players=boards, marker=8, final_turns_left=1, seat_to_move=last_mover), box)
    end = position.apply("consolidate")
    assert (position.winners, end.winners, Position(end.table, box).winners) == ((), (winner,), (winner,))


def test_the_score_if_the_game_ended_now_is_the_one_that_the_end_pays():
    position = position_with(tiles={"1a:silk": (0, 3)}, ships=(1, 0, 0, 0), workers=("black",), table=LAST_TURN)
    end = position.apply("consolidate")
    assert position.scores() == end.scores()
    assert (end.scores()[0].earned, end.scores()[0].regions, end.vp[0]) == (10, (17, 0, 0, 0), 10 + 17 + 1 + 1)
