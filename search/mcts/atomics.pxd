"""`peek`, `poke` and `add` order nothing. What a thread wrote before `publish`, `acquire` sees."""

from libc.stdint cimport int64_t, uint64_t


cdef extern from "atomics.h" nogil:  # the macros take whole numbers of any size
    ctypedef struct pthread_mutex_t:
        pass

    int64_t peek "nippon_peek"(const void* place)
    void poke "nippon_poke"(void* place, int64_t value)
    int64_t add "nippon_add"(void* place, int64_t amount)
    uint64_t acquire "nippon_acquire"(const void* place)
    void publish "nippon_publish"(void* place, uint64_t value)
    float peek_float(const float* place)
    void poke_float(float* place, float value)

    int pthread_mutex_init(pthread_mutex_t* lock, const void* attributes)
    int pthread_mutex_destroy(pthread_mutex_t* lock)
    void lock_briefly(pthread_mutex_t* lock)
    int unlock "pthread_mutex_unlock"(pthread_mutex_t* lock)
