"""A `Turn` played through the compiled steps. They alone decide what is legal; `refusals` only says why not."""

cimport cython

from nippon.engine.bridge.cursor cimport Cursor
from nippon.engine.rules.state cimport (
    CHOOSE_ACHIEVEMENT, CHOOSE_ACTION, CHOOSE_CONTRACT, CHOOSE_FACTORY, CHOOSE_MACHINE, CHOOSE_PLACEMENT,
    CHOOSE_PRODUCT, CHOOSE_PUSHED_OUT, CHOOSE_REGION, CHOOSE_REWARD, CHOOSE_SITE, CHOOSE_SUPPLIER, CHOOSE_TRACK_STEPS,
    CHOOSE_WORKER, CITY_SLOTS, END_TURN, EXTRA_REWARD, MOST_PER_ACTION, REGION_SLOTS, REWARD_KINDS, SPARE, UPGRADE,
    Step,
)

from dataclasses import replace

from nippon.common.text import counted, listed, unknown
from nippon.engine import names
from nippon.engine.errors import AmbiguousTurnError, IllegalTurnError
from nippon.engine.names import Action, RewardKind
from nippon.engine.turns.reading import read_turn, wild_step
from nippon.engine.turns.refusals import Objections
from nippon.engine.turns.turn import DETAIL_FIELDS, supply_notation


cdef enum:
    NO_STEP = -1

cdef tuple REWARDS = tuple(RewardKind)
cdef tuple ALL_DETAILS = tuple(dict.fromkeys([field for fields in DETAIL_FIELDS.values() for field in fields]))
cdef dict FOREIGN_DETAILS = {
    action: [field for field in ALL_DETAILS if field not in fields] for action, fields in DETAIL_FIELDS.items()
}
cdef dict VERBS = {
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


@cython.final
cdef class Walk:
    """Plays a whole or partial turn on a copy of `start`, or raises `IllegalTurnError`."""

    cdef readonly Cursor cursor
    cdef readonly list steps
    cdef Cursor start
    cdef object numbers

    def __cinit__(self, Cursor start not None, numbers, turn):
        self.start, self.cursor, self.steps, self.numbers = start, start.copy(), [], numbers
        check_fields(turn)
        for track in turn.upgrades_before:
            self.upgrade(track)
        if turn.action is not None:
            self.main_move(turn)
        for track in turn.upgrades_after:
            self.require_main_move_done()
            self.upgrade(track)

    @property
    def turn(self):
        """As far as it was played, in its canonical form."""
        return read_turn(self.start, self.steps)

    def end(self):
        """End the turn, which must be complete."""
        self.require_main_move_done()
        self.took(self.cursor.state.phase, END_TURN)
        return self.cursor

    cdef objections(self):
        return Objections(self.cursor, self.numbers, self.turn)

    cdef bint took(self, int phase, Step step) except -1:
        if self.cursor.state.phase != phase or not self.cursor.take(step):
            return False
        self.steps.append(step)
        return True

    cdef require_main_move_done(self):
        if not self.cursor.allows(END_TURN):
            ambiguous = self.cursor.state.phase == CHOOSE_PUSHED_OUT
            raise (AmbiguousTurnError if ambiguous else IllegalTurnError)(self.objections().missing())

    cdef upgrade(self, track):
        if not self.took(self.cursor.state.phase, UPGRADE + index_of(track, names.TRACKS, "track")):
            raise refusal(f"upgrade {track}", self.objections().upgrade(track))

    cdef main_move(self, turn):
        cdef Step step = index_of(turn.action, names.ACTIONS, "move")
        action = names.ACTIONS[step]
        if not self.took(CHOOSE_ACTION, step):
            objections = self.objections()
            what, why = first_part(turn, objections) or (VERBS[action], objections.action(action))
            raise refusal(what, objections.room_for_worker() or why)
        if turn.reward is not None:
            self.reward(turn.reward)
        if turn.worker is not None:
            if not self.took(CHOOSE_WORKER, index_of(turn.worker, names.COLOURS, "worker colour")):
                raise refusal(f"take a {turn.worker} worker for {action}", self.objections().worker(turn.worker))
            self.details(turn)
        elif any([getattr(turn, field) for field in DETAIL_FIELDS[action] if field != "reward"]):
            self.require_main_move_done()

    cdef details(self, turn):
        if turn.steps and not self.took(CHOOSE_TRACK_STEPS, index_of(turn.steps, (1, 2, 3), "number of steps")):
            what = f"buy {counted(turn.steps, 'step')} with {turn.action}"
            raise refusal(what, self.objections().track_steps(turn.steps))
        if turn.factory and not self.took(CHOOSE_FACTORY, index_of(turn.factory, names.FACTORIES, "factory")):
            raise refusal(f"invest in {turn.factory}", self.objections().factory(turn.factory))
        if self.cursor.state.phase == CHOOSE_FACTORY and (turn.regions or turn.achievement):
            self.require_main_move_done()
        if turn.achievement:
            self.cover(turn.achievement, "put a tile on")
        for region in turn.regions:
            if not self.took(CHOOSE_SITE, index_of(region, names.REGIONS, "region")):
                raise refusal(f"build in region {region}", self.objections().site(region))
        for product in turn.products:
            if not self.took(CHOOSE_PRODUCT, index_of(product, names.PRODUCTS, "product")):
                raise refusal(f"produce {product}", self.objections().product(product))
        for place in turn.machines:
            if not self.took(CHOOSE_MACHINE, SPARE if place is None else index_of(place, names.PRODUCTS, "product")):
                what = f"put a machine on {place}" if place else "keep a spare machine"
                raise refusal(what, self.objections().machine(place))
        for delivery in turn.deliveries:
            self.deliver(delivery)
        for placement in turn.placements:
            self.place(placement)

    cdef deliver(self, delivery):
        if self.cursor.state.phase == CHOOSE_SUPPLIER:
            self.require_main_move_done()
        number = delivery.contract
        if not self.took(CHOOSE_CONTRACT, index_of(number, names.CONTRACTS, "contract")):
            raise refusal(f"fulfil contract {number}", self.objections().contract(number))
        if len(delivery.wild_goods) > len(delivery.products):
            raise IllegalTurnError(f"the delivery for contract {number} has more wild_goods than products")
        for product, wild_goods in delivery.supplies:
            self.supply(number, product, wild_goods)

    cdef supply(self, contract, product, wild_goods):
        amount = self.cursor.amount_due
        if product is None:
            steps = [wild_step(amount) if wild_goods in (0, amount) else NO_STEP]
        else:
            steps = [index_of(product, names.PRODUCTS, "product")]
            if wild_goods:
                steps.insert(0, wild_step(wild_goods) if 0 < wild_goods < amount else NO_STEP)
        for step in steps:
            if not self.took(CHOOSE_SUPPLIER, step):
                what = f"take {supply_notation(product, wild_goods)} for contract {contract}"
                raise refusal(what, self.objections().supplier(product, wild_goods))

    cdef place(self, placement):
        if self.cursor.state.phase == CHOOSE_PUSHED_OUT:
            self.require_main_move_done()
        cdef int slot, first = index_of(placement.city, names.CITIES, "city") * CITY_SLOTS
        cdef int product = index_of(placement.product, names.PRODUCTS, "product")
        if placement.sends_back:
            index_of(placement.sends_back, names.PRODUCTS, "product")
        self.took(CHOOSE_REGION, first // REGION_SLOTS)  # only before the first tile
        before = [self.cursor.state.map.tile[slot] for slot in range(first, first + CITY_SLOTS)]
        if not self.took(CHOOSE_PLACEMENT, self.placing_step(first, product, placement.value)):
            raise refusal(f"place {placement}", self.objections().placement(placement))
        if placement.sends_back is not None:
            self.send_back(placement, first, before)

    cdef Step placing_step(self, int first, int product, value) except -2:
        """Of two numbers of goods that give the value, the higher."""
        cdef Step step = NO_STEP
        cdef int slot, goods
        for slot in range(first, first + CITY_SLOTS):
            if slot // REGION_SLOTS == self.cursor.state.move.region and self.cursor.state.map.product[slot] == product:
                for goods in range(MOST_PER_ACTION):
                    if self.cursor.compiled.box.products[product].influence[goods] == value:
                        step = goods * REGION_SLOTS + slot % REGION_SLOTS
        return step

    cdef send_back(self, placement, int first, list before):
        cdef Cursor cursor = self.cursor
        products = [names.PRODUCTS[cursor.product_on(first + index)] for index in range(CITY_SLOTS)]
        tied = cursor.state.phase == CHOOSE_PUSHED_OUT
        changed = [index for index in range(CITY_SLOTS) if before[index] not in (0, cursor.tile_on(first + index))]
        leaving = [products[index] for index in (cursor.legal_steps() if tied else changed)]
        if placement.sends_back not in leaving:
            reason = f"the tile that goes back is the one on {listed(leaving)}" if leaving else "no tile goes back"
            raise refusal(f"place {placement}", reason)
        self.took(CHOOSE_PUSHED_OUT, products.index(placement.sends_back))  # only where tiles are tied

    cdef reward(self, reward):
        cdef int kind = index_of(reward.kind, REWARDS, "kind of reward")
        cdef int pile = index_of(reward.multiplier, names.MULTIPLIERS, "multiplier")
        cdef Step step = pile * REWARD_KINDS + kind
        if kind == REWARD_KINDS:
            step = <int>NO_STEP if pile else <int>EXTRA_REWARD
        if not self.took(CHOOSE_REWARD, step):
            raise refusal(f"take the reward {reward.kind} x{reward.multiplier}", self.objections().reward(reward))
        if reward.achievement is not None:
            self.cover(reward.achievement, "cover")

    cdef cover(self, achievement, str verb):
        if not self.took(CHOOSE_ACHIEVEMENT, index_of(achievement, names.ACHIEVEMENTS, "achievement")):
            raise refusal(f"{verb} {achievement}", self.objections().achievement(achievement))


cdef refusal(what, why):
    return IllegalTurnError(f"cannot {what}: {why}")


cdef tuple first_part(turn, objections):
    """Where an action has many options and none is open, the reason that helps is the one against what was asked."""
    if turn.factory in names.FACTORIES:
        return f"invest in {turn.factory}", objections.factory(turn.factory)
    for delivery in turn.deliveries[:1]:
        if delivery.contract in names.CONTRACTS:
            return f"fulfil contract {delivery.contract}", objections.contract(delivery.contract)
    for tile in turn.placements[:1]:
        if tile.city in names.CITIES and tile.product in names.PRODUCTS:
            return f"place {replace(tile, sends_back=None)}", objections.placement(tile)


cdef int index_of(word, tuple known, str what) except -1:
    if word not in known:
        raise IllegalTurnError(unknown(what, word, known))
    return known.index(word)


cdef check_fields(turn):
    for field in FOREIGN_DETAILS.get(turn.action, ALL_DETAILS):
        if not getattr(turn, field):
            continue
        if turn.action not in DETAIL_FIELDS:
            raise IllegalTurnError(f"a turn with {field} needs an action: {listed(names.ACTIONS)}")
        raise IllegalTurnError(f"{turn.action} takes {listed(DETAIL_FIELDS[turn.action], 'and')}, but no {field}")
