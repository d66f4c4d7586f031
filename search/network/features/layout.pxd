"""A seat's inputs in their order, which is part of the network file's format, as is the meaning of each.

They say what things are worth and do, never which tile, region or product they are. A flag is 0 or ON, and a number
is scaled so that it usually lies between 0 and a few times ON.
"""

from libc.stdint cimport int16_t

from nippon.engine.rules.state cimport (
    ACHIEVEMENTS, ACTIONS, BEST_MACHINE, GOLDEN_SPACE, MAX_SEATS, MOST_PER_ACTION, MULTIPLIERS, PRODUCTS, REGIONS,
    REWARD_KINDS, TRACKS, VEHICLES, WORKER_SLOTS,
)
from nippon.search.network.kernels.format cimport INPUT_TOP, INPUTS

ctypedef int16_t Input


cdef enum:
    LEVELS = 3
    PLACES = 3  # that are told apart
    MOST_ROOM = 6  # for workers; more looks the same
    MOST_WAGES = 5
    MOST_GOODS = 4
    LASTING_INPUTS = 12
    ABSENT = 8  # the standing of a seat that is not ranked; those of `standing_of` come before it
    STANDINGS = 9

cdef enum:  # the goods that a seat might take to market: those held, those after producing, or full factories
    NOW, SOON, EVER, HORIZONS

cdef struct BoxInputs:  # the same for the whole game
    Input seats[MAX_SEATS - 1]  # two, three or four
    Input factory_price, machine_price, transport_price, wage, track_price, upgrade_price
    Input last_scoring[PLACES]
    Input ship_vp, train_influence, all_ships_score, transport_spaces
    Input most_ship_units, most_train_units, most_coal_units, most_knowledge_units, most_contract_units
    Input level_coal[LEVELS]

cdef struct TimeInputs:
    Input marker[GOLDEN_SPACE]
    Input wait[MAX_SEATS]  # turns until the seat moves
    Input final_turns[4]  # from none to three
    Input turns_left, late_turns_left, turns_to_scoring, near_scoring, turns_to_refill
    Input rows_left, marker_can_move, consolidate_refills, sure_turns

cdef struct WorkerInputs:
    Input room[MOST_ROOM + 1]
    Input wages[MOST_WAGES]
    Input own_colour_on[WORKER_SLOTS]
    Input reward_now, reward_next, reward_best, final_wages
    Input rewards_left[MULTIPLIERS]
    Input own_colour_on_slots, own_colour_in_next_row

cdef struct Rise:  # of a track's value
    Input next, further

cdef struct StarRise:  # in VP
    Input next, further, to_top

cdef struct LastingInputs:
    Input income_yen, income_coal, free_wages, knowledge_steps, mines_steps, machine_discount, transport_discount
    Input export_yen, export_vp, market_vp, ship_vp, train_influence

cdef union LastingRow:
    LastingInputs named
    Input values[LASTING_INPUTS]

cdef struct MeansInputs:
    Input yen, usable_yen, coal, usable_coal, blueprints, few_blueprints, upgrades
    Input affords_factory
    Input affords_steps[MOST_PER_ACTION]
    Input affords_machines, affords_pieces
    Input yen_income, coal_income, knowledge
    Rise rise[<int>TRACKS]
    Input room[<int>TRACKS]
    StarRise coal_stars, knowledge_stars
    LastingInputs lasting

cdef struct Production:
    Input goods, influence

cdef struct FactoryInputs:
    Input count[PRODUCTS]  # at least one, two, ...
    Input of_level[LEVELS]
    Input goods[LEVELS]
    Input output[LEVELS]
    Input open_to_build[LEVELS]
    Input missing_knowledge[LEVELS]
    Input holding[MOST_GOODS]  # factories with at least one good, two, ...
    Input with_machine[BEST_MACHINE + 1]
    Input full, spare_machines, coal_needed
    Production now, after_income

cdef struct ContractTotals:
    Input count, vp, yen, income_steps

cdef struct ContractInputs:
    ContractTotals open
    ContractTotals possible  # with the factories owned
    ContractTotals after_producing, ready
    Input best_ready, one_short

cdef struct BonusInputs:
    Input yen, coal, blueprints, vp

cdef struct PieceStarRise:  # in VP
    Input two_more, all

cdef struct TransportInputs:
    Input built[<int>VEHICLES]
    PieceStarRise stars[<int>VEHICLES]
    Input column[<int>VEHICLES]

cdef struct MapInputs:
    Input standing[STANDINGS]  # regions by the gap to the strongest other party
    Input place[PLACES]
    Input regions[REGIONS]  # ranked in at least one, two, ...
    Input total_lead, takeable, close_behind, foreign_ahead, influence
    Input hand[5]  # tiles below the lowest level's best, that one, those between, the middle level's best, and above
    Input open_slots[LEVELS]  # that take each level's best tile
    Input slots_now, regions_now, best_region_products
    BonusInputs bonus_now
    Input slots_ever[LEVELS]
    Input regions_ever, free_slots, idle_products
    TransportInputs transport
    Input idle_ships, ship_sites, train_sites, spaces
    Input exposed_to_middle, exposed  # own tiles that the middle level's best could oust, and the highest
    Input footholds  # regions held by one such tile alone
    Input ousts_now, ousts_ever, new_regions_now, usable_hand

cdef struct AchievementInputs:
    Input multiplier[<int>ACHIEVEMENTS]
    Input uncovered_units[<int>ACHIEVEMENTS]
    Input best_uncovered, second_uncovered, third_uncovered
    Input covered, vp, region_vp, regions_prize

cdef struct MoreBoxInputs:
    BonusInputs region_bonuses
    Input reward_bonuses, column_income, region_units, top_income, top_coal, factory_worth, last_wins_tie
    Input early_units[<int>VEHICLES]

cdef struct TriggerInputs:  # over a whole game
    Input worth[<int>ACTIONS]
    Input yen, coal, blueprints, vp, steps, wild_goods

cdef struct EffectInputs:
    Input keep_coal, column_steps, wild_goods, lasting_worth
    TriggerInputs triggers

cdef struct LevelOffer:  # the worth of the bonuses that a seat can still build at one level
    Input best, other_product, runner_up, at_once, lasting

cdef struct OfferInputs:
    LevelOffer levels[LEVELS]
    Input within_knowledge, affordable

cdef struct Run:  # a Produce action
    Production made
    Input coal_left

cdef struct ProspectInputs:
    Input achievement_vp[<int>ACHIEVEMENTS]
    Input yen_room, machines_near, machines_far, factories_room, contracts_room  # the VP that achievements could add
    Input steps_to_level[LEVELS - 1]
    Run run_now, run_after_income  # of the highest levels first
    ContractTotals export_now, export_after_producing
    Input goods_wanted, odd_income, odd_yen, odd_blueprints

cdef struct MarginInputs:  # summed over the regions, with the VP of the next scoring
    Input gap_above, gap_below, close_above, close_below, ties, unpaid
    Input place_vp, ship_vp, exposed_value, rivals_exposed_value, train_gain

cdef struct ContestInputs:
    MarginInputs margins
    Input reach[HORIZONS]
    Input gain[HORIZONS]  # if the seat alone went to market in every region
    Input best_gain

cdef struct RaceInputs:  # those that depend on the rivals' boards
    Input change[HORIZONS]  # if all seats went to market in every region
    Input threat  # if only the rivals did, now
    Input lead, lead_over_mean, promised

cdef struct SlotInputs:
    Input workers[WORKER_SLOTS]
    Input with_one, with_two, commonest_colour
    Input best_reward[REWARD_KINDS]

cdef struct ColourInputs:
    Input own_twice_on[WORKER_SLOTS]
    Input fuller_rivals, income_after_wages, shared_colours

cdef struct Inputs:  # format 1 has those before `more_box`
    BoxInputs box
    TimeInputs time
    WorkerInputs workers
    MeansInputs means
    FactoryInputs factories
    ContractInputs contracts
    MapInputs map
    AchievementInputs achievements
    MoreBoxInputs more_box
    EffectInputs effects
    OfferInputs offer
    ProspectInputs prospects
    ContestInputs contests
    RaceInputs race
    SlotInputs slots
    ColourInputs colours

cdef union InputRow:
    Inputs named
    Input values[INPUTS]


cdef inline int clipped(int value) noexcept nogil:
    """The first layer clips every input. A number that may not fit into an `Input` must be clipped before that."""
    return max(-INPUT_TOP, min(value, INPUT_TOP))
