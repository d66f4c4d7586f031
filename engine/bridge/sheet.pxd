"""A table as it was given, in C numbers and not yet checked. A `Table` or a message fills it."""

from libc.stdint cimport int64_t

from nippon.engine.rules.state cimport (
    CITIES, MAX_ROWS, MAX_SEATS, MULTIPLIERS, TRACKS, VEHICLES, WORKER_SLOTS,
)


cdef enum:
    LONGEST_LIST = 12  # no list of a sound table is longer

ctypedef int64_t Entry  # a number, a word's index in `names`, or what `Sheet.odd` gave for anything else

cdef struct Entries:
    int count  # of all that were given; those past LONGEST_LIST are not kept
    Entry of[LONGEST_LIST]

cdef struct Board:
    Entry vp, yen, coal, blueprints, spare_machines, wild_goods
    Entry steps[<int>TRACKS]
    Entries workers, contracts
    Entries pieces[<int>VEHICLES]
    Entries factories, goods, machines  # the last two by factory
    Entries covered, multipliers

cdef struct City:
    Entries products, tiled, seats, values  # by slot


cdef class Sheet:
    # Each count is of all that were given. One spare place takes those for which there is no room.
    cdef int player_count, city_count, slot_count, row_count, reward_count
    cdef Board players[MAX_SEATS + 1]
    cdef City cities[CITIES + 1]
    cdef Entries slots[WORKER_SLOTS + 1]
    cdef Entries rows[MAX_ROWS + 1]
    cdef Entries rewards[MULTIPLIERS + 1]
    cdef Entry extra_tiles, seat_to_move, final_turns_left, turns_played
    cdef readonly Entry marker
    cdef bint draw_due
    cdef list oddities

    cdef Entry odd(self, given) except? -1
    cdef object given(self, Entry entry)


cdef inline void append(Entries* entries, Entry entry) noexcept:
    if entries.count < LONGEST_LIST:
        entries.of[entries.count] = entry
    entries.count += 1


cdef inline int next_place(int* count, int room) noexcept:
    count[0] += 1
    return min(count[0] - 1, room)
