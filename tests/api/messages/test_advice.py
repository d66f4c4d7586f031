import math

from nippon.api.messages.advice import Advice
from nippon.search import Query, Searcher
from tests.helpers import position_with


def test_past_the_deadline_only_the_first_suggestion_is_explained():
    position = position_with()
    turns = [f"mines red {steps}" for steps in (1, 2, 3)]
    result = Searcher().search(Query(position, iterations=30, seed=1, only_turns=turns))
    whole, hurried = (Advice(position, True).response(result, until) for until in (math.inf, -math.inf))
    assert [bool(each.sentence and each.consequences) for each in whole.suggestions] == [True, True, True]
    assert [bool(each.sentence or each.consequences) for each in hurried.suggestions] == [True, False, False]
    assert [each.turn for each in hurried.suggestions] == [each.turn for each in whole.suggestions]
    assert (list(whole.warnings), [each.partition(":")[0] for each in hurried.warnings]) == ([], ["suggestions[1]"])
