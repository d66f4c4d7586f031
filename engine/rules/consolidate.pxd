"""Consolidate: income, a reward, wages."""

from libc.stdint cimport int32_t

from nippon.engine.rules.bits cimport Bits, bit_if, bits_below, count_bits
from nippon.engine.rules.state cimport (
    ACHIEVEMENTS, COAL_TRACK, EXTRA_REWARD, INCOME_TRACK, LOWEST_MULTIPLIER, MULTIPLIER_LIMIT, MULTIPLIERS,
    REWARD_KINDS, Components, Player, State, Steps, mover,
)
from nippon.engine.rules.tracks cimport gain, track_value


cdef inline int yen_income(const Player* player, const Components* box) noexcept nogil:
    return track_value(player, box, INCOME_TRACK) + player.lasting.income_yen


cdef inline int coal_income(const Player* player, const Components* box) noexcept nogil:
    return track_value(player, box, COAL_TRACK) + player.lasting.income_coal


cdef inline int kept_coal(const Player* player) noexcept nogil:
    return min(player.coal, player.lasting.keep_coal)


cdef inline void take_income(Player* player, const Components* box) noexcept nogil:
    player.yen = yen_income(player, box)
    player.coal = kept_coal(player) + coal_income(player, box)


cdef inline Steps due_rewards(const State* state, const Components* box) noexcept nogil:
    """The tiles up to the workers' best multiplier, or an extra tile once no reward at all is left."""
    cdef int best = box.best_multiplier[mover(state).workers.size]
    cdef Bits left = 0
    cdef int pile
    if best == 0:
        return 0
    for pile in range(MULTIPLIERS * REWARD_KINDS):
        left |= bit_if(state.rewards[pile] != 0, pile)
    if left == 0:
        return bit_if(state.extra_tiles != 0, EXTRA_REWARD)
    return left & bits_below((best - LOWEST_MULTIPLIER + 1) * REWARD_KINDS)


cdef inline int multiplier_of(int reward) noexcept nogil:
    return LOWEST_MULTIPLIER + (0 if reward == EXTRA_REWARD else reward // REWARD_KINDS)


cdef inline void take_reward(State* state, const Components* box, int reward) noexcept nogil:
    if reward == EXTRA_REWARD:
        state.extra_tiles -= 1
    else:
        state.rewards[reward] -= 1
        gain(mover(state), box, &box.reward_bonus[reward % REWARD_KINDS])


cdef inline Steps uncovered_achievements(const Player* player) noexcept nogil:
    cdef Steps achievements = 0
    cdef int achievement
    for achievement in range(<int>ACHIEVEMENTS):
        achievements |= bit_if(player.multiplier[achievement] == 0, achievement)
    return achievements


cdef inline int multiplier_with(const Player* player, int achievement, int tile) noexcept nogil:
    """A tile covers a bare achievement, and multiplies a covered one."""
    return min(max(1, player.multiplier[achievement]) * tile, MULTIPLIER_LIMIT)


cdef inline int colours_held(const Player* player) noexcept nogil:
    return count_bits(player.workers.colours)


cdef inline int wages_for(const Player* player, int colours) noexcept nogil:
    return max(0, colours - player.lasting.free_wages)


cdef inline int wages_due(const Player* player) noexcept nogil:
    return wages_for(player, colours_held(player))


cdef inline int wages_unpaid(const Player* player, const Components* box, int colours, int32_t* yen) noexcept nogil:
    """Pay for as many of these worker colours as the yen allows, and count the rest."""
    cdef int due = wages_for(player, colours)
    cdef int paid = due if due * box.wage <= yen[0] else yen[0] // box.wage
    yen[0] -= paid * box.wage
    return due - paid


cdef inline void pay_wages(Player* player, const Components* box) noexcept nogil:
    player.vp -= wages_unpaid(player, box, colours_held(player), &player.yen) * box.unpaid_wage_vp
