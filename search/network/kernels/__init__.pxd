"""`layers.h` is the commented contract of these."""

from libc.stdint cimport int16_t, int32_t, uint8_t

from nippon.search.network.kernels.format cimport HEAD_WIDTH, INPUTS, MAX_WIDTH


cdef extern from "layers.h" nogil:
    enum: MOST_HEADS, DOTS_AT_ONCE, NEIGHBOURS

    ctypedef int16_t Units[MAX_WIDTH]
    ctypedef int16_t HeadUnits[HEAD_WIDTH]

    ctypedef struct HeadWeights:
        int16_t value[HEAD_WIDTH][2]
        int16_t policy[HEAD_WIDTH][2]

    ctypedef int16_t MixerWeights[HEAD_WIDTH][2]

    ctypedef struct Layers:
        size_t width
        const int16_t* first
        const HeadWeights* heads
        const MixerWeights* mixer
        const int32_t* value_bias
        const int32_t* policy_bias

    ctypedef struct Accumulator:
        int16_t inputs[INPUTS]

    ctypedef struct Kernels:
        const char* name
        bint (*update)(const Layers*, const int16_t*, const Accumulator*, Accumulator*, int16_t*) noexcept nogil
        void (*run_heads)(const Layers*, Units*, int, int, HeadUnits*) noexcept nogil
        void (*mix)(const Layers*, HeadUnits*, int, HeadUnits*) noexcept nogil
        void (*dots)(const int16_t*, const int16_t*, const uint8_t*, size_t, int32_t*) noexcept nogil

    void clear_accumulator(const Layers* layers, Accumulator* accumulator)
    void measure_weights(Layers* layers)
