import math

from nippon.api import result_from_response
from nippon.api.messages.advice import Answers, suggest_response
from nippon.engine.people import NAMELESS
from nippon.search import Query, Searcher
from tests.helpers import position_with


def test_past_the_deadline_only_the_first_suggestion_is_explained():
    position = position_with()
    turns = [f"mines red {steps}" for steps in (1, 2, 3)]
    result = Searcher().search(Query(position, iterations=30, seed=1, only_turns=turns))
    whole, hurried = (Answers(position, NAMELESS).response(result, until) for until in (math.inf, -math.inf))
    assert [bool(each.sentence and each.consequences) for each in whole.suggestions] == [True, True, True]
    assert [bool(each.sentence or each.consequences) for each in hurried.suggestions] == [True, False, False]
    assert [each.turn for each in hurried.suggestions] == [each.turn for each in whole.suggestions]
    assert (list(whole.warnings), [each.partition(":")[0] for each in hurried.warnings]) == ([], ["suggestions[1]"])


def test_a_caller_is_warned_of_its_own_options_and_not_of_the_servers():
    position = position_with()
    result = Searcher(threads=2).search(Query(position, level=1, iterations=10**6, seed=1))
    assert {warning.partition(":")[0] for warning in result.warnings} == {"threads", "iterations"}
    assert [each.partition(":")[0] for each in Answers(position, None).response(result).warnings] == [
        "budget.iterations"
    ]
    assert result_from_response(suggest_response(position, result)).warnings == result.warnings
