"""The pools that a tournament can run on, under their public name."""

from nippon.common.pools import open_pool

__all__ = ["open_pool"]
