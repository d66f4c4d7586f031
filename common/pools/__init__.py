"""The choice between local processes and a cluster."""

from nippon.common.cores import usable_cores
from nippon.common.pools.dask_pool import DaskPool
from nippon.common.pools.local_pool import LocalPool
from nippon.common.pools.pool import Pool


def open_pool(workers: int | None = None, scheduler: str | None = None, *, threads_per_job: int = 1) -> Pool:
    """The cluster behind a Dask scheduler's address, or else local processes: by default, enough to fill the cores."""
    if scheduler is not None:
        return DaskPool(scheduler)
    if workers is None:
        workers = max(1, usable_cores() // threads_per_job)
    return LocalPool(workers)
