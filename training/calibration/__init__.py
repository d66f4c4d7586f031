"""Making trained weights' figures and ratings true, by games of the search that will use them.

Each measurement starts from the numbers that the weights have, and moves them as far as its games justify. So a short
one does no harm, and a longer one is more exact.
"""

import random
import time
from collections.abc import Iterator, Set

from nippon.common.pools.pool import Pool
from nippon.engine import Components
from nippon.search.network import network_of
from nippon.search.network.file import ANY_PLAYERS, NO_SHIFTS, Subnet
from nippon.training.calibration.odds import Forecasts, fitted_calibration
from nippon.training.calibration.ratings import Ladder, fitted_shifts

_RATED_PLAYERS = 2
_RATINGS_SHARE = 0.65  # of the time for that table


def calibrated(
    subnet: Subnet, components: Components | None, tables: Set[int], pool: Pool, seconds: float, seed: int
) -> Subnet:
    """Without `components`, each game has another varied set."""
    network, generator, each = network_of(subnet), random.Random(seed), seconds / len(tables)
    calibrations = {players: subnet.calibration(players) for players in sorted(ANY_PLAYERS)}
    for players in sorted(tables):
        for_ratings = each * _RATINGS_SHARE if players == _RATED_PLAYERS else 0
        games = pool.map(Forecasts(network, components, players), _seeds(generator, each - for_ratings))
        calibrations[players] = fitted_calibration(calibrations[players], list(games))
        if for_ratings:
            ladder = Ladder(network_of(subnet._replace(rating_shifts=NO_SHIFTS)), components)
            leads = list(pool.map(ladder, _seeds(generator, for_ratings)))
            subnet = subnet._replace(rating_shifts=fitted_shifts(subnet.rating_shifts, leads))
    return subnet._replace(calibrations=tuple(calibrations.values()))


def _seeds(generator: random.Random, seconds: float) -> Iterator[int]:
    end = time.monotonic() + seconds
    yield generator.getrandbits(63)
    while time.monotonic() < end:
        yield generator.getrandbits(63)
