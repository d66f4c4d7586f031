"""The breakdowns of `tally.pxd`, and a few costs, for Python."""

from nippon.engine.bridge.cursor cimport Cursor
from nippon.engine.rules.export cimport pile, shortfall
from nippon.engine.rules.scoring cimport multiplier_on
from nippon.engine.rules.state cimport FACTORIES, MAX_STORAGE, MAX_TILE, PRODUCTS, Piles

from nippon.engine import names
from nippon.engine.table import scores


def region_scores(Cursor cursor not None, int scoring):
    if not 1 <= scoring <= SCORINGS:
        raise ValueError(f"the scorings are 1, 2 and 3, not {scoring}")
    return tuple([region_score(&cursor.state, &cursor.compiled.box, region, scoring) for region in range(REGIONS)])


cdef region_score(const State* state, const Components* box, int region, int scoring):
    cdef Standing own
    cdef int seat
    standings = []
    for seat in range(box.seats):
        own = standing(state, box, region, scoring, seat)
        standings.append(scores.Standing(own.influence, own.place or None, own.place_vp, own.ship_vp))
    return scores.RegionScore(region + 1, state.map.foreign[region], tuple(standings))


def seat_scores(Cursor cursor not None):
    return tuple([seat_score(&cursor.state, &cursor.compiled.box, seat) for seat in range(cursor.compiled.box.seats)])


cdef seat_score(const State* state, const Components* box, int seat):
    cdef EndScore end = end_score(state, box, seat)
    cdef int index
    regions = tuple([region_vp(state, box, index, SCORINGS, seat) for index in range(REGIONS)])
    achievements = tuple([
        scores.AchievementScore(name, end.units[index], multiplier_on(&state.players[seat], box, index))
        for index, name in enumerate(names.ACHIEVEMENTS)
    ])
    return scores.SeatScore(earned_vp(state, box, seat), regions, end.wage_vp, achievements)


def outlook(Cursor cursor not None, int seat):
    cdef const Components* box = &cursor.compiled.box
    cdef int value, _
    if not 0 <= seat < box.seats:
        raise IndexError(f"the seats are 0 to {box.seats - 1}, not {seat}")
    cdef const Player* player = &cursor.state.players[seat]
    cdef dict figures = outlook_of(player, box)
    hand = tuple([value for value in range(MAX_TILE + 1) for _ in range(player.hand[value])])
    return scores.Outlook(**figures, tiles_in_hand=hand)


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
