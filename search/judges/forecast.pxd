"""What the heuristic and the network both start from: the time left, and the VP that the table already promises."""

from nippon.engine.rules.consolidate cimport wages_due, yen_income
from nippon.engine.rules.scoring cimport Ranking, count_units, multiplier_on, place_vp, rank_region, ships_vp
from nippon.engine.rules.state cimport (
    ACHIEVEMENTS, FINAL_LAPS, FIRST_SCORING_SPACE, GOLDEN_SPACE, MAX_SEATS, REGIONS, SCORINGS, SECOND_SCORING_SPACE,
    TURN_LIMIT, WORKER_SLOTS, Components, Player, State,
)


cdef struct Forecast:
    Ranking rankings[REGIONS]
    int next_scoring  # from 0
    int turns_to_refill  # of all seats together; an estimate, as are the next two
    int turns_to_scoring
    int turns_left
    int region_vp[MAX_SEATS]  # of all scorings to come, if the map stays as it is
    int achievement_vp[MAX_SEATS]
    int units[MAX_SEATS][<int>ACHIEVEMENTS]


cdef inline int turns_until(const State* state, const Components* box, int seat) noexcept nogil:
    return seat - state.mover + (box.seats if seat < state.mover else 0)


cdef inline int next_scoring(const State* state) noexcept nogil:
    return (state.marker >= FIRST_SCORING_SPACE) + (state.marker >= SECOND_SCORING_SPACE)


cdef inline void forecast_time(const State* state, const Components* box, Forecast* forecast) noexcept nogil:
    """The marker moves when the rows are gone and the slots about half empty."""
    cdef int on_slots = WORKER_SLOTS * box.per_slot
    cdef int per_space = box.rows * box.row_size + on_slots * 2 // 3
    cdef int index, workers = 0, spaces
    for index in range(WORKER_SLOTS):
        workers += state.slots[index].size
    for index in range(box.rows):
        workers += state.rows[index].size
    forecast.next_scoring = next_scoring(state)
    forecast.turns_to_refill = max(1, workers - on_slots // 3)
    forecast.turns_left = state.final_turns_left
    if state.marker < GOLDEN_SPACE:
        spaces = GOLDEN_SPACE - state.marker - 1
        forecast.turns_left = forecast.turns_to_refill + spaces * per_space + FINAL_LAPS * box.seats
    forecast.turns_left = min(forecast.turns_left, TURN_LIMIT - state.turns_played)
    forecast.turns_to_scoring = forecast.turns_left
    if state.marker < SECOND_SCORING_SPACE:
        forecast.turns_to_scoring = forecast.turns_to_refill + state.marker % 2 * per_space


cdef inline void forecast_vp(const State* state, const Components* box, Forecast* forecast) noexcept nogil:
    cdef const Player* player
    cdef Ranking* ranking
    cdef int seat, region, scoring, achievement, vp, yen
    for region in range(REGIONS):
        rank_region(state, box, region, &forecast.rankings[region])
    for seat in range(box.seats):
        player = &state.players[seat]
        vp = 0
        for region in range(REGIONS):
            ranking = &forecast.rankings[region]
            vp += ships_vp(state, box, ranking, seat, region) * (SCORINGS - forecast.next_scoring)
            for scoring in range(forecast.next_scoring, SCORINGS):
                vp += place_vp(ranking, box, seat, scoring)
        forecast.region_vp[seat] = vp
        yen = yen_income(player, box)
        if state.marker == GOLDEN_SPACE:  # only then are the workers held now still there at the end
            yen = max(0, yen - wages_due(player) * box.wage)
        count_units(player, box, yen, forecast.units[seat])
        vp = 0
        for achievement in range(<int>ACHIEVEMENTS):
            vp += forecast.units[seat][achievement] * multiplier_on(player, box, achievement)
        forecast.achievement_vp[seat] = vp


cdef inline void make_forecast(const State* state, const Components* box, Forecast* forecast) noexcept nogil:
    forecast_time(state, box, forecast)
    forecast_vp(state, box, forecast)


cdef inline int promised_vp(const State* state, const Forecast* forecast, int seat) noexcept nogil:
    return state.players[seat].vp + forecast.region_vp[seat] + forecast.achievement_vp[seat]
