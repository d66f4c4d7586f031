"""The types of bots' settings."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from nippon.common.errors import NipponError
from nippon.common.text import plain, quoted, unknown

LARGEST_NUMBER = 2**31 - 1
_SWITCHES = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


class Setting:
    """Any text."""

    def read(self, key: str, text: str) -> object:
        return text

    def show(self, value: Any) -> str:
        return "true" if value is True else str(value)


@dataclass(frozen=True)
class Number(Setting):
    least: int
    most: int = LARGEST_NUMBER
    unit: str = ""

    def read(self, key: str, text: str) -> int:
        number = plain(text).removesuffix(self.unit).strip()
        if not re.fullmatch("-?[0-9]{1,18}", number):
            raise NipponError(f"{key} must be a whole number{self.unit and f' of {self.unit}'}, not {quoted(text)}")
        if not self.least <= (value := int(number)) <= self.most:
            raise NipponError(f"{key} must be from {self.least} to {self.most}, not {value}")
        return value


class Switch(Setting):
    def read(self, key: str, text: str) -> bool:
        if plain(text) not in _SWITCHES:
            raise NipponError(f"{key} must be true or false, not {quoted(text)}")
        return _SWITCHES[plain(text)]


class EvaluatorName(Setting):
    def read(self, key: str, text: str) -> str:
        from nippon.search import Evaluator  # noqa: PLC0415 - only a searching bot loads the search

        if plain(text) not in list(Evaluator):
            raise NipponError(unknown("evaluator", text, Evaluator))
        return plain(text)


class NetworkFile(Setting):
    def read(self, key: str, text: str) -> object:
        from nippon.search import Network  # noqa: PLC0415

        return Network.load(os.path.expanduser(text))

    def show(self, value: Any) -> str:
        return str(value.fingerprint)


TEXT = Setting()
TIME = Number(1, unit="ms")
_TIMES = {"time": TIME, "clock": TIME, "increment": Number(0, unit="ms")}
SEARCH = _TIMES | {
    "iterations": Number(1),
    "level": Number(0, 8),
    "elo": Number(500, 9999),
    "evaluator": EvaluatorName(),
}


def search_options(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Those of `SEARCH` that a request takes as they are. The times depend on the tournament and the game."""
    return {key: settings.get(key) for key in SEARCH if key not in _TIMES}
