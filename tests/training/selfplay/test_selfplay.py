from functools import cache

import numpy as np
import pytest

from nippon.engine import Components, Position
from nippon.engine.components.effects import EFFECTS, TRIGGERS
from nippon.engine.stepping import cursor_of
from nippon.search import Evaluator, Network
from nippon.search.evaluators import make_judge
from nippon.training.learning.schedule import Stage
from nippon.training.selfplay.boxes import FIRST_TRAINING_BOX, varied_components
from nippon.training.selfplay.games import _TUNING, Games
from nippon.training.selfplay.player import SelfPlayer
from tests.helpers import random_game, standard


def play(seed, *, one_turn=False):
    return Games(Network.default(), 3, seed, Stage(24, one_turn=one_turn))()[0]


@cache
def training_sets():
    return [varied_components(FIRST_TRAINING_BOX + seed) for seed in range(60)]


def test_varied_sets_are_sound_repeatable_and_differ_in_every_stand_in():
    sets = training_sets()
    assert varied_components(FIRST_TRAINING_BOX + 3) == sets[3]
    assert len({components.fingerprint for components in sets} - {standard().fingerprint}) == 60
    for section in ("tracks", "contracts", "factories", "regions", "transport", "achievements", "cities"):
        assert len({repr(getattr(components.numbers, section)) for components in sets}) > 10
    assert all(random_game(2 + seed % 3, seed, sets[seed]).position.finished for seed in range(6))


def test_the_sets_of_training_have_every_effect_trigger_and_tie_rule():
    bonuses = [bonus for components in training_sets() for bonus in components.numbers.factories.values()]
    for effect in EFFECTS:
        assert any(getattr(getattr(bonus, effect.group), effect.key) for bonus in bonuses), effect
    for trigger, actions in TRIGGERS.items():
        assert {action for bonus in bonuses for action in getattr(bonus, trigger).paying} == set(actions)
    assert {components.numbers.end.tie for components in training_sets()} == {"share", "last"}


def test_the_sets_for_measuring_never_change():
    fingerprints = ["1f970c8f", "cdf6e0a2", "c1718fc5", "8d0832d6", "5d43d6ce"]
    assert [varied_components(seed).fingerprint for seed in range(5)] == fingerprints


def test_a_seed_repeats_its_games():
    assert play(1).tobytes() == play(1).tobytes() != play(2).tobytes()


@pytest.mark.parametrize("players", [{4}, {2, 3}])
def test_games_are_of_the_sizes_asked_for(players):
    samples, _ = Games(Network.default(), 12, 1, Stage(2), Components.default(), frozenset(players))()
    assert set(samples["seats"]) == players


def test_the_sources_targets_add_up_to_the_vp_beyond_those_promised_at_the_last_turn():
    for seed in range(4):
        start = cursor_of(Position.new(2 + seed % 3, seed))
        player = SelfPlayer(
            _TUNING._asdict(), iterations=8, one_turn=True, trace_decay=1, temperature=0, policy_temperature=1
        )
        last = player.play(start, make_judge(Evaluator.NETWORK, start.compiled, None), seed)[-1]
        seat = last["source_seat"]
        assert last["sources"].sum() == last["vp"][seat] - last["promised"][seat]


def test_who_won_is_corrected_for_the_turns_that_only_explored():
    """When every turn is picked blindly, the real winner is often not the one who was on course to win."""
    player = SelfPlayer(
        _TUNING._asdict(), iterations=24, one_turn=True, trace_decay=1, temperature=100, policy_temperature=1
    )
    winners = []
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
