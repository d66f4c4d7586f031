"""The network, in integers, inside the search.

Every seat's inputs go through the same first layer. A head then reads a seat's units beside the mean of the others'.
The value head gives each seat's final VP, and how sharply VP decide the win. The policy head is the mover's alone.

One leaf has little in common with the next, but a player's holdings, and the map, recur all over a tree. So a judge
keeps what it made of each, and starts the first layer from the sums that it last had for the same holdings.
"""

cimport cython
from libc.math cimport expf
from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from nippon.engine.bridge.compiled_set cimport CompiledSet
from nippon.engine.bridge.cursor cimport Cursor
from nippon.engine.rules.bits cimport first_bit
from nippon.engine.rules.chance cimport Random
from nippon.engine.rules.state cimport MAX_SEATS, STEP_LIMIT, Components, State, Step, Steps
from nippon.engine.rules.steps cimport legal_steps
from nippon.search.judges.forecast cimport Forecast, forecast_time
from nippon.search.mcts.game cimport Outcome
from nippon.search.mcts.judge cimport Judge, Memo, share_the_win
from nippon.search.network.cache cimport CACHE_LINE, Cache, look_up, open_cache
from nippon.search.network.features cimport describe_situation
from nippon.search.network.features.box cimport describe_box
from nippon.search.network.features.holdings cimport Holdings, copy_holdings, describe_holdings, read_holdings
from nippon.search.network.features.layout cimport InputRow, Inputs
from nippon.search.network.features.regions cimport Footing, MapKey, read_map_key, survey_map
from nippon.search.network.features.turns cimport Supply, describe_supply
from nippon.search.network.kernels cimport DOTS_AT_ONCE, MOST_HEADS, Accumulator, HeadUnits, Kernels, Units
from nippon.search.network.kernels.format cimport (
    ACTIVATION_ONE, INPUTS, MOST_LOG_SHARPNESS, ON, VP_PER_ODDS, VP_PER_OUTPUT, WEIGHT_ONE,
)
from nippon.search.network.traits cimport append_traits, set_scene
from nippon.search.network.traits.lists cimport LIST_SIZE, MOST_TRAITS, Scene, Traits
from nippon.search.network.weights cimport EXTRA_VP, LOG_SHARPNESS, Weights


cdef extern from "kernels.h" nogil:
    enum: MOST_KERNELS
    int offer_kernels(const Kernels** offered)


cdef enum:
    KEPT_HOLDINGS = 1024
    KEPT_MAPS = 512

cdef struct SeatKey:
    Holdings holdings
    int64_t seat  # the rest of its inputs are then more alike

cdef struct KeptSeat:  # an `Accumulator` follows, on the next cache line
    SeatKey key
    int achievement_vp

cdef struct KeptMap:
    MapKey key
    Footing footings[MAX_SEATS]

cdef const Kernels* offered[MOST_KERNELS]
cdef uint8_t[DOTS_AT_ONCE] OUTPUT_ROWS = [EXTRA_VP, LOG_SHARPNESS, 0, 0]

KERNELS = tuple([offered[index].name.decode() for index in range(offer_kernels(offered))])  # the fastest first

assert sizeof(Inputs) == INPUTS * sizeof(int16_t) and sizeof(Memo) == sizeof(HeadUnits) and MOST_HEADS == MAX_SEATS + 1


cdef inline float real(int32_t product) noexcept nogil:
    return product * (<float>1 / (ACTIVATION_ONE * WEIGHT_ONE))


cdef inline size_t accumulator_start() noexcept nogil:
    return (sizeof(KeptSeat) + CACHE_LINE - 1) // CACHE_LINE * CACHE_LINE


cdef inline Accumulator* accumulator_of(KeptSeat* kept) noexcept nogil:
    return <Accumulator*>(<char*>kept + accumulator_start())


@cython.final
cdef class NetworkJudge(Judge):
    cdef Weights weights
    cdef const Kernels* kernels
    cdef InputRow row
    cdef Cache seats, maps
    cdef const Accumulator* latest[MAX_SEATS]  # where new holdings start from

    def __cinit__(self, CompiledSet compiled not None, Weights weights not None, str kernels=KERNELS[0]):
        cdef size_t accumulator_size = sizeof(Accumulator) + weights.layers.width * sizeof(int32_t)
        cdef int seat
        self.weights, self.kernels = weights, offered[<int>KERNELS.index(kernels)]
        describe_box(&compiled.box, &self.row)
        open_cache(&self.seats, KEPT_HOLDINGS, accumulator_start() + accumulator_size)
        open_cache(&self.maps, KEPT_MAPS, sizeof(MapKey) + compiled.box.seats * sizeof(Footing))
        self.kernels.start(&weights.layers, accumulator_of(<KeptSeat*>self.seats.entries))
        for seat in range(MAX_SEATS):
            self.latest[seat] = accumulator_of(<KeptSeat*>self.seats.entries)

    def __init__(self, compiled, weights, kernels=None):
        super().__init__(compiled)

    def __dealloc__(self):
        free(self.seats.block)
        free(self.maps.block)

    def outcome(self, Cursor cursor not None):
        """Win chances, VP, and the logits of the next steps, at the start of a turn."""
        cdef Steps steps = legal_steps(&cursor.state, &self.compiled.box) if cursor.compiled is self.compiled else 0
        cdef Outcome outcome
        cdef Memo memo
        cdef float logits[STEP_LIMIT]
        cdef int seat, step, seats = self.compiled.box.seats
        if not steps:
            raise ValueError("there is no turn to judge")
        self.evaluate(&cursor.state, NULL, &outcome, &memo)
        self.weigh(&cursor.state, steps, &memo, logits)
        by_step = {step: logits[step] for step in cursor.legal_steps()}
        return [outcome.win[seat] for seat in range(seats)], [outcome.vp[seat] for seat in range(seats)], by_step

    cdef void evaluate(self, const State* state, Random* random, Outcome* outcome, Memo* memo) noexcept nogil:
        cdef const Components* box = &self.compiled.box
        cdef const Footing* footings = self.footings(state)
        cdef Units units[MAX_SEATS]
        cdef HeadUnits heads[MOST_HEADS]
        cdef int32_t outputs[DOTS_AT_ONCE]
        cdef Forecast forecast
        cdef Supply supply
        cdef float sharpness = 0
        cdef int seat
        forecast_time(state, box, &forecast)
        describe_supply(state, box, &forecast, &supply, &self.row.named)
        for seat in range(box.seats):
            outcome.vp[seat] = self.run_first_layer(state, &supply, &footings[seat], seat, units[seat])
        self.kernels.run_heads(&self.weights.layers, units, box.seats, state.mover, heads)
        for seat in range(box.seats):
            self.kernels.dots(heads[seat], self.weights.outputs, OUTPUT_ROWS, DOTS_AT_ONCE, outputs)
            outcome.vp[seat] += VP_PER_OUTPUT * real(outputs[EXTRA_VP])
            sharpness += real(outputs[LOG_SHARPNESS])
        share_the_win(outcome, box, expf(min(sharpness / box.seats, <float>MOST_LOG_SHARPNESS)) / VP_PER_ODDS)
        memcpy(memo, heads[box.seats], sizeof(Memo))

    cdef const Footing* footings(self, const State* state) noexcept nogil:
        cdef MapKey key
        cdef void* entry
        read_map_key(state, &self.compiled.box, &key)
        if not look_up(&self.maps, &key, sizeof(key), &entry):
            survey_map(state, &self.compiled.box, (<KeptMap*>entry).footings)
        return (<KeptMap*>entry).footings

    cdef int run_first_layer(
        self, const State* state, const Supply* supply, const Footing* footing, int seat, int16_t* units
    ) noexcept nogil:
        """Returns the VP that the table promises to the seat."""
        cdef const Components* box = &self.compiled.box
        cdef SeatKey key
        cdef void* entry
        key.seat = seat
        read_holdings(state, box, seat, &key.holdings)
        cdef bint is_known = look_up(&self.seats, &key, sizeof(key), &entry)
        cdef KeptSeat* kept = <KeptSeat*>entry
        cdef Accumulator* accumulator = accumulator_of(kept)
        if is_known:
            copy_holdings(<const Inputs*>accumulator.inputs, &self.row.named)
            self.latest[seat] = accumulator
        else:
            kept.achievement_vp = describe_holdings(box, &key.holdings, &self.row.named)
        describe_situation(state, box, supply, footing, seat, &self.row.named)
        self.kernels.update(&self.weights.layers, self.row.values, self.latest[seat], accumulator, units)
        self.latest[seat] = accumulator
        return state.players[seat].vp + footing.region_vp + kept.achievement_vp

    cdef void weigh(self, const State* state, Steps steps, const Memo* memo, float* logits) noexcept nogil:
        """The traits of all steps go into one list, as a loop for each step would end where it can't be predicted."""
        cdef Scene scene
        cdef Traits traits
        cdef uint8_t step_of[LIST_SIZE]
        cdef int32_t prices[LIST_SIZE]
        cdef int index
        cdef Step step
        set_scene(&scene, state, &self.compiled.box)
        traits.count = 0
        while steps:
            step = first_bit(steps)
            steps &= steps - 1
            logits[step] = 0
            memset(&step_of[traits.count], step, MOST_TRAITS)
            append_traits(&scene, step, &traits)
        memset(&traits.kinds[traits.count], 0, DOTS_AT_ONCE)
        self.kernels.dots(<const int16_t*>memo, self.weights.prices, traits.kinds, traits.count, prices)
        for index in range(traits.count):
            logits[step_of[index]] += traits.amounts[index] * (real(prices[index]) / ON)
