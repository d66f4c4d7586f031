"""Why a step is refused, as a sentence with the numbers in it."""

from collections.abc import Iterable, Sequence

from nippon.common.text import counted, listed
from nippon.engine import names
from nippon.engine.bridge import tally
from nippon.engine.bridge.cursor import Cursor
from nippon.engine.bridge.packing import unpack
from nippon.engine.components.schema import Numbers
from nippon.engine.names import Achievement, Action, Colour, Product, RewardKind, Track
from nippon.engine.rules.constants import UPGRADE, Phase
from nippon.engine.turns.choices import choices_from
from nippon.engine.turns.reading import extended
from nippon.engine.turns.turn import Placement, Reward, Turn


class Objections:
    """Looks at a turn under way. Each method gives the reason against one choice, or None if it finds none."""

    def __init__(self, cursor: Cursor, numbers: Numbers, so_far: Turn) -> None:
        self.cursor = cursor
        self.numbers = numbers
        self.so_far = so_far
        self.table = unpack(cursor)
        self.limits = numbers.for_players(len(self.table.players))
        self.player = self.table.players[cursor.seat]
        self.outlook = tally.outlook(cursor, cursor.seat)
        self.seat = f"seat {cursor.seat}"

    def missing(self) -> str:
        """What an incomplete turn needs next."""
        turn, steps = self.so_far, [step for step in self.cursor.legal_steps() if step < UPGRADE]
        if self.cursor.phase == Phase.PUSHED_OUT:
            options = listed(extended(turn, self.cursor, step).placements[-1] for step in steps)
            return f"the city's lowest tiles are tied, so name the one that goes back: {options}"
        if self.cursor.phase == Phase.REGION:
            return f"'{turn}' is incomplete: it needs a tile, like 2a:silk=3"
        needs = _NEEDS.get(Phase(self.cursor.phase), "more")
        start = f"'{turn}' is incomplete: it" if str(turn) else "the turn is empty: it"
        return f"{start} needs {needs}, as in '{next(choices_from(self.cursor, self.numbers, turn)).turn}'"

    def upgrade(self, track: Track) -> str | None:
        price = self.numbers.costs.upgrade_blueprints
        if self.player.step(track) == self.numbers.track_top(track):
            return f"{self.seat} is at the top of that track"
        if self.player.blueprints < price:
            return f"it costs {counted(price, 'blueprint')}; {self.seat} has {self.player.blueprints}"
        return None

    def room_for_worker(self) -> str | None:
        if (held := len(self.player.workers)) >= self.numbers.workers.max_held:
            return f"{self.seat} holds {counted(held, 'worker')}, the most allowed, and must consolidate"
        return None

    def action(self, action: Action) -> str | None:
        if action is Action.CONSOLIDATE:
            return None
        if reason := self.room_for_worker():
            return reason
        match action:
            case Action.KNOWLEDGE | Action.MINES:
                return _unless_any(self.track_steps(count, action) for count in (1, 2, 3))
            case Action.INVEST:
                summary = f"none on offer suits {self.seat}'s means and factories"
                return _unless_any(map(self.factory, names.FACTORIES), summary)
            case Action.PRODUCE:
                owned = [factory.product for factory in self.player.factories]
                reasons = list(map(self.product, owned))
                return None if None in reasons else "; ".join(filter(None, reasons)) or f"{self.seat} has no factory"
            case Action.MACHINERY:
                return self._machine_purchase()
            case Action.SHIPS | Action.TRAINS:
                return _unless_any((self.site(region, action) for region in names.REGIONS), "every region is full")
            case Action.EXPORT:
                return _unless_any(map(self.contract, names.CONTRACTS), f"no open contract suits {self._exports()}")
            case _:
                return _unless_any(map(self.placement, self._all_placements()), f"no slot suits {self._goods()}")

    def worker(self, colour: Colour) -> str | None:
        slot = names.slot_of(self.so_far.action or Action.KNOWLEDGE)
        present = self.table.slots[slot]
        return None if colour in present else f"slot {slot + 1} has {listed(present, 'and')}"

    def track_steps(self, count: int, action: Action | None = None) -> str | None:
        track = Track.KNOWLEDGE if (action or self.so_far.action) is Action.KNOWLEDGE else Track.COAL
        room = self.numbers.track_top(track) - self.player.step(track)
        if count > room:
            return f"bought steps must fit, and {self.seat} is {counted(room, 'step')} from the top of the track"
        return self._price(self.numbers.costs.track_steps[count - 1])

    def factory(self, factory: str) -> str | None:
        product = names.product_of(factory)
        needed = self.numbers.level(product).knowledge
        if reason := self._price(self.numbers.costs.factory):
            return reason
        if own := self.player.factory_for(product):
            return f"a player has one factory for each product, and {self.seat} has {own.id}"
        for seat, player in enumerate(self.table.players):
            if any(owned.id == factory for owned in player.factories):
                return f"seat {seat} has it"
        if self.outlook.knowledge + self.player.blueprints < needed:
            means = f"knowledge {self.outlook.knowledge} and {counted(self.player.blueprints, 'blueprint')}"
            return f"it needs knowledge {needed}; {self.seat} has {means}"
        return None

    def site(self, region: int, action: Action | None = None) -> str | None:
        vehicles = str(action or self.so_far.action)
        most, price = names.MOST_PER_ACTION, self.outlook.transport_price
        if self.so_far.factory:
            once = self.numbers.factories[self.so_far.factory].once
            vehicles, most, price = "trains" if once.trains else "ships", once.ships + once.trains, 0
            if len(self.so_far.regions) >= most:
                gift = f"at most {counted(most, f'free {vehicles[:-1]}')}" if most else "no free ships or trains"
                return f"{self.so_far.factory} gives {gift}"
        if reason := self._room_for_more(self.so_far.regions, most, vehicles):
            return reason
        if region in self.so_far.regions:
            return f"the {vehicles} of one turn go to different regions"
        if sum(getattr(self.player, vehicles)) == names.PIECES:
            return f"{self.seat} has built all {names.PIECES} {vehicles}"
        pieces = sum(player.ships[region - 1] + player.trains[region - 1] for player in self.table.players)
        full = f"all {pieces} spaces of region {region} are taken" if pieces >= self.limits.transport_spaces else None
        return self._price(price) or full

    def product(self, product: Product) -> str | None:
        if reason := self._room_for_more(self.so_far.products, names.MOST_PER_ACTION, "factories"):
            return reason
        if (factory := self.player.factory_for(product)) is None:
            return f"{self.seat} has no {product} factory"
        if product in self.so_far.products:
            return "a factory runs once in a turn"
        if factory.goods >= self.numbers.goods.storage:
            return f"{factory.id} is full, with {counted(factory.goods, 'good')}"
        cost = tally.coal_cost(self.cursor, names.FACTORIES.index(factory.id))
        if cost > self.player.coal:
            return f"{factory.id} needs {cost} coal, and {self.seat} has {self.player.coal}"
        return None

    def machine(self, place: Product | None) -> str | None:
        if reason := self._room_for_more(self.so_far.machines, names.MOST_PER_ACTION, "machine steps"):
            return reason
        raisable = [factory.product for factory in self.player.factories if factory.machine < names.BEST_MACHINE]
        if place is None and raisable:
            return f"a step is kept only when no factory can be raised, and {listed(raisable, 'and')} can"
        if place is not None and place not in raisable:
            return "it is at +2" if self.player.factory_for(place) else f"{self.seat} has no {place} factory"
        return self._machine_purchase()

    def contract(self, number: int) -> str | None:
        amounts = self.numbers.contract(number).goods
        if reason := self._room_for_more(self.so_far.deliveries, names.MOST_PER_ACTION, "contracts"):
            return reason
        if number in self.player.contracts_fulfilled:
            return f"{self.seat} has already fulfilled it"
        if self._wild_goods_needed(amounts, ()) > self.player.wild_goods:
            source = "different factories" if len(amounts) > 1 else "one factory"
            return f"it takes {listed(amounts, 'and')} from {source}, which is beyond {self._exports()}"
        return None

    def supplier(self, product: Product | None, wild_goods: int = 0) -> str | None:
        """Against paying the next amount from a factory and so many wild goods, or with None from wild goods alone."""
        delivery = self.so_far.deliveries[-1]
        amounts = self.numbers.contract(delivery.contract).goods
        if len(delivery.products) == len(amounts):
            return f"the contract takes goods from {counted(len(amounts), 'factory', 'factories')}"
        amount, *later = amounts[len(delivery.products) :]
        if product is None:
            if wild_goods not in (0, amount):
                return f"'wild' pays all {amount} of this amount; for a part, name the factory too, like silk*1"
            wild_goods = amount
        elif product in delivery.products:
            return "each amount comes from a different factory"
        elif wild_goods < 0:
            return "the number of wild goods can't be below 0"
        elif wild_goods >= amount:
            return f"the amount is {amount}, so that leaves nothing for the factory; write 'wild' to pay all of it"
        elif reason := self._goods_of(product, amount - wild_goods):
            return reason
        held = self.player.wild_goods + self.cursor.move["wild_goods"]
        if wild_goods > held:
            return f"it takes {counted(wild_goods, 'wild good')}; {self.seat} has {held}"
        if self._wild_goods_needed(later, (*delivery.products, product)) > held - wild_goods:
            others = "the other factories" + " and wild goods" * bool(held)
            return f"{others} could not give the remaining {listed(later, 'and')}"
        return None

    def placement(self, placement: Placement) -> str | None:
        earlier, city = self.so_far.placements, self.table.cities[names.CITIES.index(placement.city)]
        if reason := self._room_for_more(earlier, names.MOST_PER_ACTION, "tiles"):
            return reason
        if earlier and earlier[0].city[0] != placement.city[0]:
            return f"all tiles of a turn go to one region, here region {earlier[0].city[0]}"
        slot = next((slot for slot in city if slot.product == placement.product), None)
        if slot is None:
            return f"{placement.city} has slots for {listed((slot.product for slot in city), 'and')}"
        values = self.numbers.level(placement.product).influence
        if placement.value not in values:
            return f"1, 2 or 3 goods of {placement.product} pay for a tile of {listed(values)}"
        if reason := self._goods_of(placement.product, values.index(placement.value) + 1):
            return reason
        if placement.value not in self.outlook.tiles_in_hand:
            return f"{self.seat} has no {placement.value} in hand, only {listed(self.outlook.tiles_in_hand, 'and')}"
        tiles = [other.tile.value for other in city if other.tile]
        if slot.tile and placement.value <= slot.tile.value:
            return f"the tile must be higher than the {slot.tile.value} on that slot"
        if not slot.tile and len(tiles) >= self.limits.tiles_per_city and placement.value <= min(tiles):
            return f"{placement.city} is full, so the tile must be higher than its lowest, {min(tiles)}"
        return None

    def reward(self, reward: Reward) -> str | None:
        best, workers = self.outlook.best_multiplier, counted(len(self.player.workers), "worker")
        if self.cursor.phase != Phase.REWARD:
            return "no reward is due, for want of workers or of tiles; write 'consolidate' alone"
        if reward.kind == RewardKind.EXTRA:
            if any(map(any, self.table.rewards)):
                return "extra tiles are taken only when no reward tile at all is left"
            return None if reward.multiplier == names.MULTIPLIERS[0] else "extra tiles are x2"
        if reward.multiplier > best:
            return f"with {workers} the best multiplier is x{best}"
        piles = dict(zip(names.PILE_KINDS, self.table.rewards[names.MULTIPLIERS.index(reward.multiplier)], strict=True))
        if not piles[reward.kind]:
            return f"none is left; {self.seat} can take {listed(self._rewards_within(best))}"
        return None

    def achievement(self, achievement: Achievement) -> str | None:
        if factory := self.so_far.factory:
            return None if self.numbers.factories[factory].once.multiplier else f"{factory} gives no multiplier tile"
        covered = [cover.achievement for cover in self.player.achievements]
        if len(covered) == len(names.ACHIEVEMENTS):
            return "all nine are covered, so leave the achievement out"
        free = listed(other for other in names.ACHIEVEMENTS if other not in covered)
        return f"it has a tile; {self.seat} can cover {free}" if achievement in covered else None

    def _rewards_within(self, best: int) -> list[str]:
        offers = [
            f"{kind} x{multiplier}"
            for multiplier, piles in zip(names.MULTIPLIERS, self.table.rewards, strict=True)
            for kind, count in zip(names.PILE_KINDS, piles, strict=True)
            if count and multiplier <= best
        ]
        return offers or ["extra x2"]

    def _price(self, yen: int) -> str | None:
        return f"it costs {yen} yen; {self.seat} has {self.player.yen}" if yen > self.player.yen else None

    def _room_for_more(self, done: tuple[object, ...], most: int, what: str) -> str | None:
        return f"an action takes at most {most} {what}" if len(done) >= most else None

    def _machine_purchase(self) -> str | None:
        steps = self.player.spare_machines + sum(factory.machine for factory in self.player.factories)
        if steps >= names.MACHINE_LIMIT:
            return f"{self.seat} has {steps} machine steps, and none can be bought from {names.MACHINE_LIMIT} on"
        return self._price(self.outlook.machine_price)

    def _goods(self) -> str:
        stock = [f"{factory.goods} {factory.product}" for factory in self.player.factories if factory.goods]
        return f"{self.seat}'s goods ({listed(stock, 'and')})"

    def _exports(self) -> str:
        wild_goods = self.player.wild_goods
        return self._goods() + f" and {counted(wild_goods, 'wild good')}" * bool(wild_goods)

    def _goods_of(self, product: Product, amount: int) -> str | None:
        if (factory := self.player.factory_for(product)) is None:
            return f"{self.seat} has no {product} factory"
        return f"it takes {amount} {product}; {self.seat} has {factory.goods}" if factory.goods < amount else None

    def _wild_goods_needed(self, amounts: Sequence[int], used: Sequence[Product | None]) -> int:
        stocks = [factory.goods for factory in self.player.factories if factory.product not in used]
        return tally.wild_goods_needed(stocks, amounts)

    def _all_placements(self) -> Iterable[Placement]:
        for name, city in zip(names.CITIES, self.table.cities, strict=True):
            for slot in city:
                yield from (
                    Placement(name, slot.product, value) for value in self.numbers.level(slot.product).influence
                )


def _unless_any(reasons: Iterable[str | None], summary: str | None = None) -> str | None:
    """None if any option is open. Else the one reason that they share, the summary, or the first reason."""
    distinct = list(dict.fromkeys(reasons))
    if None in distinct:
        return None
    return summary if summary and len(distinct) > 1 else distinct[0]


_NEEDS = {
    Phase.ACTION: "a main move",
    Phase.WORKER: "a worker's colour",
    Phase.TRACK_STEPS: "the number of steps",
    Phase.FACTORY: "a factory",
    Phase.SITE: "a region",
    Phase.PRODUCT: "a factory's product",
    Phase.MACHINE: "a place for the machine step",
    Phase.CONTRACT: "a contract",
    Phase.SUPPLIER: "a factory for each of the contract's amounts",
    Phase.REWARD: "the reward that is due",
    Phase.ACHIEVEMENT: "an achievement for the tile",
}
