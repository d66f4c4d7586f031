from nippon.engine.box cimport Box
from nippon.engine.state cimport State


cdef class Cursor:
    cdef State state
    cdef readonly Box box
