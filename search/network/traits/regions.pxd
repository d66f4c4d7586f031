"""The traits of the steps on the map: ships, trains and tiles."""

from nippon.engine.rules.bits cimport count_bits
from nippon.engine.rules.market cimport best_tile, lowest_tile, slots_for, tiles_in, within
from nippon.engine.rules.scoring cimport (
    UNRANKED, Ranking, influence_in, place_vp, rank_parties, rank_region, ships_vp,
)
from nippon.engine.rules.state cimport (
    CITY_SLOTS, MOST_PER_ACTION, PRODUCTS, SHIP, TRAIN, Components, Player, State, Step,
)
from nippon.engine.rules.steps cimport goods_spent, site_price, slot_placed_on
from nippon.engine.rules.transport cimport column_steps
from nippon.search.judges.forecast cimport next_scoring
from nippon.search.network.features.layout cimport ABSENT, STANDINGS
from nippon.search.network.features.regions cimport lead_in, reach_to_take, standing_of
from nippon.search.network.kernels.format cimport ON
from nippon.search.network.traits.kinds cimport (
    LEADER_SWING, OWN_SWING, PLACE, PLACE_FILLS_CITY, PLACE_FOREIGN, PLACE_GAINS, PLACE_GOODS_LEFT, PLACE_NUMBER,
    PLACE_OUSTS_OWN, PLACE_OUSTS_RIVAL, PLACE_STANDING, PUSHES_FOREIGN, PUSHES_OWN, REGION_GAINS, REGION_PIECES,
    REGION_REACH, REGION_STANDING, REGION_TAKEABLE, REGION_TILES, RIVALS_SWING, SHIP_SWING, SITE, SITE_COLUMN,
    SITE_IS_LAST, SITE_STANDING,
)
from nippon.search.network.traits.lists cimport Decision, Traits, add, add_gains, add_price


cdef inline void add_swing(
    const Decision* decision, const Ranking* before, Ranking* after, Traits* traits
) noexcept nogil:
    """What a change of influence does to the next scoring, for the mover and for the others."""
    cdef int seat, change, own = 0, total = 0, scoring = next_scoring(decision.state)
    rank_parties(after, decision.box)
    for seat in range(decision.box.seats):
        change = place_vp(after, decision.box, seat, scoring) - place_vp(before, decision.box, seat, scoring)
        own += change * (seat == decision.state.mover)
        total += change
    add(traits, OWN_SWING, own)
    add(traits, RIVALS_SWING, total - own)


cdef inline void add_finer_swings(
    const Decision* decision, const Ranking* before, const Ranking* after, int region, Traits* traits
) noexcept nogil:
    """After `add_swing`, and after all traits of format 1, which would otherwise not fit where they did."""
    cdef const State* state = decision.state
    cdef const Components* box = decision.box
    cdef int leader = decision.leader, scoring = next_scoring(state)
    add(traits, LEADER_SWING, place_vp(after, box, leader, scoring) - place_vp(before, box, leader, scoring))
    add(
        traits, SHIP_SWING,
        2 * (ships_vp(state, box, after, state.mover, region) - ships_vp(state, box, before, state.mover, region)),
    )


cdef inline int standing_in(const Decision* decision, const Ranking* ranking) noexcept nogil:
    cdef int seat = decision.state.mover
    return <int>ABSENT if ranking.influence[seat] == UNRANKED else standing_of(lead_in(ranking, decision.box, seat))


cdef inline void site_traits(const Decision* decision, int region, Traits* traits) noexcept nogil:
    cdef const State* state = decision.state
    cdef int vehicle = state.move.vehicle
    cdef Ranking before, after
    cdef Player builder
    rank_region(state, decision.box, region, &before)
    add(traits, SITE + MOST_PER_ACTION * vehicle + min(MOST_PER_ACTION - 1, state.move.done), ON)
    add(traits, SITE_STANDING + STANDINGS * vehicle + standing_in(decision, &before), ON)
    add(traits, SITE_IS_LAST, ON * (state.map.pieces[region] + 1 == decision.box.transport_spaces))
    add(traits, SITE_COLUMN, ON * column_steps(decision.player, decision.box, vehicle))
    add_price(traits, decision, site_price(state, decision.box))
    if vehicle == TRAIN:
        builder, after = decision.player[0], before
        builder.pieces[<int>TRAIN][region] += 1
        after.influence[state.mover] = influence_in(&builder, decision.box, region)
        add_swing(decision, &before, &after, traits)
        add_finer_swings(decision, &before, &after, region, traits)


cdef inline void region_traits(const Decision* decision, int region, Traits* traits) noexcept nogil:
    cdef const Player* player = decision.player
    cdef Ranking ranking
    cdef int product, value, slots, tiles = 0, reach = 0
    for product in range(PRODUCTS):
        value = best_tile(player, decision.box, product, player.goods[product])
        slots = count_bits(within(slots_for(decision.state, product, value), region))
        tiles += min(slots, player.goods[product])
        reach += value * (slots != 0)
    tiles = min(MOST_PER_ACTION, tiles)
    rank_region(decision.state, decision.box, region, &ranking)
    add(traits, REGION_STANDING + standing_in(decision, &ranking), ON)
    add(traits, REGION_TILES, 4 * tiles)
    add(traits, REGION_REACH, reach)
    add(traits, REGION_TAKEABLE, ON * (reach >= reach_to_take(lead_in(&ranking, decision.box, decision.state.mover))))
    add(traits, REGION_PIECES, 4 * (player.pieces[<int>SHIP][region] + player.pieces[<int>TRAIN][region]))
    add_gains(traits, REGION_GAINS, &decision.box.region_bonus[region], tiles)


cdef inline int ousted_by(const State* state, const Components* box, int slot) noexcept nogil:
    """The slot whose tile goes back if one is placed here (a rival's, where the lowest tie), or -1."""
    cdef int other, lowest, ousted = -1, city = slot // CITY_SLOTS
    if state.map.tile[slot]:
        return slot
    if tiles_in(state, city) >= box.tiles_per_city:
        lowest = lowest_tile(state, city)
        for other in range(city * CITY_SLOTS, (city + 1) * CITY_SLOTS):
            if state.map.tile[other] == lowest and (ousted < 0 or state.map.owner[other] != state.mover):
                ousted = other
    return ousted


cdef inline int influence_with(const Player* player, const Components* box, int region, int change) noexcept nogil:
    """A player's influence once the values of their tiles in a region have changed by so much."""
    cdef Player changed = player[0]
    changed.influence[region] += change
    return influence_in(&changed, box, region)


cdef inline void placement_traits(const Decision* decision, Step step, Traits* traits) noexcept nogil:
    cdef const State* state = decision.state
    cdef const Components* box = decision.box
    cdef int slot = slot_placed_on(state, step), goods = goods_spent(step), region = state.move.region
    cdef int product = state.map.product[slot], ousted = ousted_by(state, box, slot)
    cdef int covered = box.foreign[slot % CITY_SLOTS], owner
    cdef Ranking after = decision.ranking
    cdef int value = box.products[product].influence[goods - 1]
    add(traits, PLACE + MOST_PER_ACTION * (box.products[product].level - 1) + goods - 1, ON)
    add(traits, PLACE_NUMBER + state.move.done, ON)
    if ousted >= 0:
        owner = state.map.owner[ousted]
        covered -= box.foreign[ousted % CITY_SLOTS]
        if owner == state.mover:
            value -= state.map.tile[ousted]
        else:
            after.influence[owner] = influence_with(&state.players[owner], box, region, -state.map.tile[ousted])
        add(traits, PLACE_OUSTS_OWN if owner == state.mover else PLACE_OUSTS_RIVAL, 3 * state.map.tile[ousted])
    else:
        add(traits, PLACE_FILLS_CITY, ON * (tiles_in(state, slot // CITY_SLOTS) + 1 == box.tiles_per_city))
    after.influence[state.mover] = influence_with(decision.player, box, region, value)
    after.influence[box.seats] = state.map.foreign[region] - covered or UNRANKED
    add_swing(decision, &decision.ranking, &after, traits)
    add(traits, PLACE_FOREIGN, 4 * covered)
    add(traits, PLACE_GOODS_LEFT, 4 * (decision.player.goods[product] - goods))
    add(traits, PLACE_STANDING + standing_of(lead_in(&after, box, state.mover)), ON)
    add_gains(traits, PLACE_GAINS, &box.region_bonus[region], 1)
    add_finer_swings(decision, &decision.ranking, &after, region, traits)


cdef inline void push_traits(const Decision* decision, int position, Traits* traits) noexcept nogil:
    cdef const State* state = decision.state
    add(traits, PUSHES_OWN, ON * (state.map.owner[state.move.city * CITY_SLOTS + position] == state.mover))
    add(traits, PUSHES_FOREIGN, 4 * decision.box.foreign[position])
