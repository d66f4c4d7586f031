from libc.stdint cimport int16_t

from nippon.search.network.kernels cimport Layers


cdef enum:  # what the value head and the mixer each add to
    EXTRA_VP  # beyond those that the table promises
    LOG_SHARPNESS
    OUTPUTS


cdef class Weights:
    cdef void* block
    cdef Layers layers
    cdef Layers source_layers  # the same, with the sources' head in place of the value head
    cdef const int16_t* prices  # [TRAITS][HEAD_WIDTH]
    cdef const int16_t* outputs  # [OUTPUTS][HEAD_WIDTH], as is the next
    cdef const int16_t* mixer_outputs
    cdef const int16_t* source_outputs  # [SOURCES][HEAD_WIDTH]
    cdef readonly bint knows_sources
