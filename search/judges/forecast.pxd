"""What the heuristic and the network both start from: the time left, and the VP that the table already promises."""

from nippon.engine.rules.consolidate cimport colours_held
from nippon.engine.rules.scoring cimport EndScore, Ranking, count_end_score, place_vp, rank_region, ships_vp
from nippon.engine.rules.state cimport (
    FINAL_LAPS, FIRST_SCORING_SPACE, GOLDEN_SPACE, MAX_SEATS, REGIONS, SCORINGS, SECOND_SCORING_SPACE,
    TURN_LIMIT, WORKER_SLOTS, Components, Player, State, has_ended,
)


cdef struct Forecast:
    int turns_to_refill  # of all seats together; an estimate, as are the next two
    int turns_to_scoring
    int turns_left
    int vp_ahead[MAX_SEATS]  # of the scorings to come and of the end, if the table stays as it is
    EndScore ends[MAX_SEATS]


cdef inline int turns_until(const State* state, const Components* box, int seat) noexcept nogil:
    return seat - state.mover + (box.seats if seat < state.mover else 0)


cdef inline int next_scoring(const State* state) noexcept nogil:
    """From 0."""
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
    forecast.turns_to_refill = max(1, workers - on_slots // 3)
    forecast.turns_left = state.final_turns_left
    if state.marker < GOLDEN_SPACE:
        spaces = GOLDEN_SPACE - state.marker - 1
        forecast.turns_left = forecast.turns_to_refill + spaces * per_space + FINAL_LAPS * box.seats
    forecast.turns_left = min(forecast.turns_left, TURN_LIMIT - state.turns_played)
    forecast.turns_to_scoring = forecast.turns_left
    if state.marker < SECOND_SCORING_SPACE:
        forecast.turns_to_scoring = forecast.turns_to_refill + state.marker % 2 * per_space


cdef inline void rank_regions(const State* state, const Components* box, Ranking* rankings) noexcept nogil:
    cdef int region
    for region in range(REGIONS):
        rank_region(state, box, region, &rankings[region])


cdef inline int regions_ahead(
    const State* state, const Components* box, const Ranking* rankings, int seat
) noexcept nogil:
    """A seat's VP from all scorings to come, if the map stays as it is."""
    cdef int region, scoring, vp = 0
    for region in range(REGIONS):
        vp += ships_vp(state, box, &rankings[region], seat, region) * (SCORINGS - next_scoring(state))
        for scoring in range(next_scoring(state), SCORINGS):
            vp += place_vp(&rankings[region], box, seat, scoring)
    return vp


cdef inline int colours_at_the_end(const State* state, const Player* player) noexcept nogil:
    """Only on the golden space are the workers held now likely to be there at the end."""
    return colours_held(player) if state.marker == GOLDEN_SPACE or has_ended(state) else 0


cdef inline void make_forecast(const State* state, const Components* box, Forecast* forecast) noexcept nogil:
    cdef Ranking rankings[REGIONS]
    cdef const Player* player
    cdef int seat
    forecast_time(state, box, forecast)
    rank_regions(state, box, rankings)
    for seat in range(box.seats):
        player = &state.players[seat]
        count_end_score(player, box, colours_at_the_end(state, player), &forecast.ends[seat])
        forecast.vp_ahead[seat] = regions_ahead(state, box, rankings, seat) + forecast.ends[seat].vp


cdef inline int promised_vp(const State* state, const Forecast* forecast, int seat) noexcept nogil:
    return state.players[seat].vp + forecast.vp_ahead[seat]
