"""The arrays of a network file, and their copy for the kernels."""

from collections import namedtuple
from math import prod

from libc.stdint cimport int32_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from nippon.search.network.cache cimport CACHE_LINE, aligned
from nippon.search.network.kernels cimport HeadWeights, measure_weights
from nippon.search.network.kernels.format cimport (
    ACTIVATION_LIMIT, ACTIVATION_ONE, FIRST_WEIGHT_ONE, HEAD_WIDTH, INPUTS, MAX_WIDTH, MOST_LOG_SHARPNESS, ON,
    VP_PER_ODDS, VP_PER_OUTPUT, WEIGHT_ONE, WIDTH_STEP,
)
from nippon.search.network.traits.kinds cimport TRAITS

Array = namedtuple("Array", "name kind shape one")
Format = namedtuple(
    "Format",
    "inputs traits widths head_width input_one activation_one activation_limit vp_per_output vp_per_odds"
    " most_log_sharpness",
)

FORMAT = Format(
    inputs=INPUTS,
    traits=TRAITS,
    widths=range(WIDTH_STEP, MAX_WIDTH + 1, WIDTH_STEP),
    head_width=HEAD_WIDTH,
    input_one=ON,
    activation_one=ACTIVATION_ONE,
    activation_limit=ACTIVATION_LIMIT,
    vp_per_output=VP_PER_OUTPUT,
    vp_per_odds=VP_PER_ODDS,
    most_log_sharpness=MOST_LOG_SHARPNESS,
)


def layout(width):
    """The arrays of a payload in their order: name, NumPy type, shape, and the integer that stands for 1.0.

    A head reads a seat's units and then the mean of the others', and its weights are stored for two units at a time.
    """
    return [
        Array("first", "<i2", (INPUTS, width), FIRST_WEIGHT_ONE),
        Array("first_bias", "<i2", (width,), ON * FIRST_WEIGHT_ONE),
        Array("value", "<i2", (width, HEAD_WIDTH, 2), WEIGHT_ONE),
        Array("policy", "<i2", (width, HEAD_WIDTH, 2), WEIGHT_ONE),
        Array("prices", "<i2", (TRAITS, HEAD_WIDTH), WEIGHT_ONE),
        Array("outputs", "<i2", (OUTPUTS, HEAD_WIDTH), WEIGHT_ONE),
        Array("value_bias", "<i4", (HEAD_WIDTH,), ACTIVATION_ONE * WEIGHT_ONE),
        Array("policy_bias", "<i4", (HEAD_WIDTH,), ACTIVATION_ONE * WEIGHT_ONE),
    ]


cdef void regroup(const int16_t* value, const int16_t* policy, int width, HeadWeights* heads) noexcept:
    """From the file's order to one that has all weights of a unit together, so that it can be skipped."""
    cdef int source, target, stored
    for source in range(2 * width):
        for target in range(HEAD_WIDTH):
            stored = (source // 2 * HEAD_WIDTH + target) * 2 + source % 2
            heads[source % width].value[target][source // width] = value[stored]
            heads[source % width].policy[target][source // width] = policy[stored]


cdef class Weights:
    """An aligned copy of a payload, shared by all judges."""

    def __cinit__(self, int width, bytes payload not None):
        if width not in FORMAT.widths:
            raise ValueError(f"its width must be a multiple of {WIDTH_STEP} up to {MAX_WIDTH}, not {width}")
        cdef size_t size = 0
        starts = {}
        for array in layout(width):
            starts[array.name] = size // sizeof(int16_t)
            size += prod(array.shape) * int(array.kind[-1])
        if <size_t>len(payload) != size:
            raise ValueError(f"it must have {size} bytes of weights, not {len(payload)}")
        self.block = malloc(size + CACHE_LINE)
        if self.block == NULL:
            raise MemoryError
        cdef const int16_t* stored = <const int16_t*><const char*>payload
        cdef int16_t* copy = <int16_t*>memcpy(aligned(self.block), stored, size)
        cdef HeadWeights* heads = <HeadWeights*>(copy + <size_t>starts["value"])  # in place of both heads' arrays
        regroup(stored + <size_t>starts["value"], stored + <size_t>starts["policy"], width, heads)
        self.layers.width, self.layers.first, self.layers.heads = width, copy, heads
        self.layers.value_bias = <int32_t*>(copy + <size_t>starts["value_bias"])
        self.layers.policy_bias = <int32_t*>(copy + <size_t>starts["policy_bias"])
        measure_weights(&self.layers)
        self.prices = copy + <size_t>starts["prices"]
        self.outputs = copy + <size_t>starts["outputs"]

    def __dealloc__(self):
        free(self.block)

    @property
    def width(self):
        return self.layers.width
