"""Scores, incomes and costs broken down for Python, by the functions that pay them."""

from nippon.engine.bridge.cursor cimport Cursor
from nippon.engine.rules.consolidate cimport coal_income, colours_held, wages_due, yen_income
from nippon.engine.rules.export cimport pile, shortfall
from nippon.engine.rules.factories cimport machine_price
from nippon.engine.rules.scoring cimport (
    UNRANKED, EndScore, Ranking, count_end_score, multiplier_on, place_vp, rank_region, ships_vp,
)
from nippon.engine.rules.state cimport (
    FACTORIES, KNOWLEDGE_TRACK, MAX_STORAGE, MAX_TILE, PRODUCTS, REGIONS, SCORINGS, Components, Piles, Player,
    has_ended,
)
from nippon.engine.rules.tracks cimport track_value
from nippon.engine.rules.transport cimport transport_price

from nippon.engine import names
from nippon.engine.table import scores


def region_scores(Cursor cursor not None, int scoring):
    if not 1 <= scoring <= SCORINGS:
        raise ValueError(f"the scorings are 1, 2 and 3, not {scoring}")
    return tuple([region_score(cursor, region, scoring - 1) for region in range(REGIONS)])


cdef region_score(Cursor cursor, int region, int scoring):
    cdef const Components* box = &cursor.compiled.box
    cdef Ranking ranking
    cdef int seat
    rank_region(&cursor.state, box, region, &ranking)
    standings = [
        scores.Standing(
            influence=max(0, ranking.influence[seat]),
            place=None if ranking.influence[seat] == UNRANKED else ranking.above[seat] + 1,
            place_vp=place_vp(&ranking, box, seat, scoring),
            ship_vp=ships_vp(&cursor.state, box, &ranking, seat, region),
        )
        for seat in range(box.seats)
    ]
    return scores.RegionScore(region + 1, cursor.state.map.foreign[region], tuple(standings))


def seat_scores(Cursor cursor not None):
    regions = region_scores(cursor, SCORINGS)
    return tuple([seat_score(cursor, seat, regions) for seat in range(cursor.compiled.box.seats)])


cdef EndScore end_score(Cursor cursor, int seat) noexcept:
    cdef const Player* player = &cursor.state.players[seat]
    cdef EndScore score
    count_end_score(player, &cursor.compiled.box, colours_held(player), &score)
    return score


cdef seat_score(Cursor cursor, int seat, regions):
    cdef const Player* player = &cursor.state.players[seat]
    cdef EndScore end = end_score(cursor, seat)
    cdef int index, earned = player.vp
    region_vp = tuple([region.seats[seat].vp for region in regions])
    achievements = tuple([
        scores.AchievementScore(name, end.units[index], multiplier_on(player, &cursor.compiled.box, index))
        for index, name in enumerate(names.ACHIEVEMENTS)
    ])
    if has_ended(&cursor.state):  # the end is already in the player's VP
        earned -= end.vp + sum(region_vp)
    return scores.SeatScore(earned, region_vp, end.wage_vp, achievements)


def last_yen(Cursor cursor not None):
    """What each seat would hold after the last income and wages."""
    return [end_score(cursor, seat).yen for seat in range(cursor.compiled.box.seats)]


def outlook(Cursor cursor not None, int seat):
    cdef const Components* box = &cursor.compiled.box
    cdef int value, _
    if not 0 <= seat < box.seats:
        raise IndexError(f"the seats are 0 to {box.seats - 1}, not {seat}")
    cdef const Player* player = &cursor.state.players[seat]
    return scores.Outlook(
        yen_income=yen_income(player, box),
        coal_income=coal_income(player, box),
        knowledge=track_value(player, box, KNOWLEDGE_TRACK),
        wage_bill=wages_due(player) * box.wage,
        best_multiplier=box.best_multiplier[player.workers.size],
        machine_price=machine_price(player, box),
        transport_price=transport_price(player, box),
        tiles_in_hand=tuple([value for value in range(MAX_TILE + 1) for _ in range(player.hand[value])]),
    )


def coal_cost(Cursor cursor not None, int factory):
    """Of one run, with the factory's own discount."""
    if not 0 <= factory < FACTORIES:
        raise IndexError(factory)
    return cursor.compiled.box.factories[factory].coal_cost


def wild_goods_needed(stocks, amounts):
    """The fewest with which factories that hold `stocks` can give the amounts, each from a different one."""
    return shortfall(piles_of(stocks), piles_of(amounts))


cdef Piles piles_of(counts) except? 0:
    cdef Piles piles = 0
    if len(counts) > PRODUCTS or not all([0 <= count <= MAX_STORAGE for count in counts]):
        raise ValueError(f"{counts} are not the goods of a player's factories")
    for count in counts:
        piles += pile(count)
    return piles
