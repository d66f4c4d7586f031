"""A bot as the command line names it, like `mcts:time=50,evaluator=playout`."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import TYPE_CHECKING, Any

from nippon.arena.bots.kinds import KINDS, kind_named
from nippon.arena.bots.player import BotError
from nippon.arena.bots.settings import TEXT, Setting
from nippon.common.text import listed, plain, printable, quoted, unknown
from nippon.engine import NipponError

if TYPE_CHECKING:
    from nippon.search import Network

LONGEST_NAME = 200


@dataclass(frozen=True, kw_only=True)
class BotSpec:
    """A kind of bot and its settings, of which None is the default. `str(spec)` leaves out the name."""

    kind: str
    target: str = ""  # HOST:PORT, MODULE:CLASS or a command
    name: str = ""
    time: int | None = None  # in ms
    iterations: int | None = None
    level: int | None = None
    elo: int | None = None
    evaluator: str | None = None
    threads: int | None = None
    network: Network | None = None
    simulations: int | None = None
    tls: bool | None = None
    ca: str | None = None
    cert: str | None = None
    key: str | None = None
    token_file: str | None = None
    token_env: str | None = None
    parameters: Mapping[str, Any] = field(default_factory=dict, hash=False)  # all other settings, by name

    def __post_init__(self) -> None:
        known = _settings_of(self.kind)
        for key in self._fields().keys() - known.keys():
            raise BotError(unknown(f"{self.kind} setting", key, known))
        for key, value in self._settings().items():
            _setting(self.kind, key).check(key, value)
        if self.level and self.elo:
            raise BotError("give a level or an elo, not both")
        if len(self.name) > LONGEST_NAME or not self.name.isprintable():
            raise BotError(f"a name must be at most {LONGEST_NAME} printable characters, not {quoted(self.name)}")

    @staticmethod
    def parse(text: str) -> BotSpec:
        try:
            return _parse(text.strip())
        except NipponError as error:
            shown = re.sub(r"(?is)(token\s*=).*", r"\1...", text)  # no setting, but people will try it
            raise BotError(f"{printable(shown[:LONGEST_NAME])}: {error}") from None

    def time_ms(self, default: int) -> int | None:
        """The time for a turn. There is none for a bot that ignores the clock, or that has another kind of budget."""
        if "time" not in _settings_of(self.kind):
            return None
        return self.time or (None if self.iterations or self.level or self.elo else default)

    def _fields(self) -> dict[str, Any]:
        return {key: value for key in _FIELDS if (value := getattr(self, key)) is not None}

    def _settings(self) -> dict[str, Any]:
        return self._fields() | dict(sorted(self.parameters.items()))

    def __str__(self) -> str:
        target = kind_named(self.kind).target
        shown = (f"{key}={_setting(self.kind, key).show(value)}" for key, value in self._settings().items())
        settings = ",".join(setting for setting in shown if not setting.startswith("name="))
        return ":".join(filter(None, (self.kind, target and target.prefix + self.target, settings)))


_FIELDS = tuple(item.name for item in fields(BotSpec) if item.name not in ("kind", "target", "parameters"))


def named_apart(specs: Iterable[BotSpec]) -> tuple[BotSpec, ...]:
    """Give each bot a name of its own: a second `random` becomes `random#2`."""
    wanted = [(spec, spec.name or printable(str(spec))[:LONGEST_NAME]) for spec in specs]
    taken, copies, named = {name for _, name in wanted}, Counter[str](), []
    for spec, name in wanted:
        copies[name] += 1
        own = name
        while copies[name] > 1 and own in taken:
            own = f"{name[: LONGEST_NAME - 8]}#{copies[name]}"
            copies[name] += own in taken
        taken.add(own)
        named.append(replace(spec, name=own))
    return tuple(named)


def names_a_kind(text: str) -> bool:
    return _split(text)[0] in KINDS


def files_named(text: str) -> list[str]:
    """The files that a typed spec may mean: a module, a script, a network, a key."""
    parts = [part.strip() for part in re.split("[:,=&]", _split(text)[1])]
    words = [word.strip("'\"") for part in parts for word in (part, *part.split(), f"{part.replace('.', os.sep)}.py")]
    return list(filter(os.path.isfile, map(os.path.expanduser, words)))


def _split(text: str) -> tuple[str, str]:
    kind, rest = [*re.split("[:,]", text, maxsplit=1), ""][:2]
    return ("grpc", f"{rest},tls=true") if plain(kind) == "grpcs" else (plain(kind), rest)


def _parse(text: str) -> BotSpec:
    kind, rest = _split(text)
    player, known, target = kind_named(kind), _settings_of(kind), ""
    if player.target:
        form, pattern, prefix = player.target
        if not (match := re.fullmatch(rf"{prefix}{pattern}(?:[:,?](.*))?", rest, re.DOTALL)):
            raise BotError(f"write it as {kind}:{prefix}{form}, with any settings after a colon")
        target, rest = match[1], match[2] or ""
    values: dict[str, Any] = {}
    # Only a comma before `key=` ends a value, so names and paths may hold commas.
    for setting in filter(str.strip, re.split(rf"[{player.separators}](?=\s*[^\W\d][\w-]*\s*=)", rest.rstrip(", "))):
        typed, equals, value = (part.strip() for part in setting.partition("="))
        if not equals:
            raise BotError(f"{quoted(setting)} is not KEY=VALUE; {kind} takes {listed(known, 'and')}")
        key = typed.replace("-", "_")
        if plain(key) in known or not player.takes_any_setting:
            key = plain(key).replace("-", "_")
        reader = _setting(kind, key)
        if key in values:
            raise BotError(f"{key} is set twice")
        if not value:
            raise BotError(f"{key} needs a value")
        values[key] = reader.read(key, value)
    own = {key: values.pop(key) for key in _FIELDS if key in values and key in known}
    return BotSpec(kind=kind, target=target, **own, parameters=values)


def _settings_of(kind: str) -> dict[str, Setting]:
    return {"name": TEXT, **kind_named(kind).settings}


def _setting(kind: str, key: str) -> Setting:
    known = _settings_of(kind)
    if key not in known and not (kind_named(kind).takes_any_setting and key.isidentifier()):
        raise BotError(unknown(f"{kind} setting", key, known))
    return known.get(key, TEXT)
