cdef extern from * nogil:
    """
    #define nippon_load_flag(flag) __atomic_load_n(flag, __ATOMIC_RELAXED)
    #define nippon_raise_flag(flag) __atomic_store_n(flag, 1, __ATOMIC_RELAXED)
    """
    bint load_flag "nippon_load_flag"(const int* flag)
    void raise_flag "nippon_raise_flag"(int* flag)


cdef class StopFlag:
    cdef int raised
