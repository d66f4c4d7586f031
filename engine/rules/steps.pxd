"""A turn as a sequence of steps: which are legal, and what each does.

    upgrades, action, worker, the action's choices, upgrades, END_TURN

No legal step leads to a dead end. `Phase` says what a step means.
"""

from nippon.engine.rules.bits cimport all_if, bit, bit_if, bits_below
from nippon.engine.rules.consolidate cimport (
    due_rewards, multiplier_of, multiplier_with, pay_wages, take_income, take_reward, uncovered_achievements,
)
from nippon.engine.rules.export cimport (
    add_goods, amount_due, close_contract, contracts_within_reach, supply_steps, wild_goods_paid,
)
from nippon.engine.rules.factories cimport (
    buildable_factories, buy_machine, can_buy_machine, invest, machine_places, produce, runnable_factories,
)
from nippon.engine.rules.flow cimport end_turn
from nippon.engine.rules.market cimport (
    lowest_positions, market_regions, place_tile, placements, push_out, reachable_slots,
)
from nippon.engine.rules.state cimport (
    ACHIEVEMENTS, CHOOSE_ACHIEVEMENT, CHOOSE_ACTION, CHOOSE_CONTRACT, CHOOSE_FACTORY, CHOOSE_MACHINE, CHOOSE_PLACEMENT,
    CHOOSE_PRODUCT, CHOOSE_PUSHED_OUT, CHOOSE_REGION, CHOOSE_REWARD, CHOOSE_SITE, CHOOSE_SUPPLIER, CHOOSE_TO_END,
    CHOOSE_TRACK_STEPS, CHOOSE_WORKER, CITY_SLOTS, COAL_TRACK, CONSOLIDATE, END_TURN, EXPORT, INVEST, KNOWLEDGE,
    KNOWLEDGE_TRACK, MACHINERY, MARKET, MINES, MOST_PER_ACTION, PRODUCE, REGION_SLOTS, SHIP, SHIPS, TRAIN, TRAINS,
    UPGRADE, WILD, Components, Phase, Player, State, Step, Steps, mover,
)
from nippon.engine.rules.tracks cimport buy_steps, buyable_steps, track_of, upgrade, upgrade_steps
from nippon.engine.rules.transport cimport build, building_sites, transport_price
from nippon.engine.rules.triggers cimport trigger
from nippon.engine.rules.workers cimport move_all, move_worker, slot_of


cdef inline Steps possible_actions(const State* state, const Components* box) noexcept nogil:
    """The actions that can be done at least once and paid in full, and Consolidate."""
    cdef const Player* player = mover(state)
    cdef int price = transport_price(player, box)
    return bit(CONSOLIDATE) | all_if(player.workers.size < box.max_held) & (
        bit_if(buyable_steps(player, box, KNOWLEDGE_TRACK) != 0, KNOWLEDGE)
        | bit_if(buyable_steps(player, box, COAL_TRACK) != 0, MINES)
        | bit_if(buildable_factories(state, box) != 0, INVEST)
        | bit_if(runnable_factories(player) != 0, PRODUCE)
        | bit_if(can_buy_machine(player, box), MACHINERY)
        | bit_if(building_sites(state, SHIP, price) != 0, SHIPS)
        | bit_if(building_sites(state, TRAIN, price) != 0, TRAINS)
        | bit_if(contracts_within_reach(player, box) != 0, EXPORT)
        | bit_if(reachable_slots(state, box) != 0, MARKET)
    )


cdef inline int site_price(const State* state, const Components* box) noexcept nogil:
    return 0 if state.move.action == INVEST else transport_price(mover(state), box)


cdef inline Steps closing_steps(const State* state, const Components* box) noexcept nogil:
    """Once the action has been done at least once, the turn may end, or go on with upgrades."""
    return (upgrade_steps(mover(state), box) | bit(END_TURN)) & all_if(state.move.done != 0)


cdef inline Steps legal_steps(const State* state, const Components* box) noexcept nogil:
    """Empty only while a draw is due, and when the game is over."""
    return steps_in(<Phase>state.phase, state, box)


cdef inline Steps steps_in(Phase phase, const State* state, const Components* box) noexcept nogil:
    cdef const Player* player = mover(state)
    cdef Steps parts
    if phase == CHOOSE_ACTION:
        return possible_actions(state, box) | upgrade_steps(player, box)
    elif phase == CHOOSE_WORKER:
        return state.slots[slot_of(state.move.action)].colours
    elif phase == CHOOSE_TRACK_STEPS:
        return buyable_steps(player, box, track_of(state.move.action))
    elif phase == CHOOSE_FACTORY:
        return buildable_factories(state, box)
    elif phase == CHOOSE_SITE:
        parts = building_sites(state, state.move.vehicle, site_price(state, box)) & ~state.move.regions_used
    elif phase == CHOOSE_PRODUCT:
        parts = runnable_factories(player) & ~state.move.products_used
    elif phase == CHOOSE_MACHINE:
        parts = machine_places(player, box)
    elif phase == CHOOSE_CONTRACT:
        parts = contracts_within_reach(player, box)
    elif phase == CHOOSE_SUPPLIER:
        return supply_steps(state, box)
    elif phase == CHOOSE_REGION:
        return market_regions(state, box)
    elif phase == CHOOSE_PLACEMENT:
        parts = placements(state, box, state.move.region)
    elif phase == CHOOSE_PUSHED_OUT:
        return lowest_positions(state, state.move.city)
    elif phase == CHOOSE_REWARD:
        return due_rewards(state, box)
    elif phase == CHOOSE_ACHIEVEMENT:
        return bits_below(ACHIEVEMENTS) if state.move.action == INVEST else uncovered_achievements(player)
    elif phase == CHOOSE_TO_END:
        return upgrade_steps(player, box) | bit(END_TURN)
    else:
        return 0
    return parts | closing_steps(state, box)


cdef inline void count_part(State* state, Phase again) noexcept nogil:
    """One of a main move's parts is done: offer another, if it allows more."""
    state.move.done += 1
    state.phase = again if state.move.done < state.move.limit else CHOOSE_TO_END


cdef inline void finish_part(State* state, const Components* box, Phase again) noexcept nogil:
    trigger(mover(state), box, state.move.action, state.move.done == 0, 1)
    count_part(state, again)


cdef inline void finish_consolidating(State* state, const Components* box) noexcept nogil:
    pay_wages(mover(state), box)
    move_all(&mover(state).workers, &state.bag)
    state.phase = CHOOSE_TO_END


cdef inline void choose_action(State* state, const Components* box, int action) noexcept nogil:
    cdef Player* player = mover(state)
    state.move.action = action
    state.move.limit = MOST_PER_ACTION
    state.phase = CHOOSE_WORKER
    if action == CONSOLIDATE:
        take_income(player, box)
        trigger(player, box, CONSOLIDATE, True, 0)
        state.phase = CHOOSE_REWARD
        if not due_rewards(state, box):
            finish_consolidating(state, box)


cdef inline void choose_worker(State* state, int colour) noexcept nogil:
    cdef int action = state.move.action
    move_worker(&state.slots[slot_of(action)], &mover(state).workers, colour)
    state.move.vehicle = TRAIN if action == TRAINS else SHIP
    if action == KNOWLEDGE or action == MINES:
        state.phase = CHOOSE_TRACK_STEPS
    elif action == SHIPS or action == TRAINS:
        state.phase = CHOOSE_SITE
    elif action == INVEST:
        state.phase = CHOOSE_FACTORY
    elif action == PRODUCE:
        state.phase = CHOOSE_PRODUCT
    elif action == MACHINERY:
        state.phase = CHOOSE_MACHINE
    elif action == EXPORT:
        state.phase = CHOOSE_CONTRACT
    else:
        state.phase = CHOOSE_REGION


cdef inline void choose_factory(State* state, const Components* box, int factory) noexcept nogil:
    invest(state, box, factory)
    state.move.vehicle = box.factories[factory].vehicle
    state.move.limit = 1 + box.factories[factory].free_pieces
    state.move.multiplier = box.factories[factory].multiplier
    count_part(state, CHOOSE_SITE)
    if state.move.multiplier:
        state.phase = CHOOSE_ACHIEVEMENT


cdef inline void choose_site(State* state, const Components* box, int region) noexcept nogil:
    build(state, box, state.move.vehicle, region, site_price(state, box))
    state.move.regions_used |= bit(region)
    if state.move.action == INVEST:  # free pieces trigger nothing
        count_part(state, CHOOSE_SITE)
    else:
        finish_part(state, box, CHOOSE_SITE)


cdef inline void choose_supplier(State* state, const Components* box, Step step) noexcept nogil:
    cdef Player* player = mover(state)
    if step >= WILD:
        player.wild_goods -= wild_goods_paid(step)
        state.move.wild_goods = wild_goods_paid(step)
        if amount_due(state, box):
            return
    else:
        add_goods(player, box, step, -amount_due(state, box))
        state.move.products_used |= bit(step)
    state.move.wild_goods = 0
    state.move.next_amount += 1
    if state.move.next_amount == box.contracts[state.move.contract].parts:
        close_contract(player, box, state.move.contract)
        state.move.contract = state.move.next_amount = state.move.products_used = 0
        finish_part(state, box, CHOOSE_CONTRACT)


cdef inline int slot_placed_on(const State* state, Step step) noexcept nogil:
    return state.move.region * REGION_SLOTS + step % REGION_SLOTS


cdef inline int goods_spent(Step step) noexcept nogil:
    return step // REGION_SLOTS + 1


cdef inline void choose_placement(State* state, const Components* box, Step step) noexcept nogil:
    cdef int slot = slot_placed_on(state, step)
    if place_tile(state, box, slot, goods_spent(step)):
        finish_part(state, box, CHOOSE_PLACEMENT)
    else:
        state.move.city = slot // CITY_SLOTS
        state.phase = CHOOSE_PUSHED_OUT


cdef inline void choose_reward(State* state, const Components* box, int reward) noexcept nogil:
    take_reward(state, box, reward)
    state.move.multiplier = multiplier_of(reward)
    state.phase = CHOOSE_ACHIEVEMENT
    if not uncovered_achievements(mover(state)):
        finish_consolidating(state, box)


cdef inline void choose_achievement(State* state, const Components* box, int achievement) noexcept nogil:
    mover(state).multiplier[achievement] = multiplier_with(mover(state), achievement, state.move.multiplier)
    if state.move.action == INVEST:
        state.phase = CHOOSE_TO_END
    else:
        finish_consolidating(state, box)


cdef inline void choose_upgrade(State* state, const Components* box, int track) noexcept nogil:
    upgrade(mover(state), box, track)
    state.move.upgraded |= bit(track)
    if state.phase != CHOOSE_ACTION:
        state.phase = CHOOSE_TO_END


cdef inline void apply_step(State* state, const Components* box, Step step) noexcept nogil:
    """The step must be one of `legal_steps`."""
    if step == END_TURN:
        end_turn(state, box)
    elif step >= UPGRADE:
        choose_upgrade(state, box, step - UPGRADE)
    else:
        choose_in(<Phase>state.phase, state, box, step)


cdef inline void choose_in(Phase phase, State* state, const Components* box, Step step) noexcept nogil:
    cdef Player* player = mover(state)
    if phase == CHOOSE_ACTION:
        choose_action(state, box, step)
    elif phase == CHOOSE_WORKER:
        choose_worker(state, step)
    elif phase == CHOOSE_TRACK_STEPS:
        buy_steps(player, box, state.move.action, step + 1)
        trigger(player, box, state.move.action, True, step + 1)
        state.phase = CHOOSE_TO_END
    elif phase == CHOOSE_FACTORY:
        choose_factory(state, box, step)
    elif phase == CHOOSE_SITE:
        choose_site(state, box, step)
    elif phase == CHOOSE_PRODUCT:
        produce(player, box, step)
        state.move.products_used |= bit(step)
        finish_part(state, box, CHOOSE_PRODUCT)
    elif phase == CHOOSE_MACHINE:
        buy_machine(player, box, step)
        finish_part(state, box, CHOOSE_MACHINE)
    elif phase == CHOOSE_CONTRACT:
        state.move.contract = step
        state.phase = CHOOSE_SUPPLIER
    elif phase == CHOOSE_SUPPLIER:
        choose_supplier(state, box, step)
    elif phase == CHOOSE_REGION:
        state.move.region = step
        state.phase = CHOOSE_PLACEMENT
    elif phase == CHOOSE_PLACEMENT:
        choose_placement(state, box, step)
    elif phase == CHOOSE_PUSHED_OUT:
        push_out(state, box, state.move.city, step)
        state.move.city = 0
        finish_part(state, box, CHOOSE_PLACEMENT)
    elif phase == CHOOSE_REWARD:
        choose_reward(state, box, step)
    else:
        choose_achievement(state, box, step)
