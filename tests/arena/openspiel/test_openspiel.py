import pickle
import random

import numpy as np
import pytest

from nippon.engine import IllegalTurnError, NipponError, Position
from nippon.engine.stepping import walk_turn
from tests.arena.support import records
from tests.helpers import GAMES, reference_game, scarce

pyspiel = pytest.importorskip("pyspiel", reason="needs the 'openspiel' extra")
openspiel = pytest.importorskip("nippon.arena.openspiel")
openspiel_search = pytest.importorskip("nippon.arena.openspiel.search")


def advance(state, generator):
    if state.is_chance_node():
        state.apply_action(generator.choices(*zip(*state.chance_outcomes(), strict=True))[0])
    else:
        state.apply_action(generator.choice(state.legal_actions()))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_openspiels_own_test_passes(players):
    game = pyspiel.load_game(f"nippon(players={players})")
    assert game.num_players() == players
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)


def test_a_game_may_name_its_components():
    game = pyspiel.load_game("nippon", {"players": 3, "components": str(GAMES / "scarce/components.toml")})
    assert pickle.loads(pickle.dumps(game)).components == scarce()
    pyspiel.random_sim_test(game, num_sims=1, serialize=False, verbose=False)


def test_a_reference_game_can_be_played_through_it():
    record = reference_game("standard/3p-1.txt")
    state = pyspiel.load_game("nippon(players=3)").state_at(record.turns[0].before)
    for played in record.turns:
        assert (state.position, state.current_player()) == (played.before, played.before.seat_to_move)
        for step in walk_turn(played.before, played.turn).steps:
            state.apply_action(step)
        assert state.turn == played.turn
        for action in ["end turn", *(f"draw {colour}" for colour in played.draw)]:
            state.apply_action(state.string_to_action(action))
    assert state.is_terminal()
    assert state.returns() == [1 if seat in record.position.winners else -0.5 for seat in range(3)]


def test_draws_follow_the_bag():
    state, generator = pyspiel.load_game("nippon").new_initial_state(), random.Random(1)
    assert len(state.chance_outcomes()) == 9 * 4
    while state.position is None:
        advance(state, generator)
    state.apply_action(state.string_to_action("draw red"))
    chances = {state.action_to_string(outcome): chance for outcome, chance in state.chance_outcomes()}
    assert (chances["draw red"], chances["draw blue"]) == (5 / 35, 6 / 35)


def test_a_tie_splits_the_win():
    assert openspiel.utilities((9, 9)) == [0, 0]
    assert openspiel.utilities((9, 3, 9, 1)) == pytest.approx([1 / 3, -1 / 3, 1 / 3, -1 / 3])


def test_an_observer_sees_itself_first():
    game = pyspiel.load_game("nippon(players=3)")
    observer = game.make_py_observer()
    observer.set_from(game.state_at(Position.new(3, seed=1)), 1)
    assert observer.dict["supplies"][:, 0] == pytest.approx([0.11, 0.12, 0.10])
    assert list(observer.dict["to_move"]) == [0, 0, 1]
    assert observer.dict["slots"].sum() == 15


def test_what_does_not_fit_is_refused():
    game = pyspiel.load_game("nippon")
    with pytest.raises(IllegalTurnError, match="action 27 is not legal here"):
        game.state_at(Position.new(2, seed=1)).apply_action(27)
    with pytest.raises(NipponError, match="this game has 2 players"):
        game.state_at(Position.new(3, seed=1))
    with pytest.raises(NipponError, match="2, 3 or 4 players"):
        pyspiel.load_game("nippon(players=5)")


def test_the_quick_rollouts_agree_with_openspiels_own():
    record = reference_game("standard/2p-1.txt")
    game, quick = pyspiel.load_game("nippon"), openspiel_search.Rollouts(seed=1, timeout_ms=10**9)
    states = [game.state_at(played.before) for played in record.turns[-8::3]]
    ours = [np.mean([quick.evaluate(state)[0] for _ in range(500)]) for state in states]
    evaluator = openspiel_search.mcts.RandomRolloutEvaluator(300, np.random.RandomState(1))
    theirs = [evaluator.evaluate(state)[0] for state in states]
    assert any(abs(value) < 0.8 for value in theirs)
    assert ours == pytest.approx(theirs, abs=0.2)


def test_its_mcts_enters_a_tournament_and_repeats_its_games(play, tmp_path):
    for name in "ab":
        entrant, _ = play("openspiel-mcts:simulations=4", "random", games=2, out=tmp_path / name).bots
        assert (entrant.games, entrant.forfeits) == (2, 0)
    assert records(tmp_path / "a") == records(tmp_path / "b")


def test_its_mcts_is_stopped_at_the_move_timeout(play):
    slow, _ = play(*["openspiel-mcts:simulations=2000000000"] * 2, games=2, move_timeout_ms=30).bots
    assert [forfeit.reason for forfeit in slow.first_forfeits] == ["overran the move timeout of 30 ms"]
