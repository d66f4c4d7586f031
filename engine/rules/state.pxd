"""The game as plain data: `Components` never changes, and `State` is copied by assignment.

Fields marked "derived" repeat what the others say, in the form that the rules ask for most often.
"""

from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from nippon.engine.rules.bits cimport Bits


cdef enum:  # fixed by the rules
    MAX_SEATS = 4
    COLOURS = 6
    WORKER_SLOTS = 5
    PRODUCTS = 6
    FACTORIES_PER_PRODUCT = 4
    FACTORIES = 24
    REGIONS = 4
    CITIES = 8
    CITY_SLOTS = 4
    REGION_SLOTS = 8
    MAP_SLOTS = 32
    CONTRACTS = 8
    PIECES = 6  # ships, and trains, of one player
    MULTIPLIERS = 4
    LOWEST_MULTIPLIER = 2
    REWARD_KINDS = 3
    SCORINGS = 3
    MOST_PER_ACTION = 3
    BEST_MACHINE = 2
    MACHINE_LIMIT = 12
    WILD_GOODS_LIMIT = 15
    MULTIPLIER_LIMIT = 100
    FIRST_SCORING_SPACE = 3
    SECOND_SCORING_SPACE = 5
    GOLDEN_SPACE = 6
    FINAL_LAPS = 3
    TURN_LIMIT = 600

cdef enum:  # what the state can hold; `schema.py` refuses more
    MAX_ROWS = 6
    MAX_HELD = 12
    MAX_TRACK = 40
    MAX_STORAGE = 15
    MAX_TILE = 15
    MAX_PLACES = 5
    MAX_KNOWLEDGE = 100

cdef enum Track:
    INCOME_TRACK, COAL_TRACK, KNOWLEDGE_TRACK, TRACKS

cdef enum Vehicle:
    SHIP, TRAIN, VEHICLES

cdef enum Action:  # two to a worker slot, in the board's order
    KNOWLEDGE, PRODUCE, EXPORT, INVEST, MINES, SHIPS, MACHINERY, TRAINS, MARKET, CONSOLIDATE, ACTIONS

cdef enum Achievement:
    FOR_YEN, FOR_SHIPS, FOR_TRAINS, FOR_REGIONS, FOR_MACHINES, FOR_FACTORIES, FOR_COAL, FOR_KNOWLEDGE, FOR_CONTRACTS
    ACHIEVEMENTS

# What is chosen next, and so what a step below UPGRADE means.
cdef enum Phase:
    CHOOSE_ACTION  # an Action
    CHOOSE_WORKER  # a colour
    CHOOSE_TRACK_STEPS  # the steps bought, less one
    CHOOSE_FACTORY  # product * FACTORIES_PER_PRODUCT + tile
    CHOOSE_SITE  # the region of a ship or train
    CHOOSE_PRODUCT  # the factory to run
    CHOOSE_MACHINE  # the factory to raise, or SPARE
    CHOOSE_CONTRACT  # a contract
    CHOOSE_SUPPLIER  # the factory for the contract's next amount, or first WILD + the wild goods for it, less one
    CHOOSE_REGION  # the region of a Market action
    CHOOSE_PLACEMENT  # (goods - 1) * REGION_SLOTS + the slot within the region
    CHOOSE_PUSHED_OUT  # the slot within the city, among tied lowest tiles
    CHOOSE_REWARD  # (multiplier - 2) * REWARD_KINDS + kind, or EXTRA_REWARD
    CHOOSE_ACHIEVEMENT  # the Achievement that takes a reward's tile, or a factory's
    CHOOSE_TO_END  # the main move is over
    DRAW  # chance: the colour that comes out of the bag
    GAME_OVER

ctypedef int Step
ctypedef Bits Steps

cdef enum:
    SPARE = PRODUCTS
    WILD = PRODUCTS
    EXTRA_REWARD = 12
    UPGRADE = 24  # plus a Track, in any phase
    END_TURN = 27
    STEP_LIMIT = 28

# Nibble k counts the piles that hold more than k goods. See `export.pxd`.
ctypedef uint64_t Piles


cdef struct Gains:
    int32_t yen, coal, blueprints, vp
    int32_t steps[<int>TRACKS]
    int32_t wild_goods

cdef struct Lasting:
    int32_t income_yen, machine_discount, transport_discount, export_yen
    int16_t income_coal, free_wages, knowledge_steps, mines_steps, export_vp, market_vp, ship_vp, train_influence
    int16_t keep_coal, column_steps, coal_stars, knowledge_stars

cdef struct Factory:
    Gains once
    int32_t goods, machines
    int32_t free_pieces, vehicle
    int32_t multiplier  # of its tile; 0 for none
    Bits triggers  # derived: the actions for which it pays
    int32_t coal_cost, output  # with its own discount and extra goods
    Lasting lasting

cdef struct Product:
    int32_t level, knowledge
    int32_t influence[MOST_PER_ACTION]
    Bits tiles_for[MAX_STORAGE + 1]  # derived: the tile values that this many goods can pay for

cdef struct Contract:
    Gains pay
    int32_t parts
    int32_t amounts[PRODUCTS]
    Piles needs[PRODUCTS + 1]  # derived: the amounts from this one on

cdef struct TrackTable:
    int32_t top
    int32_t values[MAX_TRACK]
    int32_t stars[MAX_TRACK]

cdef struct Components:  # for one number of players
    int32_t seats, workers_per_colour, rows, row_size, per_slot, max_held, tiles_per_city, transport_spaces
    int32_t track_price[MOST_PER_ACTION]
    int32_t factory_price, machine_price, transport_price, wage, unpaid_wage_vp, upgrade_blueprints, storage
    int32_t ship_vp, ship_places, train_influence, trains_need_tile
    int32_t yen_per_unit, contracts_per_unit, highest_tile, last_wins_tie
    int32_t region_vp[SCORINGS][MAX_PLACES]
    int32_t foreign[CITY_SLOTS]
    int32_t hand[MAX_TILE + 1]  # tiles of each value
    int32_t column_income[PIECES]
    int32_t vehicle_stars[<int>VEHICLES][PIECES + 1]
    int32_t best_multiplier[MAX_HELD + 1]
    int32_t uncovered[<int>ACHIEVEMENTS]
    int32_t region_units[REGIONS + 1]
    Gains region_bonus[REGIONS]
    Gains reward_bonus[REWARD_KINDS]
    TrackTable tracks[<int>TRACKS]
    Product products[PRODUCTS]
    Bits factories_for[MAX_KNOWLEDGE + 1]  # derived: the factories that this much knowledge can build
    Contract contracts[CONTRACTS]
    Factory factories[FACTORIES]
    Gains on[FACTORIES][<int>ACTIONS]
    Gains each[FACTORIES][<int>ACTIONS]


cdef struct Workers:
    uint8_t of[COLOURS]
    uint8_t size, colours  # derived

cdef struct Player:  # `search/mcts/views.pxd` hashes runs of these fields, so their order matters
    int32_t yen, coal, blueprints, vp
    Workers workers
    Lasting lasting  # derived
    Piles stock  # derived: the goods
    Bits barred_factories  # derived: those of products that have one
    uint16_t tile_values  # derived: the values in hand
    uint16_t triggers  # derived: the actions for which a factory pays
    uint8_t stocked  # derived: the set of products with goods
    uint8_t unfilled  # derived: the set of products whose factory has room
    uint8_t raisable  # derived: the set of products whose machine is below +2
    uint8_t coverable  # derived: the set of contracts, open or closed, that the factories' goods are enough for
    uint8_t hand[MAX_TILE + 1]  # derived
    uint8_t influence[REGIONS]  # derived: the tiles' values
    uint8_t track[<int>TRACKS]
    uint8_t products  # the set of products with a factory
    uint8_t factory[PRODUCTS]
    uint8_t coal_cost[8]  # derived; a whole word, for `bytes_up_to`
    uint8_t goods[PRODUCTS]
    uint8_t machine[PRODUCTS]
    uint8_t wild_goods
    uint8_t spare_machines
    uint8_t machine_steps  # derived: installed and spare
    uint8_t fulfilled  # the set of closed contracts
    uint8_t pieces[<int>VEHICLES][REGIONS]
    uint8_t built[<int>VEHICLES]  # derived
    uint8_t multiplier[<int>ACHIEVEMENTS]  # 0 while uncovered

cdef struct Map:  # slot = city * CITY_SLOTS + position, and city = region * 2 + side
    uint8_t product[MAP_SLOTS]
    uint8_t tile[MAP_SLOTS]  # its value, 0 while empty
    uint8_t owner[MAP_SLOTS]
    Bits slots_of[PRODUCTS]  # derived
    Bits slots_taking[MAX_TILE + 1]  # derived: where a tile of this value may go
    int16_t foreign[REGIONS]  # derived
    uint8_t pieces[REGIONS]  # derived
    Bits regions_with_space  # derived

cdef struct Move:  # the main move under way; all zero between turns
    uint8_t action
    uint8_t done, limit  # parts done, and allowed
    uint8_t vehicle, regions_used  # the Vehicle being built, and the set of regions that got one
    uint8_t products_used  # the set of factories that have run, or have supplied the contract
    uint8_t contract, next_amount  # the contract being fulfilled
    uint8_t wild_goods  # already paid of that amount
    uint8_t region, city  # of a Market action; the city is one that must give a tile back
    uint8_t multiplier  # of the tile that waits for an achievement
    uint8_t upgraded  # the set of tracks upgraded in this turn

cdef struct State:
    int32_t phase, mover, marker, final_turns_left, turns_played
    uint32_t factories_on_offer  # derived
    Move move
    uint8_t extra_tiles
    uint8_t rewards[MULTIPLIERS * REWARD_KINDS]
    Workers slots[WORKER_SLOTS]
    Workers rows[MAX_ROWS]
    Workers bag  # derived
    Map map
    Player players[MAX_SEATS]


cdef inline Player* mover(const State* state) noexcept nogil:
    return <Player*>&state.players[state.mover]


cdef inline bint has_ended(const State* state) noexcept nogil:
    """Whether the last turn has been played. Its draw may still be due."""
    return (state.marker == GOLDEN_SPACE and state.final_turns_left == 0) or state.turns_played >= TURN_LIMIT
