"""The traits of taking a worker, and of the rewards for workers."""

from nippon.engine.rules.bits cimport has
from nippon.engine.rules.consolidate cimport multiplier_of, multiplier_with
from nippon.engine.rules.scoring cimport multiplier_on
from nippon.engine.rules.state cimport CONSOLIDATE, GOLDEN_SPACE, REWARD_KINDS, WORKER_SLOTS, Player, State
from nippon.engine.rules.workers cimport slot_of
from nippon.search.network.kernels.format cimport ON
from nippon.search.network.traits.kinds cimport (
    ACTION, ACTION_EMPTIES_SLOT, ACTION_IN_OWN_COLOUR, ACTION_MOVES_MARKER, ACTION_NEW_COLOUR_SPREAD, COLOUR_IN_ROWS,
    COLOUR_OF_RIVALS, COLOUR_ON_SLOT, COLOUR_ON_SLOTS, COLOUR_STAYS, COVER_GAIN, COVER_UNITS, COVER_UNPAID, COVERS,
    COVERS_BY_MULTIPLIER, REWARD_KIND, REWARD_MULTIPLIER,
)
from nippon.search.network.traits.lists cimport Decision, Traits, add


cdef enum:
    USUAL_MULTIPLIER = 4  # the others count by their difference from it


cdef inline void action_traits(const Decision* decision, int action, Traits* traits) noexcept nogil:
    cdef const State* state = decision.state
    cdef int slot = slot_of(action)
    cdef int index, in_rows = 0, shared = 0
    add(traits, ACTION + action, ON)
    if action == CONSOLIDATE:
        return
    for index in range(WORKER_SLOTS):
        shared += state.slots[index].colours & state.slots[slot].colours != 0
    for index in range(decision.box.rows):
        in_rows += state.rows[index].size
    cdef bint is_held = state.slots[slot].colours & decision.player.workers.colours != 0
    add(traits, ACTION_IN_OWN_COLOUR + action if is_held else ACTION_NEW_COLOUR_SPREAD, ON if is_held else 2 * shared)
    cdef bint marker_is_next = (in_rows == 0) & (state.marker < GOLDEN_SPACE)
    add(traits, ACTION_MOVES_MARKER if marker_is_next else ACTION_EMPTIES_SLOT, ON * (state.slots[slot].size == 1))


cdef inline void worker_traits(const Decision* decision, int colour, Traits* traits) noexcept nogil:
    cdef const State* state = decision.state
    cdef int slot = slot_of(state.move.action)
    cdef int index, on_slots = 0, in_rows = 0, rivals = -has(decision.player.workers.colours, colour)
    cdef bint stays = state.slots[slot].of[colour] > 1
    for index in range(WORKER_SLOTS):
        on_slots += state.slots[index].of[colour]
        add(traits, COLOUR_ON_SLOT + index, ON * (state.slots[index].of[colour] > (index == slot)))
    for index in range(decision.box.rows):
        in_rows += state.rows[index].of[colour]
    for index in range(decision.box.seats):
        rivals += has(state.players[index].workers.colours, colour)
    add(traits, COLOUR_ON_SLOTS, 3 * on_slots)
    add(traits, COLOUR_IN_ROWS, 4 * in_rows)
    add(traits, COLOUR_STAYS if stays else COLOUR_OF_RIVALS, ON if stays else ON * rivals)


cdef inline void reward_traits(int reward, Traits* traits) noexcept nogil:
    add(traits, REWARD_KIND + reward % REWARD_KINDS, ON)
    add(traits, REWARD_MULTIPLIER, ON * (multiplier_of(reward) - USUAL_MULTIPLIER))


cdef inline void cover_traits(const Decision* decision, int achievement, Traits* traits) noexcept nogil:
    cdef const Player* player = decision.player
    cdef int tile = decision.state.move.multiplier, units = min(20, decision.units[achievement])
    cdef int before = multiplier_on(player, decision.box, achievement)
    add(traits, COVERS + achievement, ON)
    add(traits, COVERS_BY_MULTIPLIER + achievement, 4 * (tile - USUAL_MULTIPLIER))
    add(traits, COVER_UNITS + achievement, 4 * units)
    add(traits, COVER_GAIN, units * (multiplier_with(player, achievement, tile) - before))
    if not player.multiplier[achievement]:
        add(traits, COVER_UNPAID, ON * (1 - before))
