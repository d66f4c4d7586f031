from nippon.engine.state cimport Components


cdef class Box:
    cdef Components numbers
