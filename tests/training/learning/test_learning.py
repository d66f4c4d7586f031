from pathlib import Path

import numpy as np
import pytest
from scipy.special import softmax

from nippon.engine import Components, Position
from nippon.engine.stepping import cursor_of
from nippon.search import Network
from nippon.search.network import network_judge, network_of, subnets_of
from nippon.search.network.weights import FORMAT
from nippon.training.learning.learner import Learner, errors_on, predicted
from nippon.training.learning.model import Model
from nippon.training.learning.schedule import Stage
from nippon.training.selfplay.games import _TUNING, Games
from nippon.training.selfplay.player import SelfPlayer
from tests.helpers import reference_game

RELEASED = Path(__file__).parents[2] / "release/files/ece6014/network.nnet"


def test_a_network_survives_the_trip_through_floating_point():
    general = subnets_of(Network.default())[0]
    assert Model.of(general).subnet()._replace(calibrations=general.calibrations) == general


def test_a_widened_network_of_format_1_judges_as_before_and_its_new_parts_can_learn():
    old, positions = Network.load(RELEASED), [Position.new(3, seed) for seed in range(3)]
    learner = Learner(Model.of(subnets_of(old)[0], 96), 10_000, 1)
    assert network_of(learner.model.subnet()).evaluate(positions)[1] == pytest.approx(old.evaluate(positions)[1])
    learner.add(Games(Network.default(), 3, 1, Stage(8))()[0])
    learner.fit(4, Stage(8, rate=1e-2))
    weights = learner.model.weights
    assert all(
        new.any()
        for new in (
            weights["first"][-8:, :32],
            weights["value"][32:96],
            weights["mixer_outputs"],
            weights["source_outputs"],
        )
    )


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_model_computes_what_the_search_does_all_through_a_game(players):
    network = network_of(subnets_of(Network.default())[0])
    player = SelfPlayer(
        _TUNING._asdict(), iterations=40, one_turn=True, trace_decay=0.5, temperature=0, policy_temperature=1
    )
    model, priced = Model.of(subnets_of(network)[0]), 0
    model.centre_on(np.random.default_rng(1).random(FORMAT.inputs))
    for played in reference_game(f"standard/{players}p-1.txt").turns[::7]:
        start = cursor_of(played.before)
        judge = network_judge(network, start.compiled, as_trained=True)
        sample = player.play(start, judge, 1)[:1]
        (vp, sharpness, prices, _), _ = predicted(model, sample)
        wins, expected_vp, logits = judge.outcome(start)
        assert vp[0].tolist() == pytest.approx(expected_vp, abs=0.5)
        assert softmax(vp[0] * sharpness).tolist() == pytest.approx(wins, abs=0.01)
        first = sample[0][["kinds", "amounts", "choice"]]
        own_logits = (prices[0][first["kinds"]] * first["amounts"]).sum(1) / FORMAT.input_one
        if (first["choice"] == 0).sum() == len(logits) > 1:  # no action or upgrade was pruned
            assert sorted(own_logits[first["choice"] == 0]) == pytest.approx(sorted(logits.values()), abs=0.05)
            priced += 1
    assert priced >= 3


def test_what_a_new_model_learns_from_some_games_holds_in_others():
    learner = Learner(Model(32), 10_000, 1)
    taught, unseen = (Games(Network.default(), 40, seed, Stage(24), Components.default())()[0] for seed in (1, 2))
    learner.add(taught)
    before = errors_on(learner.model, unseen)
    learner.fit(90, Stage(24, rate=5e-3))
    after = errors_on(learner.model, unseen)
    assert after.lead < 0.7 * before.lead
    assert after.sources < 0.9 * before.sources
    assert after.policy < 0.9 * before.policy
