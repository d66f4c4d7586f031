"""A `Turn` played through the compiled steps. They alone decide what is legal; `refusals` only says why not."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from nippon.common.text import counted, listed, unknown
from nippon.engine import names
from nippon.engine.bridge.cursor import Cursor
from nippon.engine.components.schema import Numbers
from nippon.engine.errors import AmbiguousTurnError, IllegalTurnError
from nippon.engine.names import Achievement, Action, Product, RewardKind, Track
from nippon.engine.rules.constants import END_TURN, EXTRA_REWARD, REGION_SLOTS, SPARE, UPGRADE, Phase
from nippon.engine.turns.reading import extended, wild_step
from nippon.engine.turns.refusals import Objections
from nippon.engine.turns.turn import DETAIL_FIELDS, Delivery, Placement, Reward, Turn, supply_notation

T = TypeVar("T")
_ALL_DETAILS = tuple(dict.fromkeys(field for fields in DETAIL_FIELDS.values() for field in fields))
_NO_STEP = -1
_Reason = Callable[[Objections], str | None]


class Walk:
    """Plays a whole or partial turn on a copy of `start`, or raises `IllegalTurnError`."""

    def __init__(self, start: Cursor, numbers: Numbers, turn: Turn) -> None:
        self.cursor = start.copy()
        self.steps: list[int] = []
        self.turn = Turn()  # as far as it was played, in its canonical form
        self._numbers = numbers
        _check_fields(turn)
        for track in turn.upgrades_before:
            self._upgrade(track)
        if turn.action is not None:
            self._main_move(turn)
        for track in turn.upgrades_after:
            self._require_main_move_done()
            self._upgrade(track)

    def end(self) -> Cursor:
        """End the turn, which must be complete."""
        self._require_main_move_done()
        self.cursor.take(END_TURN)
        self.steps.append(END_TURN)
        return self.cursor

    def _objections(self) -> Objections:
        return Objections(self.cursor, self._numbers, self.turn)

    def _take(self, phase: int, step: int, what: str, why: _Reason) -> None:
        if self.cursor.phase != phase or not self.cursor.allows(step):
            raise IllegalTurnError(f"cannot {what}: {why(self._objections())}")
        self.turn = extended(self.turn, self.cursor, step)
        self.cursor.take(step)
        self.steps.append(step)

    def _require_main_move_done(self) -> None:
        if not self.cursor.allows(END_TURN):
            ambiguous = self.cursor.phase == Phase.PUSHED_OUT
            raise (AmbiguousTurnError if ambiguous else IllegalTurnError)(self._objections().missing())

    def _upgrade(self, track: Track) -> None:
        step = UPGRADE + _index(track, names.TRACKS, "track")
        self._take(self.cursor.phase, step, f"upgrade {track}", partial(Objections.upgrade, track=track))

    def _main_move(self, turn: Turn) -> None:
        action = names.ACTIONS[step := _index(turn.action, names.ACTIONS, "move")]
        what, why = _first_part(turn) or (_VERBS[action], partial(Objections.action, action=action))
        self._take(Phase.ACTION, step, what, lambda objections: objections.room_for_worker() or why(objections))
        if turn.reward is not None:
            self._reward(turn.reward)
        if turn.worker is not None:
            step = _index(turn.worker, names.COLOURS, "worker colour")
            what = f"take a {turn.worker} worker for {action}"
            self._take(Phase.WORKER, step, what, partial(Objections.worker, colour=turn.worker))
            self._details(turn)
        elif any(getattr(turn, field) for field in _ALL_DETAILS if field != "reward"):
            self._require_main_move_done()

    def _details(self, turn: Turn) -> None:
        if turn.steps:
            step = _index(turn.steps, (1, 2, 3), "number of steps")
            what = f"buy {counted(turn.steps, 'step')} with {turn.action}"
            self._take(Phase.TRACK_STEPS, step, what, partial(Objections.track_steps, count=turn.steps))
        if turn.factory:
            step = _index(turn.factory, names.FACTORIES, "factory")
            why = partial(Objections.factory, factory=turn.factory)
            self._take(Phase.FACTORY, step, f"invest in {turn.factory}", why)
        elif self.cursor.phase == Phase.FACTORY and (turn.regions or turn.achievement):
            self._require_main_move_done()
        if turn.achievement:
            self._cover(turn.achievement, f"put a tile on {turn.achievement}")
        for region in turn.regions:
            step = _index(region, names.REGIONS, "region")
            self._take(Phase.SITE, step, f"build in region {region}", partial(Objections.site, region=region))
        for product in turn.products:
            step = _index(product, names.PRODUCTS, "product")
            self._take(Phase.PRODUCT, step, f"produce {product}", partial(Objections.product, product=product))
        for place in turn.machines:
            step = SPARE if place is None else _index(place, names.PRODUCTS, "product")
            what = f"put a machine on {place}" if place else "keep a spare machine"
            self._take(Phase.MACHINE, step, what, partial(Objections.machine, place=place))
        for delivery in turn.deliveries:
            self._deliver(delivery)
        for placement in turn.placements:
            self._place(placement)

    def _deliver(self, delivery: Delivery) -> None:
        if self.cursor.phase == Phase.SUPPLIER:
            self._require_main_move_done()
        number = delivery.contract
        step = _index(number, names.CONTRACTS, "contract")
        self._take(Phase.CONTRACT, step, f"fulfil contract {number}", partial(Objections.contract, number=number))
        if len(delivery.wild_goods) > len(delivery.products):
            raise IllegalTurnError(f"the delivery for contract {number} has more wild_goods than products")
        for product, wild_goods in delivery.supplies:
            self._supply(number, product, wild_goods)

    def _supply(self, contract: int, product: Product | None, wild_goods: int) -> None:
        amount = self.cursor.amount_due
        if product is None:
            steps = [wild_step(amount) if wild_goods in (0, amount) else _NO_STEP]
        else:
            steps = [_index(product, names.PRODUCTS, "product")]
            if wild_goods:
                steps.insert(0, wild_step(wild_goods) if 0 < wild_goods < amount else _NO_STEP)
        what = f"take {supply_notation(product, wild_goods)} for contract {contract}"
        for step in steps:
            self._take(Phase.SUPPLIER, step, what, partial(Objections.supplier, product=product, wild_goods=wild_goods))

    def _place(self, placement: Placement) -> None:
        if self.cursor.phase == Phase.PUSHED_OUT:
            self._require_main_move_done()
        city = _index(placement.city, names.CITIES, "city")
        product = _index(placement.product, names.PRODUCTS, "product")
        if placement.sends_back:
            _index(placement.sends_back, names.PRODUCTS, "product")
        slots = range(city * names.CITY_SLOTS, (city + 1) * names.CITY_SLOTS)
        region = slots[0] // REGION_SLOTS
        what, why = f"place {placement}", partial(Objections.placement, placement=placement)
        if self.cursor.phase == Phase.REGION:
            self._take(Phase.REGION, region, what, why)
        options = {
            (self.cursor.product_on(slot), self.cursor.tile_value(product, goods)): (goods - 1) * REGION_SLOTS
            + slot % REGION_SLOTS
            for slot in slots
            for goods in (1, 2, 3)
        }
        step = options.get((product, placement.value), _NO_STEP) if region == self.cursor.move["region"] else _NO_STEP
        before = [self.cursor.tile_on(slot) for slot in slots]
        self._take(Phase.PLACEMENT, step, what, why)
        if placement.sends_back is not None:
            self._send_back(placement, slots, before)

    def _send_back(self, placement: Placement, slots: range, before: list[int]) -> None:
        products = [names.PRODUCTS[self.cursor.product_on(slot)] for slot in slots]
        tied = self.cursor.phase == Phase.PUSHED_OUT
        changed = [index for index, slot in enumerate(slots) if before[index] not in (0, self.cursor.tile_on(slot))]
        leaving = [products[index] for index in (self.cursor.legal_steps() if tied else changed)]
        if placement.sends_back not in leaving:
            reason = f"the tile that goes back is the one on {listed(leaving)}" if leaving else "no tile goes back"
            raise IllegalTurnError(f"cannot place {placement}: {reason}")
        if tied:
            self._take(Phase.PUSHED_OUT, products.index(placement.sends_back), f"place {placement}", Objections.missing)

    def _reward(self, reward: Reward) -> None:
        kind = _index(reward.kind, tuple(RewardKind), "kind of reward")
        pile = _index(reward.multiplier, names.MULTIPLIERS, "multiplier")
        step = pile * len(names.PILE_KINDS) + kind
        if reward.kind == RewardKind.EXTRA:
            step = _NO_STEP if pile else EXTRA_REWARD
        what = f"take the reward {reward.kind} x{reward.multiplier}"
        self._take(Phase.REWARD, step, what, partial(Objections.reward, reward=reward))
        if reward.achievement is not None:
            self._cover(reward.achievement, f"cover {reward.achievement}")

    def _cover(self, achievement: Achievement, what: str) -> None:
        step = _index(achievement, names.ACHIEVEMENTS, "achievement")
        self._take(Phase.ACHIEVEMENT, step, what, partial(Objections.achievement, achievement=achievement))


_VERBS = {
    Action.KNOWLEDGE: "buy knowledge",
    Action.MINES: "buy mines",
    Action.INVEST: "invest",
    Action.PRODUCE: "produce",
    Action.MACHINERY: "buy machinery",
    Action.SHIPS: "build ships",
    Action.TRAINS: "build trains",
    Action.EXPORT: "export",
    Action.MARKET: "go to market",
    Action.CONSOLIDATE: "consolidate",
}


def _first_part(turn: Turn) -> tuple[str, _Reason] | None:
    """Where an action has many options and none is open, the reason that helps is the one against what was asked."""
    match turn:
        case Turn(factory=str(factory)) if factory in names.FACTORIES:
            return f"invest in {factory}", partial(Objections.factory, factory=factory)
        case Turn(deliveries=[Delivery(contract=number), *_]) if number in names.CONTRACTS:
            return f"fulfil contract {number}", partial(Objections.contract, number=number)
        case Turn(placements=[tile, *_]) if tile.city in names.CITIES and tile.product in names.PRODUCTS:
            return f"place {replace(tile, sends_back=None)}", partial(Objections.placement, placement=tile)
    return None


def _index(word: T, known: Sequence[T], what: str) -> int:
    if word not in known:
        raise IllegalTurnError(unknown(what, word, known))
    return known.index(word)


def _check_fields(turn: Turn) -> None:
    allowed = DETAIL_FIELDS.get(turn.action, ()) if turn.action else ()
    for field in _ALL_DETAILS:
        if getattr(turn, field) and field not in allowed:
            if turn.action not in DETAIL_FIELDS:
                raise IllegalTurnError(f"a turn with {field} needs an action: {listed(names.ACTIONS)}")
            raise IllegalTurnError(f"{turn.action} takes {listed(allowed, 'and')}, but no {field}")
