"""A game as the page holds it. `web/library/games.js` says what each field means."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from nippon.common.text import MAX_INPUT_BYTES
from nippon.search.levels import LOWEST_ELO, MAX_ELO

PASSING = ("steps", "place")
"""Where somebody is in a game. Tabs may overwrite these, and they end when another program plays on."""

_ROOM_FOR_SETTINGS = 4096


class Source(BaseModel, extra="forbid"):
    """A `ComponentsSource`: a shipped set's name, or a whole set."""

    name: str | None = None
    text: str | None = Field(default=None, alias="json")


class Seat(BaseModel, extra="allow"):
    name: str = ""
    level: Annotated[int, Field(ge=0, le=8)] | None = None
    elo: Annotated[int, Field(ge=LOWEST_ELO, le=MAX_ELO)] | None = None
    seconds: Annotated[float, Field(ge=0.001, le=1e6)] = 1


class Game(BaseModel, extra="allow"):
    id: str
    kind: Literal["play", "table", "analyse"]
    record: Annotated[str, Field(max_length=MAX_INPUT_BYTES - _ROOM_FOR_SETTINGS)]
    components: Source
    seats: Annotated[list[Seat], Field(max_length=4)]
    seed: int
    summary: str = ""
    steps: list[Any] = []
    saved: int

    def as_json(self) -> dict[str, Any]:
        return {"summary": "", "steps": []} | self.model_dump(mode="json", by_alias=True, exclude_unset=True)
