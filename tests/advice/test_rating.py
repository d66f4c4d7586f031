import math
import re
from statistics import fmean

import pytest

from benchmarks.advice.reviews import reviewed
from nippon.advice.review.rating import RATINGS, accuracy, rating, rating_text
from tests.advice.support import verdict_on


def turns(loss, count=35, **fields):
    return [verdict_on(vp=(100 + loss, 100), index=index, **fields) for index in range(count)]


def test_accuracy_goes_from_0_to_100_and_one_disaster_is_only_one_turn():
    assert (accuracy([0, 0]), round(accuracy([5])), accuracy([0, 0, 0, math.inf])) == (100, 61, 75)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("iterations", [40, 1000, 10**5, 10**8])
def test_smaller_losses_never_rate_lower(players, iterations):
    found = [rating(turns(tenths / 10, iterations=iterations), players) for tenths in range(100, -1, -1)]
    assert found == sorted(found)
    assert (found[0].elo, found[-1].elo > 2400) == (RATINGS[0], True)
    assert all(each.low <= each.elo <= each.high for each in found)


def test_a_range_that_reaches_an_end_of_the_scale_is_open():
    texts = [rating_text(rating(each, 2), each) for each in map(turns, (0, 3, 30))]
    assert re.fullmatch(
        r"about 2800 \(\d+ or more\)/about \d+ \(\d+ to \d+\)/about 500 \(\d+ or less\)", "/".join(texts)
    )


def test_the_range_narrows_with_more_turns():
    few, many = (rating(turns(2.5, count), 2) for count in (10, 40))
    assert few.low < many.low < many.elo == few.elo < many.high < few.high


@pytest.mark.parametrize(
    ("verdicts", "text"),
    [
        (turns(2, 7), "too few turns to rate"),
        (turns(2, evaluator="heuristic"), "not rated with this evaluator"),
        (turns(2, iterations=10), "too short a search to rate"),
    ],
)
def test_what_the_scale_was_not_fitted_to_gets_no_rating(verdicts, text):
    assert (rating(verdicts, 2), rating_text(None, verdicts)) == (None, text)


@pytest.mark.slow
@pytest.mark.parametrize("set_name", ["stand-in-1", "stand-in-2"])
def test_the_scale_still_fits_the_bots(set_name):
    """If the search or the levels change this, `benchmarks/advice/fit_scale.py` fits it again."""
    games = [reviewed(set_name, (1000, 2200)[:: -1 if seed % 2 else 1], 20_000 + seed, 100) for seed in range(8)]
    for label in (1000, 2200):
        own = [rating(each.verdicts, 2).elo for game in games for each in game if each.label == label]
        assert fmean(own) == pytest.approx(label, abs=200)
