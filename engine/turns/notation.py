"""A line of notation to a `Turn`, as people type it. `str(turn)` goes the other way."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from nippon.common.text import plain, quoted, unknown, whole_number
from nippon.engine import names
from nippon.engine.errors import NotationError
from nippon.engine.names import Action, Colour, Product, RewardKind, Track
from nippon.engine.turns.turn import Delivery, Placement, Reward, Supply, Turn

Word = TypeVar("Word", bound=str)

MAX_TURN_LENGTH = 4000
_Fields = dict[str, Any]  # of a `Turn`
_LONGEST_REMEMBERED = 100
_UPGRADE = "upgrade"
_KEYWORDS = (*names.ACTIONS, _UPGRADE)
_COLOURS = {str(colour): colour for colour in names.COLOURS}
_REGIONS = tuple(map(str, names.REGIONS))
_REWARD_KINDS = tuple(RewardKind)
_SPACED_SIGN = re.compile(r" (?=[-=+:/*])|(?<=[-=+:/*]) ")
_SPACED_MULTIPLIER = re.compile(r"\bx (?=\d)")
_PLACEMENT = re.compile(r"([^:=/]+):([^:=/]+)=([^:=/]+)(?:/([^:=/]+))?")
_SPELLINGS = {"gray": "grey", "blueprint": "blueprints", "ship": "ships", "train": "trains", "mine": "mines"}


def parse_turn(text: str) -> Turn:
    """Read a whole or partial turn. Raises `NotationError`."""
    if len(text) > MAX_TURN_LENGTH:
        raise NotationError(f"a turn may have at most {MAX_TURN_LENGTH} characters, not {len(text)}")
    return _remembered(text) if len(text) <= _LONGEST_REMEMBERED else _parsed(text)


def _parsed(text: str) -> Turn:
    line = _SPACED_SIGN.sub("", plain(text.partition("#")[0].replace(",", " ")))
    main_move: _Fields = {}
    before: list[Track] = []
    after: list[Track] = []
    for first, *rest in filter(None, map(str.split, line.split(";"))):
        keyword = read_word(first, _KEYWORDS, "move")
        if keyword == _UPGRADE:
            (after if main_move else before).append(_read_upgrade(rest))
        elif main_move:
            raise NotationError(f"a turn has one main move, but this has {main_move['action']} and {keyword}")
        else:
            main_move = {"action": keyword, **_read_main_move(keyword, rest)}
    return Turn(**main_move, upgrades_before=tuple(before), upgrades_after=tuple(after))


# A game's record comes again with every turn.
_remembered = lru_cache(maxsize=8192)(_parsed)


def spelt(word: str) -> str:
    return _SPELLINGS.get(word, word)


def read_word(word: str, known: Sequence[Word], what: str) -> Word:
    try:
        return known[known.index(_SPELLINGS.get(word, word))]
    except ValueError:
        raise NotationError(unknown(what, word, known)) from None


def read_number(word: str, what: str) -> int:
    number = whole_number(word)
    if number is None:
        raise NotationError(f"expected {what} as a whole number, not {quoted(word)}")
    return number


def read_colour(word: str) -> Colour:
    return read_word(word, names.COLOURS, "worker colour")


def read_colours(colours: Iterable[str]) -> tuple[Colour, ...]:
    """Colours in any letter case, one by one or as one line."""
    words = colours.replace(",", " ").split() if isinstance(colours, str) else colours
    return tuple([_COLOURS.get(word) or read_colour(word.strip().lower()) for word in map(str, words)])


def read_product(word: str) -> Product:
    return read_word(word, names.PRODUCTS, "product")


def read_multiplier(word: str) -> int:
    number = whole_number(word.removeprefix("x").removesuffix("x"))
    if number is None or number not in names.MULTIPLIERS:
        raise NotationError(f"expected a multiplier from x2 to x5, not {quoted(word)}")
    return number


def join_multiplier(words: list[str]) -> list[str]:
    """The words, with `x 3` made one."""
    return _SPACED_MULTIPLIER.sub("x", " ".join(words)).split()


def _read_upgrade(words: list[str]) -> Track:
    if len(words) != 1:
        raise NotationError("an upgrade names one track, and ';' joins it to the rest: 'upgrade coal; consolidate'")
    return read_word(words[0], names.TRACKS, "track")


def _read_main_move(action: str, words: list[str]) -> _Fields:
    if _UPGRADE in words:
        raise NotationError("put ';' before 'upgrade', as in 'consolidate; upgrade coal'")
    if not words:
        return {}
    if action is Action.CONSOLIDATE:
        return {"reward": _read_reward(join_multiplier(words))}
    return {"worker": read_colour(words[0]), **(_read_details(action, words[1:]) if words[1:] else {})}


def _read_details(action: str, words: list[str]) -> _Fields:
    match action:
        case "knowledge" | "mines":
            if words not in (["1"], ["2"], ["3"]):
                raise NotationError(f"{action} buys 1, 2 or 3 steps, not {quoted(' '.join(words))}")
            return {"steps": int(words[0])}
        case "invest":
            return {"factory": _read_factory(words[0]), **_read_investment(words[1:])}
        case "ships" | "trains":
            return {"regions": _read_regions(words)}
        case "produce":
            return {"products": tuple(map(read_product, words))}
        case "machinery":
            places = [read_word(word, (*names.PRODUCTS, "spare"), "product") for word in words]
            return {"machines": tuple(None if place == "spare" else place for place in places)}
        case "export":
            return {"deliveries": tuple(map(_read_delivery, words))}
        case _:
            return {"placements": tuple(map(_read_placement, words))}


def _read_factory(word: str) -> str:
    product, tile = word.rstrip("0123456789-_"), word.lstrip("abcdefghijklmnopqrstuvwxyz").lstrip("-_")
    if product not in names.PRODUCTS:
        return read_word(word, names.FACTORIES, "factory")
    if f"{product}-{tile}" not in names.FACTORIES:
        raise NotationError(f"unknown factory {quoted(word)}; the {product} factories are {product}-1 to {product}-4")
    return f"{product}-{tile}"


def _read_investment(words: list[str]) -> _Fields:
    if not words or not words[0].isalpha():
        return {"regions": _read_regions(words)}
    if len(words) > 1:
        rest = quoted(" ".join(words))
        raise NotationError(f"a factory is followed by regions, like '1 3', or by one achievement, not {rest}")
    return {"achievement": read_word(words[0], names.ACHIEVEMENTS, "achievement")}


def _read_regions(words: list[str]) -> tuple[int, ...]:
    return tuple(int(read_word(word, _REGIONS, "region")) for word in words)


def _read_delivery(word: str) -> Delivery:
    number, _, products = word.partition("=")
    contract = whole_number(number)
    if contract is None or contract not in names.CONTRACTS:
        raise NotationError(f"expected a contract from 1 to 8 and its factories, like 1=silk+paper, not {quoted(word)}")
    return Delivery.of(contract, [_read_supply(supply) for supply in products.split("+")] if products else [])


def _read_supply(word: str) -> Supply:
    source, star, count = word.partition("*")
    source = read_word(source, (*names.PRODUCTS, "wild"), "product")
    wild_goods = whole_number(count) or 0
    if star and wild_goods < 1:
        raise NotationError(f"'*' is followed by how many of the goods are wild, like silk*1, not {quoted(word)}")
    return None if source == "wild" else Product(source), wild_goods


def _read_placement(word: str) -> Placement:
    found = _PLACEMENT.fullmatch(word)
    if not found:
        raise NotationError(f"expected a city, a product and a tile's value, like 2a:silk=3, not {quoted(word)}")
    city, product, value, sends_back = found.groups()
    return Placement(
        read_word(city, names.CITIES, "city"),
        read_product(product),
        read_number(value, "a tile's value"),
        read_product(sends_back) if sends_back else None,
    )


def _read_reward(words: list[str]) -> Reward:
    kind = read_word(words[0], _REWARD_KINDS, "kind of reward")
    if len(words) not in (2, 3):
        raise NotationError("a reward is a kind, a multiplier and an achievement, as in 'consolidate coal x3 ships'")
    achievement = read_word(words[2], names.ACHIEVEMENTS, "achievement") if words[2:] else None
    return Reward(kind, read_multiplier(words[1]), achievement)
