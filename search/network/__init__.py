"""A trained network. Loading one executes nothing."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from importlib import resources
from typing import TYPE_CHECKING

from nippon.common.text import listed
from nippon.engine import Components, NipponError, Position
from nippon.engine.stepping import CompiledSet, cursor_of
from nippon.search.network.batch import judge_all
from nippon.search.network.experience import far_from_training
from nippon.search.network.file import (
    MAX_NETWORK_BYTES,
    Calibration,
    Subnet,
    fingerprint_of,
    read_subnets,
    subnet_for,
    write_subnets,
)
from nippon.search.network.inference import KERNELS, NetworkJudge
from nippon.search.network.weights import Weights

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MAY_MISJUDGE = "the network may misjudge these components"
_MOST_NAMED = 3  # of a set's unfamiliar numbers


class NetworkError(NipponError):
    """A file that is not a sound network for this version."""


class Network:
    """Trained weights. One network serves any number of players and any components."""

    __slots__ = ("_data", "_subnets", "_weights")

    def __init__(self, data: bytes, source: str = "the network") -> None:
        """Read a network file's content. `source` names it in errors."""
        try:
            self._subnets = read_subnets(data)
            self._weights = {subnet: Weights(subnet.width, subnet.payload) for subnet in self._subnets}
        except ValueError as error:
            raise NetworkError(f"{source}: {error}") from None
        self._data = data

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Network:
        try:
            with open(path, "rb") as stream:
                return Network(stream.read(MAX_NETWORK_BYTES + 1), os.fspath(path))
        except OSError as error:
            raise NetworkError(f"{path}: cannot read it: {error.strerror}") from error

    @staticmethod
    @cache
    def default() -> Network:
        """The shipped network."""
        return Network(resources.files(__name__).joinpath("default.nnet").read_bytes())

    @property
    def fingerprint(self) -> str:
        return fingerprint_of(self._data)

    def evaluate(self, positions: Iterable[Position]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Win chances and expected final VP, without any search: a row for each position, and a column for each seat.

        A finished game gets its result, and a position whose draw is due the mean over a few draws.
        """
        import numpy as np  # noqa: PLC0415  # slow to load, and a search needs none of it

        cursors = [cursor_of(position) for position in positions]
        rows_of: defaultdict[CompiledSet, list[int]] = defaultdict(list)
        for row, cursor in enumerate(cursors):
            rows_of[cursor.compiled].append(row)
        sizes = sorted({len(cursors[rows[0]].vp) for rows in rows_of.values()}) or [0]
        if len(sizes) > 1:
            raise NipponError(f"the positions of one call must have as many players each, not {listed(sizes, 'and')}")
        values = np.empty((2, len(cursors), sizes[0]), np.float32)
        for compiled, rows in rows_of.items():
            judged = judge_all(network_judge(self, compiled), tuple(cursors[row] for row in rows))
            values[:, rows] = np.frombuffer(judged, np.float32).reshape(len(rows), 2, -1).swapaxes(0, 1)
        return values[0], values[1]

    def __bytes__(self) -> bytes:
        return self._data

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Network) and self._data == other._data

    def __hash__(self) -> int:
        return hash(self._data)

    def __reduce__(self) -> tuple[type[Network], tuple[bytes]]:
        return Network, (self._data,)

    def __repr__(self) -> str:
        return f"<Network {self.fingerprint}, {self._subnets[0].width} units>"


def network_of(*subnets: Subnet) -> Network:
    return Network(write_subnets(subnets))


def subnets_of(network: Network) -> list[Subnet]:
    return list(network._subnets)


def _judging_subnet(network: Network, compiled: CompiledSet) -> Subnet:
    return subnet_for(network._subnets, compiled.fingerprint, {compiled.players})


def weights_for(network: Network, compiled: CompiledSet) -> Weights:
    return network._weights[_judging_subnet(network, compiled)]


def rating_shifts(network: Network, compiled: CompiledSet) -> tuple[int, ...]:
    return _judging_subnet(network, compiled).rating_shifts


def network_judge(
    network: Network, compiled: CompiledSet, kernels: str = KERNELS[0], *, as_trained: bool = False
) -> NetworkJudge:
    """A judge for one thread. `kernels` names other vector code than the fastest, to compare them."""
    subnet = _judging_subnet(network, compiled)
    calibration = Calibration() if as_trained else subnet.calibration(compiled.players)
    return NetworkJudge(compiled, network._weights[subnet], kernels, *calibration)


def unfamiliar(network: Network, components: Components, players: int) -> tuple[str, ...]:
    """A warning if the set lies far outside the shipped network's training. Of any other's, its file says nothing."""
    far_out = list(far_from_training(components, players))
    if not far_out or network != Network.default():
        return ()
    if len(far_out) > _MOST_NAMED + 1:
        far_out[_MOST_NAMED:] = [f"{len(far_out) - _MOST_NAMED} more numbers are as far out"]
    advice = "`nippon fit FILE` fits it to them"
    return (f"{MAY_MISJUDGE}: {listed(far_out, 'and')}; {advice}",)
