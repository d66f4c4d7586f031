"""Which tiles lie on a player's achievements. A table shows only the product of those on each."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations
from math import prod
from typing import NamedTuple

from nippon.engine import names

Tiles = tuple[int, ...]  # multipliers, in rising order


class Reading(NamedTuple):
    rewards: Tiles  # the reward and extra tiles that were used
    unused: Tiles  # of the factories' tiles


def readings(multipliers: Iterable[int], tiles: Tiles) -> set[Reading]:
    """Every way to make these multipliers, each from at most one reward tile and any of the factories' `tiles`."""
    found = {Reading((), tiles)}
    for multiplier in multipliers:
        found = {
            Reading(tuple(sorted(so_far.rewards + stack.rewards)), stack.unused)
            for so_far in found
            for stack in _stacks(multiplier, so_far.unused)
        }
    return found


@lru_cache(maxsize=1024)
def _stacks(multiplier: int, tiles: Tiles) -> frozenset[Reading]:
    return frozenset(
        Reading(rewards, unused)
        for count in range(len(tiles) + 1)
        for unused in combinations(tiles, count)
        for rewards in ((), *((reward,) for reward in names.MULTIPLIERS))
        if min(prod(rewards) * prod(tiles) // prod(unused), names.MULTIPLIER_LIMIT) == multiplier
    )
