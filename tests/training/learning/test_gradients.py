"""The gradients that are written out by hand, against finite differences."""

import numpy as np
import pytest

from nippon.engine import Components
from nippon.search import Network
from nippon.training.learning.learner import predicted
from nippon.training.learning.losses import WEIGHTS, loss_of
from nippon.training.learning.model import Model, Prediction
from nippon.training.learning.schedule import Stage
from nippon.training.selfplay.games import Games

STEP = 1e-7


@pytest.fixture(params=[2, 3, 4])
def batch(request):
    return Games(Network.default(), 1, 1, Stage(16), Components.default(), frozenset({request.param}))()[0][::4]


@pytest.fixture
def model():
    generator, model = np.random.default_rng(1), Model(32)
    model.weights = {name: each + generator.normal(0, 0.05, each.shape) for name, each in model.weights.items()}
    model.centre = generator.random(model.centre.shape)
    return model


def slope(function, values, direction):
    values += STEP * direction
    above = function()
    values -= 2 * STEP * direction
    below = function()
    values += STEP * direction
    return (above - below) / (2 * STEP)


def test_the_gradient_of_a_prediction_by_each_array_of_weights(model, batch):
    generator = np.random.default_rng(2)
    prediction, backward = predicted(model, batch)
    by = Prediction(*(generator.normal(size=part.shape) for part in prediction))
    gradients = backward(by)
    assert gradients.keys() == model.weights.keys()

    def mixture():
        return sum(map(np.vdot, predicted(model, batch)[0], by))

    for name, weights in model.weights.items():
        direction = generator.normal(size=weights.shape)
        assert np.vdot(gradients[name], direction) == pytest.approx(slope(mixture, weights, direction), 1e-4), name


@pytest.mark.parametrize("part", Prediction._fields)
def test_the_gradient_of_the_loss_by_each_part_of_a_prediction(model, batch, part):
    prediction, _ = predicted(model, batch)
    weights = WEIGHTS._replace(win=0) if part == "vp" else WEIGHTS  # who won teaches only the sharpness
    values = getattr(prediction, part)
    direction = np.random.default_rng(3).normal(size=values.shape)
    expected = slope(lambda: np.dot(loss_of(prediction, batch)[0], weights), values, direction)
    assert np.vdot(getattr(loss_of(prediction, batch)[1], part), direction) == pytest.approx(expected, 1e-4)
