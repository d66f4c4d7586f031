"""What the tree leaves out, and what it must not."""

import math
import os
import statistics
import subprocess
import sys
from dataclasses import replace

import pytest

from nippon.engine import Position, Record, Turn
from nippon.engine.bridge.packing import unpack
from nippon.engine.stepping import cursor_of
from nippon.engine.turns.reading import read_turns
from nippon.search import Evaluator, Query, Searcher, StopFlag
from nippon.search.evaluators import TUNINGS, make_judge
from nippon.search.mcts.root.dispatch import Root
from nippon.search.mcts.root.results import turns_found
from nippon.search.mcts.root.scope import Scope
from nippon.search.mcts.walker import Walker
from tests.engine.generators import component_set, random_table
from tests.helpers import GAMES, OPENING, random_game, reference_game

EFFECT_GAMES = [f"effects/{path.name}" for path in sorted(GAMES.glob("effects/*.txt"))[::4]]


def searched_root(position, evaluator, iterations, *, wanted=1, unpruned=False, one_turn=False):
    root, start = Root(64 << 20), cursor_of(position)
    walker = Walker(root.tree, make_judge(evaluator, start.compiled, None), TUNINGS[evaluator]._asdict(), 1)
    root.start(Scope(start, unpruned=unpruned), walker, iterations, wanted, one_turn)
    root.run(walker, math.inf, StopFlag())
    return root


def candidates(root, position):
    return {read_turns(cursor_of(position), steps)[0]: visits for steps, visits in turns_found(root).items()}


def first_turns(position, *, unpruned):
    """Every turn that the search would try."""
    root = searched_root(position, Evaluator.HEURISTIC, 10**6, wanted=10**6, unpruned=unpruned, one_turn=True)
    assert root.progress()[-1]
    return list(candidates(root, position))


@pytest.mark.parametrize("name", ["standard/2p-4.txt", "standard/4p-1.txt", "scarce/3p-3.txt", *EFFECT_GAMES])
def test_leaving_out_other_orders_loses_no_position(name):
    for played in reference_game(name).turns[::4]:
        position = played.before
        mover = position.table.players[position.seat_to_move]
        if mover.blueprints < 6 and mover.wild_goods < 6:  # with more, there are too many turns to keep
            reached = {position.apply(turn) for turn in first_turns(position, unpruned=True)}
            assert reached == {position.apply(turn) for turn in position.legal_turns()}


def test_the_most_searched_turn_is_tried_with_every_worker_even_where_the_mover_holds_one_of_the_colours():
    new_beside_held = 0
    for played in reference_game("standard/3p-4.txt").turns[:-1:3]:
        position, root = played.before, searched_root(played.before, Evaluator.NETWORK, 500)
        visits = candidates(root, position)
        assert sum(visits.values()) == 500
        best = max(visits, key=visits.get)
        action = Turn(action=best.action, upgrades_before=best.upgrades_before)
        legal = {replace(best, worker=each.turn.worker) for each in position.choices(action) if best.worker}
        assert legal <= visits.keys()
        held = position.table.players[position.seat_to_move].workers
        new_beside_held += {turn.worker in held for turn in legal} == {True, False}
    assert new_beside_held >= 3


def test_turns_that_lead_to_one_state_share_its_subtree():
    """The second of them finds every node there already, so the two look as far as one would with both budgets."""
    searcher, position = Searcher(), Record.parse(OPENING).position
    query = Query(position, iterations=2, seed=1, only_turns=["ships red 1 3", "ships red 3 1"])
    assert searcher.search(query).stats.depth == 2
    assert searcher.search(replace(query, only_turns=["ships red 1 3", "ships red 1 2"])).stats.depth == 1


def test_a_thread_with_a_small_stack_can_search_to_the_greatest_depth():
    """In a process of its own, as it would crash. Here every turn is forced, so each iteration goes one deeper."""
    program = """if True:
        import threading
        from nippon.engine import Position
        from nippon.search import Query, Searcher
        from tests.engine.support import changed

        prices = {f"costs.{name}": 99_000 for name in ("factory", "machine", "transport")}
        position = Position.new(4, 1, changed(prices | {"costs.track_steps": [99_000] * 3}))
        query = Query(position, iterations=1000, only_turns=["consolidate"])
        threading.stack_size(STACK)
        threading.Thread(target=lambda: print(Searcher().search(query).stats.depth)).start()
    """
    stack = 1 << (20 if "asan" in os.environ.get("LD_PRELOAD", "") else 17)  # the sanitizer's frames are far larger
    command = [sys.executable, "-c", program.replace("STACK", str(stack))]
    assert subprocess.run(command, cwd=GAMES.parents[1], capture_output=True, text=True, check=True).stdout == "64\n"


@pytest.mark.parametrize("evaluator", Evaluator)
@pytest.mark.parametrize("name", ["smallest", "largest", "mixed-1", "mixed-2", "mixed-3"])
def test_the_expected_vp_stay_within_what_an_extreme_set_allows(name, evaluator):
    """Only an unpaid wage costs VP, and the smallest set has no way to gain any."""
    components, searcher = component_set(name), Searcher(memory_mib=2)
    for played in random_game(2, 1, components, turns=12).turns:
        shown = searcher.search(Query(played.before, iterations=60, seed=1, evaluator=evaluator)).suggestions
        for each in shown:
            least = min(played.before.vp) - 300 * components.numbers.costs.unpaid_wage_vp
            assert least <= min(each.expected_vp)
            assert name != "smallest" or each.expected_vp == (0, 0)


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
