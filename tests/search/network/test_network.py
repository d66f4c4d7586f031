import hashlib
import math
import pickle
import random

import numpy as np
import pytest

from nippon.engine import Components, Position
from nippon.engine.components import SHIPPED_SETS
from nippon.engine.stepping import cursor_of, walk_turn
from nippon.search import Network, NetworkError, suggest
from nippon.search.network import network_judge, network_of, subnets_of, weights_for
from nippon.search.network.file import MAX_NETWORK_BYTES, Calibration, Subnet, subnets_with
from nippon.search.network.inference import KERNELS
from nippon.search.network.sight import seen_inputs
from nippon.search.network.weights import FORMAT, layout
from tests.engine.generators import SET_NAMES, component_set, random_table
from tests.helpers import reference_game

GAMES = ["standard/2p-4.txt", "standard/3p-4.txt", "scarce/4p-1.txt"]


def noise(width, largest, version=2):
    payload = b""
    for name, kind, shape, _ in layout(width, version):
        values = np.frombuffer(hashlib.shake_128(name.encode()).digest(2 * math.prod(shape)), "<u2").astype(int)
        payload += (values % (2 * largest + 1) - largest).astype(kind).tobytes()
    return payload


def noise_network(width, largest):
    return network_of(Subnet(width, noise(width, largest)))


def file_of(version, number, body):
    data = bytes(Network.default())[:16] + version.to_bytes(4, "little") + number.to_bytes(4, "little") + body
    return data + hashlib.sha256(data).digest()


def outcomes(name, network, kernels=KERNELS[0]):
    cursors = [cursor_of(played.before) for played in reference_game(name).turns]
    judge = network_judge(network, cursors[0].compiled, kernels)
    return [judge.outcome(cursor) for cursor in cursors]


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("network", [Network.default(), noise_network(160, 32767)], ids=["shipped", "overflowing"])
@pytest.mark.parametrize("kernels", KERNELS[:-1])
def test_the_vector_code_and_its_portable_twin_agree_exactly(name, network, kernels):
    assert outcomes(name, network, kernels) == outcomes(name, network, "portable")


@pytest.mark.parametrize("name", SET_NAMES)
def test_what_a_judge_keeps_changes_none_of_its_results(name):
    """Several lines from each position, as in a tree, and more of them than the judge has room for."""
    network, components, generator = noise_network(32, 40), component_set(name), random.Random(name)
    starts = (Position(random_table(components, 3, seed, 30_000), components) for seed in range(6))
    cursors = [cursor for cursor in map(cursor_of, starts) if cursor.legal_steps()]
    judge = network_judge(network, cursors[0].compiled)
    for _ in range(600):
        cursor = generator.choice(cursors).copy()
        assert judge.outcome(cursor) == network_judge(network, cursor.compiled).outcome(cursor)
        for step in cursor.random_turn(generator.getrandbits(32)):
            cursor.take(step)
        if cursor.workers_wanted:
            cursor.draw(cursor.random_draw(generator.getrandbits(32)))
        if cursor.legal_steps():
            cursors.append(cursor)


@pytest.mark.parametrize("kernels", KERNELS)
@pytest.mark.parametrize("weight", [40, 400, 32767])
def test_large_sums_of_the_first_layer_do_not_wrap_around(kernels, weight):
    """All inputs raise every unit to its top, whatever the weight, and the value head passes one unit on."""
    arrays = {name: np.zeros(shape, kind) for name, kind, shape, _ in layout(32)}
    arrays["first"][:] = weight
    arrays["value"][0, 0, 0] = arrays["outputs"][0, 0] = 2048
    network = network_of(Subnet(32, b"".join(map(np.ndarray.tobytes, arrays.values()))))
    cursors = [cursor_of(played.before) for played in reference_game(GAMES[0]).turns[:20]]
    judge = network_judge(network, cursors[0].compiled, kernels, as_trained=True)
    for cursor in cursors * 2:
        promised = [inputs["promised_vp"] for inputs in seen_inputs(cursor)]
        assert np.subtract(judge.outcome(cursor)[1], promised).tolist() == [32 * 2047 / 256] * 2


@pytest.mark.parametrize(("version", "sums"), [(1, (75055.98, 711.8688)), (2, (73121.96, 786.4407))])
def test_a_format_keeps_its_inputs_and_traits(version, sums):
    """Users' networks depend on every one of them. A change needs a new format version, with this one still read."""
    network, vp, logits = Network(file_of(1, 32, noise(32, 127, 1))) if version == 1 else noise_network(32, 127), 0, 0
    for name in GAMES:
        for played in reference_game(name).turns:
            cursor = cursor_of(played.before)
            judge = network_judge(network, cursor.compiled, as_trained=True)
            vp += sum(judge.outcome(cursor)[1])
            for step in walk_turn(played.before, played.turn).steps:
                logits += sum(map(abs, judge.outcome(cursor)[2].values()))
                cursor = cursor.after(step)
    assert (vp, logits) == (pytest.approx(sums[0], abs=0.01), pytest.approx(sums[1], abs=0.0002))


def test_the_last_subnet_that_serves_a_game_judges_it():
    first, second = map(Components.shipped, SHIPPED_SETS)
    general, for_first, for_four = (Subnet(width, noise(width, 9)) for width in (32, 64, 96))
    subnets = general, for_first._replace(components=first.fingerprint), for_four._replace(players=frozenset({4}))
    network = Network(bytes(network_of(*subnets)))
    games = [(second, 2), (first, 3), (first, 4), (second, 4)]
    starts = [cursor_of(Position.new(players, 1, components)) for components, players in games]
    assert [weights_for(network, start.compiled).width for start in starts] == [32, 64, 96, 96]
    assert subnets_of(network) == list(subnets)


def test_a_file_keeps_a_calibration_for_each_table_and_adds_it_there_alone():
    general = subnets_of(Network.default())[0]._replace(calibrations=(Calibration(),) * 3)
    allowing = general._replace(calibrations=(Calibration(0.125, 1.5), Calibration(), Calibration(-0.05)))
    networks = network_of(general), network_of(allowing)
    assert subnets_of(networks[1]) == [allowing]
    two, three, four = ([each.evaluate([Position.new(players, 1)]) for each in networks] for players in (2, 3, 4))
    (odds, vp), (sharper_odds, more_vp) = two
    assert np.log(sharper_odds[0, 0] / sharper_odds[0, 1]) == pytest.approx(1.5 * np.log(odds[0, 0] / odds[0, 1]), 1e-3)
    assert (more_vp > vp + 5).all()
    assert np.array_equal(*three)
    assert (four[1][1] < four[0][1] - 2).all()


def test_the_shipped_network_has_weights_for_each_shipped_set():
    """They go by fingerprint, so they would silently be left aside if a number changed."""
    fitted = {subnet.components for subnet in subnets_of(Network.default())}
    assert {Components.shipped(name).fingerprint for name in SHIPPED_SETS} <= fitted


def test_a_network_is_stored_pickled_and_used(tmp_path):
    network, position = noise_network(32, 127), Position.new(2, 1)
    (tmp_path / "mine.nnet").write_bytes(bytes(network))
    assert Network.load(tmp_path / "mine.nnet") == pickle.loads(pickle.dumps(network)) == network
    own, shipped = (suggest(position, iterations=100, seed=1, network=each) for each in (network, None))
    assert own.suggestions != shipped.suggestions


def test_the_widest_network_is_within_the_limit_on_files(tmp_path):
    widest = noise_network(FORMAT.widths[-1], 20)
    (tmp_path / "wide.nnet").write_bytes(bytes(widest))
    assert Network.load(tmp_path / "wide.nnet") == widest


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"", "not a network file"),
        (lambda data: pickle.dumps(data), "not a network file"),
        (lambda data: data + bytes(MAX_NETWORK_BYTES), "not a network file"),
        (lambda data: data[:-1], "damaged or cut short"),
        (lambda data: data[:900] + bytes([data[900] ^ 1]) + data[901:], "damaged or cut short"),
        (lambda data: data[:16] + b"\4" + data[17:], "reads network formats 1 to 3, not 4"),
        (lambda data: file_of(1, 33, b""), "width must be a multiple of 32 up to 512, not 33"),
        (lambda data: file_of(1, 64, b"12"), r"must have \d+ bytes of weights, not 2"),
        (lambda data: file_of(1, 2**32 - 1, b""), "does not fit its format"),
        (lambda data: file_of(2, 0, b""), "does not fit its format"),
        (lambda data: file_of(2, 2**32 - 1, data[24:-32]), "does not fit its format"),
        (lambda data: file_of(2, 1, bytes(noise_network(32, 9))[24:-33]), r"its 1 subnets must have \d+ bytes"),
    ],
)
def test_a_damaged_or_mismatched_file_is_a_clear_error(tmp_path, damage, message):
    (tmp_path / "bad.nnet").write_bytes(damage(bytes(Network.default())))
    with pytest.raises(NetworkError, match=rf"bad\.nnet: .*{message}"):
        Network.load(tmp_path / "bad.nnet")


def test_added_weights_replace_their_like_and_leave_a_set_its_own():
    general, for_two, for_a_set = (
        Subnet(32, b"a"),
        Subnet(32, b"b", frozenset({2})),
        Subnet(32, b"c", components="abcd"),
    )
    assert subnets_with([general, for_a_set], for_two) == [general, for_two, for_a_set]
    assert subnets_with([general, for_two, for_a_set], Subnet(32, b"d")) == [Subnet(32, b"d"), for_a_set]
    newer = for_a_set._replace(payload=b"e")
    assert subnets_with([general, for_two, for_a_set], newer) == [general, for_two, newer]
