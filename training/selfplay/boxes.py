"""Randomly varied component sets, so that the network learns what things do, and not one box by heart."""

import json
import random
from collections.abc import Mapping
from itertools import accumulate
from typing import Any

from nippon.engine import Components

_ONCE = {
    "yen": (3000, 4000, 5000, 8000),
    "coal": (2, 3, 4),
    "blueprints": (1, 2, 3),
    "vp": (3, 5, 8),
    "income_steps": (1, 2, 3),
    "coal_steps": (1, 2, 3),
    "knowledge_steps": (1, 2, 3),
    "goods": (1, 2, 3),
    "machines": (1, 2),
    "ships": (1, 2, 3),
    "trains": (1, 2, 3),
}
_LASTING = {
    "income_yen": (1000, 2000, 3000),
    "income_coal": (1, 2),
    "free_wages": (1, 2),
    "knowledge_steps": (1, 2),
    "mines_steps": (1, 2),
    "coal_discount": (1, 2),
    "extra_goods": (1,),
    "machine_discount": (1000, 2000, 3000),
    "transport_discount": (1000, 2000, 3000),
    "export_yen": (1000, 2000, 3000),
    "export_vp": (1, 2, 3),
    "market_vp": (1, 2),
    "ship_vp": (1, 2),
    "train_influence": (1, 2),
}
_EFFECTS = [("once", *effect) for effect in _ONCE.items()] + [("lasting", *effect) for effect in _LASTING.items()]
_NEEDS = ([1], [2], [3], [4], [1, 1], [2, 1], [2, 2], [3, 2], [3, 3], [1, 1, 1], [2, 1, 1], [2, 2, 2], [1, 1, 1, 1])


def varied_components(seed: int) -> Components:
    """The shipped set with its stand-ins redrawn, and now and then a likely or a confirmed number too."""
    generator = random.Random(seed)
    numbers = Components.default().numbers.model_dump(mode="json", exclude_defaults=True, exclude={"provenance"})
    numbers["name"] = f"varied-{seed}"
    for vary in (_vary_tracks, _vary_contracts, _vary_factories, _vary_map, _vary_scoring, _vary_prices):
        vary(numbers, generator)
    return Components("".join(f"{key} = {_toml(value)}\n" for key, value in numbers.items()))


def _toml(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{key} = {_toml(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value)


def _rising(generator: random.Random, length: int, first: int, last: int) -> list[int]:
    """Values from `first` to `last`, with about even rises."""
    bend = generator.uniform(0.8, 1.7)
    rises = [(index + 1) ** (bend - 1) * generator.uniform(0.5, 1.5) for index in range(length - 1)]
    return [round(first + (last - first) * height / sum(rises)) for height in accumulate(rises, initial=0.0)]


def _vary_tracks(numbers: dict[str, Any], generator: random.Random) -> None:
    tracks = numbers["tracks"]
    length = generator.randint(9, 20)
    tracks["income"]["values"] = [
        1000 * yen for yen in _rising(generator, length, 12, length + generator.randint(9, 20))
    ]
    for track, first, last in (("coal", 2, generator.randint(7, 13)), ("knowledge", 1, generator.choice((6, 6, 6, 7)))):
        length = generator.randint(8, 16)
        stars = _rising(generator, length, -generator.randint(0, 2), generator.randint(3, 6))
        tracks[track] = {"values": _rising(generator, length, first, last), "stars": [max(0, star) for star in stars]}


def _vary_contracts(numbers: dict[str, Any], generator: random.Random) -> None:
    for contract, goods in zip(numbers["contracts"], sorted(generator.choices(_NEEDS, k=8), key=sum), strict=True):
        worth = (sum(goods) + len(goods) / 2) * generator.uniform(0.7, 1.4)
        in_vp = generator.choices((0, 0.5, 1), (6, 1, 2) if sum(goods) < 4 else (2, 1, 6))[0]
        numbers["contracts"][contract] = {
            "goods": goods,
            "yen": 1000 * round(1.4 * worth * (1 - in_vp)),
            "vp": round(1.4 * worth * in_vp),
            "income_steps": min(4, round(worth * generator.uniform(0.1, 0.55))),
        }


def _vary_factories(numbers: dict[str, Any], generator: random.Random) -> None:
    factories = numbers["factories"]
    shuffled = generator.sample(list(factories.values()), len(factories))
    redrawn = generator.random()
    for factory, effects in zip(list(factories), shuffled, strict=True):
        if generator.random() < redrawn:
            effects = {"once": {}, "lasting": {}}
            for when, key, amounts in generator.sample(_EFFECTS, generator.choices((0, 1, 2), (1, 8, 2))[0]):
                effects[when][key] = generator.choice(amounts)
            if "ships" in effects["once"]:
                effects["once"].pop("trains", None)
        factories[factory] = effects


def _vary_map(numbers: dict[str, Any], generator: random.Random) -> None:
    generator.shuffle(numbers["regions"]["bonus"])
    if generator.random() < 0.3:
        kinds = generator.choices(("yen", "coal", "blueprints", "vp"), k=4)
        numbers["regions"]["bonus"] = [{kind: generator.choice(_ONCE[kind][:3])} for kind in kinds]
    products = [product for level in numbers["levels"].values() for product in level["products"]]
    numbers["cities"]["tiles"] = [generator.sample(products, 4) for _ in range(9)]
    more_spaces = generator.randint(-2, 2)
    for table in numbers["players"].values():
        table["transport_spaces"] += more_spaces
    if generator.random() < 0.2:
        numbers["influence"]["tiles"] = [*range(1, 8), *generator.choices(range(1, 8), k=3)]


def _vary_scoring(numbers: dict[str, Any], generator: random.Random) -> None:
    transport, achievements = numbers["transport"], numbers["achievements"]
    for stars in ("ship_stars", "train_stars"):
        transport[stars] = _rising(generator, 7, 0, generator.randint(3, 6))
    transport["column_income"] = generator.choices((0, 1, 2), (1, 4, 1), k=6)
    achievements["region_units"] = generator.choice(
        ([0, 0, 0, 0, 4], [0, 1, 2, 3, 4], [0, 0, 1, 2, 3], [0, 0, 0, 0, 3])
    )
    unpaid = generator.choice((0, 0, 0.4, 1, 1))
    achievements["uncovered"] = {key: int(generator.random() >= unpaid) for key in achievements["uncovered"]}
    if generator.random() < 0.1:
        transport["ship_places"] = generator.choice((0, 1, 3))
        transport["trains_need_tile"] = generator.random() < 0.5
    if generator.random() < 0.25:
        first, fall = generator.randint(7, 12), generator.uniform(0.55, 0.8)
        places = range(generator.randint(3, 4))
        for table in numbers["players"].values():
            table["region_vp"] = [[round(first * rise * fall**place) for place in places] for rise in (1, 1.5, 2)]


def _vary_prices(numbers: dict[str, Any], generator: random.Random) -> None:
    if generator.random() < 0.2:
        for level in numbers["levels"].values():
            level["coal"] += generator.randint(-1, 1)
    if generator.random() < 0.2:
        bonus = {kind: generator.choice(_ONCE[kind][:3]) for kind in ("yen", "coal", "blueprints")}
        numbers["rewards"]["bonus"] = bonus
    if generator.random() < 0.15:
        for price in ("factory", "machine", "transport", "wage"):
            numbers["costs"][price] += 1000 * generator.randint(-1, 1)
    if generator.random() < 0.1:
        numbers["players"]["4"]["rows"] = 3
