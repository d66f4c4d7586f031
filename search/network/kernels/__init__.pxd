"""`layers.h` is the commented contract of these."""

from libc.stdint cimport int16_t, int32_t, uint8_t

from nippon.search.network.kernels.format cimport HEAD_WIDTH, INPUTS, MAX_WIDTH


cdef extern from "layers.h" nogil:
    enum: MOST_HEADS, DOTS_AT_ONCE

    ctypedef int16_t Units[MAX_WIDTH]
    ctypedef int16_t HeadUnits[HEAD_WIDTH]

    ctypedef struct Head:
        const int16_t* weights
        const int32_t* bias

    ctypedef struct Layers:
        int width
        const int16_t* first
        Head value, policy

    ctypedef struct Accumulator:
        int16_t inputs[INPUTS]

    ctypedef struct Kernels:
        const char* name
        void (*start)(const Layers*, Accumulator*) noexcept nogil
        void (*update)(const Layers*, const int16_t*, const Accumulator*, Accumulator*, int16_t*) noexcept nogil
        void (*run_heads)(const Layers*, Units*, int, int, HeadUnits*) noexcept nogil
        void (*dots)(const int16_t*, const int16_t*, const uint8_t*, int, int32_t*) noexcept nogil
