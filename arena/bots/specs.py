"""A bot as the command line names it, like `mcts:time=50,evaluator=playout`."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any

from nippon.common.text import listed, plain, printable, quoted, unknown
from nippon.engine import NipponError

if TYPE_CHECKING:
    from nippon.search import Network

LONGEST_NAME = 200
LARGEST_NUMBER = 2**31 - 1

_SEARCH = ("time", "iterations", "level", "evaluator")
_SETTINGS = {
    "random": ("name",),
    "greedy": ("name",),
    "mcts": ("name", *_SEARCH, "threads", "network"),
    "grpc": ("name", *_SEARCH, "tls", "ca", "cert", "key", "token_file", "token_env"),
    "python": ("name", "time"),
    "openspiel-mcts": ("name", "simulations"),
}
_RANGES = {
    "time": (1, LARGEST_NUMBER),
    "iterations": (1, LARGEST_NUMBER),
    "level": (0, 8),
    "threads": (1, 256),
    "simulations": (2, LARGEST_NUMBER),  # the first one only makes the root
}
_TARGETS = {
    "grpc": (r"//((?:\[[^\]]+\]|[^\s:,/?\[\]@]+):[0-9]{1,5})/?", "grpc://HOST:PORT"),
    "python": (r"([^:]+:[^\W\d][\w.]*)", "python:MODULE:CLASS"),
}
_SWITCHES = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


class BotError(NipponError):
    """A bot that is badly named, or that can't start."""


@dataclass(frozen=True, kw_only=True)
class BotSpec:
    """A kind of bot and its settings, of which None is the default. `str(spec)` leaves out the name."""

    kind: str
    target: str = ""  # HOST:PORT, or MODULE:CLASS
    name: str = ""
    time: int | None = None  # in ms
    iterations: int | None = None
    level: int | None = None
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

    def __post_init__(self) -> None:
        _check_kind(self.kind)
        for key, value in self._settings().items():
            _check_key(self.kind, key)
            if key in _RANGES and not _RANGES[key][0] <= value <= _RANGES[key][1]:
                raise BotError(f"{key} must be from {_RANGES[key][0]} to {_RANGES[key][1]}, not {value}")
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
        if "time" not in _SETTINGS[self.kind]:
            return None
        return self.time or (None if self.iterations or self.level else default)

    def _settings(self) -> dict[str, Any]:
        values = {item.name: getattr(self, item.name) for item in fields(self)}
        return {key: value for key, value in values.items() if value is not None and key not in ("kind", "target")}

    def __str__(self) -> str:
        shown = {key: value for key, value in self._settings().items() if key != "name"}
        if self.network is not None:
            shown["network"] = self.network.fingerprint
        target = f"//{self.target}" if self.kind == "grpc" else self.target
        settings = ",".join(f"{key}={'true' if value is True else value}" for key, value in shown.items())
        return ":".join(filter(None, (self.kind, target, settings)))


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


def _parse(text: str) -> BotSpec:
    kind, rest = [*re.split("[:,]", text, maxsplit=1), ""][:2]
    kind, target = plain(kind), ""
    values: dict[str, Any] = {}
    if kind == "grpcs":
        kind, rest = "grpc", f"{rest},tls=true"
    _check_kind(kind)
    if kind in _TARGETS:
        pattern, form = _TARGETS[kind]
        if not (match := re.fullmatch(rf"{pattern}(?:[:,?](.*))?", rest, re.DOTALL)):
            raise BotError(f"write it as {form}, with any settings after a colon")
        target, rest = match[1], match[2] or ""
    # Only a comma before `key=` ends a value, so names and paths may hold commas.
    separator = "[,&]" if kind == "grpc" else ","
    for setting in filter(str.strip, re.split(rf"{separator}(?=\s*[A-Za-z_-]+\s*=)", rest.rstrip(", "))):
        key, equals, value = setting.partition("=")
        key = plain(key).replace("-", "_")
        if not equals:
            raise BotError(f"{quoted(setting)} is not KEY=VALUE; {kind} takes {listed(_SETTINGS[kind], 'and')}")
        _check_key(kind, key)
        if key in values:
            raise BotError(f"{key} is set twice")
        values[key] = _value(key, value.strip())
    return BotSpec(kind=kind, target=target, **values)


def _check_kind(kind: str) -> None:
    if kind not in _SETTINGS:
        raise BotError(unknown("bot", kind, _SETTINGS))


def _check_key(kind: str, key: str) -> None:
    if key not in _SETTINGS[kind]:
        raise BotError(unknown(f"{kind} setting", key, _SETTINGS[kind]))


def _value(key: str, text: str) -> object:
    if not text:
        raise BotError(f"{key} needs a value")
    if key in _RANGES:
        number = plain(text).removesuffix("ms").strip() if key == "time" else plain(text)
        if not re.fullmatch("-?[0-9]{1,18}", number):
            raise BotError(f"{key} must be a whole number{' of ms' if key == 'time' else ''}, not {quoted(text)}")
        return int(number)
    if key == "tls":
        if plain(text) not in _SWITCHES:
            raise BotError(f"tls must be true or false, not {quoted(text)}")
        return _SWITCHES[plain(text)]
    if key == "evaluator":
        from nippon.search import Evaluator  # noqa: PLC0415 - only a searching bot loads the search

        if plain(text) not in list(Evaluator):
            raise BotError(unknown("evaluator", text, Evaluator))
        return plain(text)
    if key == "network":
        from nippon.search import Network  # noqa: PLC0415

        return Network.load(os.path.expanduser(text))
    return text
