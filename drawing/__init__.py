"""The table as SVG, in panels of one width that a page or a picture lays out as it likes."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple

from nippon.common.text import quoted
from nippon.drawing import map as regions
from nippon.drawing import player, supply
from nippon.drawing.art import HEIGHT, SMALLEST_TEXT, WIDTH, element
from nippon.drawing.colours import INK
from nippon.drawing.factories import factories
from nippon.drawing.islands import REGION_HEIGHT
from nippon.drawing.subject import Subject
from nippon.engine import NipponError, names
from nippon.engine.components import Components, kept_with_the_set
from nippon.engine.explain.targets import Target, TargetKind

_SUPPLY = (
    ("progress", supply.PROGRESS_HEIGHT, supply.progress),
    ("actions", supply.ACTIONS_HEIGHT, supply.actions),
    ("workers", supply.WORKERS_HEIGHT, supply.rows_and_bag),
    ("rewards", supply.REWARDS_HEIGHT, supply.rewards),
)
_PLACE_FIELDS = {
    TargetKind.ACTION: ("action",),
    TargetKind.WORKER: ("slot", "worker"),
    TargetKind.TRACK: ("track", "steps"),
    TargetKind.FACTORY: ("factory",),
    TargetKind.REGION: ("region",),
    TargetKind.CONTRACT: ("contract",),
    TargetKind.CITY_SLOT: ("city", "product"),
    TargetKind.REWARD: ("reward_kind", "multiplier"),
    TargetKind.ACHIEVEMENT: ("achievement",),
}


class Panel(NamedTuple):
    name: str
    height: int
    parts: tuple[str, ...]  # they change apart from each other, so that a page of many boards can hold each just once
    digest: str  # of the parts

    def svg(self) -> str:
        return document(WIDTH, self.height, *(f"<g>{part}</g>" for part in self.parts))


def panels(subject: Subject) -> Iterator[Panel]:
    """One below the other, they fill columns of one height: the supply, the map, each seat, and the factories."""
    for name, height, draw in _SUPPLY:
        yield _panel(name, height, subject, supply.shows(subject, name), [draw])
    for index, number in enumerate(names.REGIONS):
        yield _panel(f"region-{number}", REGION_HEIGHT, subject, regions.shows(subject, index), regions.PARTS, index)
    for seat in range(subject.players):
        yield _panel(f"seat-{seat}", HEIGHT, subject, player.shows(subject, seat), player.PARTS, seat)
    yield _panel("factories", HEIGHT, subject, subject.built, [factories])


def _panel(
    name: str, height: int, subject: Subject, shows: Hashable, parts: Sequence[Callable[..., Iterator[str]]], *of: int
) -> Panel:
    """`shows` is all of the table that the parts depend on."""
    key = (name, _identity(subject.components), subject.players, subject.position is None, tuple(subject.names), shows)
    if not (shelf := _shelf(key)):
        drawn = tuple("".join(draw(subject, *of)) for draw in parts)
        shelf.append(Panel(name, height, drawn, blake2b("".join(drawn).encode(), digest_size=8).hexdigest()))
    return shelf[0]


@lru_cache(maxsize=256)
def _shelf(key: Hashable) -> list[Panel]:
    """Where a panel is kept once it is drawn: a click changes only one or two of a table's."""
    return []


@kept_with_the_set
def _identity(components: Components) -> object:
    """It stands for one set, with its owner's words, and does not keep it alive."""
    return object()


def document(width: int, height: int, *children: str) -> str:
    return element(
        "svg",
        *children,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        font_family="Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans Condensed', sans-serif",
        font_size=SMALLEST_TEXT,
        stroke_linejoin="round",
        fill=INK,
    )


def place_of(target: Target) -> str:
    """The `data-target` of what is drawn for it, like `city_slot 1a silk`."""
    return " ".join([target.kind, *(str(getattr(target, field)) for field in _PLACE_FIELDS.get(target.kind, ()))])


def target_at(place: str) -> Target:
    """As much of a target as its place says."""
    word, *values = place.split(" ", 3)
    kind = next((each for each in TargetKind if each == word), None)
    if kind is None or len(values) != len(fields := _PLACE_FIELDS.get(kind, ())):
        raise NipponError(f"{quoted(place)} is not the place of a choice, like 'factory silk-2'")
    read: list[Any] = [int(value) if len(value) == 1 and value.isdecimal() else value for value in values]
    return Target(kind, **dict(zip(fields, read, strict=True)))
