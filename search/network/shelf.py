"""Which weights judge a set: those that `nippon fit` has left in the data folder, or else the shipped ones."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from nippon.common.home import data_folder
from nippon.engine import Components, NipponError
from nippon.engine.components import SHIPPED_SETS
from nippon.engine.components.boxes import kept_set
from nippon.engine.components.comparison import differences
from nippon.search.network import Network, network_of, subnets_of
from nippon.search.network.experience import far_from_training
from nippon.search.network.file import MAX_NETWORK_BYTES, subnet_for

NEAR = 4  # values in which a set may differ from the one that weights were fitted to; see docs/fitting.md
_REMEMBERED_SETS = 256
_NAME = re.compile(r"[0-9a-f]{8}-[234]\.nnet")


class Fitted(NamedTuple):
    """Weights for one set and one number of players."""

    components: Components
    network: Network


class _Serving(NamedTuple):
    network: Network
    is_own: bool  # fitted to this very set


def fit_file(components: Components, players: int, suffix: str = ".nnet") -> Path:
    return data_folder() / "weights" / f"{components.fingerprint}-{players}{suffix}"


class Shelf:
    """The weights as they were at one moment. Any thread may use it."""

    def __init__(self, files: Mapping[Path, bytes]) -> None:
        self._files = {path.name: (path, data) for path, data in files.items()}
        self._fits = cache(self._read_fits)
        self._found: dict[tuple[str, int], _Serving] = {}  # by fingerprint, so that it keeps no user's set alive

    @staticmethod
    def current() -> Shelf:
        """The same object for as long as the data folder holds the same weights."""
        try:
            with os.scandir(data_folder() / "weights") as entries:
                found = frozenset(
                    (each.path, each.stat().st_mtime_ns) for each in entries if _NAME.fullmatch(each.name)
                )
        except (FileNotFoundError, NotADirectoryError, PermissionError):  # a service's user may have no home
            found = frozenset()
        return _shelf_of(found)

    def network_for(self, components: Components, players: int) -> Network:
        return self._serving(components, players).network

    def has_own(self, components: Components, players: int) -> bool:
        return self._serving(components, players).is_own

    def nearest(self, components: Components, players: int) -> list[Fitted]:
        """All weights that were fitted for so many players, the user's before the shipped ones of the same set."""
        return sorted(self._fits(players), key=lambda fitted: _distance(fitted, components))

    def _serving(self, components: Components, players: int) -> _Serving:
        if (serving := self._found.get(key := (components.fingerprint, players))) is None:
            if len(self._found) >= _REMEMBERED_SETS:
                self._found.clear()
            serving = self._found[key] = self._find(components, players)
        return serving

    def _find(self, components: Components, players: int) -> _Serving:
        if own := self._files.get(fit_file(components, players).name):
            return _Serving(Network(own[1], str(own[0])), is_own=True)
        if any(Components.shipped(name).fingerprint == components.fingerprint for name in SHIPPED_SETS):
            return _Serving(Network.default(), is_own=True)
        fitted = self.nearest(components, players)[0]
        is_as_usual = far_from_training(components, players) == far_from_training(fitted.components, players)
        is_near = is_as_usual and _distance(fitted, components) <= NEAR
        return _Serving(fitted.network if is_near else Network.default(), is_own=False)

    def _read_fits(self, players: int) -> list[Fitted]:
        return [*self._users_fits(players), *(_shipped_fit(name, players) for name in SHIPPED_SETS)]

    def _users_fits(self, players: int) -> Iterator[Fitted]:
        for name, (_, data) in sorted(self._files.items()):
            if name.endswith(f"-{players}.nnet") and (of_set := kept_set("", name[:8])):
                with suppress(NipponError):  # a damaged file is reported when its own set is played
                    yield Fitted(of_set, Network(data))


def _distance(fitted: Fitted, components: Components) -> int:
    """A whole track, contract or factory counts as one value."""
    return len(differences(fitted.components.numbers, components.numbers))


@lru_cache(maxsize=1)
def _shelf_of(files: frozenset[tuple[str, int]]) -> Shelf:
    contents = {}
    for name, _ in files:
        with suppress(FileNotFoundError), open(name, "rb") as stream:
            contents[Path(name)] = stream.read(MAX_NETWORK_BYTES + 1)
    return Shelf(contents)


@cache
def _shipped_fit(name: str, players: int) -> Fitted:
    components = Components.shipped(name)
    return Fitted(components, judging_part(Network.default(), components, players))


def judging_part(network: Network, components: Components, players: int) -> Network:
    """The subnet that judges this set, as a network that judges every set so."""
    return network_of(subnet_for(subnets_of(network), components.fingerprint, {players}))
