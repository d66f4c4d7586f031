from nippon.engine.rules.state cimport Components


cdef class CompiledSet:
    cdef Components box
    cdef readonly str fingerprint
