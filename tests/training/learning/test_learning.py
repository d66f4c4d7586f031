from pathlib import Path

import pytest

torch = pytest.importorskip("torch", reason="needs the 'train' extra")

from nippon.engine import Components, Position  # noqa: E402
from nippon.engine.stepping import cursor_of  # noqa: E402
from nippon.search import Network  # noqa: E402
from nippon.search.network import network_judge, network_of, subnets_of  # noqa: E402
from nippon.search.network.weights import FORMAT  # noqa: E402
from nippon.training.learning.learner import Learner, errors_on  # noqa: E402
from nippon.training.learning.model import Model  # noqa: E402
from nippon.training.selfplay.games import _TUNING, Games  # noqa: E402
from nippon.training.selfplay.player import SelfPlayer  # noqa: E402
from tests.helpers import reference_game  # noqa: E402

RELEASED = Path(__file__).parents[2] / "release/files/ece6014/network.nnet"


@pytest.fixture(autouse=True)
def one_thread():
    torch.set_num_threads(1)


def test_a_network_survives_the_trip_through_floating_point():
    general = subnets_of(Network.default())[0]
    assert Model.of(general).subnet()._replace(calibrations=general.calibrations) == general


def test_a_widened_network_of_format_1_judges_as_before_and_its_new_parts_can_learn():
    old, positions = Network.load(RELEASED), [Position.new(3, seed) for seed in range(3)]
    learner = Learner(Model.of(subnets_of(old)[0], 96), 10_000, 1)
    assert network_of(learner.model.subnet()).evaluate(positions)[1] == pytest.approx(old.evaluate(positions)[1])
    learner.add(Games(Network.default(), 3, 1, 8, False, None)()[0])
    learner.fit(4, 1e-2)
    model = learner.model
    assert all(
        new.any() for new in (model.first[-8:, :32], model.value[32:96], model.mixer_outputs, model.source_outputs)
    )


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_model_computes_what_the_search_does_all_through_a_game(players):
    network = network_of(subnets_of(Network.default())[0])
    player = SelfPlayer(
        _TUNING._asdict(), iterations=40, one_turn=True, trace_decay=0.5, temperature=0, policy_temperature=1
    )
    model, priced = Model.of(subnets_of(network)[0]), 0
    model.centre_on(torch.rand_like(model.centre))
    for played in reference_game(f"standard/{players}p-1.txt").turns[::7]:
        start, mover = cursor_of(played.before), torch.tensor([played.before.seat_to_move])
        judge = network_judge(network, start.compiled, as_trained=True)
        sample = player.play(start, judge, 1)[:1]
        inputs, promised = (torch.tensor(sample[name][:, :players]).float() for name in ("inputs", "promised"))
        vp, sharpness, prices, _ = model(model.units(inputs), promised, mover, mover)
        wins, expected_vp, logits = judge.outcome(start)
        assert vp[0].tolist() == pytest.approx(expected_vp, abs=0.5)
        assert (vp * sharpness).softmax(1)[0].tolist() == pytest.approx(wins, abs=0.01)
        first = sample[0][["kinds", "amounts", "choice"]]
        own_logits = (prices[0].detach().numpy()[first["kinds"]] * first["amounts"]).sum(1) / FORMAT.input_one
        if (first["choice"] == 0).sum() == len(logits) > 1:  # no action or upgrade was pruned
            assert sorted(own_logits[first["choice"] == 0]) == pytest.approx(sorted(logits.values()), abs=0.05)
            priced += 1
    assert priced >= 3


def test_what_a_new_model_learns_from_some_games_holds_in_others():
    torch.manual_seed(1)
    learner = Learner(Model(32), 10_000, 1)
    taught, unseen = (Games(Network.default(), 40, seed, 24, False, Components.default())()[0] for seed in (1, 2))
    learner.add(taught)
    before = errors_on(learner.model, unseen)
    learner.fit(90, 5e-3)
    after = errors_on(learner.model, unseen)
    assert after.lead < 0.7 * before.lead
    assert after.sources < 0.9 * before.sources
    assert after.policy < 0.9 * before.policy
