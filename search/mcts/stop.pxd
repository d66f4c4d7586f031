cdef class StopFlag:
    cdef int raised
