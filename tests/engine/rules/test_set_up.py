"""Rules, section 1."""

from collections import Counter

import pytest

from nippon.engine import Components, NipponError, PlayerBoard, Position, Record, names


def products(city):
    return tuple(slot.product for slot in city)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_seat_starts_with_its_own_vp_and_the_same_means(players):
    position = Position.new(players, seed=1)
    assert position.table.players == tuple(
        PlayerBoard(vp=10 + seat, yen=12000, coal=2, blueprints=1) for seat in range(players)
    )
    assert position.outlook(players - 1).tiles_in_hand == (1, 1, 2, 2, 3, 3, 4, 5, 6, 7)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_seats_play_in_order_round_and_round(players):
    position, seats = Position.new(players, seed=1), []
    for _ in range(2 * players):
        seats.append(position.seat_to_move)
        position = position.apply("consolidate")
    assert seats == [*range(players), *range(players)]


def test_cities_get_different_tiles_in_any_rotation():
    tiles = Components.default().numbers.cities.tiles
    rotations = {tile[turn:] + tile[:turn]: tile for tile in tiles for turn in range(4)}
    maps = [list(map(products, Position.new(2, seed).table.cities)) for seed in range(40)]
    assert all(len({rotations[city] for city in cities}) == 8 for cities in maps)
    assert {city for cities in maps for city in cities} == set(rotations)


@pytest.mark.parametrize(("players", "left"), [(2, 4), (3, 5), (4, 6)])
def test_rewards_are_removed_from_each_multiplier(players, left):
    table = Position.new(players, seed=1).table
    assert [sum(piles) for piles in table.rewards] == [left] * 4
    assert table.extra_tiles == 4


def test_any_rewards_may_be_removed():
    assert len({Position.new(2, seed).table.rewards[0] for seed in range(60)}) == 6


@pytest.mark.parametrize(("players", "per_colour", "rows"), [(2, 6, [2, 2]), (3, 7, [3] * 3), (4, 8, [3] * 4)])
def test_the_board_is_filled_from_the_bag(players, per_colour, rows):
    position = Position.new(players, seed=1)
    table = position.table
    assert [len(group) for group in table.slots + table.rows] == [3] * 5 + rows
    assert Counter(sum(table.slots + table.rows, ())) + Counter(position.bag) == dict.fromkeys(
        names.COLOURS, per_colour
    )
    assert table.marker == 1


def test_all_24_factories_are_on_offer():
    assert len(set(Position.new(2, seed=1).factories_on_offer)) == 24


def test_a_seed_gives_one_set_up_and_no_seed_gives_any():
    assert Position.new(3, 7) == Position.new(3, 7) == Record.new(3, 7).position != Position.new(3, 8)
    assert Position.new(3) != Position.new(3)


@pytest.mark.parametrize("players", [-1, 0, 1, 5])
def test_the_game_is_for_two_to_four(players):
    with pytest.raises(NipponError, match=f"^Nippon is for 2, 3 or 4 players, not {players}$"):
        Position.new(players)
