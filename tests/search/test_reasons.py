import pickle
from dataclasses import replace

import pytest

from nippon.engine import Position, Turn, parse_turn
from nippon.engine.records.vp_sources import vp_sources
from nippon.engine.stepping import END_TURN, cursor_of, walk_turn
from nippon.search import Evaluator, ExpectedVp, Network, Suggestion, suggest
from nippon.search.network import network_judge, network_of
from nippon.search.network.file import Subnet
from nippon.search.network.sources import expected_sources, promised_after
from nippon.search.network.weights import layout, size_of
from nippon.search.reasons import LABELS, comparison
from tests.helpers import reference_game

BLANK = network_of(Subnet(32, bytes(sum(map(size_of, layout(32))))))
GAMES = ["standard/2p-1.txt", "standard/3p-4.txt", "scarce/4p-1.txt"]


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("options", [{}, {"evaluator": Evaluator.HEURISTIC}, {"network": BLANK}])
def test_any_evaluators_vp_are_split_into_those_earned_and_gains_to_come(name, options):
    for played in reference_game(name).turns[::9]:
        for each in suggest(played.before, iterations=60, seed=1, **options).suggestions:
            parts = dict(each.expected_vp_by_source)
            assert list(parts) == list(LABELS)
            assert list(map(sum, zip(*parts.values(), strict=True))) == pytest.approx(each.expected_vp, abs=0.01)
            assert parts.pop("earned") == played.before.vp
            assert max(parts.pop("unpaid_wages")) <= 0 <= min(map(min, parts.values()))


@pytest.mark.parametrize("name", GAMES)
def test_a_line_to_the_end_is_booked_as_the_record_counts_it(name):
    record = reference_game(name)
    last = record.turns[-1]
    start, steps = cursor_of(last.before), [*walk_turn(last.before, last.turn).steps, END_TURN]
    booked = expected_sources(network_judge(BLANK, start.compiled), start, steps, promised_after(start, steps))
    for seat, final in enumerate(vp_sources(record)):
        own = dict(zip(list(LABELS)[1:], (vp[seat] for vp in booked), strict=True))
        assert last.before.vp[seat] + sum(own.values()) == record.position.vp[seat]
        assert {key: vp for key, vp in own.items() if "achievement" in key and vp} == {
            key: vp for key, vp in final.items() if "achievement" in key
        }
        assert own["regions"] == sum(region.seats[seat].place_vp for region in record.position.region_scores(3))


def test_the_shipped_network_expects_most_vp_from_the_regions_at_the_start():
    parts = dict(suggest(Position.new(2, 1), iterations=200, seed=1).suggestions[0].expected_vp_by_source)
    assert max(parts, key=parts.get) == "regions"
    assert min(parts["achievement_knowledge"]) > 1


def test_the_reasons_name_the_achievement_that_a_reward_covers_before_larger_gains():
    own = suggestion(0.6, 100, regions=55, ships=14, achievement_coal=6)
    other = suggestion(0.5, 100, regions=50, ships=10, achievement_coal=5)
    assert comparison(own, other, 0, "it").endswith("it gains 5.0 on region places and 4.0 on ships")
    covering = replace(own, turn=parse_turn("consolidate yen x3 coal"))
    assert comparison(covering, other, 0, "it").endswith("gains 1.0 on the coal achievement and 5.0 on region places")


def suggestion(chance, rival, **sources):
    parts = tuple(ExpectedVp(source, (vp, 0)) for source, vp in sources.items())
    return Suggestion(Turn(), 1, (chance, 1 - chance), (sum(sources.values()), rival), (), parts)


@pytest.mark.parametrize(
    ("own", "words"),
    [
        (
            suggestion(0.6, 98.7, regions=54, ships=10.1, achievement_coal=3),
            "3.4 VP better: it gains 4.0 on region places; it loses 2.0 on the coal achievement; it leaves seat 1 with"
            " 1.3 less",
        ),
        (
            suggestion(0.52, 100, regions=50, ships=9, achievement_coal=5),
            "1.0 VP worse, but its chance to win is 2.0 points higher: it loses 1.0 on ships",
        ),
        (suggestion(0.5, 100, regions=50, ships=10, achievement_coal=5), "the same"),
    ],
)
def test_a_comparison_gives_the_difference_and_its_largest_parts(own, words):
    other = suggestion(0.5, 100, regions=50, ships=10, achievement_coal=5)
    assert comparison(own, other, 0, "the second") == f"Against the second, its lead is {words}"


def test_a_lone_suggestion_is_compared_with_nothing_and_can_be_stored():
    (only,) = suggest(Position.new(2, 1), iterations=20, max_suggestions=1, network=Network.default()).suggestions
    assert (only.comparison, pickle.loads(pickle.dumps(only))) == ("", only)
