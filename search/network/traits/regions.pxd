"""The traits of the steps on the map: ships, trains and tiles."""

from nippon.engine.rules.bits cimport count_bits
from nippon.engine.rules.market cimport best_tile, lowest_tile, slots_for, tiles_in, within
from nippon.engine.rules.scoring cimport UNRANKED, Ranking, place_vp, rank_parties, rank_region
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
    OWN_SWING, PLACE, PLACE_FILLS_CITY, PLACE_FOREIGN, PLACE_GAINS, PLACE_GOODS_LEFT, PLACE_NUMBER, PLACE_OUSTS_OWN,
    PLACE_OUSTS_RIVAL, PLACE_STANDING, PUSHES_FOREIGN, PUSHES_OWN, REGION_GAINS, REGION_PIECES, REGION_REACH,
    REGION_STANDING, REGION_TAKEABLE, REGION_TILES, RIVALS_SWING, SITE, SITE_COLUMN, SITE_IS_LAST, SITE_STANDING,
)
from nippon.search.network.traits.lists cimport Scene, Traits, add, add_gains, add_price


cdef inline void add_swing(const Scene* scene, const Ranking* before, Ranking* after, Traits* traits) noexcept nogil:
    """What a change of influence does to the next scoring, for the mover and for the others."""
    cdef int seat, change, own = 0, total = 0, scoring = next_scoring(scene.state)
    rank_parties(after, scene.box)
    for seat in range(scene.box.seats):
        change = place_vp(after, scene.box, seat, scoring) - place_vp(before, scene.box, seat, scoring)
        own += change * (seat == scene.state.mover)
        total += change
    add(traits, OWN_SWING, own)
    add(traits, RIVALS_SWING, total - own)


cdef inline int standing_in(const Scene* scene, const Ranking* ranking) noexcept nogil:
    cdef int seat = scene.state.mover
    return <int>ABSENT if ranking.influence[seat] == UNRANKED else standing_of(lead_in(ranking, scene.box, seat))


cdef inline void site_traits(const Scene* scene, int region, Traits* traits) noexcept nogil:
    cdef const State* state = scene.state
    cdef int vehicle = state.move.vehicle
    cdef Ranking before, after
    rank_region(state, scene.box, region, &before)
    add(traits, SITE + MOST_PER_ACTION * vehicle + min(MOST_PER_ACTION - 1, state.move.done), ON)
    add(traits, SITE_STANDING + STANDINGS * vehicle + standing_in(scene, &before), ON)
    add(traits, SITE_IS_LAST, ON * (state.map.pieces[region] + 1 == scene.box.transport_spaces))
    add(traits, SITE_COLUMN, ON * column_steps(scene.player, scene.box, vehicle))
    add_price(traits, scene, site_price(state, scene.box))
    if vehicle == TRAIN and before.influence[state.mover] != UNRANKED:
        after = before
        after.influence[state.mover] += scene.box.train_influence + scene.player.lasting.train_influence
        add_swing(scene, &before, &after, traits)


cdef inline void region_traits(const Scene* scene, int region, Traits* traits) noexcept nogil:
    cdef const Player* player = scene.player
    cdef Ranking ranking
    cdef int product, value, slots, tiles = 0, reach = 0
    for product in range(PRODUCTS):
        value = best_tile(player, scene.box, product, player.goods[product])
        slots = count_bits(within(slots_for(scene.state, product, value), region))
        tiles += min(slots, player.goods[product])
        reach += value * (slots != 0)
    tiles = min(MOST_PER_ACTION, tiles)
    rank_region(scene.state, scene.box, region, &ranking)
    add(traits, REGION_STANDING + standing_in(scene, &ranking), ON)
    add(traits, REGION_TILES, 4 * tiles)
    add(traits, REGION_REACH, reach)
    add(traits, REGION_TAKEABLE, ON * (reach >= reach_to_take(lead_in(&ranking, scene.box, scene.state.mover))))
    add(traits, REGION_PIECES, 4 * (player.pieces[<int>SHIP][region] + player.pieces[<int>TRAIN][region]))
    add_gains(traits, REGION_GAINS, &scene.box.region_bonus[region], tiles)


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


cdef inline void placement_traits(const Scene* scene, Step step, Traits* traits) noexcept nogil:
    cdef const State* state = scene.state
    cdef const Components* box = scene.box
    cdef int slot = slot_placed_on(state, step), goods = goods_spent(step), region = state.move.region
    cdef int product = state.map.product[slot], ousted = ousted_by(state, box, slot)
    cdef int covered = box.foreign[slot % CITY_SLOTS], owner
    cdef Ranking after = scene.ranking
    if after.influence[state.mover] == UNRANKED:
        after.influence[state.mover] = scene.player.pieces[<int>TRAIN][region] * box.train_influence
    after.influence[state.mover] += box.products[product].influence[goods - 1]
    add(traits, PLACE + MOST_PER_ACTION * (box.products[product].level - 1) + goods - 1, ON)
    add(traits, PLACE_NUMBER + state.move.done, ON)
    if ousted >= 0:
        owner = state.map.owner[ousted]
        covered -= box.foreign[ousted % CITY_SLOTS]
        after.influence[owner] -= state.map.tile[ousted]
        if owner != state.mover and state.players[owner].influence[region] == state.map.tile[ousted]:
            after.influence[owner] = UNRANKED
        add(traits, PLACE_OUSTS_OWN if owner == state.mover else PLACE_OUSTS_RIVAL, 3 * state.map.tile[ousted])
    else:
        add(traits, PLACE_FILLS_CITY, ON * (tiles_in(state, slot // CITY_SLOTS) + 1 == box.tiles_per_city))
    after.influence[box.seats] = state.map.foreign[region] - covered or UNRANKED
    add_swing(scene, &scene.ranking, &after, traits)
    add(traits, PLACE_FOREIGN, 4 * covered)
    add(traits, PLACE_GOODS_LEFT, 4 * (scene.player.goods[product] - goods))
    add(traits, PLACE_STANDING + standing_of(lead_in(&after, box, state.mover)), ON)
    add_gains(traits, PLACE_GAINS, &box.region_bonus[region], 1)


cdef inline void push_traits(const Scene* scene, int position, Traits* traits) noexcept nogil:
    cdef const State* state = scene.state
    add(traits, PUSHES_OWN, ON * (state.map.owner[state.move.city * CITY_SLOTS + position] == state.mover))
    add(traits, PUSHES_FOREIGN, 4 * scene.box.foreign[position])
