"""A flag that a search can poll without the GIL."""

from nippon.search.mcts.atomics cimport peek, poke


cdef class StopFlag:
    """Ends a search early. Any thread may set it, also before the search starts."""

    def set(self):
        poke(&self.raised, True)

    def is_set(self):
        return peek(&self.raised) != 0
