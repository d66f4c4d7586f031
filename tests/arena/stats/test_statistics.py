"""Seeded simulations, where the truth is known. Their limits allow for the sampling error."""

import math
from dataclasses import replace

import numpy as np
import pytest
from numpy.random import default_rng
from scipy import stats

from nippon.arena import Sprt
from nippon.arena.results import WHOLE_WIN, Forfeit
from nippon.arena.schedule import pairings
from nippon.arena.stats.intervals import Sample
from nippon.arena.stats.ratings import ELO
from nippon.arena.stats.sprt import SequentialTest
from nippon.arena.stats.standings import Standings, warnings_about
from nippon.arena.stats.tally import Entrant, Tally
from nippon.engine import NipponError
from tests.arena.support import result


def sample_of(totals, size, tables=1):
    sample = Sample()
    for rotation, total in enumerate(totals):
        sample.add(int(total), size, set_up=rotation // tables)
    return sample


def rotation_wins(generator, kind, rate, shape):
    """One bot's wins in rotations of two games, with the mean `rate` a game."""
    if kind == "independent":
        return generator.binomial(2, rate, shape)
    if kind == "set-up decides":
        return 2 * generator.binomial(1, rate, shape)
    edge = 0.9 * min(rate, 1 - rate)  # the seat decides
    return generator.binomial(1, rate + edge, shape) + generator.binomial(1, rate - edge, shape)


def tally_of(rotations, bots=2, tables=1):
    tally = Tally(bots, len(rotations[0]), tables * len(rotations[0]))
    for rotation in rotations:
        tally.add(rotation)
    return tally


def bots_of(rotations, bots=2, tables=1):
    return tally_of(rotations, bots, tables).bots([Entrant(str(bot), "random") for bot in range(bots)])


def duels(*leads):
    """Rotations of two bots, each given as the first one's lead in VP in its two games."""
    return [
        [result(2 * index + 1, (0, 1), (first, 0)), result(2 * index + 2, (1, 0), (0, second))]
        for index, (first, second) in enumerate(leads)
    ]


@pytest.mark.parametrize("kind", ["independent", "set-up decides", "seat decides"])
@pytest.mark.parametrize(("rate", "rotations"), [(0.5, 10), (0.5, 200), (0.8, 50), (0.97, 20), (0.97, 200)])
def test_win_rate_intervals_cover(kind, rate, rotations):
    runs = rotation_wins(default_rng(1), kind, rate, (1000, rotations))
    intervals = [sample_of(wins, 2).rate_interval() for wins in runs]
    coverage = np.mean([low <= rate <= high for low, high in intervals])
    assert coverage >= 0.93
    if (rate, rotations) == (0.5, 200):
        assert coverage <= 0.985  # they are not just wide


def test_an_interval_by_games_would_not_cover_where_the_set_up_decides():
    runs = rotation_wins(default_rng(1), "set-up decides", 0.5, (500, 100))
    by_games = [sample_of(np.repeat(wins // 2, 2), 1).rate_interval() for wins in runs]
    assert np.mean([low <= 0.5 <= high for low, high in by_games]) < 0.9


def test_a_clean_sweep_has_the_exact_interval_of_its_rotations():
    assert sample_of([2] * 20, 2).rate_interval() == pytest.approx(tuple(stats.binomtest(20, 20).proportion_ci()))


def test_the_vp_interval_is_students_over_rotations():
    totals = default_rng(1).integers(300, 500, 12)
    assert sample_of(totals, 2).mean_interval() == pytest.approx(stats.ttest_1samp(totals / 2, 0).confidence_interval())


@pytest.mark.parametrize("rotations", [5, 100])
def test_vp_intervals_cover_where_games_share_their_set_ups_luck(rotations):
    generator = default_rng(1)
    vp = 200 + generator.normal(0, 25, (1000, rotations, 1)) + generator.normal(0, 15, (1000, rotations, 4))
    intervals = [sample_of(totals, 4).mean_interval() for totals in vp.round().sum(axis=2)]
    assert 0.93 <= np.mean([low <= 200 <= high for low, high in intervals]) <= 0.97


@pytest.mark.parametrize(("players", "shared_luck"), [(2, False), (4, False), (3, True)])
def test_rating_intervals_cover(players, shared_luck):
    """Gumbel noise on the strengths gives Plackett-Luce orders. With shared luck, a rotation repeats one result."""
    generator, truth, covered = default_rng(1), np.array([150, 50, -80, -120]), []
    schedule = list(pairings(4, players, False, 36 * players))
    for _ in range(60):
        games = []
        for pairing in schedule:
            if not shared_luck or pairing.number % players == 1:
                vp = (1e6 * (truth / ELO + generator.gumbel(size=4))).astype(int).tolist()
            games.append(result(pairing.number, pairing.seats, [vp[bot] for bot in pairing.seats]))
        bots = bots_of([games[at : at + players] for at in range(0, len(games), players)], 4)
        covered += [bot.elo_interval[0] <= elo <= bot.elo_interval[1] for bot, elo in zip(bots, truth, strict=True)]
    assert 0.9 <= np.mean(covered) < 0.995


@pytest.mark.parametrize(("tables", "covers"), [(4, True), (1, False)], ids=["by set-up", "by rotation alone"])
def test_intervals_cover_where_the_rotations_of_a_round_share_its_luck(tables, covers):
    """Twelve rounds, in each of which the set-up decides all of a bot's four rotations."""
    generator, covered = default_rng(1), {"win rate": [], "VP": [], "Elo": []}
    for _ in range(80):
        luck = np.repeat(generator.normal(0, 25, 12).round().astype(int) * 2 + 1, 4).tolist()
        bot = bots_of(duels(*zip(luck, luck, strict=True)), tables=tables)[0]
        covered["win rate"].append(bot.win_rate_interval[0] <= 0.5 <= bot.win_rate_interval[1])
        covered["VP"].append(bot.mean_vp_interval[0] <= 1 <= bot.mean_vp_interval[1])
        covered["Elo"].append(bot.elo_interval[0] <= 0 <= bot.elo_interval[1])
    assert {figure: np.mean(hits) >= 0.9 for figure, hits in covered.items()} == dict.fromkeys(covered, covers)


def test_a_tie_that_the_rules_break_has_one_winner_and_a_second_place():
    game = result(1, (0, 1, 2, 3), (90, 90, 20, 20), winners=(1,))
    assert (game.places, game.win_shares) == ([2, 1, 3, 3], [0, WHOLE_WIN, 0, 0])


@pytest.mark.parametrize(
    ("mean_ms", "longest_ms", "warning"),
    [
        (101.0, 110.0, "0 took 101 ms a turn on average, but was given 5 ms."),
        (5.5, 101.0, "0 took 101 ms for its longest turn, but was given 5 ms."),
        (6.0, 30.0, None),
    ],
)
def test_a_bot_that_takes_far_more_than_its_time_stands_out(mean_ms, longest_ms, warning):
    bot = replace(bots_of(duels((1, 1)))[0], time_ms=5, mean_turn_ms=mean_ms, longest_turn_ms=longest_ms)
    assert warnings_about(Standings(2, True, (bot,), (), None, {})) == ([warning] if warning else [])


def test_two_bots_get_elos_own_difference():
    first, second = bots_of(duels(*[(1, 1), (1, -1)] * 500))
    assert first.elo - second.elo == pytest.approx(400 * math.log10(3), abs=0.1)
    assert first.elo == pytest.approx(-second.elo)


def test_a_tie_is_half_a_win():
    first, _ = bots_of(duels(*[(1, 0)] * 1000))
    assert (first.wins, first.elo) == (1500, pytest.approx(200 * math.log10(3), abs=0.1))
    meeting = first.head_to_head[0]
    assert (meeting.ahead, meeting.level, meeting.behind, meeting.score) == (1000, 1000, 0, 0.75)


def test_ratings_stay_finite_for_a_clean_sweep_and_grow_with_it():
    short, long = (bots_of(duels(*[(1, 1)] * rotations))[0] for rotations in (10, 1000))
    assert 200 < short.elo < long.elo < long.elo_interval[1] < 2000


def test_a_bot_that_has_not_played_has_no_figures():
    idle = bots_of(duels((1, -1)), bots=3)[2]
    assert (idle.games, idle.win_rate, idle.mean_vp, idle.elo, idle.head_to_head) == (0, None, None, None, ())


def test_a_forfeit_is_a_loss_whatever_the_score_and_adds_no_vp():
    rotation = [
        result(1, (0, 1, 2), (90, 10, 20), Forfeit(0, "crashed")),
        result(2, (1, 2, 0), (100, 100, 50)),
        result(3, (2, 0, 1), (10, 70, 30)),
    ]
    tally, bots = tally_of([rotation], bots=3), bots_of([rotation], bots=3)
    assert [(bot.wins, bot.mean_vp, bot.forfeits) for bot in bots] == [(1, 60, 1), (1, 65, 0), (1, 55, 0)]
    assert [seat.win_rate for seat in tally.seats()] == pytest.approx([1 / 6, 2 / 3, 1 / 6])
    assert [seat.win_rate for seat in bots[0].by_seat] == [0, 1, 0]


def test_the_order_of_rotations_changes_no_figure():
    generator = default_rng(1)
    games = [result(number, seats, generator.integers(0, 9, 3).tolist()) for number, seats in pairings(5, 3, False, 90)]
    rotations = [games[at : at + 3] for at in range(0, 90, 3)]
    assert bots_of(rotations, 5, 10) == bots_of([rotation[::-1] for rotation in rotations[::-1]], 5, 10)


def decide(sprt, players, wins):
    test = SequentialTest(sprt, players)
    for rotation in wins:
        test.add(int(rotation) * WHOLE_WIN)
        if test.accepted:
            return test.accepted
    raise AssertionError("the test never ended")


@pytest.mark.parametrize("kind", ["independent", "set-up decides", "seat decides", "four seats"])
@pytest.mark.parametrize(("truth", "wrong", "allowed"), [(0, "H1", 0.05), (120, "H0", 0.1)])
def test_the_sprt_keeps_its_error_rates(kind, truth, wrong, allowed):
    sprt, runs, players = Sprt(0, 120, alpha=0.05, beta=0.1), 400, 4 if kind == "four seats" else 2
    rate = 1 / (1 + (players - 1) * 10 ** (-truth / 400))
    wins = (
        rotation_wins(default_rng(1), kind, rate, (runs, 1000))
        if players == 2
        else default_rng(1).binomial(4, rate, (runs, 1000))
    )
    errors = np.mean([decide(sprt, players, run) == wrong for run in wins])
    assert errors <= allowed + 2 * math.sqrt(allowed * (1 - allowed) / runs)


def test_the_sprt_is_walds_where_rotations_are_all_or_nothing():
    test = SequentialTest(Sprt(0, 20), 2)
    for wins in [2] * 30 + [0] * 20:
        test.add(wins * WHOLE_WIN)
    rate = 1 / (1 + 10 ** (-20 / 400))
    assert test.state().llr == pytest.approx(30 * math.log(2 * rate) + 20 * math.log(2 - 2 * rate), abs=1e-4)
    assert test.state().upper_bound == pytest.approx(math.log(19))


def test_the_sprt_ends_where_every_rotation_is_split():
    assert decide(Sprt(), 2, [1] * 100) == "H0"


@pytest.mark.parametrize("bounds", [{"elo0": 20}, {"elo1": math.nan}, {"elo1": 1e9}, {"alpha": 0}, {"beta": 0.7}])
def test_senseless_bounds_are_refused(bounds):
    with pytest.raises(NipponError, match="must be"):
        Sprt(**bounds)
