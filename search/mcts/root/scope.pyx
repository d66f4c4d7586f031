cimport cython
from libc.stdlib cimport calloc, free
from libc.string cimport memcmp

from nippon.search.mcts.game cimport END_TURN, Cursor, find_action, key_of, own_turns_left


@cython.final
cdef class Scope:
    """Turns that start with one of the `beginnings`, with none that is `banned`, and lead to no `excluded` state.

    `unpruned` has every legal step of them searched. Each beginning must leave a turn that is searched.
    """

    def __cinit__(self, Cursor root not None, beginnings=((),), banned=(), excluded=(), bint unpruned=False):
        if not root.legal_steps() or not beginnings:
            raise ValueError("there is nothing to search")
        self.compiled, self.state, self.unpruned = root.compiled, root.state, unpruned
        self.beginnings = <Prefix*>calloc(len(beginnings) + len(banned), sizeof(Prefix))
        self.excluded = <uint64_t*>calloc(len(excluded) + 1, sizeof(uint64_t))
        if self.beginnings == NULL or self.excluded == NULL:
            raise MemoryError
        self.beginning_count, self.banned_count, self.excluded_count = len(beginnings), len(banned), len(excluded)
        self.banned = self.beginnings + self.beginning_count
        for index, steps in enumerate([*beginnings, *banned]):
            cursor = root.copy()
            if END_TURN in steps[:-1] or not all([cursor.take(step) for step in steps]):
                raise ValueError("a beginning must be legal, and within one turn")
            self.beginnings[index].count = len(steps)
            for position, step in enumerate(steps):
                self.beginnings[index].steps[position] = step
        for index, cursor in enumerate(excluded):
            self.excluded[index] = key_of(&(<Cursor?>cursor).state, &self.compiled.box)

    def __dealloc__(self):
        free(self.beginnings)
        free(self.excluded)

    @property
    def own_turns_left(self):
        """About how many the mover still has, with this one."""
        return own_turns_left(&self.state, &self.compiled.box)

    cdef int steps_to_refusal(self, const Prefix* turn, uint64_t key) noexcept nogil:
        """How many of a whole turn's steps rule it out, or 0. Upgrades before the action don't get round a ban."""
        cdef const Prefix* ban
        cdef int index, start
        for index in range(self.banned_count):
            ban = &self.banned[index]
            start = 0 if ban.steps[0] == turn.steps[0] else find_action(turn.steps)
            if start + ban.count <= turn.count and memcmp(ban.steps, &turn.steps[start], ban.count) == 0:
                return start + ban.count
        for index in range(self.excluded_count):
            if self.excluded[index] == key:
                return turn.count
        return 0
