from libc.stdint cimport int16_t

from nippon.search.network.kernels cimport Layers


cdef enum:  # what the value head gives
    EXTRA_VP  # beyond those that the table promises
    LOG_SHARPNESS
    OUTPUTS


cdef class Weights:
    cdef void* block
    cdef Layers layers
    cdef const int16_t* prices  # [TRAITS][HEAD_WIDTH]
    cdef const int16_t* outputs  # [OUTPUTS][HEAD_WIDTH]
