"""A hand-made evaluation: the VP that the table promises, plus what a seat's means can still earn."""

from libc.math cimport sqrtf

from nippon.engine.bridge.compiled_set cimport CompiledSet
from nippon.engine.rules.bits cimport Bits, first_bit, has
from nippon.engine.rules.chance cimport Random
from nippon.engine.rules.consolidate cimport coal_income, kept_coal, wages_due, yen_income
from nippon.engine.rules.state cimport (
    ACHIEVEMENTS, CONSOLIDATE, CONTRACTS, KNOWLEDGE_TRACK, PIECES, PRODUCTS, REGIONS, SCORINGS, SHIP, TRACKS, TRAIN,
    Components, Gains, Player, State,
)
from nippon.engine.rules.tracks cimport track_value
from nippon.engine.rules.triggers cimport triggered
from nippon.search.judges.bounds cimport most_vp_to_gain, possible_vp
from nippon.search.judges.forecast cimport Forecast, make_forecast, promised_vp, turns_until
from nippon.search.mcts.game cimport Outcome
from nippon.search.mcts.judge cimport Judge, Policy, share_the_win


cdef class HeuristicJudge(Judge):
    """Prices are in VP. They are multiples of a turn's worth, which the regions' VP set.

    Those of wild goods, steps and triggers are estimates; the others are tuned in self-play.
    """

    cdef float turn_vp, yen_vp, coal_vp, blueprint_vp, step_vp, wild_vp, most_vp
    cdef float good_vp[PRODUCTS]
    cdef int top_knowledge

    def __init__(self, CompiledSet compiled not None):
        super().__init__(compiled)
        cdef const Components* numbers = &compiled.box
        cdef int index, at_stake = 0
        for index in range(SCORINGS):
            at_stake += REGIONS * numbers.region_vp[index][0]
        self.most_vp = most_vp_to_gain(numbers)
        self.turn_vp = max(at_stake, 60) / 45.0
        self.yen_vp = self.turn_vp / max(1, numbers.factory_price + numbers.machine_price + numbers.transport_price)
        self.coal_vp = self.turn_vp / 10
        self.blueprint_vp = 0.75 * self.turn_vp / numbers.upgrade_blueprints
        self.step_vp = 0.3 * self.turn_vp
        self.wild_vp = 0.4 * self.turn_vp
        for index in range(PRODUCTS):
            influence = <float>numbers.products[index].influence[0] / numbers.highest_tile
            self.good_vp[index] = self.turn_vp * (0.4 + 0.7 * influence)
            self.top_knowledge = max(self.top_knowledge, numbers.products[index].knowledge)

    cdef void evaluate(self, const State* state, Random* random, Outcome* outcome, Policy* policy) noexcept nogil:
        cdef const Components* box = &self.compiled.box
        cdef Forecast forecast
        cdef float turns
        cdef int seat
        make_forecast(state, box, &forecast)
        for seat in range(box.seats):
            turns = (forecast.turns_left - turns_until(state, box, seat) + box.seats - 1) / <float>box.seats
            if state.final_turns_left:
                turns = <int>turns
            outcome.vp[seat] = promised_vp(state, &forecast, seat) + self.prospects(state, &forecast, seat, turns)
            outcome.vp[seat] = possible_vp(outcome.vp[seat], state, box, seat, self.most_vp)
        share_the_win(outcome, box, 1 / (0.3 * self.turn_vp * sqrtf(2 * forecast.turns_left)))

    cdef float prospects(self, const State* state, const Forecast* forecast, int seat, float turns) noexcept nogil:
        """What a seat should add to its promised VP in so many more turns."""
        cdef const Components* box = &self.compiled.box
        cdef const Player* player = &state.players[seat]
        cdef float rounds = max(0.0, turns - 2) / (box.max_held + 1)  # incomes that can still be used
        cdef float usable = min(1.0, turns / 3)
        cdef float room = min(1.0, (box.max_held - player.workers.size) / 2.0)
        cdef float stock = player.blueprints * self.blueprint_vp, output = 0
        cdef int index, uncovered_units = 0
        for index in range(PRODUCTS):
            if has(player.products, index):
                stock += player.goods[index] * self.good_vp[index]
                output += (box.factories[player.factory[index]].output + player.machine[index]) * self.good_vp[index]
        for index in range(<int>ACHIEVEMENTS):
            uncovered_units += forecast.ends[seat].units[index] * (player.multiplier[index] == 0)
            stock += 1.3 * player.multiplier[index] * min(rounds, 2.0)  # units still to come
        stock += 0.4 * room * (player.yen * self.yen_vp + player.coal * self.coal_vp)
        stock -= wages_due(player) * box.wage * self.yen_vp
        stock += 0.4 * player.workers.size * self.turn_vp + 1.2 * uncovered_units * min(rounds, 1.0)
        cdef float income = 2.7 * (yen_income(player, box) * self.yen_vp + coal_income(player, box) * self.coal_vp)
        cdef float knowledge = 0.6 * self.turn_vp * min(track_value(player, box, KNOWLEDGE_TRACK), self.top_knowledge)
        cdef float production = 1.1 * min(output, 0.7 * coal_income(player, box) * self.turn_vp)
        stock += self.wild_vp * min(player.wild_goods, self.open_amounts(player)) if player.wild_goods else 0
        stock += (1 - 0.4 * room) * kept_coal(player) * self.coal_vp
        income += self.bonuses_per_round(player)
        return usable * stock + rounds * (income + knowledge + production) + turns * self.turn_vp / 4

    cdef int open_amounts(self, const Player* player) noexcept nogil:
        """All the goods that the open contracts ask for."""
        cdef int index, part, goods = 0
        for index in range(CONTRACTS):
            if not has(player.fulfilled, index):
                for part in range(self.compiled.box.contracts[index].parts):
                    goods += self.compiled.box.contracts[index].amounts[part]
        return goods

    cdef float bonuses_per_round(self, const Player* player) noexcept nogil:
        """What triggers and columns pay from one Consolidate to the next, if each action comes in every other round."""
        cdef Bits actions = player.triggers
        cdef Gains gains
        cdef int action, open_columns = PIECES - min(player.built[<int>SHIP], player.built[<int>TRAIN])
        cdef float vp = 0.1 * open_columns * player.lasting.column_steps * self.step_vp
        while actions:
            action = first_bit(actions)
            actions &= actions - 1
            gains = triggered(player, &self.compiled.box, action, 1, 2)
            vp += self.worth(&gains) * (1.0 if action == CONSOLIDATE else 0.5)
        return vp

    cdef float worth(self, const Gains* gains) noexcept nogil:
        cdef float vp = gains.vp + gains.yen * self.yen_vp + gains.coal * self.coal_vp
        cdef int track
        for track in range(<int>TRACKS):
            vp += gains.steps[track] * self.step_vp
        return vp + gains.blueprints * self.blueprint_vp + gains.wild_goods * self.wild_vp
