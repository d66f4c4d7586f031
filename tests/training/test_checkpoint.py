import os
import pickle
import zipfile

import pytest

from nippon.engine import NipponError
from nippon.search import Network
from nippon.training.checkpoint import load_checkpoint
from nippon.training.plan import Plan
from nippon.training.run import beginning_of
from tests.helpers import scarce
from tests.release.support import FILES

RELEASED = FILES / "492e577/network.nnet.checkpoint"


def rewritten(path, change):
    """The released checkpoint with another pickle."""
    with zipfile.ZipFile(RELEASED) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith(".pkl") else old.read(name))
    return path


def test_a_checkpoint_holds_its_whole_plan(tmp_path):
    state = beginning_of(
        Plan(Network.default(), scarce(), frozenset({3, 4}), 352, 7, 2.5, adds=False, starts_near=True)
    )
    state.seconds, state.games = 12.5, 300
    state.average.weights["prices"] += 1
    state.save(tmp_path / "run")
    again = load_checkpoint(tmp_path / "run")
    assert (again.plan, again.seconds, again.games) == (state.plan, 12.5, 300)
    assert again.average.subnet() == state.average.subnet() != state.model.subnet() == again.model.subnet()


def test_a_released_run_from_the_network_that_shipped_then_needs_no_option(tmp_path):
    def from_network(fingerprint):
        return rewritten(
            tmp_path / "run", lambda data: data.replace(b"\r\0\0\0new, 32 units", b"\x08\0\0\0" + fingerprint)
        )

    assert load_checkpoint(from_network(b"57ed6fe1")).plan == Plan(Network.default(), seed=3)
    with pytest.raises(NipponError, match="began from the network 0123abcd; give that with --network"):
        load_checkpoint(from_network(b"0123abcd"))


def test_reading_a_checkpoint_executes_nothing(tmp_path):
    class Payload:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    with pytest.raises(NipponError, match="not a sound checkpoint"):
        load_checkpoint(rewritten(tmp_path / "run", lambda _: pickle.dumps(Payload())))
    assert not (tmp_path / "made").exists()
