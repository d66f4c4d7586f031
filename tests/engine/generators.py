"""Component sets and tables that no game would produce, but that the engine must accept."""

import random
from functools import cache

from nippon.engine import CitySlot, Components, Cover, Factory, PlayerBoard, Table, Tile, names
from nippon.engine.bridge.validation import MAX_AMOUNT
from nippon.engine.components.effects import EFFECTS, GAINS, ONE_OF, TRIGGERS
from tests.engine.support import toml_text
from tests.helpers import reference_set

SET_NAMES = ("shipped", "scarce", "effects", "smallest", "largest", "mixed-1", "mixed-2", "mixed-3")

_GAINS = [effect.key for effect in GAINS]
_LASTING = [effect.key for effect in EFFECTS if effect.group == "lasting"]
_IN_YEN = {effect.key for effect in EFFECTS if effect.is_yen}


@cache
def component_set(name):
    if name in ("shipped", "scarce", "effects"):
        return reference_set("standard" if name == "shipped" else name)
    generator = random.Random(name)

    def mixed(low, high):
        return generator.choice((low, high, *(generator.randint(low, low + (high - low) // 8 + 1) for _ in range(4))))

    pick = {"smallest": min, "largest": max}.get(name, lambda low, high: min(high, mixed(low, high)))
    return Components(toml_text(_document(name, pick, generator)))


def _document(name, pick, generator):
    """A components file whose every number is `pick(lowest allowed, highest allowed)`."""

    def yen():
        return pick(0, 100_000)

    def counts(length):
        return [pick(0, 100) for _ in range(length)]

    def amounts(*keys):
        return {key: yen() if key in _IN_YEN else pick(0, 100) for key in keys}

    def starred(length):
        return {"values": counts(length), "stars": counts(length)}

    def board(players):
        row_size = pick(1, 8)
        needed = -(-(per_slot + 4 * max(per_slot, row_size) + players * max_held) // 6)
        return {
            "workers_per_colour": pick(needed, 40),
            "rows": pick(0, 6),
            "row_size": row_size,
            "rewards_removed": generator.choice((0, pick(0, 3 * per_pile))),
            "tiles_per_city": pick(1, 4),
            "transport_spaces": pick(1, 48),
            "region_vp": [counts(pick(1, 5)) for _ in range(3)],
        }

    def level(number):
        low = pick(1, 13)
        middle = pick(low + 1, 14)
        influence = [low, middle, pick(middle + 1, 15)]
        return {"products": products[number - 1 :: 3], "influence": influence, **amounts("knowledge", "coal")}

    def factory():
        once = amounts(*_GAINS, "goods", "machines", generator.choice(ONE_OF))
        if once.get("multiplier"):
            once["multiplier"] = pick(2, 5)
        triggers = {
            trigger: {str(action): amounts(*_GAINS) for action in generator.sample(list(actions), 2)}
            for trigger, actions in TRIGGERS.items()
        }
        return {"once": once, "lasting": amounts(*_LASTING), **triggers}

    per_slot, max_held, per_pile, storage = pick(1, 8), pick(1, 12), pick(0, 30), pick(1, 15)
    products = generator.sample(names.PRODUCTS, 6)
    levels = {str(number): level(number) for number in (1, 2, 3)}
    tile_values = [value for level in levels.values() for value in level["influence"]]
    return {
        "format": 1,
        "name": name,
        "start": {"vp": counts(4), **amounts("yen", "coal", "blueprints")},
        "players": {str(players): board(players) for players in names.PLAYER_COUNTS},
        "workers": {"per_slot": per_slot, "max_held": max_held},
        "costs": {
            **{key: yen() for key in ("factory", "machine", "transport", "wage")},
            "track_steps": [yen(), yen(), yen()],
            "unpaid_wage_vp": pick(0, 100),
            "upgrade_blueprints": pick(1, 100),
        },
        "tracks": {
            "income": {"values": [yen() for _ in range(pick(1, 40))]},
            "coal": starred(pick(1, 40)),
            "knowledge": starred(pick(1, 40)),
        },
        "goods": {"storage": storage},
        "levels": levels,
        "influence": {"tiles": [pick(1, 15), *tile_values]},
        "regions": {"bonus": [amounts(*_GAINS) for _ in names.REGIONS]},
        "cities": {"foreign": counts(4), "tiles": [generator.sample(products, 4) for _ in range(pick(8, 100))]},
        "transport": {
            **amounts("ship_vp", "train_influence"),
            "ship_places": pick(0, 5),
            "trains_need_tile": bool(pick(0, 1)),
            "column_income": counts(6),
            "ship_stars": counts(7),
            "train_stars": counts(7),
        },
        "rewards": {
            "per_pile": per_pile,
            "extra_tiles": pick(0, 100),
            "best_multiplier": [(0, 2, 3, 4, 5)[pick(0, 4)] for _ in range(max_held + 1)],
            "bonus": amounts("yen", "coal", "blueprints"),
        },
        "achievements": {
            "uncovered": dict(zip(names.ACHIEVEMENTS, counts(9), strict=True)),
            "yen_per_unit": generator.choice((1, pick(1, 100_000))),
            "contracts_per_unit": pick(1, 8),
            "region_units": counts(5),
        },
        "contracts": {
            str(number): {"goods": [pick(1, storage) for _ in range(pick(1, 6))], **amounts(*_GAINS)}
            for number in names.CONTRACTS
        },
        "factories": {name: factory() for name in names.FACTORIES},
        "end": {"tie": ("share", "last")[pick(0, 1)]},
    }


def random_table(components, players, seed, wealth=MAX_AMOUNT):
    """A consistent table with every piece dealt at random, and amounts up to `wealth`."""
    return _Dealer(components.numbers, players, random.Random(seed), wealth).table()


class _Dealer:
    def __init__(self, numbers, players, generator, wealth):
        self.numbers, self.players, self.random, self.wealth = numbers, players, generator, wealth
        self.limits = numbers.for_players(players)
        self.has_wild_goods = any(effects.once.wild_goods for effects in numbers.factories.values())
        self.bag = self.shuffled(names.COLOURS * self.limits.workers_per_colour)
        self.hands = [self.shuffled(numbers.influence.tiles) for _ in range(players)]
        self.factories = {product: self.shuffled("1234") for product in names.PRODUCTS}
        self.spaces = [self.limits.transport_spaces] * 4
        kinds = names.PILE_KINDS * numbers.rewards.per_pile
        self.rewards = self.shuffled(
            (multiplier, kind)
            for multiplier in names.MULTIPLIERS
            for kind in generator.sample(kinds, numbers.rewards_left(players))
        )

    def shuffled(self, items):
        items = list(items)
        self.random.shuffle(items)
        return items

    def up_to(self, most):
        return self.random.choice((0, most, self.random.randint(0, most), self.random.randint(0, most)))

    def some(self, items):
        return self.random.sample(items, self.up_to(len(items)))

    def take(self, pile, count):
        return tuple(pile.pop() for _ in range(min(count, len(pile))))

    def table(self):
        slots = tuple(self.take(self.bag, 1 + self.up_to(self.numbers.workers.per_slot - 1)) for _ in range(5))
        boards = tuple(self.board() for _ in range(self.players))
        on_offer = self.some(self.rewards)
        marker = self.random.randint(1, 6)
        return Table(
            players=boards,
            cities=tuple(self.city() for _ in names.CITIES),
            slots=slots,
            rows=tuple(self.take(self.bag, self.up_to(self.limits.row_size)) for _ in range(self.limits.rows)),
            rewards=tuple(tuple(on_offer.count((x, kind)) for kind in names.PILE_KINDS) for x in names.MULTIPLIERS),
            extra_tiles=self.up_to(self.numbers.rewards.extra_tiles),
            marker=marker,
            seat_to_move=self.random.randrange(self.players),
            final_turns_left=self.random.randint(1, 3 * self.players) if marker == 6 else 0,
            turns_played=self.up_to(599),
        )

    def board(self):
        numbers, achievements = self.numbers, self.some(names.ACHIEVEMENTS)
        tiles = self.take(self.rewards, len(achievements))
        covers = {name: multiplier for name, (multiplier, _) in zip(achievements, tiles, strict=False)}
        factories = tuple(
            Factory(f"{product}-{self.factories[product].pop()}", self.up_to(numbers.goods.storage), self.up_to(2))
            for product in self.some(names.PRODUCTS)
        )
        for tile in filter(None, (numbers.factories[factory.id].once.multiplier for factory in factories)):
            name = self.random.choice(names.ACHIEVEMENTS[: self.random.choice((1, 9))])
            covers[name] = min(100, covers.get(name, 1) * tile)
        return PlayerBoard(
            vp=self.up_to(self.wealth) * self.random.choice((-1, 1)),
            yen=self.up_to(self.wealth),
            coal=self.up_to(self.random.choice((10, self.wealth))),
            blueprints=self.up_to(self.random.choice((4, 4, self.wealth))),
            **{f"{track}_step": self.up_to(numbers.track_top(track)) for track in names.TRACKS},
            workers=self.take(self.bag, self.up_to(numbers.workers.max_held)),
            factories=factories,
            spare_machines=self.up_to(12),
            contracts_fulfilled=tuple(self.some(names.CONTRACTS)),
            ships=self.pieces(),
            trains=self.pieces(),
            achievements=tuple(Cover(*cover) for cover in covers.items()),
            wild_goods=self.up_to(self.random.choice((2, 4, 15))) if self.has_wild_goods else 0,
        )

    def pieces(self):
        built = [0] * 4
        for region in self.random.choices(range(4), k=self.up_to(6)):
            if self.spaces[region]:
                self.spaces[region] -= 1
                built[region] += 1
        return tuple(built)

    def city(self):
        seats = self.random.choices(range(self.players), k=self.up_to(self.limits.tiles_per_city))
        tiles = [Tile(seat, value) for seat in seats for value in self.take(self.hands[seat], 1)]
        slots = self.shuffled(tiles + [None] * (4 - len(tiles)))
        return tuple(map(CitySlot, self.random.sample(names.PRODUCTS, 4), slots))
