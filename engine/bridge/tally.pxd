"""Scores and incomes broken down, by the functions that pay them."""

from nippon.engine.rules.consolidate cimport coal_income, colours_held, wages_due, yen_income
from nippon.engine.rules.factories cimport machine_price
from nippon.engine.rules.scoring cimport (
    UNRANKED, EndScore, Ranking, count_end_score, place_vp, rank_region, ships_vp,
)
from nippon.engine.rules.state cimport (
    KNOWLEDGE_TRACK, REGIONS, SCORINGS, Components, Player, State, has_ended,
)
from nippon.engine.rules.tracks cimport track_value
from nippon.engine.rules.transport cimport transport_price


cdef struct Standing:  # of one seat in one region
    int influence
    int place  # from 1; 0 if the seat is not ranked
    int place_vp, ship_vp

cdef struct Outlook:
    int yen_income, coal_income, knowledge, wage_bill, best_multiplier, machine_price, transport_price


cdef inline Standing standing(const State* state, const Components* box, int region, int scoring, int seat) noexcept:
    """`scoring` counts from 1."""
    cdef Ranking ranking
    rank_region(state, box, region, &ranking)
    return Standing(
        influence=max(0, ranking.influence[seat]),
        place=0 if ranking.influence[seat] == UNRANKED else ranking.above[seat] + 1,
        place_vp=place_vp(&ranking, box, seat, scoring - 1),
        ship_vp=ships_vp(state, box, &ranking, seat, region),
    )


cdef inline int region_vp(const State* state, const Components* box, int region, int scoring, int seat) noexcept:
    cdef Standing own = standing(state, box, region, scoring, seat)
    return own.place_vp + own.ship_vp


cdef inline int scoring_vp(const State* state, const Components* box, int scoring, int seat) noexcept:
    cdef int region, vp = 0
    for region in range(REGIONS):
        vp += region_vp(state, box, region, scoring, seat)
    return vp


cdef inline EndScore end_score(const State* state, const Components* box, int seat) noexcept:
    cdef EndScore score
    count_end_score(&state.players[seat], box, colours_held(&state.players[seat]), &score)
    return score


cdef inline int final_scoring_vp(const State* state, const Components* box, int seat) noexcept:
    return scoring_vp(state, box, SCORINGS, seat) + end_score(state, box, seat).vp


cdef inline int earned_vp(const State* state, const Components* box, int seat) noexcept:
    """Before the final scoring, which a finished game has in its VP."""
    return state.players[seat].vp - (final_scoring_vp(state, box, seat) if has_ended(state) else 0)


cdef inline Outlook outlook_of(const Player* player, const Components* box) noexcept:
    return Outlook(
        yen_income=yen_income(player, box),
        coal_income=coal_income(player, box),
        knowledge=track_value(player, box, KNOWLEDGE_TRACK),
        wage_bill=wages_due(player) * box.wage,
        best_multiplier=box.best_multiplier[player.workers.size],
        machine_price=machine_price(player, box),
        transport_price=transport_price(player, box),
    )
