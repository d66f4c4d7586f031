"""Where the network's inputs and traits foresee a rule, they are held to what the engine then does."""

import random
from functools import cache

import pytest

from nippon.engine import Position
from nippon.engine.bridge.tally import region_scores
from nippon.engine.names import Action
from nippon.engine.stepping import UPGRADE, Phase, cursor_of, unpack
from nippon.search.network.sight import seen_inputs, seen_traits
from nippon.search.network.weights import FORMAT
from tests.engine.generators import SET_NAMES, component_set, random_table
from tests.engine.support import changed
from tests.helpers import position_with

STEP_OF = {action: step for step, action in enumerate(Action)}
TOP = 127
MOST_TRAITS = 10
GOLDEN_SPACE = 6


@cache
def positions():
    other_rules = changed({"transport.ship_places": 0, "transport.trains_need_tile": False})
    sets = [other_rules, *map(component_set, SET_NAMES)]
    tables = [(random_table(each, 2 + seed % 3, seed, 40_000), each) for each in sets for seed in range(30)]
    return [position for position in (Position(*table) for table in tables) if cursor_of(position).legal_steps()]


def clipped(value):
    return max(-TOP, min(value, TOP))


def movers_inputs(position):
    return seen_inputs(cursor_of(position))[position.seat_to_move]


def begun(position, action):
    """The cursor after this action's worker, or None if the action is not possible."""
    cursor = cursor_of(position)
    if not cursor.allows(STEP_OF[action]):
        return None
    cursor = cursor.after(STEP_OF[action])
    return cursor.after(cursor.legal_steps()[0]) if cursor.phase == Phase.WORKER else cursor


def parts(cursor):
    return [step for step in cursor.legal_steps() if step < UPGRADE]


def place_vp(cursor):
    marker = unpack(cursor).marker
    regions = region_scores(cursor, 1 + (marker >= 3) + (marker >= 5))
    return [sum(region.seats[seat].place_vp for region in regions) for seat in range(len(cursor.vp))]


@pytest.mark.parametrize("action", [Action.TRAINS, Action.MARKET])
def test_a_swing_is_what_the_next_scoring_would_pay_more(action):
    swings = 0
    for cursor in filter(None, (begun(position, action) for position in positions())):
        for start in [cursor.after(region) for region in parts(cursor)[:2]] if action is Action.MARKET else [cursor]:
            before = place_vp(start)
            for step in parts(start)[:6]:
                if (after := start.after(step)).phase != Phase.PUSHED_OUT:
                    gains = [new - old for new, old in zip(place_vp(after), before, strict=True)]
                    leader = (start.seat + 1) % len(gains)
                    leaders = gains[leader]
                    own, traits = gains.pop(start.seat), seen_traits(start, step, leader)
                    assert traits.get("own_swing", 0) == clipped(own)
                    assert traits.get("rivals_swing", 0) == clipped(sum(gains))
                    if len(traits) < MOST_TRAITS:
                        assert traits.get("leader_swing", 0) == clipped(leaders)
                    swings += own != 0
    assert swings > 30


def test_the_places_and_ships_seen_are_what_the_next_scoring_pays():
    checked = 0
    for position in positions():
        cursor, marker = cursor_of(position), position.table.marker
        regions = region_scores(cursor, 1 + (marker >= 3) + (marker >= 5))
        if all(max(each.influence or 0, each.place_vp) < 64 for region in regions for each in region.seats):
            for seat, inputs in enumerate(seen_inputs(cursor)):
                margins = inputs["contests"]["margins"]
                assert margins["place_vp"] == clipped(place_vp(cursor)[seat] // 2)
                assert margins["ship_vp"] == clipped(2 * sum(region.seats[seat].ship_vp for region in regions))
                checked += margins["place_vp"] > 0
    assert checked > 100


def test_the_contracts_of_the_export_foreseen_can_be_fulfilled_together():
    def most_contracts(cursor):
        return max([cursor.move["done"], *(most_contracts(cursor.after(step)) for step in parts(cursor))])

    counts = set()
    for position in positions()[::3]:
        foreseen = movers_inputs(position)["prospects"]["export_now"]["count"] // 6
        if (cursor := begun(position, Action.EXPORT)) and not position.table.players[cursor.seat].wild_goods:
            assert 1 <= foreseen <= most_contracts(cursor)
            counts.add(foreseen)
    assert counts == {1, 2, 3}


def test_an_action_is_seen_to_move_the_marker_if_it_does():
    seen = set()
    for position in positions():
        start = cursor_of(position)
        for action in parts(start):
            end = start.after(action)
            for step in end.random_turn(1):
                end.take(step)
            moves = min(unpack(end).marker, GOLDEN_SPACE) > position.table.marker
            assert ("moves_marker" in seen_traits(start, action)) == moves
            seen.add(moves)
    assert seen == {False, True}


def test_consolidating_is_seen_to_refill_if_a_draw_follows():
    seen = set()
    for position in positions():
        if position.table.marker < GOLDEN_SPACE:
            end = begun(position, Action.CONSOLIDATE)
            for step in end.random_turn(1):
                end.take(step)
            assert bool(movers_inputs(position)["time"]["consolidate_refills"]) == (end.phase == Phase.DRAW)
            seen.add(end.phase == Phase.DRAW)
    assert seen == {False, True}


def test_ships_are_idle_where_they_score_nothing():
    for position in positions():
        if position.components.numbers.transport.ship_vp:
            for seat, inputs in enumerate(seen_inputs(cursor_of(position))):
                ships = zip(position.table.players[seat].ships, position.region_scores(), strict=True)
                idle = sum(count for count, region in ships if not region.seats[seat].ship_vp)
                assert inputs["map"]["idle_ships"] == 6 * idle


def test_the_reward_seen_is_the_best_that_consolidating_offers():
    extra_tiles = 0
    for position in positions():
        cursor, best = begun(position, Action.CONSOLIDATE), 0
        if cursor.phase == Phase.REWARD:
            extra_tiles += not any(map(any, position.table.rewards))
            best = max(cursor.after(step).move["multiplier"] for step in parts(cursor))
        assert movers_inputs(position)["workers"]["reward_now"] == 3 * best
    assert extra_tiles


def test_the_goods_foreseen_are_those_that_producing_makes():
    def goods(cursor):
        return sum(factory.goods for factory in unpack(cursor).players[cursor.seat].factories)

    more_than_three = 0
    for position in positions():
        owned = position.table.players[position.seat_to_move].factories
        effects = [position.components.numbers.factories[factory.id] for factory in owned]
        if any(each.on.produce.coal or each.each.produce.coal for each in effects):
            continue  # a trigger's coal is not foreseen
        cursor, made = begun(position, Action.PRODUCE), 0
        if cursor:
            more_than_three += len(parts(cursor)) > 3
            while parts(cursor):
                cursor.take(parts(cursor)[0])
            made = goods(cursor) - goods(cursor_of(position))
        assert movers_inputs(position)["factories"]["now"]["goods"] == clipped(3 * made)
    assert more_than_three


def test_the_contracts_seen_as_ready_are_those_on_offer():
    offers = [(position, cursor) for position in positions() if (cursor := begun(position, Action.EXPORT))]
    assert len(offers) > 30
    for position, cursor in offers:
        assert movers_inputs(position)["contracts"]["ready"]["count"] == 3 * len(parts(cursor))


def test_on_the_golden_space_the_vp_promised_are_the_final_score_as_things_stand():
    unpaid = large = 0
    for position in positions():
        if position.table.marker >= GOLDEN_SPACE:
            for inputs, score in zip(seen_inputs(cursor_of(position)), position.scores(), strict=True):
                own_board = score.total - score.earned - sum(score.regions)
                assert inputs["promised_vp"] == score.total
                assert inputs["achievements"]["vp"] == clipped(int(own_board / 4))
                unpaid, large = unpaid + (score.unpaid_wages < 0), large + (own_board >= 4 * 2**15)
    assert unpaid
    assert large


def test_tiles_are_grouped_by_what_the_levels_place_whatever_their_values():
    shipped = position_with()
    numbers = shipped.components.numbers
    doubled = {f"levels.{level}.influence": [2 * v for v in each.influence] for level, each in numbers.levels.items()}
    other = position_with(changed({**doubled, "influence.tiles": [2 * value for value in numbers.influence.tiles]}))
    assert movers_inputs(other)["map"]["hand"] == movers_inputs(shipped)["map"]["hand"] == [20, 10, 5, 5, 10]


def test_every_step_of_any_set_has_traits_that_the_network_can_price():
    generator = random.Random(1)
    for position in positions():
        cursor = cursor_of(position).copy()
        for step in cursor.random_turn(generator.getrandbits(32)):
            for offered in cursor.legal_steps():
                assert all(isinstance(kind, str) or kind < FORMAT.traits for kind in seen_traits(cursor, offered))
            cursor.take(step)
