"""The arrays of a network file, and their copy for the kernels."""

from collections import namedtuple
from math import prod

from libc.stdint cimport int32_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from nippon.search.network.cache cimport CACHE_LINE, aligned
from nippon.search.network.features.layout cimport Inputs
from nippon.search.network.kernels cimport NEIGHBOURS, HeadWeights, MixerWeights, measure_weights
from nippon.search.network.kernels.format cimport (
    ACTIVATION_LIMIT, ACTIVATION_ONE, FIRST_WEIGHT_ONE, HEAD_WIDTH, INPUTS, MAX_WIDTH, MOST_LOG_SHARPNESS, ON,
    VP_PER_ODDS, VP_PER_OUTPUT, WEIGHT_ONE, WIDTH_STEP,
)
from nippon.search.network.ledger cimport SOURCES
from nippon.search.network.traits.kinds cimport FORMAT_1_TRAITS, TRAITS

Array = namedtuple("Array", "name kind shape one")
Format = namedtuple(
    "Format",
    "inputs traits sources widths head_width neighbours input_one activation_one activation_limit vp_per_output"
    " vp_per_odds most_log_sharpness",
)

FORMAT = Format(
    inputs=INPUTS,
    traits=TRAITS,
    sources=SOURCES,
    widths=range(WIDTH_STEP, MAX_WIDTH + 1, WIDTH_STEP),
    head_width=HEAD_WIDTH,
    neighbours=NEIGHBOURS,
    input_one=ON,
    activation_one=ACTIVATION_ONE,
    activation_limit=ACTIVATION_LIMIT,
    vp_per_output=VP_PER_OUTPUT,
    vp_per_odds=VP_PER_ODDS,
    most_log_sharpness=MOST_LOG_SHARPNESS,
)


def layout(width, version=2):
    """The arrays of a payload in their order: name, NumPy type, shape, and the integer that stands for 1.0.

    A head reads a seat's units and then the mean of the others', and its weights are stored for two units at a time.
    Format 1 has fewer inputs and traits, and lacks the last arrays.
    """
    cdef Inputs row
    inputs = INPUTS if version > 1 else (<char*>&row.more_box - <char*>&row) // sizeof(int16_t)
    traits = TRAITS if version > 1 else FORMAT_1_TRAITS
    arrays = [
        Array("first", "<i2", (inputs, width), FIRST_WEIGHT_ONE),
        Array("first_bias", "<i2", (width,), ON * FIRST_WEIGHT_ONE),
        Array("value", "<i2", (width, HEAD_WIDTH, 2), WEIGHT_ONE),
        Array("policy", "<i2", (width, HEAD_WIDTH, 2), WEIGHT_ONE),
        Array("prices", "<i2", (traits, HEAD_WIDTH), WEIGHT_ONE),
        Array("outputs", "<i2", (OUTPUTS, HEAD_WIDTH), WEIGHT_ONE),
        Array("value_bias", "<i4", (HEAD_WIDTH,), ACTIVATION_ONE * WEIGHT_ONE),
        Array("policy_bias", "<i4", (HEAD_WIDTH,), ACTIVATION_ONE * WEIGHT_ONE),
    ]
    later = [
        Array("mixer", "<i2", (NEIGHBOURS * HEAD_WIDTH // 2, HEAD_WIDTH, 2), WEIGHT_ONE),
        Array("mixer_outputs", "<i2", (OUTPUTS, HEAD_WIDTH), WEIGHT_ONE),
        Array("source", "<i2", (width, HEAD_WIDTH, 2), WEIGHT_ONE),
        Array("source_bias", "<i4", (HEAD_WIDTH,), ACTIVATION_ONE * WEIGHT_ONE),
        Array("source_outputs", "<i2", (SOURCES, HEAD_WIDTH), WEIGHT_ONE),
    ]
    return arrays + later if version > 1 else arrays


def size_of(array):
    return prod(array.shape) * int(array.kind[-1])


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
            size += size_of(array)
        if <size_t>len(payload) != size:
            raise ValueError(f"it must have {size} bytes of weights, not {len(payload)}")
        self.block = malloc(size + width * sizeof(HeadWeights) + CACHE_LINE)
        if self.block == NULL:
            raise MemoryError
        cdef const int16_t* stored = <const int16_t*><const char*>payload
        cdef int16_t* copy = <int16_t*>memcpy(aligned(self.block), stored, size)
        cdef HeadWeights* heads = <HeadWeights*>(copy + <size_t>starts["value"])  # in place of both heads' arrays
        regroup(stored + <size_t>starts["value"], stored + <size_t>starts["policy"], width, heads)
        self.layers.width, self.layers.first, self.layers.heads = width, copy, heads
        self.layers.value_bias = <int32_t*>(copy + <size_t>starts["value_bias"])
        self.layers.policy_bias = <int32_t*>(copy + <size_t>starts["policy_bias"])
        self.layers.mixer = <MixerWeights*>(copy + <size_t>starts["mixer"])
        measure_weights(&self.layers)
        heads = <HeadWeights*>(<char*>copy + size)
        regroup(stored + <size_t>starts["source"], stored + <size_t>starts["source"], width, heads)
        self.source_layers = self.layers
        self.source_layers.heads = heads
        self.source_layers.value_bias = <int32_t*>(copy + <size_t>starts["source_bias"])
        self.prices = copy + <size_t>starts["prices"]
        self.outputs = copy + <size_t>starts["outputs"]
        self.mixer_outputs = copy + <size_t>starts["mixer_outputs"]
        self.source_outputs = copy + <size_t>starts["source_outputs"]
        self.knows_sources = any(payload[2 * starts["source_outputs"]:])

    def __dealloc__(self):
        free(self.block)

    @property
    def width(self):
        return self.layers.width
