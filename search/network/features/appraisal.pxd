"""What the factories of a set are roughly worth, so that one number can stand for any bonus that is still on offer.

The rates are VP early in a game. They need only rank the bonuses: the network learns what to make of them.
"""

from libc.stdint cimport int16_t
from libc.string cimport memset

from nippon.engine.rules.bits cimport has
from nippon.engine.rules.state cimport (
    ACTIONS, COAL_TRACK, CONSOLIDATE, EXPORT, FACTORIES, FACTORIES_PER_PRODUCT, INCOME_TRACK, KNOWLEDGE,
    KNOWLEDGE_TRACK, MARKET, MAX_PLACES, MAX_SEATS, MINES, PRODUCE, PRODUCTS, SCORINGS, Components, Factory, Gains,
    Lasting,
)
from nippon.engine.rules.scoring cimport Ranking, place_vp
from nippon.search.network.features.layout cimport TriggerInputs, clipped


cdef enum:
    PRODUCT_OFFERS = 1 << FACTORIES_PER_PRODUCT
    PARTIES = MAX_SEATS + 1

cdef struct Worth:
    int16_t at_once, lasting, whole

cdef struct ProductOffer:  # the most that its factories on offer are worth
    int16_t best, runner_up, at_once, lasting

cdef struct Appraisal:
    Worth factories[FACTORIES]
    TriggerInputs triggers[FACTORIES]
    ProductOffer offers[PRODUCTS][PRODUCT_OFFERS]  # by the set of those on offer
    int16_t pay[SCORINGS][PARTIES * PARTIES]  # by PARTIES times the parties above a seat, plus the others as strong


cdef inline int rounded(float value) noexcept nogil:
    return <int>min(value + <float>0.5, <float>127)


cdef inline float worth_of_gains(const Gains* gains) noexcept nogil:
    return (
        0.0012 * gains.yen + 1.5 * gains.coal + 3 * gains.blueprints + gains.vp + 3 * gains.wild_goods
        + 4 * gains.steps[<int>INCOME_TRACK] + 5 * gains.steps[<int>COAL_TRACK] + 4 * gains.steps[<int>KNOWLEDGE_TRACK]
    )


cdef inline float worth_at_once(const Factory* factory) noexcept nogil:
    return (
        worth_of_gains(&factory.once) + 4 * factory.goods + 9 * factory.machines + 5.5 * factory.free_pieces
        + 10 * max(0, factory.multiplier - 1) + 3 * (factory.lasting.coal_stars + factory.lasting.knowledge_stars)
    )


cdef inline float worth_of_lasting(const Lasting* lasting) noexcept nogil:
    return (
        0.0045 * lasting.income_yen + 10 * lasting.income_coal + 13 * lasting.free_wages + 4 * lasting.knowledge_steps
        + 8 * lasting.mines_steps + 0.008 * lasting.machine_discount + 0.006 * lasting.transport_discount
        + 0.002 * lasting.export_yen + 5 * lasting.export_vp + 11 * lasting.market_vp + 5 * lasting.ship_vp
        + 4 * lasting.train_influence + 1.5 * lasting.keep_coal + 6 * lasting.column_steps
    )


cdef inline int usual_times(int action) noexcept nogil:
    """That a player does an action in a game."""
    return 5 if action in (PRODUCE, MARKET, CONSOLIDATE) else 3 if action in (KNOWLEDGE, MINES, EXPORT) else 2


cdef inline float appraise_triggers(const Components* box, int factory, TriggerInputs* out) noexcept nogil:
    """Returns their worth. An action has about two parts, and gains that come late are worth less."""
    cdef float worth, total = 0, yen = 0, coal = 0, blueprints = 0, vp = 0, steps = 0, wild_goods = 0
    cdef Gains gains
    cdef int action, parts, times
    for action in range(<int>ACTIONS):
        if has(box.factories[factory].triggers, action):
            worth = 0
            for parts in range(1, 3):
                gains = box.on[factory][action] if parts == 1 else box.each[factory][action]
                times = parts * usual_times(action)
                worth += 0.7 * times * worth_of_gains(&gains)
                yen += times * 0.001 * gains.yen
                coal += times * gains.coal
                blueprints += times * gains.blueprints
                vp += times * gains.vp
                steps += times * (gains.steps[0] + gains.steps[1] + gains.steps[2])
                wild_goods += times * gains.wild_goods
            out.worth[action] = rounded(worth / 2)
            total += worth
    out.yen, out.coal, out.blueprints = rounded(yen), rounded(coal), rounded(blueprints)
    out.vp, out.steps, out.wild_goods = rounded(vp), rounded(steps), rounded(wild_goods)
    return total


cdef inline void appraise_product(const Components* box, int product, Appraisal* out) noexcept nogil:
    cdef int tile, offered, first = product * FACTORIES_PER_PRODUCT, usual_coal = 0
    cdef const Factory* factory
    cdef const Worth* worth
    cdef ProductOffer* offer
    cdef float at_once, lasting
    for tile in range(first, first + FACTORIES_PER_PRODUCT):
        usual_coal = max(usual_coal, box.factories[tile].coal_cost)
    for tile in range(first, first + FACTORIES_PER_PRODUCT):
        factory = &box.factories[tile]
        at_once = worth_at_once(factory)
        lasting = worth_of_lasting(&factory.lasting) + appraise_triggers(box, tile, &out.triggers[tile])
        lasting += 5 * (usual_coal - factory.coal_cost) + 8 * (factory.output - 1)
        out.factories[tile] = Worth(rounded(at_once), rounded(lasting), rounded(at_once + lasting))
    for offered in range(PRODUCT_OFFERS):
        offer = &out.offers[product][offered]
        for tile in range(FACTORIES_PER_PRODUCT):
            if has(offered, tile):
                worth = &out.factories[first + tile]
                offer.runner_up = max(offer.runner_up, min(offer.best, worth.whole))
                offer.best = max(offer.best, worth.whole)
                offer.at_once, offer.lasting = max(offer.at_once, worth.at_once), max(offer.lasting, worth.lasting)


cdef inline void appraise(const Components* box, Appraisal* out) noexcept nogil:
    cdef int product, scoring, above, others
    cdef Ranking ranking
    memset(out, 0, sizeof(Appraisal))
    for product in range(PRODUCTS):
        appraise_product(box, product, out)
    ranking.influence[0] = 1
    for scoring in range(SCORINGS):
        for above in range(MAX_PLACES):
            for others in range(MAX_PLACES - above):
                ranking.above[0], ranking.tied[0] = above, others + 1
                out.pay[scoring][PARTIES * above + others] = clipped(place_vp(&ranking, box, 0, scoring))
