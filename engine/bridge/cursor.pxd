from nippon.engine.bridge.compiled_set cimport CompiledSet
from nippon.engine.rules.state cimport State


cdef class Cursor:
    cdef State state
    cdef readonly CompiledSet compiled
