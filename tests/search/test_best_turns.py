"""Positions whose best turn is known."""

import pytest

from nippon.engine import Factory
from nippon.search import Evaluator, StopReason, greedy_turn, suggest
from tests.helpers import RECORDS, position_with, reference_game

ENDINGS = [f"{path.parent.name}/{path.name}" for path in RECORDS]
FULL_HAND = ("yellow", "yellow", "yellow", "black", "black", "black")


def result_for(position, turn):
    after, seat = position.apply(turn), position.seat_to_move
    lead = after.vp[seat] - max(vp for other, vp in enumerate(after.vp) if other != seat)
    return (seat in after.winners) / len(after.winners), lead


@pytest.mark.parametrize("name", ENDINGS)
def test_the_last_turn_of_a_game_is_solved_exactly(name):
    position = reference_game(name).turns[-1].before
    result = suggest(position, iterations=1_000_000, seed=1)
    assert result.stats.stop_reason in (StopReason.SOLVED, StopReason.ONLY_TURN)
    assert result_for(position, result.turn) == max(result_for(position, turn) for turn in position.legal_turns())
    assert result.suggestions[0].expected_vp == position.apply(result.turn).vp


@pytest.mark.parametrize("evaluator", Evaluator)
def test_it_takes_the_last_space_that_the_rival_needs(evaluator):
    """Seat 1 leads region 1 with one train more, unless seat 0 fills the region, and then a train does it best."""
    position = position_with(
        yen=5000,
        coal=0,
        blueprints=0,
        trains=(1, 0, 0, 0),
        other={"yen": 5000, "coal": 0, "blueprints": 0, "trains": (1, 0, 0, 0), "ships": (1, 0, 0, 0), "vp": 10},
        tiles={"1a:lens": (0, 5), "1b:paper": (1, 4), "1a:bento": (0, 1), "1b:silk": (1, 2)},
        table={"marker": 8, "final_turns_left": 2},
    )
    turn = suggest(position, iterations=20_000, seed=1, evaluator=evaluator).turn
    assert (turn.action, turn.regions) == ("trains", (1,))


@pytest.mark.parametrize("evaluator", Evaluator)
def test_the_later_steps_of_a_turn_are_searched_too(evaluator):
    """Three contracts fit the goods, in just one way."""
    position = position_with(
        yen=0,
        coal=0,
        blueprints=0,
        factories=[Factory("silk-2", 4), Factory("paper-1", 4), Factory("bento-1", 4), Factory("lens-1", 1)],
        other={"vp": 34, "workers": FULL_HAND},
        tiles={
            "1a:silk": (1, 7),
            "1a:paper": (1, 6),
            "3a:silk": (0, 7),
            "3a:paper": (0, 6),
            "2a:silk": (0, 5),
            "2a:paper": (0, 4),
            "4a:silk": (1, 5),
            "4a:paper": (1, 4),
        },
        table={"marker": 8, "final_turns_left": 2},
    )
    turn = suggest(position, iterations=100_000, seed=1, evaluator=evaluator, partial_turn="export").turn
    assert sorted(delivery.contract for delivery in turn.deliveries) == [5, 7, 8]


def test_greedy_plays_the_best_last_turn():
    position = reference_game("standard/2p-1.txt").turns[-1].before
    assert result_for(position, greedy_turn(position)) == max(result_for(position, t) for t in position.legal_turns())
