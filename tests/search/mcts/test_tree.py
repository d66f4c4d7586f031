"""What the tree leaves out, and what it must not."""

import math
import statistics
from dataclasses import replace
from functools import reduce

import pytest

from nippon.engine import Position
from nippon.engine.bridge.packing import unpack
from nippon.engine.stepping import cursor_of
from nippon.engine.turns.reading import read_turns
from nippon.search import Evaluator, Query, Searcher, StopFlag
from nippon.search.evaluators import TUNINGS, make_judge
from nippon.search.mcts.root.dispatch import Root
from nippon.search.mcts.root.results import turns_found
from nippon.search.mcts.root.scope import Scope
from nippon.search.mcts.walker import Walker
from nippon.search.searcher import tuned_searcher
from tests.engine.generators import component_set, random_table
from tests.helpers import GAMES, random_game, reference_game

EFFECT_GAMES = [f"effects/{path.name}" for path in sorted(GAMES.glob("effects/*.txt"))[::4]]


def first_turns(position, *, unpruned):
    """Every turn that the search would try."""
    root, start = Root(64 << 20), cursor_of(position)
    judge, tuning = make_judge(Evaluator.HEURISTIC, start.compiled, None), TUNINGS[Evaluator.HEURISTIC]._asdict()
    walker = Walker(root.tree, judge, tuning, 1)
    root.start(Scope(start, unpruned=unpruned), walker, 10**6, 10**6, one_turn=True)
    root.run(walker, math.inf, StopFlag())
    assert root.progress()[-1]
    return [read_turns(start, steps)[0] for steps in turns_found(root)]


@pytest.mark.parametrize("name", ["standard/2p-4.txt", "standard/4p-1.txt", "scarce/3p-3.txt", *EFFECT_GAMES])
def test_leaving_out_other_orders_loses_no_position(name):
    for played in reference_game(name).turns[::4]:
        position = played.before
        mover = position.table.players[position.seat_to_move]
        if mover.blueprints < 6 and mover.wild_goods < 6:  # with more, there are too many turns to keep
            reached = {position.apply(turn) for turn in first_turns(position, unpruned=True)}
            assert reached == {position.apply(turn) for turn in position.legal_turns()}


def test_each_set_of_regions_or_factories_is_searched_in_one_order():
    for played in reference_game("standard/3p-4.txt").turns[::5]:
        turns = [turn for turn in first_turns(played.before, unpruned=False) if turn.regions or turn.products]
        assert len({played.before.apply(turn) for turn in turns}) == len(turns)


def test_merged_transpositions_look_further_ahead_and_give_legal_lines():
    turns_foreseen = {True: 0, False: 0}
    for merging in turns_foreseen:
        searcher = tuned_searcher({Evaluator.NETWORK: TUNINGS[Evaluator.NETWORK]._replace(merging=merging)}, 1, 16)
        for played in reference_game("standard/2p-4.txt").turns[::3]:
            result = searcher.search(Query(played.before, iterations=2000, seed=1))
            turns_foreseen[merging] += result.stats.depth
            for suggestion in result.suggestions:
                reduce(Position.apply, suggestion.line, played.before)
    assert turns_foreseen[True] > turns_foreseen[False]


@pytest.mark.parametrize("evaluator", Evaluator)
def test_a_full_tree_goes_on_without_growing(evaluator):
    position, searcher = Position.new(3, 1), Searcher(memory_mib=1)
    query = Query(position, seed=1, evaluator=evaluator, max_suggestions=1)
    short, long = (searcher.search(replace(query, iterations=count)) for count in (8000, 16000))
    assert (short.stats.tree_fill, long.stats.iterations, long.stats.nodes) == (1, 16000, short.stats.nodes)
    assert long.suggestions[0].visits > short.suggestions[0].visits
    assert position.is_complete(long.turn)


@pytest.mark.parametrize("evaluator", Evaluator)
@pytest.mark.parametrize("name", ["smallest", "largest", "mixed-1", "mixed-2", "mixed-3"])
def test_any_sound_table_gets_a_legal_turn_and_sound_figures(name, evaluator):
    components, searcher, searched = component_set(name), Searcher(memory_mib=2), 0
    for seed in range(15):
        position = Position(random_table(components, 2 + seed % 3, seed), components)
        if position.draw_due or position.finished:
            continue
        best = searcher.search(Query(position, iterations=300, seed=seed, evaluator=evaluator)).suggestions[0]
        assert position.is_complete(best.turn)
        assert all(0 <= chance <= 1 for chance in best.win_probability)
        assert all(map(math.isfinite, best.expected_vp))
        leaf = searcher.search(Query(position, iterations=1, seed=seed, evaluator=evaluator)).suggestions[0]
        assert leaf.expected_vp[leaf.win_probability.index(max(leaf.win_probability))] == max(leaf.expected_vp)
        searched += 1
    assert searched >= 3


@pytest.mark.parametrize("players", [2, 4])
def test_the_fast_playout_plays_like_single_random_steps(players):
    fast = [cursor_of(Position.new(players, seed)).played_out(seed) for seed in range(400)]
    slow = [random_game(players, seed).position for seed in range(40)]
    assert all(cursor_of(Position(unpack(end))).key() == end.key() for end in fast[:50])
    for figure in (lambda end: end.turns_played, lambda end: sum(end.vp)):
        ours, theirs = list(map(figure, fast)), list(map(figure, slow))
        error = statistics.stdev(ours) * math.sqrt(1 / len(ours) + 1 / len(theirs))
        assert statistics.mean(ours) == pytest.approx(statistics.mean(theirs), abs=3.5 * error)
