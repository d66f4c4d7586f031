import hashlib
import pickle
import random
import re

import numpy as np
import pytest

from nippon.engine import Factory, IllegalTurnError, NipponError, Position
from nippon.engine.stepping import walk_turn
from tests.arena.support import records
from tests.helpers import GAMES, effects, position_with, reference_game, scarce, standard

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
    assert (game.num_players(), game.components.name) == (players, "stand-in-2")
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)


def test_openspiels_own_test_passes_with_every_factory_effect():
    game = pyspiel.load_game("nippon", {"players": 4, "components": str(GAMES / "effects/components.toml")})
    pyspiel.random_sim_test(game, num_sims=1, serialize=False, verbose=False)


def test_a_game_may_name_its_components():
    game = pyspiel.load_game("nippon", {"players": 3, "components": str(GAMES / "scarce/components.toml")})
    assert pickle.loads(pickle.dumps(game)).components == scarce()
    pyspiel.random_sim_test(game, num_sims=1, serialize=False, verbose=False)


@pytest.mark.parametrize("name", ["standard/3p-1.txt", *(f"effects/{path.name}" for path in GAMES.glob("effects/3p*"))])
def test_a_reference_game_can_be_played_through_it(name):
    record = reference_game(name)
    state = openspiel.NipponGame({"players": 3}, record.position.components).state_at(record.turns[0].before)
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
    assert openspiel.utilities((0, 1), 2) == [0, 0]
    assert openspiel.utilities((0, 2), 4) == pytest.approx([1 / 3, -1 / 3, 1 / 3, -1 / 3])


@pytest.mark.parametrize(("name", "returns"), [("stand-in-1", [0, 0]), ("stand-in-2", [-1, 1])])
def test_a_tie_goes_as_the_set_says(name, returns):
    game = pyspiel.load_game(f"nippon(components={name})")
    over = {"marker": 6, "final_turns_left": 0, "seat_to_move": 0}
    assert game.state_at(position_with(game.components, table=over, vp=50, other={"vp": 50})).returns() == returns


@pytest.mark.parametrize(("players", "released"), [(2, "7a1adcf5ac2e"), (3, "3098582c5352"), (4, "bd617e8dbffb")])
def test_observations_are_those_of_the_first_release(players, released):
    """Users' models were trained on them. The hashes come from this same loop, under release 0.1.0."""
    game = pyspiel.load_game(f"nippon(players={players},components=stand-in-1)")
    generator, seen = random.Random(1), hashlib.sha256()
    state = game.new_initial_state()
    while not state.is_terminal():
        for seat in range(players):
            seen.update(np.float32(state.observation_tensor(seat)).tobytes())
        seen.update(state.information_state_string(0).encode())
        advance(state, generator)
    seen.update(np.float32(state.observation_tensor(0) + state.returns()).tobytes())
    assert seen.hexdigest()[:12] == released


def test_the_quick_tensor_is_the_one_that_openspiel_makes():
    state, generator = openspiel.NipponGame({"players": 3}, effects()).new_initial_state(), random.Random(1)
    for step in range(300):
        if step % 7 == 0:
            assert state.observation_tensor(step % 3) == pyspiel.State.observation_tensor(state, step % 3)
        advance(state, generator)
    with pytest.raises(pyspiel.SpielError, match="the players are 0 to 2, not 3"):
        state.observation_tensor(3)


def test_wild_goods_are_seen_and_paid_step_by_step():
    game = openspiel.NipponGame({}, effects())
    state = game.state_at(position_with(effects(), factories=[Factory("silk-1", goods=3)], wild_goods=4))
    contract = next(number for number in range(1, 9) if effects().numbers.contract(number).goods[0] == 2)
    for action in "export", "export red", f"export red {contract}", f"export red {contract} with 1 wild":
        state.apply_action(state.string_to_action(action))
    observer = game.make_py_observer()
    observer.set_from(state, 0)
    assert (list(observer.dict["wild_goods"]), list(observer.dict["move_wild_goods"])) == ([3, 0], [1])
    assert game.observation_tensor_size() == openspiel.NipponGame({}, standard()).observation_tensor_size() + 3
    assert re.search(r"(?s)wild goods 4.*\(with 1 wild\)$", state.observation_string(0))
    assert [state.action_to_string(action) for action in state.legal_actions()] == [f"export red {contract}=silk*1"]


def test_states_from_different_positions_never_share_an_information_string():
    game = openspiel.NipponGame({}, effects())
    changes = [{}, {"yen": 5000}, {"wild_goods": 1}, {"table": {"seat_to_move": 1}}]
    changes += [{"table": {"marker": 6, "seat_to_move": seat}} for seat in (0, 1)]
    positions = [position_with(effects(), **change) for change in changes]
    states = [game.new_initial_state(), *map(game.state_at, positions)]
    states += [state.child(state.string_to_action("consolidate")) for state in states[1:5]]
    assert len({state.information_state_string(0) for state in states}) == len(states)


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
    game, quick = openspiel.NipponGame({}, standard()), openspiel_search.Rollouts(seed=1, timeout_ms=10**9)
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
