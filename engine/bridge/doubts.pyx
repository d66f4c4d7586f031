"""What is consistent on a table, but probably a slip of whoever typed it. No game reaches any of it."""

from libc.stdint cimport int64_t

from nippon.engine.bridge.cursor cimport Cursor
from nippon.engine.bridge.tally cimport end_score
from nippon.engine.rules.bits cimport has
from nippon.engine.rules.state cimport (
    ACHIEVEMENTS, ACTIONS, BEST_MACHINE, CONSOLIDATE, CONTRACTS, FINAL_LAPS, GOLDEN_SPACE, INCOME_TRACK,
    MOST_PER_ACTION, MULTIPLIERS, PRODUCTS, REGIONS, REWARD_KINDS, Components, Player, State,
)

from nippon.common.text import counted, listed
from nippon.engine import names
from nippon.engine.bridge.ending import beyond_any_game
from nippon.engine.errors import Fault
from nippon.engine.table.amounts import has_wild_goods, smallest_coin
from nippon.engine.table.covers import readings


def doubts(Cursor cursor not None, components, typed_marker):
    """`typed_marker` is None for a table that the rules have made."""
    cdef const Components* box = &cursor.compiled.box
    cdef const Player* player
    cdef int seat, coin = smallest_coin(components)
    cdef list found = []
    numbers = components.numbers
    early_end(found, &cursor.state, box, typed_marker == GOLDEN_SPACE)
    if typed_marker is not None and not found:
        found += beyond_any_game(cursor, numbers)
    missing_rewards(found, &cursor.state, box, numbers)
    for seat in range(box.seats):
        player = &cursor.state.players[seat]
        for field, reason in (
            ("yen", odd_yen(player, box, coin, numbers.start.yen)),
            ("wild_goods", odd_wild_goods(player, components)),
            ("spare_machines", odd_spare_machines(player)),
            ("achievements", unplaced_tiles(player, box)),
        ):
            if reason:
                found.append(Fault(f"players[{seat}].{field}", reason))
    return found


cdef early_end(list found, const State* state, const Components* box, bint is_on_space_6):
    """A game that was played out ends on space 8, and all hold the yen that the end leaves them."""
    cdef int seat
    if state.marker < GOLDEN_SPACE or state.final_turns_left:
        return
    had_last_income = [end_score(state, box, seat).yen == state.players[seat].yen for seat in range(box.seats)]
    if is_on_space_6 or not all(had_last_income):
        advice = f"if it is not, give the turns left to all players together, 1 to {FINAL_LAPS * box.seats}"
        found.append(Fault("final_turns_left", f"is 0 or left out in the last laps, so the game is over; {advice}"))


cdef missing_rewards(list found, const State* state, const Components* box, numbers):
    cdef int index, seat, own, on_offer = 0, covers = 0, extra_tiles = numbers.rewards.extra_tiles
    cdef int at_set_up = MULTIPLIERS * numbers.rewards_left(box.seats)
    for index in range(MULTIPLIERS * REWARD_KINDS):
        on_offer += state.rewards[index]
    if on_offer and state.extra_tiles < extra_tiles:
        typed = state.extra_tiles if state.extra_tiles else "0 or left out"
        reason = f"is {typed}, but all {extra_tiles} lie aside while any reward tile is on offer"
        found.append(Fault("extra_tiles", reason))
    for seat in range(box.seats):
        own = len(multipliers_of(&state.players[seat]))
        if own == ACHIEVEMENTS:  # a full board discards tiles
            return
        covers += own
    if on_offer + covers < at_set_up:
        tiles = f"{counted(on_offer, 'tile')} on offer and {covers} on achievements"
        found.append(Fault("rewards", f"has {tiles}, but set-up leaves {at_set_up}; are some left out?"))


cdef odd_yen(const Player* player, const Components* box, int coin, int start_yen):
    cdef int64_t most = most_yen(player, box, start_yen)
    if player.yen % coin:
        return f"is {player.yen}, but all yen in this set comes in {coin}s; write it in full, like 12000"
    if player.yen > most:
        return f"is {player.yen}, but this board can have brought no more than {most}"


cdef int64_t most_yen(const Player* player, const Components* box, int start_yen) noexcept:
    """A generous bound: the best income so far, and all that can have come since, with nothing spent."""
    cdef int64_t yen = start_yen, per_part = 0
    cdef int index, factory, action
    for index in range(player.track[<int>INCOME_TRACK] + 1):
        yen = max(yen, box.tracks[<int>INCOME_TRACK].values[index])
    yen += box.reward_bonus[0].yen + player.lasting.income_yen
    for index in range(CONTRACTS):
        yen += has(player.fulfilled, index) * (box.contracts[index].pay.yen + player.lasting.export_yen)
    for index in range(REGIONS):
        per_part = max(per_part, box.region_bonus[index].yen)
    for index in range(PRODUCTS):
        if has(player.products, index):
            factory = player.factory[index]
            yen += box.on[factory][<int>CONSOLIDATE].yen
            per_part += box.factories[factory].once.yen
            for action in range(<int>ACTIONS):
                per_part += box.on[factory][action].yen + box.each[factory][action].yen
    return yen + player.workers.size * MOST_PER_ACTION * per_part


cdef odd_wild_goods(const Player* player, components):
    if player.wild_goods and not has_wild_goods(components):
        return f"is {player.wild_goods}, but nothing in the set {components.name} gives wild goods"


cdef odd_spare_machines(const Player* player):
    cdef int product
    if player.spare_machines and player.raisable:
        raisable = [
            names.FACTORIES[player.factory[product]] for product in range(PRODUCTS) if has(player.raisable, product)
        ]
        rule = f"a step is spare only while every factory is at +{<int>BEST_MACHINE}"
        return f"is {player.spare_machines}, but {rule}, and that is not so of {listed(raisable, 'and')}"


cdef unplaced_tiles(const Player* player, const Components* box):
    cdef int product
    tiles = [
        box.factories[player.factory[product]].multiplier
        for product in range(PRODUCTS)
        if has(player.products, product) and box.factories[player.factory[product]].multiplier
    ]
    if not tiles:
        return
    ways = sorted([reading.unused for reading in readings(multipliers_of(player), tuple(sorted(tiles)))])
    unused = min(ways, key=len, default=())
    if unused:
        return f"leave out the {listed([f'x{tile}' for tile in unused], 'and')} that came with this player's factories"


cdef list multipliers_of(const Player* player):
    cdef int index
    return [player.multiplier[index] for index in range(<int>ACHIEVEMENTS) if player.multiplier[index]]
