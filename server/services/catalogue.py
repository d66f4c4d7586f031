"""The component sets that a server knows."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Iterable

import grpc

from nippon.api.errors import field
from nippon.common.text import listed, quoted
from nippon.engine import Components, Fault, NipponError
from nippon.server.calls.errors import Refusal
from nippon.v1.components_pb2 import ComponentsSource

CACHED_SETS = 32


class Catalogue:
    """The loaded sets, and the last few that clients sent. Any thread may use it."""

    def __init__(self, loaded: Iterable[Components]) -> None:
        self.loaded: dict[str, Components] = {}
        for components in loaded:
            if self.loaded.setdefault(components.name, components) != components:
                raise NipponError(f"two different component sets are both called {quoted(components.name)}")
        self.loaded.setdefault(Components.default().name, Components.default())
        self._sent: OrderedDict[bytes, Components] = OrderedDict()
        self._lock = threading.Lock()

    def choose(self, source: ComponentsSource, named_by_game: str = "") -> Components:
        if source.toml:
            return self._parse(source.toml)
        if not source.name:
            return self.loaded.get(named_by_game) or next(iter(self.loaded.values()))
        if source.name not in self.loaded:
            known = listed(map(quoted, self.loaded), "and")
            reason = f"no set is called {quoted(source.name)}; this server has {known}"
            raise Refusal.of_faults([Fault("components.name", reason)], grpc.StatusCode.NOT_FOUND)
        return self.loaded[source.name]

    def is_ready(self, source: ComponentsSource) -> bool:
        """Whether `choose` has nothing to parse."""
        return not source.toml or _key(source.toml) in self._sent

    def _parse(self, toml: str) -> Components:
        key = _key(toml)
        with self._lock:
            if key in self._sent:
                self._sent.move_to_end(key)
                return self._sent[key]
        with field("components.toml"):
            components = Components(toml)
        with self._lock:
            self._sent[key] = components
            if len(self._sent) > CACHED_SETS:
                self._sent.popitem(last=False)
        return components


def _key(toml: str) -> bytes:
    return hashlib.sha256(toml.encode()).digest()
