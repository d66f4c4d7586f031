"""A flag that a search can poll without the GIL."""


cdef class StopFlag:
    """Ends a search early. Any thread may set it, also before the search starts."""

    def set(self):
        raise_flag(&self.raised)

    def is_set(self):
        return load_flag(&self.raised)
