import pytest
from filelock import FileLock

from nippon.arena import open_pool
from nippon.engine import Components, NipponError
from nippon.search import Network, Shelf
from nippon.search.network import network_of
from nippon.search.network.shelf import fit_file
from nippon.training.fitting import Fit
from nippon.training.learning.model import Model
from nippon.training.learning.schedule import ON_A_KNOWN_SET, ON_A_NEW_SET
from nippon.training.match import Match
from nippon.training.selfplay.boxes import varied_components
from tests.helpers import scarce
from tests.search.support import keep_as_fitted

UNTRAINED = network_of(Model(32).subnet())


@pytest.fixture(scope="module")
def pool():
    with open_pool(1) as pool:
        yield pool


def test_a_match_finds_the_better_network_and_none_between_equals(pool):
    shipped = Network.default()
    assert Match(shipped, shipped, scarce(), 3).play(pool, [1, 2]) == pytest.approx((6, 1 / 3, 0, 0))
    outcome = Match(shipped, UNTRAINED, scarce(), 2).play(pool, range(4))
    assert outcome.lead > 3 * outcome.error > 0


@pytest.mark.slow
def test_a_fit_keeps_only_weights_that_win_their_match(home, pool):
    keep_as_fitted(scarce(), 2, UNTRAINED)
    fit = Fit(scarce(), 2, minutes=1, seed=1)
    fit._keep_if_better(Network.default(), pool, 8)
    assert (Shelf.current().network_for(scarce(), 2), fit.status.gain.win_rate > 0.8) == (Network.default(), True)
    fit._keep_if_better(UNTRAINED, pool, 8)
    assert Shelf.current().network_for(scarce(), 2) == Network.default()


@pytest.mark.slow
def test_a_fit_takes_small_steps_only_from_weights_that_know_the_set(home, pool):
    def schedule(components):
        return Fit(components, 2, minutes=1, seed=1)._first_state(pool).plan.schedule()

    assert (schedule(Components.default()), schedule(varied_components(7))) == (ON_A_KNOWN_SET, ON_A_NEW_SET)


def test_two_fits_never_share_a_file(home, pool):
    (home / "weights").mkdir(parents=True)
    with FileLock(fit_file(scarce(), 2, ".lock")), pytest.raises(NipponError, match="another fit of this set"):
        Fit(scarce(), 2, minutes=1).run(pool, print)
