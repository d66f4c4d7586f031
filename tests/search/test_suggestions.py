"""The suggestions after the first, and the beginnings of turns."""

import statistics
from dataclasses import replace
from itertools import combinations, takewhile

import numpy as np
import pytest

from nippon.engine import Factory, Position
from nippon.search import LEVELS, Network, Query, QueryError, Searcher, suggest
from nippon.search.network import network_of, subnets_of
from nippon.search.network.weights import FORMAT, layout, size_of
from tests.helpers import position_with, reference_game
from tests.search.support import lead, saved_position

POSITIONS = [
    played.before for name in ("standard/2p-4.txt", "standard/4p-1.txt") for played in reference_game(name).turns[:-4:9]
]


@pytest.fixture(scope="module")
def searcher():
    return Searcher(memory_mib=64)


@pytest.fixture(scope="module")
def answers(searcher):
    """Searches that end at odd moments, as timed ones do."""
    return [
        (
            position,
            searcher.search(Query(position, iterations=2000 + 97 * seed, seed=seed, max_suggestions=3 + seed % 3)),
        )
        for seed, position in enumerate(POSITIONS)
    ]


def test_each_suggestion_has_a_fiftieth_of_the_budget(answers):
    for _, result in answers:
        assert min(each.visits for each in result.suggestions) >= result.stats.iterations / 50


def test_no_suggestion_stands_below_one_that_is_worse_in_both_figures(answers):
    """Unless the answer warns that time has a price, as it does late in these slow games."""
    unhurried = [(position, result) for position, result in answers if not result.warnings]
    assert len(unhurried) >= 10
    for position, result in unhurried:
        seat = position.seat_to_move
        for higher, lower in combinations(result.suggestions, 2):
            assert higher.win_probability[seat] >= lower.win_probability[seat] or lead(higher, seat) >= lead(
                lower, seat
            )


def unfolded(result):
    return [turn for each in result.suggestions for turn in (each, *each.variants)]


def idea_of(turn):
    return turn.action, turn.factory and turn.factory.partition("-")[0], turn.placements and turn.placements[0].city[0]


def test_a_list_has_different_ideas_and_folds_their_variants(answers):
    for position, result in answers:
        if len({choice.turn.action for choice in position.choices()} - {None}) > 1:
            assert len({idea_of(each.turn) for each in result.suggestions}) == len(result.suggestions) > 1
        for each in result.suggestions:
            assert {idea_of(variant.turn) for variant in each.variants} <= {idea_of(each.turn)}
    assert sum(len(each.variants) for _, result in answers for each in result.suggestions) > 5


def test_variants_are_listed_where_they_are_asked_for_or_are_the_only_choice(searcher):
    forced = position_with(workers=("yellow", "black") * 3)
    for query in (Query(position_with(), iterations=500, partial_turn="ships"), Query(forced, iterations=500)):
        found = searcher.search(query).suggestions
        assert (len(found), len({each.turn.action for each in found}), any(each.variants for each in found)) == (
            5,
            1,
            False,
        )


def test_the_best_turn_is_found_though_the_policy_is_set_against_it(searcher):
    """With its prices negated, the network judges positions as before, and gives the best steps the lowest priors."""
    subnet, start = subnets_of(Network.default())[0], 0
    for array in takewhile(lambda array: array.name != "prices", layout(subnet.width)):
        start += size_of(array)
    payload = np.frombuffer(subnet.payload, "<i2").copy()
    payload[start // 2 :][: FORMAT.traits * FORMAT.head_width] *= -1
    contrary = network_of(subnet._replace(payload=payload.tobytes()))
    position = position_with(factories=[Factory("clock-1", 3)], table={"marker": 8, "final_turns_left": 2})
    for network in (network_of(subnet), contrary):
        query = Query(position, iterations=5000, seed=1, max_suggestions=3, network=network)
        assert searcher.search(query).turn.action == "market"


def test_a_clearly_best_turn_gets_the_budget_unless_more_suggestions_share_it(searcher):
    query = Query(position_with(), iterations=5000, seed=1, partial_turn="invest red")
    [one], five = (searcher.search(replace(query, max_suggestions=count)).suggestions for count in (1, 5))
    assert one.visits > 2 * five[0].visits
    assert min(each.visits for each in five) > 5000 / 5 / 3


def test_the_standard_error_says_how_far_a_deeper_search_moves_the_chance(searcher):
    misses = []
    for position in POSITIONS:
        for each in searcher.search(Query(position, iterations=600, seed=1, max_suggestions=3)).suggestions:
            [deep] = searcher.search(Query(position, iterations=4000, seed=2, only_turns=[each.turn])).suggestions
            seat = position.seat_to_move
            if 0.1 < each.win_probability[seat] < 0.9:
                misses.append(abs(deep.win_probability[seat] - each.win_probability[seat]) / each.standard_error)
    assert len(misses) >= 10
    assert 0.3 < statistics.median(misses) < 1.4  # it is 0.67 for a normal distribution


def test_only_a_beginning_means_every_turn_that_begins_so(searcher):
    position = saved_position("reward-due")
    turns = [
        each.turn for each in searcher.search(Query(position, iterations=900, only_turns=["consolidate"])).suggestions
    ]
    assert len(set(turns)) == 5
    assert all(str(turn).startswith("consolidate ") and position.is_complete(turn) for turn in turns)


def test_each_beginning_is_answered_with_its_best_turn(searcher):
    asked = ["knowledge", "mines red", "invest", "consolidate"]
    query = Query(position_with(), iterations=2000, only_turns=asked, max_suggestions=1)
    assert sorted(each.turn.action for each in searcher.search(query).suggestions) == sorted(
        a.split()[0] for a in asked
    )


def test_a_beginning_that_is_left_out_is_not_reached_by_way_of_an_upgrade(searcher):
    position = position_with(blueprints=4, workers=("yellow", "yellow", "black", "black"))
    query = Query(position, iterations=3000, seed=1, max_suggestions=1000)
    assert any(each.turn.upgrades_before and each.turn.reward for each in unfolded(searcher.search(query)))
    left = unfolded(searcher.search(replace(query, exclude_turns=["consolidate", "invest", "ships red"])))
    assert {each.turn.action for each in left} >= {"knowledge", "mines", "trains"}
    assert not [each for each in left if each.turn.action in ("consolidate", "invest")]
    assert ("ships", "red") not in {(each.turn.action, each.turn.worker) for each in left}


def test_the_manuals_exclusion_works_when_a_reward_is_due(searcher):
    result = searcher.search(Query(saved_position("reward-due"), iterations=900, exclude_turns=["consolidate"]))
    assert "consolidate" not in {each.turn.action for each in result.suggestions}


def test_beginnings_can_leave_no_turn():
    with pytest.raises(QueryError, match="exclude_turns: these leave no turn"):
        Query(position_with(workers=("yellow", "black") * 3, blueprints=6), exclude_turns=["consolidate"])


def test_of_a_vast_number_of_last_turns_the_best_judged_are_kept(searcher):
    query = Query(saved_position("rich-last-turn"), iterations=12_000, seed=1)
    few, all_of_them = (unfolded(searcher.search(replace(query, max_suggestions=count))) for count in (2, 300))
    assert [each.expected_vp for each in few[:2]] == [each.expected_vp for each in all_of_them[:2]]
    assert all(each.expected_vp == query.position.apply(each.turn).vp for each in all_of_them)


@pytest.mark.parametrize(
    ("options", "warning"),
    [
        ({"evaluator": "heuristic", "network": Network.default()}, "network: it has no effect with the heuristic"),
        ({"level": 6, "threads": 2}, "threads: they have no effect with a level"),
        ({"level": 5, "iterations": 99}, f"iterations: level 5 stops at {LEVELS[5].iterations}"),
        ({"time_ms": 5, "threads": 256}, "threads: a timed search uses one for each core"),
    ],
)
def test_an_option_with_no_effect_gets_a_warning(options, warning):
    [only] = suggest(Position.new(2, 1), **{"iterations": 20} | options).warnings
    assert only.startswith(warning)


def test_options_that_count_get_none():
    assert suggest(Position.new(2, 1), iterations=20, threads=2, network=Network.default()).warnings == ()
