import hashlib
import math
import pickle

import numpy as np
import pytest

from nippon.engine import Position
from nippon.engine.stepping import cursor_of, walk_turn
from nippon.search import Network, NetworkError, suggest
from nippon.search.network import MAX_NETWORK_BYTES, network_judge, wrap
from nippon.search.network.inference import KERNELS
from nippon.search.network.weights import layout
from tests.helpers import reference_game

GAMES = ["standard/2p-4.txt", "standard/3p-4.txt", "scarce/4p-1.txt"]


def noise_network(width, largest):
    payload = b""
    for name, kind, shape, _ in layout(width):
        noise = np.frombuffer(hashlib.shake_128(name.encode()).digest(2 * math.prod(shape)), "<u2").astype(int)
        payload += (noise % (2 * largest + 1) - largest).astype(kind).tobytes()
    return wrap(width, payload)


def outcomes(name, network, kernels=KERNELS[0]):
    cursors = [cursor_of(played.before) for played in reference_game(name).turns]
    judge = network_judge(network, cursors[0].compiled, kernels)
    return [judge.outcome(cursor) for cursor in cursors]


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("network", [Network.default(), noise_network(160, 32767)], ids=["shipped", "overflowing"])
@pytest.mark.parametrize("kernels", KERNELS[:-1])
def test_the_vector_code_and_its_portable_twin_agree_exactly(name, network, kernels):
    assert outcomes(name, network, kernels) == outcomes(name, network, "portable")


def test_updating_the_first_layer_gives_what_computing_it_afresh_does():
    network = Network.default()
    cursors = [cursor_of(played.before) for played in reference_game(GAMES[2]).turns]
    assert outcomes(GAMES[2], network) == [network_judge(network, c.compiled).outcome(c) for c in cursors]


def test_format_1_keeps_its_inputs_and_traits():
    """Users' networks depend on every one of them. A change needs a new format version, with this one still read."""
    network, vp, logits = noise_network(32, 127), 0.0, 0.0
    for name in GAMES:
        for played in reference_game(name).turns:
            cursor = cursor_of(played.before)
            judge = network_judge(network, cursor.compiled)
            vp += sum(judge.outcome(cursor)[1])
            for step in walk_turn(played.before, played.turn).steps:
                logits += sum(map(abs, judge.outcome(cursor)[2].values()))
                cursor = cursor.after(step)
    assert (vp, logits) == (pytest.approx(75700.68, abs=0.01), pytest.approx(707.4340, abs=0.0002))


def test_a_network_is_stored_pickled_and_used(tmp_path):
    network, position = noise_network(32, 127), Position.new(2, 1)
    (tmp_path / "mine.nnet").write_bytes(bytes(network))
    assert Network.load(tmp_path / "mine.nnet") == pickle.loads(pickle.dumps(network)) == network
    own, shipped = (suggest(position, iterations=100, seed=1, network=each) for each in (network, None))
    assert own.suggestions != shipped.suggestions


def test_the_shipped_network_is_small():
    assert len(bytes(Network.default())) < MAX_NETWORK_BYTES


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"", "not a network file"),
        (lambda data: pickle.dumps(data), "not a network file"),
        (lambda data: data + bytes(MAX_NETWORK_BYTES), "not a network file"),
        (lambda data: data[:-1], "damaged or cut short"),
        (lambda data: data[:900] + bytes([data[900] ^ 1]) + data[901:], "damaged or cut short"),
        (lambda data: data[:16] + b"\2" + data[17:], "reads network format 1, not 2"),
        (lambda data: bytes_of(33, b""), "width must be a multiple of 32 up to 512, not 33"),
        (lambda data: bytes_of(64, b"12"), r"must have \d+ bytes of weights, not 2"),
        (lambda data: bytes_of(2**32 - 1, b""), "does not fit its format"),
    ],
)
def test_a_damaged_or_mismatched_file_is_a_clear_error(tmp_path, damage, message):
    (tmp_path / "bad.nnet").write_bytes(damage(bytes(Network.default())))
    with pytest.raises(NetworkError, match=rf"bad\.nnet: .*{message}"):
        Network.load(tmp_path / "bad.nnet")


def bytes_of(width, payload):
    body = bytes(Network.default())[:20] + width.to_bytes(4, "little") + payload
    return body + hashlib.sha256(body).digest()
