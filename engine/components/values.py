"""The kinds of value in a components file."""

from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

T = TypeVar("T")

MOST_YEN = 100_000
MOST_COUNT = 100


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def between(low: int, high: int) -> Any:
    return Field(ge=low, le=high, strict=True)


def length(low: int, high: int | None = None) -> AfterValidator:
    def check(values: tuple[T, ...]) -> tuple[T, ...]:
        if not low <= len(values) <= (high or low):
            raise ValueError(f"needs {f'{low} to {high}' if high else low} entries, not {len(values)}")
        return values

    return AfterValidator(check)


Yen = Annotated[int, between(0, MOST_YEN)]
Count = Annotated[int, between(0, MOST_COUNT)]
