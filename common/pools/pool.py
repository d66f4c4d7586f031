"""Where jobs run: in local processes, or on a Dask cluster."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable
from typing import Self, TypeVar

from nippon.common.errors import NipponError

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")


class PoolError(NipponError):
    """The workers can't be reached, or keep dying."""


class Pool(ABC):
    """A context manager. Leaving it abandons the jobs that are still running."""

    @abstractmethod
    def map(self, function: Callable[[Job], Outcome], jobs: Iterable[Job]) -> Generator[Outcome, None, None]:
        """Yield `function(job)` once for each job, as they finish. One map runs at a time.

        Everything must be picklable. `function` travels to each worker once, so heavy data belongs in it, and not in
        the jobs. `jobs` is read only as workers fall free, and may be endless. A job whose worker dies runs again; an
        exception in a job is raised here.
        """

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
