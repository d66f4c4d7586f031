"""The network, in integers, inside the search.

Every seat's inputs go through the same first layer. A head then reads a seat's units beside the mean of the others'.
The value head gives each seat's final VP, and how sharply VP decide the win. The policy head is the mover's alone.

Fixed point: inputs are in 8ths, first-layer weights in 256ths, activations in 256ths, later weights in 2048ths.
"""

from libc.math cimport expf
from libc.stdint cimport uintptr_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from nippon.engine.bridge.compiled_set cimport CompiledSet
from nippon.engine.bridge.cursor cimport Cursor
from nippon.engine.rules.bits cimport first_bit
from nippon.engine.rules.chance cimport Random
from nippon.engine.rules.state cimport STEP_LIMIT, Components, Steps
from nippon.engine.rules.steps cimport legal_steps
from nippon.search.judges.forecast cimport make_forecast, promised_vp
from nippon.search.mcts.game cimport Outcome
from nippon.search.mcts.judge cimport Memo, share_the_win
from nippon.search.network.features cimport ON, Inputs, describe_box, describe_seat
from nippon.search.network.traits cimport TRAITS, Scene, Traits, list_traits, set_scene


cdef enum:
    ACTIVATION_ONE = 256
    WEIGHT_BITS = 11
    VP_PER_OUTPUT = 32
    ALIGNMENT = 64

INPUT_COUNT, TRAIT_COUNT, HEAD_UNITS, MOST_UNITS = INPUTS, TRAITS, HEAD_WIDTH, MAX_WIDTH
assert sizeof(Inputs) == INPUTS * sizeof(int16_t)


def layout(int width):
    """The arrays of a network's payload in their order: name, NumPy type, shape."""
    return [
        ("first", "<i2", (INPUTS, width)),
        ("first_bias", "<i2", (width,)),
        ("value", "<i2", (width, HEAD_WIDTH, 2)),
        ("policy", "<i2", (width, HEAD_WIDTH, 2)),
        ("prices", "<i2", (TRAITS, HEAD_WIDTH)),
        ("outputs", "<i2", (2, HEAD_WIDTH)),
        ("value_bias", "<i4", (HEAD_WIDTH,)),
        ("policy_bias", "<i4", (HEAD_WIDTH,)),
    ]


cdef class Weights:
    """An aligned copy of a payload, shared by all judges."""

    def __cinit__(self, int width, bytes payload not None):
        cdef size_t size = 2 * ((INPUTS + 1 + 4 * HEAD_WIDTH) * width + (TRAITS + 6) * HEAD_WIDTH)
        if not 0 < width <= MAX_WIDTH or width % 32:
            raise ValueError(f"its width must be a multiple of 32 up to {MAX_WIDTH}, not {width}")
        if <size_t>len(payload) != size:
            raise ValueError(f"it must have {size} bytes of weights, not {len(payload)}")
        self.width, self.block = width, malloc(size + ALIGNMENT)
        if self.block == NULL:
            raise MemoryError
        self.first = <int16_t*>(<char*>self.block + ALIGNMENT - <uintptr_t>self.block % ALIGNMENT)
        memcpy(self.first, <const char*>payload, size)
        self.first_bias = self.first + INPUTS * width
        self.value = self.first_bias + width
        self.policy = self.value + 2 * width * HEAD_WIDTH
        self.prices = self.policy + 2 * width * HEAD_WIDTH
        self.outputs = self.prices + TRAITS * HEAD_WIDTH
        self.value_bias = <int32_t*>(self.outputs + 2 * HEAD_WIDTH)
        self.policy_bias = self.value_bias + HEAD_WIDTH

    def __dealloc__(self):
        free(self.block)


cdef inline float real(int32_t product) noexcept nogil:
    return product * (<float>1 / (ACTIVATION_ONE << WEIGHT_BITS))


cdef inline void run_head(
    const Kernels* kernels, const int16_t* weights, const int32_t* bias, const int16_t* units, int width, int16_t* out
) noexcept nogil:
    """The last unit is always 1, so that what reads the head needs no bias."""
    cdef int32_t sums[HEAD_WIDTH]
    memcpy(sums, bias, sizeof(sums))
    kernels.dense(sums, units, weights, 2 * width)
    activate_head(out, sums, WEIGHT_BITS)
    out[HEAD_WIDTH - 1] = ACTIVATION_ONE


cdef class NetworkJudge(Judge):
    def __init__(self, CompiledSet compiled not None, Weights weights not None, bint portable=False):
        super().__init__(compiled)
        cdef int seat
        self.weights, self.kernels = weights, choose_kernels(portable)
        describe_box(&compiled.box, &self.row)
        for seat in range(MAX_SEATS):
            memcpy(self.sums[seat], weights.first_bias, weights.width * sizeof(int16_t))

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
        cdef int seat, width = self.weights.width
        cdef int16_t units[MAX_SEATS][2 * MAX_WIDTH]
        cdef int16_t total[MAX_WIDTH]
        cdef int16_t head[HEAD_WIDTH]
        cdef Forecast forecast
        cdef float sharpness = 0
        make_forecast(state, box, &forecast)
        memset(total, 0, width * sizeof(int16_t))
        for seat in range(box.seats):
            describe_seat(state, box, &forecast, seat, &self.row)
            self.kernels.update(self.sums[seat], self.known[seat], self.row.values, self.weights.first, INPUTS, width)
            activate(units[seat], total, self.sums[seat], width)
        for seat in range(box.seats):
            mean_of_others(&units[seat][width], total, units[seat], box.seats - 1, width)
            run_head(&self.kernels, self.weights.value, self.weights.value_bias, units[seat], width, head)
            outcome.vp[seat] = promised_vp(state, &forecast, seat)
            outcome.vp[seat] += VP_PER_OUTPUT * real(dot(head, self.weights.outputs))
            sharpness += real(dot(head, self.weights.outputs + HEAD_WIDTH))
        share_the_win(outcome, box, expf(min(sharpness / box.seats, 4.0)) / 8)
        run_head(&self.kernels, self.weights.policy, self.weights.policy_bias, units[state.mover], width, memo.values)

    cdef void weigh(self, const State* state, Steps steps, const Memo* memo, float* logits) noexcept nogil:
        cdef Scene scene
        cdef Traits traits
        cdef float logit, price
        cdef int index
        set_scene(&scene, state, &self.compiled.box)
        while steps:
            list_traits(&scene, first_bit(steps), &traits)
            logit = 0
            for index in range(traits.count):
                price = real(dot(memo.values, self.weights.prices + traits.kinds[index] * HEAD_WIDTH))
                logit += traits.amounts[index] * price
            logits[first_bit(steps)] = logit / ON
            steps &= steps - 1
