"""Different turns never get the same sentence."""

import pytest

from nippon.engine import Factory
from nippon.engine.explain.words import sentence
from tests.helpers import components_with, effects, position_with, random_game, scarce, standard


def assert_told_apart(position, turns):
    results = {}
    for turn in turns:
        words, result = sentence(turn, position.components.numbers), position.apply(turn)
        first, its_result = results.setdefault(words, (turn, result))
        assert its_result == result, f"'{first}' and '{turn}' are both: {words}"
    return results


@pytest.mark.slow
@pytest.mark.parametrize("components", [standard, scarce, effects])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_turns_with_different_results_have_different_sentences(components, players):
    told_apart = 0
    for played in random_game(players, players, components()).turns[::3]:
        turns = {played.before.random_turn(seed) for seed in range(150)}
        told_apart += len(assert_told_apart(played.before, turns))
    assert told_apart > 500


@pytest.mark.parametrize(
    ("position", "action", "telling_words"),
    [
        (lambda: position_with(components_with(silk_1="{}", silk_2="{}")), "invest", "silk-2 factory (no bonus)"),
        (
            lambda: position_with(
                effects(), factories=[Factory("silk-1", 2), Factory("paper-1", 2)], wild_goods=2, yen=0, coal=0
            ),
            "export",
            "(1 of them wild)",
        ),
        (
            lambda: position_with(factories=[Factory("silk-1", 2)], tiles={"1a:paper": (1, 1), "1a:bento": (1, 1)}),
            "market",
            "sending back the tile on bento",
        ),
    ],
    ids=["twin factories", "wild goods", "tied tiles"],
)
def test_so_have_those_that_differ_least(position, action, telling_words):
    position = position()
    turns = [turn for turn in position.legal_turns() if (turn.action, turn.worker) == (action, "red")]
    assert any(telling_words in words for words in assert_told_apart(position, turns))
