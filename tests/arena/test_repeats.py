"""A game that was played before is no new evidence."""

import json
from dataclasses import replace

import pytest

from nippon.arena import Sprt, Tournament, read_standings
from nippon.arena.results import Forfeit, Opening
from nippon.arena.scoreboard import Scoreboard
from nippon.arena.store.manifest import Manifest
from nippon.engine import Position, Record
from tests.arena.support import HERE, InProcess, invoke, result, untimed

LATE = HERE / "late-opening.txt"
WON, LOST = (50, 40), (40, 50)


def standings_of(*rotations, openings=None, forfeit=None):
    """Each rotation is the VP of its two games, by seat."""
    tournament = Tournament(["random"] * 2, sprt=Sprt(), seed=1, openings=[Position.new(2, 1)])
    board = Scoreboard(Manifest.of(tournament))
    for index, rotation in enumerate(rotations):
        for shift, (bots, vp) in enumerate(zip([(0, 1), (1, 0)], rotation, strict=True)):
            opening = Opening(openings[index] if openings else 1, 0, 0)
            board.count(replace(result(2 * index + shift + 1, bots, vp, forfeit), opening=opening))
    return board.standings()


def test_repeats_change_no_figure_and_a_test_that_gets_nothing_else_gives_up():
    once, often = standings_of((WON, LOST)), standings_of(*[(WON, LOST)] * 500)
    assert (often.games, often.repeats, often.finished, once.repeats, once.finished) == (204, 202, True, 0, False)
    assert (often.bots, often.seats, often.sprt) == (once.bots, once.seats, once.sprt)
    assert standings_of(*(((50 + lead, 40), (40, 50 + lead)) for lead in range(500))).sprt.accepted == "H1"


def test_a_bot_that_varies_its_play_gains_nothing_from_a_seat_that_always_wins():
    standings = standings_of(*(((50 + lead, 40), WON) for lead in range(100)))
    assert (standings.repeats, standings.bots[0].win_rate, standings.sprt.accepted) == (99, 0.5, None)


@pytest.mark.parametrize(("forfeit", "repeats"), [(None, 4), (Forfeit(0, "crashed"), 2)])
def test_an_opening_that_is_given_twice_repeats_too_but_forfeits_in_two_openings_differ(forfeit, repeats):
    assert standings_of(*[(WON, LOST)] * 3, openings=[1, 2, 1], forfeit=forfeit).repeats == repeats


def test_two_steady_bots_on_one_late_opening_decide_nothing(tmp_path, here):
    bots = (f"python:{HERE / 'steady_bot.py'}:Steady:salt={salt},name=s{salt}" for salt in (0, 1000))
    done = invoke(*bots, "--sprt", "--elo1", 100, "--openings", LATE, "--games", 80, "--seed", 1, "--out", tmp_path)
    standings = json.loads((tmp_path / "standings.json").read_text())
    assert (standings["games"], standings["sprt"]["accepted"]) == (80, None)
    assert standings["repeats"] > 40 > standings["bots"][0]["games"]
    for told in " ".join(done.stdout.split()), (tmp_path / "report.html").read_text():
        assert f"{standings['repeats']} of the 80 games repeated an earlier one" in told


def test_which_games_count_does_not_depend_on_the_order_in_which_they_end(play, tmp_path):
    settings = {"games": 40, "openings": [Record.load(LATE)]}
    in_order = play("greedy", "greedy", **settings)
    assert in_order.repeats
    assert untimed(play("greedy", "greedy", **settings, pool=InProcess(batch=9), out=tmp_path)) == untimed(in_order)
    assert untimed(read_standings(tmp_path)) == untimed(in_order)
