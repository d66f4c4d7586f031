from nippon.engine.bridge.box cimport Box
from nippon.engine.rules.state cimport State


cdef class Cursor:
    cdef State state
    cdef readonly Box box
