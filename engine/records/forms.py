"""How each kind of value in a `Table` is written as words, and read back."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from nippon.common.text import listed, quoted, whole_number
from nippon.engine import names
from nippon.engine.errors import NotationError
from nippon.engine.table import CitySlot, Cover, Factory, Tile
from nippon.engine.turns.notation import read_colour, read_number, read_product, read_word

Word = TypeVar("Word", bound=str)
NONE = "none"


@dataclass(frozen=True, slots=True)
class Form:
    """Both functions also take the value so far: a line may speak of a part alone, and then writes what differs."""

    read: Callable[[list[str], Any], Any]
    write: Callable[[Any, Any], str]
    example: str
    words: Sequence[str] = ()  # all that it may hold beside numbers


def _joined(values: Iterable[object]) -> str:
    return " ".join(map(str, values)) or NONE


def _some(words: list[str]) -> list[str]:
    return [] if words == [NONE] else words


def _read_amount(words: list[str], _: int) -> int:
    """Also as yen are spoken and printed: `6k`, `6,000`."""
    typed = " ".join(words)
    if typed.startswith("+"):
        raise NotationError(f"expected the number that there is now, not the change {quoted(typed)}")
    if re.fullmatch(r"[0-9]{1,3}([ .][0-9]{3})+|[0-9]+ ?k", typed):
        typed = re.sub(r"[ .]", "", typed).replace("k", "000")
    return read_number(typed, "its value")


def _read_regions(words: list[str], _: object) -> tuple[int, ...]:
    known = [str(region) for region in names.REGIONS]
    regions = [read_word(word, known, "region") for word in _some(words)]
    return tuple(map(regions.count, known))


def _write_regions(counts: Sequence[int], _: object) -> str:
    return _joined(region for region, count in zip(names.REGIONS, counts, strict=True) for _ in range(count))


def _read_factories(words: list[str], old: Sequence[Factory]) -> tuple[Factory, ...]:
    """A factory that takes the place of another for the same product keeps its goods and its machine."""
    hyphenated = re.sub(r"([a-z])[ _-]?([0-9])", r"\1-\2", " ".join(_some(words))).split()
    ids = sorted((read_word(word, names.FACTORIES, "factory") for word in hyphenated), key=names.FACTORIES.index)
    had = {factory.product: factory for factory in old}
    return tuple(replace(had.get(names.product_of(each), Factory(each)), id=each) for each in ids)


def _read_pairs(words: list[str], known: Sequence[Word], what: str, example: str) -> dict[Word, int]:
    """A number for each word that is named. `none` is 0, and alone it names them all."""
    if words == [NONE]:
        return dict.fromkeys(known, 0)
    pairs = {}
    for word, typed in zip(words[::2], [*words[1::2], ""], strict=False):
        name, number = read_word(word, known, what), 0 if typed == NONE else whole_number(typed.strip("x"))
        if number is None or name in pairs:
            raise NotationError(f"expected each {what} once, with its number, as in '{example}'")
        pairs[name] = number
    return pairs


def on_factories(field: str) -> Form:
    """A number that each factory has. Those that the line leaves out keep theirs."""
    example = "silk=2 lens=1"

    def read(words: list[str], old: Sequence[Factory]) -> tuple[Factory, ...]:
        pairs: dict[names.Product, Any] = _read_pairs(words, names.PRODUCTS, "product", example)
        owned = [factory.product for factory in old]
        if missing := [product for product, number in pairs.items() if number and product not in owned]:
            raise NotationError(f"this seat has no factory for {listed(missing)}")
        return tuple(replace(each, **{field: pairs.get(each.product, getattr(each, field))}) for each in old)

    def write(new: Sequence[Factory], old: Sequence[Factory]) -> str:
        had = {factory.product: getattr(factory, field) for factory in old}
        changed = (each for each in new if getattr(each, field) != had.get(each.product, 0))
        return " ".join(f"{each.product}={getattr(each, field)}" for each in changed)

    return Form(read, write, example, (*names.PRODUCTS, NONE))


def _multipliers(covers: Sequence[Cover]) -> dict[names.Achievement, int]:
    return dict.fromkeys(names.ACHIEVEMENTS, 0) | {cover.achievement: cover.multiplier for cover in covers}


def _read_covers(words: list[str], old: Sequence[Cover]) -> tuple[Cover, ...]:
    multipliers = _multipliers(old) | _read_pairs(words, names.ACHIEVEMENTS, "achievement", COVERS.example)
    return tuple(Cover(*pair) for pair in multipliers.items() if pair[1])


def _write_covers(new: Sequence[Cover], old: Sequence[Cover]) -> str:
    had = _multipliers(old)
    changed = {name: multiplier for name, multiplier in _multipliers(new).items() if multiplier != had[name]}
    return ", ".join(f"{name} {f'x{number}' if number else NONE}" for name, number in changed.items())


def city(name: str) -> Form:
    """The products in order, each perhaps with a tile's value and its seat."""
    example = "silk paper=3 (seat 1) bento lens"

    def read(words: list[str], _: object) -> tuple[CitySlot, ...]:
        slots: list[list[str]] = []
        for word in words:
            if word.isdigit() and slots:
                slots[-1].append(word)
            elif word != "seat":
                slots.append([word])
        if len(slots) != names.CITY_SLOTS:
            raise NotationError("a city has a name and four products, as in 'city 1a silk paper bento lens'")
        products = [read_product(slot[0]) for slot in slots]
        if len(set(products)) != len(slots):
            raise NotationError(f"city {name} must have four different products")
        return tuple(map(CitySlot, products, [read_tile(slot[1:]) if slot[1:] else None for slot in slots]))

    def read_tile(words: list[str]) -> Tile:
        if len(words) != 2:
            raise NotationError(f"a tile has a value and then a seat, as in '{example}'")
        return Tile(value=read_number(words[0], "a tile's value"), seat=read_number(words[1], "a seat"))

    def write(slots: Sequence[CitySlot], _: object) -> str:
        return _joined(f"{s.product}={s.tile.value} (seat {s.tile.seat})" if s.tile else s.product for s in slots)

    return Form(read, write, example, names.PRODUCTS)


def piles(most: int) -> Form:
    """The reward tiles of one multiplier."""

    def read(words: list[str], _: object) -> tuple[int, ...]:
        if len(words) != len(names.PILE_KINDS):
            raise NotationError("rewards are a multiplier and its yen, coal and blueprints tiles: 'rewards x2 2 1 1'")
        counts = tuple(read_number(word, "a pile's tiles") for word in words)
        if not all(0 <= count <= most for count in counts):
            raise NotationError(f"a pile has 0 to {most} tiles, not {listed(counts, 'and')}")
        return counts

    return Form(read, lambda counts, _: _joined(counts), "2 1 1")


NUMBER = Form(_read_amount, lambda number, _: str(number), "3")
YES_OR_NO = Form(
    lambda words, _: read_word(" ".join(words), ("yes", "no"), "answer") == "yes",
    lambda value, _: "yes" if value else "no",
    "yes",
    ("yes", "no"),
)
WORKERS = Form(
    lambda words, _: tuple(sorted(map(read_colour, _some(words)), key=names.COLOURS.index)),
    lambda colours, _: _joined(colours),
    "red red blue",
    (*names.COLOURS, NONE),
)
CONTRACTS = Form(
    lambda words, _: tuple(sorted(read_number(word, "a contract") for word in _some(words))),
    lambda contracts, _: _joined(contracts),
    "1 4",
    (NONE,),
)
REGIONS = Form(_read_regions, _write_regions, "1 3 3", (NONE,))
FACTORIES = Form(
    _read_factories, lambda new, _: _joined(each.id for each in new), "silk-2 lens-1", (*names.PRODUCTS, NONE)
)
COVERS = Form(_read_covers, _write_covers, "yen x3, ships x2", (*names.ACHIEVEMENTS, NONE))
