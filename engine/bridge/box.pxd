from nippon.engine.rules.state cimport Components


cdef class Box:
    cdef Components numbers
