"""What one branch of a search teaches the others."""

from statistics import fmean

import pytest

from nippon.search import Evaluator, Query, Searcher
from nippon.search.evaluators import TUNINGS
from nippon.search.forecasts import lead
from nippon.search.searcher import tuned_searcher
from tests.helpers import reference_game

POSITIONS = [played.before for played in reference_game("standard/3p-4.txt").turns[:-8:2]]


def searcher_with(**settings):
    tuning = TUNINGS[Evaluator.NETWORK]._replace(**{"vp_hindsight": 0, "step_hindsight": 0} | settings)
    return tuned_searcher({Evaluator.NETWORK: tuning}, memory_mib=32)


def best(searcher, position, iterations):
    return searcher.search(Query(position, iterations=iterations, seed=1, max_suggestions=1)).suggestions[0]


def leads(searcher, iterations):
    return [lead(best(searcher, each, iterations).expected_vp, each.seat_to_move) for each in POSITIONS]


@pytest.fixture(scope="module")
def deep_leads():
    return leads(searcher_with(), 20_000)


def test_earlier_searches_teach_nothing_to_one_with_a_number_of_iterations():
    used = Searcher(keep_tree=True)
    for position in POSITIONS[10:13]:
        used.search(Query(position, time_ms=20))
        assert best(used, position, 2000) == best(Searcher(), position, 2000)


def test_a_corrected_leaf_has_chances_that_fit_its_vp():
    """With so little weight on the lead, a correction of the VP alone would hardly move the chances."""
    plain, corrected = (best(searcher_with(vp_hindsight=by, lead_weight=1e-9), POSITIONS[20], 500) for by in (0, 1))
    assert plain.win_probability != pytest.approx(corrected.win_probability, abs=1e-4)
    assert sum(corrected.win_probability) == pytest.approx(1)


@pytest.mark.slow
@pytest.mark.parametrize("setting", ["vp_hindsight", "step_hindsight"])
def test_it_leads_nearer_to_a_deep_search_than_its_opposite_does(setting, deep_leads):
    def error(sign):
        searcher = searcher_with(**{setting: sign * getattr(TUNINGS[Evaluator.NETWORK], setting)})
        return fmean(abs(own - deep) for own, deep in zip(leads(searcher, 1000), deep_leads, strict=True))

    assert error(1) < error(-1)
