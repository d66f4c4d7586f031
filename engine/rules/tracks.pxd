"""Gains, the three tracks, upgrades, and the Knowledge and Mines actions."""

from nippon.engine.rules.bits cimport bit_if, bits_below
from nippon.engine.rules.state cimport (
    COAL_TRACK, KNOWLEDGE, KNOWLEDGE_TRACK, MOST_PER_ACTION, TRACKS, UPGRADE, WILD_GOODS_LIMIT, Components, Gains,
    Player, Steps,
)


cdef inline int track_value(const Player* player, const Components* box, int track) noexcept nogil:
    return box.tracks[track].values[player.track[track]]


cdef inline void gain_steps(Player* player, const Components* box, int track, int steps) noexcept nogil:
    """Gained steps stop at the top, and the rest are lost."""
    player.track[track] = min(player.track[track] + steps, box.tracks[track].top)


cdef inline void gain(Player* player, const Components* box, const Gains* gains) noexcept nogil:
    cdef int track
    player.yen += gains.yen
    player.coal += gains.coal
    player.blueprints += gains.blueprints
    player.vp += gains.vp
    player.wild_goods = min(player.wild_goods + gains.wild_goods, WILD_GOODS_LIMIT)
    for track in range(<int>TRACKS):
        gain_steps(player, box, track, gains.steps[track])


cdef inline Steps upgrade_steps(const Player* player, const Components* box) noexcept nogil:
    cdef Steps steps = 0
    cdef int track
    if player.blueprints >= box.upgrade_blueprints:
        for track in range(<int>TRACKS):
            steps |= bit_if(player.track[track] < box.tracks[track].top, UPGRADE + track)
    return steps


cdef inline void upgrade(Player* player, const Components* box, int track) noexcept nogil:
    player.blueprints -= box.upgrade_blueprints
    player.track[track] += 1


cdef inline int track_of(int action) noexcept nogil:
    return KNOWLEDGE_TRACK if action == KNOWLEDGE else COAL_TRACK


cdef inline Steps buyable_steps(const Player* player, const Components* box, int track) noexcept nogil:
    """Bought steps must be paid for in full, and must fit."""
    cdef int room = box.tracks[track].top - player.track[track]
    cdef Steps steps = 0
    cdef int step
    for step in range(MOST_PER_ACTION):
        steps |= bit_if(box.track_price[step] <= player.yen, step)
    return steps & bits_below(min(room, MOST_PER_ACTION))


cdef inline void buy_steps(Player* player, const Components* box, int action, int count) noexcept nogil:
    cdef int extra = player.lasting.knowledge_steps if action == KNOWLEDGE else player.lasting.mines_steps
    player.yen -= box.track_price[count - 1]
    gain_steps(player, box, track_of(action), count + extra)
