"""The component sets that a server knows, and a request's game as read with the right one."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable
from typing import Any

import grpc

from nippon.api.errors import RequestError, field
from nippon.api.files import open_game, set_named_by_game, stored_games
from nippon.api.messages.games import GameRequest, cut_short, turns_asked_for
from nippon.api.messages.positions import position_from_message
from nippon.common.text import listed, quoted
from nippon.engine import Components, Fault, NipponError, Position, Record
from nippon.engine.components import DEFAULT_SET, FIRST_SET, SHIPPED_SETS
from nippon.engine.components.forms import components_from_json
from nippon.engine.records.games import chosen_game, games_in
from nippon.server.calls.errors import Refusal
from nippon.v1.components_pb2 import ComponentsSource
from nippon.v1.rules_pb2 import ReadRecordRequest

CACHED_SETS, CACHED_BYTES = 32, 4 << 20  # of their files
READERS: dict[str, Callable[[Any], Components]] = {"toml": Components, "file": Components, "json": components_from_json}
"""For each field of a `ComponentsSource` that holds a whole set."""


class Catalogue:
    """The loaded sets, and the last few that clients sent. Any thread may use it."""

    def __init__(self, loaded: Iterable[Components]) -> None:
        self.loaded: dict[str, Components] = {}
        for components in loaded:
            if self.loaded.setdefault(components.name, components) != components:
                raise NipponError(f"two different component sets are both called {quoted(components.name)}")
        self._of_unnamed_games = next(iter(self.loaded.values()), Components.shipped(FIRST_SET))
        for name in DEFAULT_SET, *SHIPPED_SETS:
            self.loaded.setdefault(name, Components.shipped(name))
        self._sent: OrderedDict[bytes, tuple[Components, int]] = OrderedDict()
        self._lock = threading.Lock()

    def choose(self, source: ComponentsSource, named_by_game: str | None = None) -> Components:
        """The set that a request gives, else the one that its game names. That is None for a request with no game."""
        if _holds_a_set(source):
            return self._parse(source)
        if not source.name and named_by_game is None:
            return next(iter(self.loaded.values()))
        if not source.name:
            return self.loaded.get(named_by_game or "", self._of_unnamed_games)
        if source.name not in self.loaded:
            known = listed(map(quoted, self.loaded), "and")
            reason = f"no set is called {quoted(source.name)}; this server has {known}"
            raise Refusal.of_faults([Fault("components.name", reason)], grpc.StatusCode.NOT_FOUND)
        return self.loaded[source.name]

    def game(self, request: GameRequest) -> Record | Position:
        if request.HasField("record"):
            return cut_short(self.record(request, turns_asked_for(request)), request)
        if not request.HasField("position"):
            raise RequestError([Fault("position", "a position or a record is needed")])
        if request.HasField("after_turn"):
            raise RequestError([Fault("after_turn", "a position has no turns to go back through; send a record")])
        components = self.choose(request.components, request.position.components.name)
        with field("position"):
            return position_from_message(request.position, components)

    def record(self, request: Any, needed_turns: int | None = None) -> Record:
        """The whole of it, whatever the request's `after_turn`."""
        return self.opened(request, needed_turns)[0]

    def opened(self, request: Any, needed_turns: int | None) -> tuple[Record, tuple[Fault, ...]]:
        """A request's record or file, and the warnings about a file's position.

        A faulty line after the turns that are needed ends the record, with a warning.
        """
        form = "file" if isinstance(request, ReadRecordRequest) and request.HasField("file") else "record"
        with field(form):
            games = stored_games(request.file) if form == "file" else games_in(request.record)
        with field("game_number" if hasattr(request, "game_number") else form):
            stored = chosen_game(games, getattr(request, "game_number", 0) or None)
        components = self.choose(request.components, set_named_by_game(stored))
        with field(form):
            game, warnings, fault = open_game(stored, components)
            record = Record.from_position(game) if isinstance(game, Position) else game
            if fault and (needed_turns is None or record.position.turns_played < needed_turns):
                raise fault
        return record.with_warning(fault) if fault else record, warnings if form == "file" else ()

    def is_ready(self, source: ComponentsSource) -> bool:
        """Whether `choose` has nothing to parse."""
        return not _holds_a_set(source) or _key(source) in self._sent

    def _parse(self, source: ComponentsSource) -> Components:
        key = _key(source)
        with self._lock:
            if key in self._sent:
                self._sent.move_to_end(key)
                return self._sent[key][0]
        form = str(source.WhichOneof("source"))
        with field(f"components.{form}"):
            components = READERS[form](getattr(source, form))
        with self._lock:
            self._sent[key] = components, source.ByteSize()
            while len(self._sent) > CACHED_SETS or sum(size for _, size in self._sent.values()) > CACHED_BYTES:
                self._sent.popitem(last=False)
        return components


def _holds_a_set(source: ComponentsSource) -> bool:
    return any(getattr(source, form) for form in READERS)


def _key(source: ComponentsSource) -> bytes:
    return hashlib.sha256(source.SerializeToString()).digest()
