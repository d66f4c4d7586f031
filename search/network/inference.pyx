"""The network, in integers, inside the search.

Every seat's inputs go through the same first layer. A head then reads a seat's units beside the mean of the others'.
The value head gives each seat's final VP, and how sharply VP decide the win. The policy head is the mover's alone.

One leaf has little in common with the next, but a player's holdings, and the map, recur all over a tree. So a judge
keeps what it made of each, and starts the first layer from the sums that it last had for the same holdings, or for
similar ones. The policy head runs at every leaf: over half of them are expanded, and to put it off would cost more.
"""

cimport cython
from libc.math cimport expf
from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from nippon.engine.bridge.compiled_set cimport CompiledSet
from nippon.engine.bridge.cursor cimport Cursor
from nippon.engine.rules.bits cimport first_bit
from nippon.engine.rules.chance cimport Random
from nippon.engine.rules.state cimport MAX_SEATS, STEP_LIMIT, Components, Player, State, Steps
from nippon.engine.rules.steps cimport legal_steps
from nippon.search.judges.forecast cimport Forecast, forecast_time
from nippon.search.mcts.game cimport Outcome
from nippon.search.mcts.judge cimport Judge, Policy, share_the_win
from nippon.search.network.cache cimport (
    ENTRIES, PLACES, Cache, entry, fetch_ahead, forget, hash_of, look_up, open_cache,
)
from nippon.search.network.features.box cimport describe_box
from nippon.search.network.features.holdings cimport Holdings, describe_holdings, read_holdings
from nippon.search.network.features.layout cimport InputRow, Inputs
from nippon.search.network.features.regions cimport Footing, MapKey, describe_map, read_map_key, survey_map
from nippon.search.network.features.turns cimport Supply, describe_supply, describe_turn
from nippon.search.network.kernels cimport (
    DOTS_AT_ONCE, MOST_HEADS, Accumulator, HeadUnits, Kernels, Units, clear_accumulator,
)
from nippon.search.network.kernels.format cimport (
    ACTIVATION_ONE, INPUTS, MOST_LOG_SHARPNESS, ON, VP_PER_ODDS, VP_PER_OUTPUT, WEIGHT_ONE,
)
from nippon.search.network.traits cimport append_traits, open_decision
from nippon.search.network.traits.lists cimport LIST_SIZE, Decision, Traits
from nippon.search.network.weights cimport EXTRA_VP, LOG_SHARPNESS, Weights


cdef extern from "kernels.h" nogil:
    enum: MOST_KERNELS
    int offer_kernels(const Kernels** offered)


cdef struct SeatKey:
    Holdings holdings
    int64_t seat  # the rest of its inputs are then more alike

cdef struct KeptSeat:  # beside an `Accumulator`
    uint64_t map_hash  # of the map that its inputs describe
    int achievement_vp

cdef struct Lookup:  # of one seat
    SeatKey key
    bint is_known
    size_t number, start  # the seat's own entry, and the one that its first layer starts from

cdef struct MapLookup:
    uint64_t hash
    bint is_known
    Footing* footings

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


@cython.final
cdef class NetworkJudge(Judge):
    cdef Weights weights
    cdef const Kernels* kernels
    cdef InputRow row
    cdef Cache maps  # of each seat's `Footing`
    cdef Cache seats  # of an `Accumulator`
    cdef KeptSeat kept[ENTRIES]
    cdef uint16_t similar[PLACES]  # by `outline_hash`: where new holdings start from

    def __cinit__(self, CompiledSet compiled not None, Weights weights not None, str kernels=KERNELS[0]):
        self.weights, self.kernels = weights, offered[<int>KERNELS.index(kernels)]
        describe_box(&compiled.box, &self.row)
        open_cache(&self.maps, compiled.box.seats * sizeof(Footing))
        open_cache(&self.seats, sizeof(Accumulator) + weights.layers.width * sizeof(int16_t))
        clear_accumulator(&weights.layers, <Accumulator*>entry(&self.seats, 0))

    def __init__(self, compiled, weights, kernels=None):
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
        cdef Lookup lookups[MAX_SEATS]
        cdef MapLookup map_lookup
        cdef Units units[MAX_SEATS]
        cdef HeadUnits heads[MOST_HEADS]
        cdef int32_t outputs[DOTS_AT_ONCE]
        cdef Forecast forecast
        cdef Supply supply
        cdef float sharpness = 0
        cdef int seat
        self.look_up_map(state, &map_lookup)
        for seat in range(box.seats):  # all at once, so that their memory arrives together
            self.look_up_seat(state, seat, &lookups[seat])
        forecast_time(state, box, &forecast)
        describe_supply(state, box, &forecast, &supply, &self.row.named)
        if not map_lookup.is_known:
            survey_map(state, box, map_lookup.footings)
        for seat in range(box.seats):
            describe_turn(state, box, &supply, seat, &self.row.named)
            outcome.vp[seat] = self.run_first_layer(state, &map_lookup, &lookups[seat], units[seat])
        self.kernels.run_heads(&self.weights.layers, units, box.seats, state.mover, heads)
        for seat in range(box.seats):
            self.kernels.dots(heads[seat], self.weights.outputs, OUTPUT_ROWS, DOTS_AT_ONCE, outputs)
            outcome.vp[seat] += VP_PER_OUTPUT * real(outputs[EXTRA_VP])
            sharpness += real(outputs[LOG_SHARPNESS])
        share_the_win(outcome, box, expf(min(sharpness / box.seats, <float>MOST_LOG_SHARPNESS)) / VP_PER_ODDS)
        memcpy(policy, heads[box.seats], sizeof(Policy))

    cdef inline void look_up_map(self, const State* state, MapLookup* lookup) noexcept nogil:
        cdef MapKey key
        cdef size_t number
        read_map_key(state, &self.compiled.box, &key)
        lookup.hash = hash_of(&key, sizeof(key))
        lookup.is_known = look_up(&self.maps, lookup.hash, &number)
        lookup.footings = <Footing*>entry(&self.maps, number)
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

    cdef inline int run_first_layer(
        self, const State* state, const MapLookup* map_lookup, const Lookup* lookup, int16_t* units
    ) noexcept nogil:
        """Finishes the row of inputs first. Returns the VP that the table promises to the seat."""
        cdef const Components* box = &self.compiled.box
        cdef const Player* player = &state.players[lookup.key.seat]
        cdef const Footing* footing = &map_lookup.footings[lookup.key.seat]
        cdef const Accumulator* start = <Accumulator*>entry(&self.seats, lookup.start)
        cdef Accumulator* accumulator = <Accumulator*>entry(&self.seats, lookup.number)
        cdef KeptSeat* kept = &self.kept[lookup.number]
        if lookup.is_known:
            copy_board(<const Inputs*>accumulator.inputs, &self.row.named)
        else:
            kept.achievement_vp = describe_holdings(box, &lookup.key.holdings, &self.row.named)
        if not lookup.is_known or kept.map_hash != map_lookup.hash:
            describe_map(state, box, footing, player, &self.row.named)
            kept.map_hash = map_lookup.hash
        if not self.kernels.update(&self.weights.layers, self.row.values, start, accumulator, units):
            clear_accumulator(&self.weights.layers, accumulator)
            forget(&self.seats, lookup.number)
        return player.vp + footing.region_vp + kept.achievement_vp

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
        open_decision(&decision, state, &self.compiled.box)
        traits.count = 0
        while rest:
            append_traits(&decision, first_bit(rest), &traits)
            ends[first_bit(rest)] = traits.count
            rest &= rest - 1
        memset(&traits.kinds[traits.count], 0, DOTS_AT_ONCE)
        self.kernels.dots(<const int16_t*>policy, self.weights.prices, traits.kinds, traits.count, prices)
        worth_before[0] = 0
        for index in range(traits.count):
            worth += <int64_t>traits.amounts[index] * prices[index]
            worth_before[index + 1] = worth
        while steps:
            logits[first_bit(steps)] = real(worth_before[ends[first_bit(steps)]] - worth_before[first]) / ON
            first = ends[first_bit(steps)]
            steps &= steps - 1
