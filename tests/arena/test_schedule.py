import math
from collections import Counter
from itertools import combinations, islice

import pytest

from nippon.arena import Tournament
from nippon.arena.schedule import derived_seed, pairings, tables, tables_in_a_round
from nippon.engine import Record
from tests.arena.support import records

SIZES = [(bots, players) for bots in range(2, 8) for players in (2, 3, 4)]


@pytest.mark.parametrize(("bots", "players"), [size for size in SIZES if size[0] >= size[1]])
def test_a_round_robin_has_every_table_once(bots, players):
    assert sorted(tables(bots, players, False)) == list(combinations(range(bots), players))


@pytest.mark.parametrize(("bots", "players"), SIZES)
@pytest.mark.parametrize("gauntlet", [False, True])
def test_a_round_gives_every_bot_every_seat_equally(bots, players, gauntlet):
    games = players * len(list(tables(bots, players, gauntlet)))
    assert games == players * tables_in_a_round(bots, players, gauntlet)
    schedule = list(pairings(bots, players, gauntlet, games))
    held = Counter((bot, seat) for pairing in schedule for seat, bot in enumerate(pairing.seats))
    assert len({held[bot, seat] for bot in range(gauntlet, bots) for seat in range(players)}) == 1
    if gauntlet:
        assert all(pairing.seats.count(0) == 1 for pairing in schedule)
        assert {held[0, seat] for seat in range(players)} == {games // players}


@pytest.mark.parametrize("players", [3, 4])
def test_the_rounds_go_through_every_order_round_the_table(players):
    orders = math.factorial(players)
    assert len({pairing.seats for pairing in pairings(players, players, False, orders)}) == orders


def test_a_few_games_among_many_bots_are_shared_evenly():
    held = Counter(bot for pairing in pairings(200, 4, False, 800) for bot in pairing.seats)
    assert held == dict.fromkeys(range(200), 16)


def test_a_long_schedule_is_lazy():
    assert [pairing.number for pairing in islice(pairings(500, 4, False, 2**31 - 1), 2)] == [1, 2]


def test_games_are_rounded_up_to_whole_rotations():
    assert Tournament(["random", "random"], players=4, games=9).games == 12


def test_seeds_never_change():
    """A folder can be resumed only while they stay."""
    assert derived_seed(1, "draws", 2) == 4128693281


def test_a_rotation_shares_its_set_up_but_not_its_draws(play, tmp_path):
    play("random", "random", "random", players=3, games=6, out=tmp_path)
    games = [Record.parse(text) for _, text in sorted(records(tmp_path).items())]
    starts = [game.truncated(0).position for game in games]
    assert starts == [starts[0]] * 3 + [starts[3]] * 3
    assert starts[0] != starts[3]
    assert len({tuple(played.draw for played in game.turns if played.draw) for game in games}) == 6


def test_all_tables_of_a_round_meet_the_same_set_up(play, tmp_path):
    play("random", "random", "random", games=12, out=tmp_path)
    starts = [Record.parse(text).truncated(0).position for _, text in sorted(records(tmp_path).items())]
    assert starts == [starts[0]] * 6 + [starts[6]] * 6
    assert starts[0] != starts[6]


def test_the_seed_decides_the_games(play, tmp_path):
    for name, seed in ("a", 1), ("b", 1), ("c", 2):
        play("random", "random", games=2, seed=seed, out=tmp_path / name)
    assert records(tmp_path / "a") == records(tmp_path / "b") != records(tmp_path / "c")
