from libc.stdint cimport int16_t, int32_t

from nippon.engine.rules.state cimport MAX_SEATS, State
from nippon.search.judges.forecast cimport Forecast
from nippon.search.mcts.judge cimport Judge
from nippon.search.network.features cimport INPUTS, InputRow


cdef extern from "kernels.h" nogil:
    enum: HEAD_WIDTH

    ctypedef struct Kernels:
        void (*update)(int16_t*, int16_t*, const int16_t*, const int16_t*, int, int) noexcept nogil
        void (*dense)(int32_t*, const int16_t*, const int16_t*, int) noexcept nogil

    Kernels choose_kernels(bint portable)
    void activate(int16_t* active, int16_t* total, const int16_t* sums, int width)
    void mean_of_others(int16_t* mean, const int16_t* total, const int16_t* own, int others, int width)
    void activate_head(int16_t* active, const int32_t* sums, int shift)
    int32_t dot(const int16_t* a, const int16_t* b)


cdef enum:
    MAX_WIDTH = 512


cdef class Weights:
    cdef readonly int width
    cdef void* block
    cdef int16_t* first  # [INPUTS][width]
    cdef int16_t* first_bias  # [width]
    cdef int16_t* value  # [width][HEAD_WIDTH][2]: from the seat's units, then from the mean of the others'
    cdef int16_t* policy  # the same
    cdef int16_t* prices  # [TRAITS][HEAD_WIDTH]
    cdef int16_t* outputs  # [2][HEAD_WIDTH]: VP beyond those promised, and the logarithm of the sharpness
    cdef int32_t* value_bias
    cdef int32_t* policy_bias


cdef class NetworkJudge(Judge):
    cdef Weights weights
    cdef Kernels kernels
    cdef InputRow row
    cdef int16_t known[MAX_SEATS][INPUTS]  # the inputs that `sums` stand for
    cdef int16_t sums[MAX_SEATS][MAX_WIDTH]
