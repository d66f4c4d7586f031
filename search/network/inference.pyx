"""The network, in integers, inside the search.

Every seat's inputs go through the same first layer. A head then reads a seat's units beside the mean of the others'.
The value head, with a mixer that reads those of the seats before and after it, gives each seat's final VP, and how
sharply VP decide the win. The policy head is the mover's alone.

One leaf has little in common with the next, but a player's holdings, and the map, recur all over a tree. So a judge
keeps what it made of each, and starts the first layer from the sums that it last had for the same holdings, or for
similar ones. The policy head runs at every leaf: over half of them are expanded, and to put it off would cost more.
"""

from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from nippon.engine.bridge.compiled_set cimport CompiledSet
from nippon.engine.bridge.cursor cimport Cursor
from nippon.engine.rules.bits cimport first_bit
from nippon.engine.rules.chance cimport Random
from nippon.engine.rules.state cimport MAX_SEATS, STEP_LIMIT, Components, Player, State, Steps, has_ended
from nippon.engine.rules.steps cimport legal_steps
from nippon.search.judges.bounds cimport most_vp_to_gain, possible_vp
from nippon.search.mcts.game cimport Outcome
from nippon.search.mcts.hashes cimport hash_of
from nippon.search.mcts.judge cimport Judge, Policy, share_the_win
from nippon.search.mcts.powers cimport exponential
from nippon.search.network.cache cimport PLACES, entry, fetch_ahead, forget, look_up, open_cache
from nippon.search.network.features cimport finish_rows
from nippon.search.network.features.appraisal cimport appraise
from nippon.search.network.features.box cimport describe_box
from nippon.search.network.features.contests cimport strongest_rival
from nippon.search.network.features.holdings cimport describe_holdings, read_holdings
from nippon.search.network.features.layout cimport Inputs
from nippon.search.network.features.regions cimport Footing, MapKey, describe_map, read_map_key, survey_map
from nippon.search.network.kernels cimport (
    DOTS_AT_ONCE, MOST_HEADS, Accumulator, HeadUnits, Kernels, Units, clear_accumulator,
)
from nippon.search.network.kernels.format cimport (
    ACTIVATION_ONE, HEAD_WIDTH, INPUTS, MOST_LOG_SHARPNESS, ON, VP_PER_ODDS, VP_PER_OUTPUT, WEIGHT_ONE,
)
from nippon.search.network.ledger cimport SOURCES, enter_promises
from nippon.search.network.traits cimport append_traits, open_decision
from nippon.search.network.traits.lists cimport LIST_SIZE, Decision, Traits
from nippon.search.network.weights cimport EXTRA_VP, LOG_SHARPNESS, Weights


cdef extern from "kernels.h" nogil:
    enum: MOST_KERNELS
    int offer_kernels(const Kernels** offered)


cdef enum:
    LEADER = HEAD_WIDTH - 1  # a policy's last unit is always 1, so it keeps the mover's strongest rival there
    SOURCE_DOTS = (SOURCES + DOTS_AT_ONCE - 1) // DOTS_AT_ONCE * DOTS_AT_ONCE

cdef const Kernels* offered[MOST_KERNELS]
cdef uint8_t[DOTS_AT_ONCE] OUTPUT_ROWS = [EXTRA_VP, LOG_SHARPNESS, 0, 0]

KERNELS = tuple([offered[index].name.decode() for index in range(offer_kernels(offered))])  # the fastest first

assert sizeof(Inputs) == INPUTS * sizeof(int16_t) and sizeof(Policy) == sizeof(HeadUnits)
assert MOST_HEADS == MAX_SEATS + 1


cdef inline float real(int64_t product) noexcept nogil:
    return product * (<float>1 / (ACTIVATION_ONE * WEIGHT_ONE))


cdef inline uint64_t outline_hash(const Player* player) noexcept nogil:
    """Of what seldom changes: players who have this in common differ in half as many inputs as others."""
    cdef uint64_t words[2]
    words[0] = words[1] = 0
    memcpy(&words[0], player.factory, sizeof(player.factory))
    memcpy(&words[1], player.track, sizeof(player.track))
    words[1] |= <uint64_t>player.fulfilled << 32 | <uint64_t>player.machine_steps << 40
    return hash_of(words, sizeof(words))


cdef inline void copy_board(const Inputs* kept, Inputs* out) noexcept nogil:
    """All that `describe_holdings` and `describe_map` write."""
    out.means = kept.means
    out.factories = kept.factories
    out.contracts = kept.contracts
    out.map = kept.map
    out.achievements = kept.achievements
    out.effects = kept.effects
    out.offer = kept.offer
    out.prospects = kept.prospects
    out.contests = kept.contests


cdef class NetworkJudge(Judge):
    def __cinit__(
        self, CompiledSet compiled not None, Weights weights not None, str kernels=KERNELS[0], float more_vp_per_turn=0,
        float sharper=1,
    ):
        cdef int seat
        self.weights, self.kernels = weights, offered[<int>KERNELS.index(kernels)]
        self.more_vp_per_turn, self.sharper, self.most_vp = more_vp_per_turn, sharper, most_vp_to_gain(&compiled.box)
        appraise(&compiled.box, &self.appraisal)
        for seat in range(compiled.box.seats):
            describe_box(&compiled.box, &self.appraisal, &self.rows[seat])
        open_cache(&self.maps, sizeof(Survey) - (MAX_SEATS - compiled.box.seats) * sizeof(Footing))
        open_cache(&self.seats, sizeof(Accumulator) + weights.layers.width * sizeof(int16_t))
        clear_accumulator(&weights.layers, <Accumulator*>entry(&self.seats, 0))

    def __init__(self, compiled, weights, kernels=None, more_vp_per_turn=None, sharper=None):
        super().__init__(compiled)

    def __dealloc__(self):
        free(self.seats.block)
        free(self.maps.block)

    def outcome(self, Cursor cursor not None):
        """Win chances, VP, and the logits of the next steps, at the start of a turn."""
        cdef Steps steps = legal_steps(&cursor.state, &self.compiled.box) if cursor.compiled is self.compiled else 0
        cdef Outcome outcome
        cdef Policy policy
        cdef float logits[STEP_LIMIT]
        cdef int seat, step, seats = self.compiled.box.seats
        if not steps:
            raise ValueError("there is no turn to judge")
        self.evaluate(&cursor.state, NULL, &outcome, &policy)
        self.weigh(&cursor.state, steps, &policy, logits)
        by_step = {step: logits[step] for step in cursor.legal_steps()}
        return [outcome.win[seat] for seat in range(seats)], [outcome.vp[seat] for seat in range(seats)], by_step

    cdef void evaluate(self, const State* state, Random* random, Outcome* outcome, Policy* policy) noexcept nogil:
        cdef const Components* box = &self.compiled.box
        cdef Units units[MAX_SEATS]
        cdef HeadUnits heads[MOST_HEADS]
        cdef HeadUnits mixed[MAX_SEATS]
        cdef int32_t outputs[DOTS_AT_ONCE]
        cdef int32_t more[DOTS_AT_ONCE]
        cdef int promised[MAX_SEATS]
        cdef float sharpness = 0
        cdef int seat, turns_left = self.run_first_layers(state, promised, units)
        self.kernels.run_heads(&self.weights.layers, units, box.seats, state.mover, heads)
        self.kernels.mix(&self.weights.layers, heads, box.seats, mixed)
        for seat in range(box.seats):
            self.kernels.dots(heads[seat], self.weights.outputs, OUTPUT_ROWS, DOTS_AT_ONCE, outputs)
            self.kernels.dots(mixed[seat], self.weights.mixer_outputs, OUTPUT_ROWS, DOTS_AT_ONCE, more)
            outcome.vp[seat] = promised[seat] + VP_PER_OUTPUT * real(<int64_t>outputs[EXTRA_VP] + more[EXTRA_VP])
            outcome.vp[seat] += self.more_vp_per_turn * turns_left
            sharpness += real(<int64_t>outputs[LOG_SHARPNESS] + more[LOG_SHARPNESS])
        self.sharpness = self.sharper * exponential(min(sharpness / box.seats, <float>MOST_LOG_SHARPNESS))
        NetworkJudge.settle(self, state, outcome)
        heads[box.seats][LEADER] = strongest_rival(box, promised, state.mover)
        memcpy(policy, heads[box.seats], sizeof(Policy))

    cdef void settle(self, const State* state, Outcome* outcome) noexcept nogil:
        cdef const Components* box = &self.compiled.box
        cdef int seat
        for seat in range(box.seats):
            outcome.vp[seat] = possible_vp(outcome.vp[seat], state, box, seat, self.most_vp)
        share_the_win(outcome, box, self.sharpness / VP_PER_ODDS)

    cdef void enter_forecast(self, const State* state, Ledger* ledger) noexcept nogil:
        """Add the VP that each source should still bring. The search never needs them, so they have their own head."""
        cdef const Components* box = &self.compiled.box
        cdef Units units[MAX_SEATS]
        cdef HeadUnits heads[MOST_HEADS]
        cdef int32_t outputs[SOURCE_DOTS]
        cdef uint8_t rows[SOURCE_DOTS]
        cdef int promised[MAX_SEATS]
        cdef int seat, source
        if has_ended(state):
            return
        enter_promises(state, box, ledger)
        self.run_first_layers(state, promised, units)
        self.kernels.run_heads(&self.weights.source_layers, units, box.seats, state.mover, heads)
        for source in range(SOURCE_DOTS):
            rows[source] = min(source, SOURCES - 1)
        for seat in range(box.seats):
            self.kernels.dots(heads[seat], self.weights.source_outputs, rows, SOURCE_DOTS, outputs)
            for source in range(SOURCES):
                ledger.vp[seat][source] += VP_PER_OUTPUT * real(outputs[source])

    cdef int run_first_layers(self, const State* state, int* promised, Units* units) noexcept nogil:
        """Also finds the VP that the table promises to each seat. Returns about how many turns are left."""
        cdef const Components* box = &self.compiled.box
        cdef Lookup lookups[MAX_SEATS]
        cdef Reach reaches[MAX_SEATS]
        cdef MapLookup map_lookup
        cdef const KeptSeat* kept
        cdef const Accumulator* start
        cdef Accumulator* own
        cdef int seat, turns_left
        self.look_up_map(state, &map_lookup)
        for seat in range(box.seats):  # all at once, so that their memory arrives together
            self.look_up_seat(state, seat, &lookups[seat])
        if not map_lookup.is_known:
            survey_map(state, box, &self.appraisal, map_lookup.survey)
        for seat in range(box.seats):
            kept = self.describe_board(state, &map_lookup, &lookups[seat])
            promised[seat] = state.players[seat].vp + map_lookup.survey.footings[seat].region_vp + kept.achievement_vp
            reaches[seat] = kept.reach
        turns_left = finish_rows(state, box, &self.appraisal, &map_lookup.survey.field, reaches, promised, self.rows)
        for seat in range(box.seats):
            start = <Accumulator*>entry(&self.seats, lookups[seat].start)
            own = <Accumulator*>entry(&self.seats, lookups[seat].number)
            if not self.kernels.update(&self.weights.layers, self.rows[seat].values, start, own, units[seat]):
                clear_accumulator(&self.weights.layers, own)
                forget(&self.seats, lookups[seat].number)
        return turns_left

    cdef inline void look_up_map(self, const State* state, MapLookup* lookup) noexcept nogil:
        cdef MapKey key
        cdef size_t number
        read_map_key(state, &self.compiled.box, &key)
        lookup.hash = hash_of(&key, sizeof(key))
        lookup.is_known = look_up(&self.maps, lookup.hash, &number)
        lookup.survey = <Survey*>entry(&self.maps, number)
        fetch_ahead(&self.maps, number)

    cdef inline void look_up_seat(self, const State* state, int seat, Lookup* lookup) noexcept nogil:
        cdef uint16_t* similar
        lookup.key.seat = seat
        read_holdings(state, &self.compiled.box, seat, &lookup.key.holdings)
        lookup.is_known = look_up(&self.seats, hash_of(&lookup.key, sizeof(SeatKey)), &lookup.number)
        lookup.start = lookup.number
        if not lookup.is_known:
            similar = &self.similar[(outline_hash(&state.players[seat]) + seat) % PLACES]
            lookup.start, similar[0] = similar[0], lookup.number
            fetch_ahead(&self.seats, lookup.start)
        fetch_ahead(&self.seats, lookup.number)

    cdef inline const KeptSeat* describe_board(
        self, const State* state, const MapLookup* map_lookup, const Lookup* lookup
    ) noexcept nogil:
        """The inputs that follow from a seat's holdings and the map."""
        cdef const Components* box = &self.compiled.box
        cdef Inputs* row = &self.rows[lookup.key.seat].named
        cdef KeptSeat* kept = &self.kept[lookup.number]
        if lookup.is_known:
            copy_board(<const Inputs*>(<Accumulator*>entry(&self.seats, lookup.number)).inputs, row)
        else:
            kept.achievement_vp = describe_holdings(box, &self.appraisal, &lookup.key.holdings, row)
        if not lookup.is_known or kept.map_hash != map_lookup.hash:
            kept.reach = describe_map(state, box, &self.appraisal, map_lookup.survey, lookup.key.seat, row)
            kept.map_hash = map_lookup.hash
        return kept

    cdef void weigh(self, const State* state, Steps steps, const Policy* policy, float* logits) noexcept nogil:
        """The traits of all steps go into one list, as a loop for each step would end where it can't be predicted."""
        cdef Decision decision
        cdef Traits traits
        cdef int32_t prices[LIST_SIZE]
        cdef int64_t worth_before[LIST_SIZE]
        cdef size_t ends[STEP_LIMIT]
        cdef int64_t worth = 0
        cdef size_t index, first = 0
        cdef Steps rest = steps
        cdef Policy head = policy[0]
        head.values[LEADER] = ACTIVATION_ONE
        open_decision(&decision, state, &self.compiled.box, &self.appraisal, policy.values[LEADER])
        traits.count = 0
        while rest:
            append_traits(&decision, first_bit(rest), &traits)
            ends[first_bit(rest)] = traits.count
            rest &= rest - 1
        memset(&traits.kinds[traits.count], 0, DOTS_AT_ONCE)
        self.kernels.dots(head.values, self.weights.prices, traits.kinds, traits.count, prices)
        worth_before[0] = 0
        for index in range(traits.count):
            worth += <int64_t>traits.amounts[index] * prices[index]
            worth_before[index + 1] = worth
        while steps:
            logits[first_bit(steps)] = real(worth_before[ends[first_bit(steps)]] - worth_before[first]) / ON
            first = ends[first_bit(steps)]
            steps &= steps - 1
