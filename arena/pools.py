"""The choice between local processes and a cluster."""

import os

from nippon.arena.dask_pool import DaskPool
from nippon.arena.local_pool import LocalPool
from nippon.arena.pool import Pool


def open_pool(workers: int | None = None, scheduler: str | None = None, *, threads_per_job: int = 1) -> Pool:
    """The cluster behind a Dask scheduler's address, or else local processes: by default, enough to fill the cores."""
    if scheduler is not None:
        return DaskPool(scheduler)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return LocalPool(max(1, cores // threads_per_job) if workers is None else workers)
