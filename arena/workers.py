"""The pools that a tournament can run on, under their public names."""

from nippon.common.pools import open_pool
from nippon.common.pools.pool import Pool, PoolError

__all__ = ["Pool", "PoolError", "open_pool"]
