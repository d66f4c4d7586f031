"""What factories pay when their owner does an action: `on` once for the action, and `each` for every part of it."""

from libc.string cimport memset

from nippon.engine.rules.bits cimport Bits, first_bit, has
from nippon.engine.rules.state cimport TRACKS, Components, Gains, Player
from nippon.engine.rules.tracks cimport gain


cdef inline void add_times(Gains* total, const Gains* more, int times) noexcept nogil:
    cdef int track
    total.yen += more.yen * times
    total.coal += more.coal * times
    total.blueprints += more.blueprints * times
    total.vp += more.vp * times
    total.wild_goods += more.wild_goods * times
    for track in range(<int>TRACKS):
        total.steps[track] += more.steps[track] * times


cdef inline Gains triggered(
    const Player* player, const Components* box, int action, int on_times, int each_times
) noexcept nogil:
    """What the player's factories pay, together, for so many actions and so many parts."""
    cdef Gains total
    cdef Bits rest = player.products
    cdef int factory
    memset(&total, 0, sizeof(Gains))
    while rest:
        factory = player.factory[first_bit(rest)]
        rest &= rest - 1
        add_times(&total, &box.on[factory][action], on_times)
        add_times(&total, &box.each[factory][action], each_times)
    return total


cdef inline void trigger(Player* player, const Components* box, int action, bint first, int parts) noexcept nogil:
    """Pay for parts that were just done, and with the first of them for the action."""
    cdef Gains gains
    if has(player.triggers, action):
        gains = triggered(player, box, action, first, parts)
        gain(player, box, &gains)
