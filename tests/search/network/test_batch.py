import numpy as np
import pytest

from nippon.engine import NipponError, Position
from nippon.engine.stepping import cursor_of
from nippon.search import Network
from nippon.search.network import network_judge
from tests.helpers import effects, reference_game

NETWORK = Network.default()


def test_each_row_is_what_the_search_makes_of_that_position_whatever_its_set():
    positions = [played.before for played in reference_game("standard/3p-4.txt").turns[::9]]
    positions.insert(3, Position.new(3, 1, effects()))
    win, vp = NETWORK.evaluate(iter(positions))
    outcomes = [network_judge(NETWORK, cursor.compiled).outcome(cursor) for cursor in map(cursor_of, positions)]
    assert list(zip(win.tolist(), vp.tolist(), strict=True)) == [outcome[:2] for outcome in outcomes]
    assert (win.dtype, vp.shape) == (np.float32, (len(positions), 3))


def test_a_finished_game_gets_its_result():
    end = reference_game("standard/2p-4.txt").position
    win, vp = NETWORK.evaluate([end])
    assert (tuple(np.flatnonzero(win[0])), win.sum(), tuple(vp[0])) == (end.winners, 1, end.vp)


def test_a_draw_that_is_due_is_averaged_over():
    turns = reference_game("standard/2p-4.txt").turns
    due = next(played.before.apply(played.turn) for played in turns[20:] if played.draw)
    win, vp = NETWORK.evaluate([due, *(due.draw(due.random_draw(seed)) for seed in range(50)), due])
    assert (vp[1:-1].min(0) < vp[0]).all()
    assert (vp[0] < vp[1:-1].max(0)).all()
    assert (win[0].sum(), vp[0].tolist()) == (pytest.approx(1), vp[-1].tolist())


def test_no_positions_give_no_rows():
    assert [len(values) for values in NETWORK.evaluate([])] == [0, 0]


def test_tables_of_different_sizes_are_refused():
    with pytest.raises(NipponError, match="as many players each, not 2 and 4"):
        NETWORK.evaluate([Position.new(4, 1), Position.new(2, 1)])
