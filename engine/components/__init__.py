"""A set of components: every number of the game."""

from __future__ import annotations

import hashlib
import json
import os
import warnings
from collections.abc import Callable, Hashable
from functools import cache, lru_cache, wraps
from importlib import resources
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import tomlkit

from nippon.common.errors import faults_as
from nippon.common.text import decode, file_name, quoted, read_file, unknown
from nippon.engine.components.file import check_numbers, parse_toml
from nippon.engine.components.schema import Numbers
from nippon.engine.errors import ComponentsError, NipponError

DEFAULT_SET = "stand-in-2"  # of every new game
FIRST_SET = "stand-in-1"  # of a stored game that names none
SHIPPED_SETS = FIRST_SET, DEFAULT_SET

Arguments = ParamSpec("Arguments")
T = TypeVar("T")


class UnmodelledEffectWarning(UserWarning):
    """A factory's printed bonus has no key, so it does nothing."""


class Components:
    """A checked, unchanging set of numbers. Two sets are equal if their names and fingerprints are."""

    __slots__ = ("_derived", "_fingerprint", "_numbers", "_text")
    _text: str | dict[str, Any]  # a document until its text is asked for, which is slow to write

    def __init__(self, toml: str | bytes, source: str | None = None) -> None:
        """Read a components file's content. `source` names it in errors."""
        with faults_as(ComponentsError, source):
            self._text = decode(toml)
            self._numbers = check_numbers(parse_toml(self._text))
        self._fingerprint = _fingerprint(self._numbers)
        self._derived: dict[Hashable, Any] = {}

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Components:
        """Read a components file, and warn of each bonus in it that is `unmodelled`.

        Where there is no such file, the name of a shipped set gives that set.
        """
        if names_shipped_set(path):
            return Components.shipped(os.fspath(path))
        components = Components(read_file(path), source := file_name(path))
        for warning in components.warnings:
            warnings.warn(f"{source}: {warning}", UnmodelledEffectWarning, stacklevel=2)
        return components

    @staticmethod
    @cache
    def shipped(name: str) -> Components:
        """A set that comes with the product: `stand-in-1` or `stand-in-2`."""
        if name not in SHIPPED_SETS:
            raise NipponError(unknown("shipped set", name, SHIPPED_SETS))
        return Components(resources.files(__name__).joinpath(f"{name}.toml").read_text(encoding="utf-8"))

    @staticmethod
    def default() -> Components:
        """`stand-in-2`, the set of a new game."""
        return Components.shipped(DEFAULT_SET)

    @property
    def name(self) -> str:
        return self._numbers.name

    @property
    def fingerprint(self) -> str:
        """Eight hex digits that change with any number, but not with the name, comments or layout."""
        return self._fingerprint

    @property
    def numbers(self) -> Numbers:
        """The file's values under the file's keys, as in `numbers.costs.wage`."""
        return self._numbers

    @property
    def text(self) -> str:
        if not isinstance(self._text, str):
            self._text = tomlkit.dumps(self._text)
        return self._text

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(
            f"factories.{factory}.unmodelled: the bonus {quoted(effects.unmodelled)} does nothing"
            for factory, effects in self._numbers.factories.items()
            if effects.unmodelled
        )

    def named(self, name: str) -> Components:
        """The same numbers under another name."""
        if name == self.name:
            return self
        return components_of(self._numbers.model_dump(mode="json", exclude_defaults=True) | {"name": name})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Components) and (self.name, self.fingerprint) == (other.name, other.fingerprint)

    def __hash__(self) -> int:
        return hash(self._fingerprint)

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return _unpickle, (self.text,)

    def __repr__(self) -> str:
        return f"<Components {self.name} {self.fingerprint}>"


def components_of(document: dict[str, Any]) -> Components:
    """The set that a file with these keys would be."""
    components = Components.__new__(Components)
    components._text, components._numbers = document, check_numbers(document)
    components._fingerprint, components._derived = _fingerprint(components._numbers), {}
    return components


def kept_with_the_set(
    derive: Callable[Concatenate[Components, Arguments], T],
) -> Callable[Concatenate[Components, Arguments], T]:
    """A cache for what follows from a set and a few plain values. It goes when the set does.

    One that went by equality would keep old sets alive, and show one user's words with another's equal numbers.
    """

    @wraps(derive)
    def kept(components: Components, /, *arguments: Arguments.args, **named: Arguments.kwargs) -> T:
        key = (derive, *arguments, *named.items())
        if key not in components._derived:
            components._derived.setdefault(key, derive(components, *arguments, **named))
        return cast("T", components._derived[key])

    return kept


def names_shipped_set(path: str | os.PathLike[str]) -> bool:
    return os.fspath(path) in SHIPPED_SETS and not os.path.isfile(path)


def is_shipped(components: Components) -> bool:
    return components.name in SHIPPED_SETS and components == Components.shipped(components.name)


def set_for(name: str) -> Components:
    """The set to read a stored game with when none is given: the shipped one that it names, else the first."""
    return Components.shipped(name if name in SHIPPED_SETS else FIRST_SET)


@lru_cache(maxsize=16)
def _unpickle(text: str) -> Components:
    return Components(text)


def _fingerprint(numbers: Numbers) -> str:
    """Records store this, so it must never change. Zero effects are left out, which lets later versions add keys."""
    values = numbers.model_dump(mode="json", exclude_defaults=True, exclude={"format", "name", "provenance"})
    for effects in values["factories"].values():
        effects.pop("unmodelled", None)
    return hashlib.sha256(json.dumps(values, sort_keys=True, separators=(",", ":")).encode()).hexdigest()[:8]
