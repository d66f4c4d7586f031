import numpy as np
import pytest

from nippon.engine import Components, Position
from nippon.engine.stepping import cursor_of
from nippon.search import Evaluator, Network
from nippon.search.evaluators import make_judge
from nippon.training.selfplay.boxes import varied_components
from nippon.training.selfplay.games import _TUNING, Games
from nippon.training.selfplay.player import SelfPlayer
from tests.helpers import random_game


def play(seed, *, one_turn=False):
    return Games(Network.default(), 3, seed, 24, one_turn, None)()[0]


def test_varied_sets_are_sound_repeatable_and_differ_in_every_stand_in():
    sets = [varied_components(seed) for seed in range(60)]
    assert varied_components(3) == sets[3]
    assert len({components.fingerprint for components in sets} - {Components.default().fingerprint}) == 60
    for section in ("tracks", "contracts", "factories", "regions", "transport", "achievements", "cities"):
        assert len({repr(getattr(components.numbers, section)) for components in sets}) > 10
    assert all(random_game(2 + seed % 3, seed, sets[seed]).position.finished for seed in range(6))


def test_a_seed_repeats_its_games():
    assert play(1).tobytes() == play(1).tobytes() != play(2).tobytes()


def test_who_won_is_corrected_for_the_turns_that_only_explored():
    """When every turn is picked blindly, the real winner is often not the one who was on course to win."""
    player, winners = SelfPlayer(_TUNING._asdict(), 24, True, 1.0, 100, 1), []
    for seed in range(6):
        start = cursor_of(Position.new(2, seed))
        samples = player.play(start, make_judge(Evaluator.NETWORK, start.compiled, None), seed)
        winners.append(set(samples["won"].argmax(1)))
    assert {0, 1} in winners


@pytest.mark.parametrize("one_turn", [False, True])
def test_samples_hold_sound_targets(one_turn):
    samples = play(1, one_turn=one_turn)
    assert (samples["won"].sum(1) == 12).all()
    assert 100 < samples["vp"][:, :2].mean() < 400
    last = samples[-1]
    assert last["won"][last["vp"].argmax()] > 0
    for sample in samples[::7]:
        for choice in set(sample["choice"]) - {15}:
            shares = sample["share"][sample["choice"] == choice]
            assert np.abs(shares.sum(dtype=int) - 254) <= len(shares)
