"""A finished table that was given. Its VP include the final scoring, unless whoever gave it says that it is due."""

from libc.stdint cimport int64_t

from nippon.engine.bridge.cursor cimport Cursor
from nippon.engine.bridge.tally cimport earned_vp
from nippon.engine.rules.bits cimport has
from nippon.engine.rules.scoring cimport score_the_end
from nippon.engine.rules.state cimport (
    ACHIEVEMENTS, COLOURS, CONTRACTS, INCOME_TRACK, LOWEST_MULTIPLIER, PRODUCTS, REWARD_KINDS, TURN_LIMIT, Components,
    Player, State, has_ended,
)

from nippon.engine.errors import Fault, PositionError


def add_the_final_scoring(Cursor cursor not None):
    """The third scoring, the last income and wages, and the achievements."""
    if not has_ended(&cursor.state):
        reason = "the game is not over: that takes the marker on space 6 or later, and no final turn left"
        raise PositionError([Fault("final_scoring_due", reason)])
    score_the_end(&cursor.state, &cursor.compiled.box)


def beyond_any_game(Cursor cursor not None, numbers):
    """The seats with fewer VP than the final scoring alone pays them, by more than unpaid wages can have cost."""
    cdef const State* state = &cursor.state
    cdef const Components* box = &cursor.compiled.box
    cdef int seat
    faults = []
    for seat in range(box.seats if has_ended(state) else 0):
        least = numbers.start.vp[seat] + certain_vp(&state.players[seat], box) - most_wage_vp(state, box, seat)
        if earned_vp(state, box, seat) < min(0, least):
            faults.append(shortfall(cursor, seat))
    return faults


cdef shortfall(Cursor cursor, int seat):
    cdef int vp = cursor.state.players[seat].vp
    cdef int pays = vp - earned_vp(&cursor.state, &cursor.compiled.box, seat)
    advice = "set final_scoring_due if the VP leave it out, or final_turns_left if the game goes on"
    reason = f"is {vp} in a finished game, but the final scoring alone pays {pays}; {advice}"
    return Fault(f"players[{seat}].vp", reason)


cdef int certain_vp(const Player* player, const Components* box) noexcept:
    """What the board shows to have been gained."""
    cdef int index, vp = 0
    for index in range(CONTRACTS):
        vp += has(player.fulfilled, index) * box.contracts[index].pay.vp
    for index in range(PRODUCTS):
        vp += has(player.products, index) * box.factories[player.factory[index]].once.vp
    return vp


cdef int64_t most_wage_vp(const State* state, const Components* box, int seat) noexcept:
    """As if each Consolidate that can have left a wage unpaid had had the lowest income and the most colours."""
    cdef const Player* player = &state.players[seat]
    cdef const int* incomes = <const int*>box.tracks[<int>INCOME_TRACK].values
    cdef int step, income = incomes[0]
    if not box.wage:
        return 0
    for step in range(player.track[<int>INCOME_TRACK] + 1):
        income = min(income, incomes[step])
    cdef int64_t paid = income // box.wage, unpaid = min(<int>COLOURS, box.max_held) - paid
    return most_consolidations(state, box, player, paid + 1) * unpaid * box.unpaid_wage_vp if unpaid > 0 else 0


cdef int most_consolidations(const State* state, const Components* box, const Player* player, int workers) noexcept:
    """With so many workers or more. Each takes turns, and covers an achievement while a reward for them is left."""
    cdef int index, covers = 0, rewards = 0, multiplier = box.best_multiplier[workers]
    cdef int turns = state.turns_played or <int>TURN_LIMIT  # they may be left out
    cdef int by_turns = turns // box.seats // (workers + 1) + 1
    for index in range(workers, box.max_held + 1):
        multiplier = min(multiplier, box.best_multiplier[index])
    for index in range((multiplier - <int>LOWEST_MULTIPLIER + 1) * <int>REWARD_KINDS):
        rewards += state.rewards[index]
    for index in range(<int>ACHIEVEMENTS):
        covers += player.multiplier[index] != 0
    return min(by_turns, covers) if rewards and covers < ACHIEVEMENTS else by_turns
