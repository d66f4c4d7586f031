"""Pickles outlive versions."""

from dataclasses import fields
from typing import Any, TypeVar

T = TypeVar("T")


def has_later_fields(cls: type[T]) -> type[T]:
    """Let a frozen, slotted dataclass load pickles from before its last fields, which then take their defaults.

    Such a class is pickled as a bare list of values, so a new field must come last.
    """

    def restore(self: Any, values: list[Any]) -> None:
        for index, field in enumerate(fields(self)):
            object.__setattr__(self, field.name, values[index] if index < len(values) else field.default)

    cls.__setstate__ = restore  # type: ignore[attr-defined]
    return cls
