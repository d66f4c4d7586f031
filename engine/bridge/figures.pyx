"""The few numbers that an explanation compares, as plain integers: far quicker to read than a whole `Table`."""

from nippon.engine.bridge.cursor cimport Cursor
from nippon.engine.rules.consolidate cimport colours_held, kept_coal, wages_due, yen_income
from nippon.engine.rules.scoring cimport (
    UNRANKED, EndScore, Ranking, count_end_score, multiplier_on, rank_region, score_the_end,
)
from nippon.engine.rules.state cimport (
    ACHIEVEMENTS, CONSOLIDATE, PRODUCTS, REGIONS, TRACKS, WORKER_SLOTS, Components, Player, State, has_ended,
)
from nippon.engine.rules.triggers cimport triggered


cdef class Figures:
    """One seat's, at the step where the cursor stood when they were made."""

    cdef State state
    cdef Cursor cursor  # keeps the components alive
    cdef const Components* box
    cdef const Player* player
    cdef readonly int yen, coal, blueprints, wild_goods, vp, spare_machines
    cdef readonly int yen_income, kept_coal, wage_bill, best_multiplier
    cdef readonly tuple goods, machines, steps

    def __cinit__(self, Cursor cursor not None, int seat):
        cdef const Components* box = &cursor.compiled.box
        cdef int index
        if not 0 <= seat < box.seats:
            raise IndexError(f"the seats are 0 to {box.seats - 1}, not {seat}")
        self.state, self.cursor, self.box = cursor.state, cursor, box
        cdef const Player* player = &self.state.players[seat]
        self.player = player
        self.yen, self.coal, self.blueprints, self.vp = player.yen, player.coal, player.blueprints, player.vp
        self.wild_goods, self.spare_machines = player.wild_goods, player.spare_machines
        self.yen_income, self.kept_coal = yen_income(player, box), kept_coal(player)
        self.wage_bill, self.best_multiplier = wages_due(player) * box.wage, box.best_multiplier[player.workers.size]
        self.goods = tuple([player.goods[index] for index in range(PRODUCTS)])
        self.machines = tuple([player.machine[index] for index in range(PRODUCTS)])
        self.steps = tuple([player.track[index] for index in range(<int>TRACKS)])

    def achievement(self, int index):
        cdef EndScore end
        if not 0 <= index < ACHIEVEMENTS:
            raise IndexError(index)
        count_end_score(self.player, self.box, colours_held(self.player), &end)
        return end.units[index], multiplier_on(self.player, self.box, index)

    def triggered(self, int action):
        if not 0 <= action <= CONSOLIDATE:
            raise IndexError(action)
        return triggered(self.player, self.box, action, 1, 1)

    def standings(self):
        cdef int region
        return tuple([region_standings(&self.state, self.box, region) for region in range(REGIONS)])


cdef tuple region_standings(const State* state, const Components* box, int region):
    cdef Ranking ranking
    cdef int seat
    rank_region(state, box, region, &ranking)
    return tuple([standing(&ranking, seat) for seat in range(box.seats)])


cdef tuple standing(const Ranking* ranking, int seat):
    if ranking.influence[seat] == UNRANKED:
        return 0, 0, False
    return ranking.influence[seat], ranking.above[seat] + 1, ranking.tied[seat] > 1


def vp_if_ended(Cursor cursor not None):
    cdef State state = cursor.state
    cdef int seat
    if not has_ended(&state):
        score_the_end(&state, &cursor.compiled.box)
    return tuple([state.players[seat].vp for seat in range(cursor.compiled.box.seats)])


def clock(Cursor cursor not None):
    cdef const State* state = &cursor.state
    cdef int index
    slots = tuple([state.slots[index].size for index in range(WORKER_SLOTS)])
    rows = tuple([state.rows[index].size for index in range(cursor.compiled.box.rows)])
    return state.marker, state.final_turns_left, slots, rows
