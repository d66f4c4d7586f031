"""Faulty requests, and failed calls."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from nippon.common.errors import faults_of
from nippon.engine.errors import Fault, FaultsError, NipponError

if TYPE_CHECKING:
    import grpc


class RequestError(FaultsError):
    """A faulty request. Each fault's path is a field of it."""


class ServiceError(NipponError):
    """A call that failed. `faults` holds the faulty fields that the server named."""

    def __init__(self, message: str, code: "grpc.StatusCode", faults: Iterable[Fault] = ()) -> None:
        self.code = code
        self.faults = tuple(faults)
        super().__init__(message, code, self.faults)

    def __str__(self) -> str:
        return str(self.args[0])


class FaultList(list[Fault]):
    """Gathers the faults of several fields, so that a client learns of them all at once."""

    @contextmanager
    def field(self, path: str) -> Iterator[None]:
        """Note bad input within the block as a fault of this field, and go on after the block."""
        try:
            yield
        except NipponError as error:
            self.extend(Fault(".".join(filter(None, (path, inner))), reason) for inner, reason in faults_of(error))

    def raise_if_any(self) -> None:
        if self:
            raise RequestError(self)


@contextmanager
def field(path: str) -> Iterator[None]:
    """Raise bad input within the block as a `RequestError` about this field."""
    faults = FaultList()
    with faults.field(path):
        yield
    faults.raise_if_any()
