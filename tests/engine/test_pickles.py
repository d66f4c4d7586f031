import pickle

import pytest

from nippon.engine import Delivery, parse_turn
from tests.helpers import position_with


@pytest.mark.parametrize(
    "value",
    [position_with().table.players[0], parse_turn("upgrade coal; invest red lens-4 1 3"), Delivery(2, ("silk",))],
    ids=lambda value: type(value).__name__,
)
def test_a_pickle_from_before_the_last_field_loads(value, monkeypatch):
    shorter = value.__getstate__()[:-1]
    monkeypatch.setattr(type(value), "__getstate__", lambda self: shorter)
    assert pickle.loads(pickle.dumps(value)) == value
