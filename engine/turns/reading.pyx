"""Steps read as a `Turn`."""

cimport cython
from cpython.object cimport PyObject_GenericSetAttr

from nippon.engine.bridge.cursor cimport Cursor
from nippon.engine.rules.state cimport (
    CHOOSE_ACHIEVEMENT, CHOOSE_ACTION, CHOOSE_CONTRACT, CHOOSE_FACTORY, CHOOSE_MACHINE, CHOOSE_PLACEMENT,
    CHOOSE_PRODUCT, CHOOSE_PUSHED_OUT, CHOOSE_REGION, CHOOSE_REWARD, CHOOSE_SITE, CHOOSE_SUPPLIER, CHOOSE_TRACK_STEPS,
    CHOOSE_WORKER, CITY_SLOTS, END_TURN, EXTRA_REWARD, REGION_SLOTS, REWARD_KINDS, SPARE, UPGRADE, WILD, Step,
)

from nippon.engine import names
from nippon.engine.turns.turn import Delivery, Placement, Reward, Turn

cdef object BLANK = Turn()
cdef tuple FIELDS = Turn.__slots__


def read_turns(Cursor start not None, steps):
    """The whole turns that the steps make, as far as they are legal with no draw."""
    cdef Cursor cursor = start.copy()
    cdef Draft draft = Draft(BLANK)
    turns = []
    for step in steps:
        if not cursor.allows(step):
            break
        if step == END_TURN:
            turns.append(draft.turn())
            draft = Draft(BLANK)
        draft.add(cursor, step)
        cursor.take(step)
    return turns


def read_turn(Cursor start not None, steps):
    """The whole or partial turn that these legal steps make."""
    cdef Cursor cursor = start.copy()
    cdef Draft draft = Draft(BLANK)
    for step in steps:
        if step != END_TURN:
            draft.add(cursor, step)
            cursor.take(step)
    return draft.turn()


def extended(turn, Cursor cursor not None, Step step):
    """The turn that led to `cursor`, with one more legal step."""
    cdef Draft draft = Draft(turn)
    draft.add(cursor, step)
    return draft.turn()


def is_silent(Cursor cursor not None, Step step):
    """Whether a step shows in a turn only with the next one: a market's region, or wild goods beside a factory's."""
    if cursor.state.phase == CHOOSE_SUPPLIER:
        return WILD <= step < wild_step(cursor.amount_due)
    return cursor.state.phase == CHOOSE_REGION


def wild_step(wild_goods):
    return WILD + wild_goods - 1


@cython.final
cdef class Draft:
    """A turn's fields, which cost far less to change."""

    cdef object action, worker, steps, factory, regions, products, machines, deliveries, placements, reward
    cdef object upgrades_before, upgrades_after, achievement

    def __cinit__(self, turn):
        self.action, self.worker, self.steps, self.factory = turn.action, turn.worker, turn.steps, turn.factory
        self.regions, self.products, self.machines = turn.regions, turn.products, turn.machines
        self.deliveries, self.placements, self.reward = turn.deliveries, turn.placements, turn.reward
        self.upgrades_before, self.upgrades_after = turn.upgrades_before, turn.upgrades_after
        self.achievement = turn.achievement

    cdef turn(self):
        """A frozen dataclass's own way to set its fields would cost more than all the steps."""
        turn = object.__new__(Turn)
        for name, value in zip(FIELDS, (
            self.action, self.worker, self.steps, self.factory, self.regions, self.products, self.machines,
            self.deliveries, self.placements, self.reward, self.upgrades_before, self.upgrades_after, self.achievement,
        ), strict=True):
            PyObject_GenericSetAttr(turn, name, value)
        return turn

    cdef add(self, Cursor cursor, Step step):
        cdef int phase = cursor.state.phase
        if step == END_TURN:
            return
        if step >= UPGRADE and self.action:
            self.upgrades_after += (names.TRACKS[step - UPGRADE],)
        elif step >= UPGRADE:
            self.upgrades_before += (names.TRACKS[step - UPGRADE],)
        elif phase == CHOOSE_ACTION:
            self.action = names.ACTIONS[step]
        elif phase == CHOOSE_WORKER:
            self.worker = names.COLOURS[step]
        elif phase == CHOOSE_TRACK_STEPS:
            self.steps = step + 1
        elif phase == CHOOSE_FACTORY:
            self.factory = names.FACTORIES[step]
        elif phase == CHOOSE_SITE:
            self.regions += (names.REGIONS[step],)
        elif phase == CHOOSE_PRODUCT:
            self.products += (names.PRODUCTS[step],)
        elif phase == CHOOSE_MACHINE:
            self.machines += (None if step == SPARE else names.PRODUCTS[step],)
        elif phase == CHOOSE_CONTRACT:
            self.deliveries += (Delivery(names.CONTRACTS[step]),)
        elif phase == CHOOSE_SUPPLIER and not is_silent(cursor, step):
            self.supply((names.PRODUCTS[step], cursor.state.move.wild_goods) if step < WILD else (None, 0))
        elif phase == CHOOSE_PLACEMENT:
            self.place(cursor, cursor.state.move.region * REGION_SLOTS + step % REGION_SLOTS, step // REGION_SLOTS + 1)
        elif phase == CHOOSE_PUSHED_OUT:
            self.send_back(cursor.product_on(cursor.state.move.city * CITY_SLOTS + step))
        elif phase == CHOOSE_REWARD and step == EXTRA_REWARD:
            self.reward = Reward(names.RewardKind.EXTRA, names.MULTIPLIERS[0])
        elif phase == CHOOSE_REWARD:
            self.reward = Reward(names.PILE_KINDS[step % REWARD_KINDS], names.MULTIPLIERS[step // REWARD_KINDS])
        elif phase == CHOOSE_ACHIEVEMENT and self.reward:
            self.reward = Reward(self.reward.kind, self.reward.multiplier, names.ACHIEVEMENTS[step])
        elif phase == CHOOSE_ACHIEVEMENT:
            self.achievement = names.ACHIEVEMENTS[step]

    cdef supply(self, supply):
        *done, last = self.deliveries
        self.deliveries = (*done, Delivery.of(last.contract, [*last.supplies, supply]))

    cdef place(self, Cursor cursor, int slot, int goods):
        product = cursor.product_on(slot)
        value = cursor.tile_value(product, goods)
        self.placements += (Placement(names.CITIES[slot // CITY_SLOTS], names.PRODUCTS[product], value),)

    cdef send_back(self, int product):
        *done, last = self.placements
        self.placements = (*done, Placement(last.city, last.product, last.value, names.PRODUCTS[product]))
