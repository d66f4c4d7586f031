"""What holds at every turn of any game, with any components."""

import pickle
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from nippon.engine import Position, Record, names, parse_turn
from tests.engine.generators import SET_NAMES, component_set, random_table
from tests.engine.support import played_out
from tests.helpers import random_game

every_set = pytest.mark.parametrize("name", SET_NAMES)
every_count = pytest.mark.parametrize("players", names.PLAYER_COUNTS)


def check_conservation(position):
    table, numbers = position.table, position.components.numbers
    groups = (*table.slots, *table.rows, *(board.workers for board in table.players))
    per_colour = numbers.for_players(position.players).workers_per_colour
    assert Counter(sum(groups, ())) + Counter(position.bag) == dict.fromkeys(names.COLOURS, per_colour)
    owned = [factory.id for board in table.players for factory in board.factories]
    assert sorted([*owned, *position.factories_on_offer]) == sorted(names.FACTORIES)
    tiles = [slot.tile for city in table.cities for slot in city if slot.tile]
    for seat in range(position.players):
        placed = [tile.value for tile in tiles if tile.seat == seat]
        assert sorted([*placed, *position.outlook(seat).tiles_in_hand]) == sorted(numbers.influence.tiles)


def check_progress(start, end):
    """Nothing that is built or taken is ever undone, and a turn touches only the VP and last income of others."""
    before, after, seat, numbers = start.table, end.table, start.seat_to_move, start.components.numbers
    assert after.marker >= before.marker
    assert after.turns_played == before.turns_played + 1
    for other, (old, new) in enumerate(zip(before.players, after.players, strict=True)):
        assert other == seat or replace(new, vp=old.vp, yen=old.yen) == old
    old, new = before.players[seat], after.players[seat]
    assert all(new.step(track) >= old.step(track) for track in names.TRACKS)
    assert all(map(int.__ge__, new.ships + new.trains, old.ships + old.trains))
    assert set(new.contracts_fulfilled) >= set(old.contracts_fulfilled)
    taken = sum(map(sum, before.rewards)) + before.extra_tiles - sum(map(sum, after.rewards)) - after.extra_tiles
    built = {factory.id for factory in new.factories} - {factory.id for factory in old.factories}
    if tile := sum(numbers.factories[factory].once.multiplier for factory in built):
        was, now = ({cover.achievement: cover.multiplier for cover in board.achievements} for board in (old, new))
        assert taken == 0
        assert now in [was | {name: min(100, was.get(name, 1) * tile)} for name in names.ACHIEVEMENTS]
    else:
        assert set(new.achievements) >= set(old.achievements)
        assert taken == len(new.achievements) - len(old.achievements) or (taken, len(old.achievements)) == (1, 9)


def region_vp_by_the_rules(position, scoring, region):
    """Section 6 once more, in Python."""
    table, numbers = position.table, position.components.numbers
    transport, places = numbers.transport, numbers.for_players(position.players).region_vp[scoring - 1]
    slots = [*table.cities[2 * region], *table.cities[2 * region + 1]]
    foreign = sum(number for slot, number in zip(slots, numbers.cities.foreign * 2, strict=True) if not slot.tile)

    def with_effects(board, key):
        return getattr(transport, key) + sum(getattr(numbers.factories[own.id].lasting, key) for own in board.factories)

    parties = {"foreign": foreign} if foreign else {}
    for seat, board in enumerate(table.players):
        values = [slot.tile.value for slot in slots if slot.tile and slot.tile.seat == seat]
        if values or (board.trains[region] and not transport.trains_need_tile):
            parties[seat] = sum(values) + board.trains[region] * with_effects(board, "train_influence")
    ranking = sorted(parties.values(), reverse=True)
    for seat, board in enumerate(table.players):
        vp, ships_score = 0, transport.ship_places == 0
        if seat in parties:
            above, tied = ranking.index(parties[seat]), ranking.count(parties[seat])
            vp, ships_score = sum(places[above : above + tied]) // tied, ships_score or above < transport.ship_places
        yield vp + ships_score * board.ships[region] * with_effects(board, "ship_vp")


@every_set
@every_count
def test_a_random_game_keeps_every_invariant_and_round_trips(name, players):
    components = component_set(name)
    record = random_game(players, seed=players, components=components)
    positions = [*(played.before for played in record.turns), record.position]
    for played, (before, after) in zip(record.turns, pairwise(positions), strict=True):
        check_conservation(after)
        check_progress(before, after)
        assert Position(after.table, components) == after  # so the derived fields are right too
        assert parse_turn(str(played.turn)) == played.turn
        if played.draw:
            undrawn = before.apply(played.turn)
            assert Position(undrawn.table, components) == undrawn
    assert record.position.finished
    assert tuple(score.total for score in record.position.scores()) == record.position.vp
    assert len(set(positions)) == len(positions)
    assert Record.parse(str(record), components) == record


@every_set
@every_count
def test_any_consistent_table_is_scored_by_the_rules_and_can_be_played_on(name, players):
    components = component_set(name)
    for seed in range(12):
        position = Position(random_table(components, players, seed, wealth=10**6), components)
        for scoring in (1, 2, 3):
            paid = [[seat.vp for seat in region.seats] for region in position.region_scores(scoring)]
            assert paid == [list(region_vp_by_the_rules(position, scoring, region)) for region in range(4)]
        for attempt in range(4):
            after = position.apply(position.random_turn(attempt))
            check_conservation(after)
            check_progress(position, after)
            assert Position(after.table, components) == after
        end = played_out(position)
        assert Position(end.table, components) == end


@every_set
@every_count
def test_compiled_playouts_from_any_consistent_table_reach_the_end(name, players):
    """Under the sanitizers this shows that what passes validation can't overflow or leave the state."""
    components = component_set(name)
    for seed in range(20):
        position = Position(random_table(components, players, seed), components)
        ends = [played_out(position, attempt) for attempt in range(20)]
        assert all(end.finished and position.turns_played < end.turns_played <= 600 for end in ends)
        check_conservation(ends[0])


@every_set
def test_positions_and_records_survive_pickling(name):
    record = random_game(3, seed=1, components=component_set(name), turns=20)
    copy = pickle.loads(pickle.dumps(record))
    assert (copy, hash(copy.position), str(copy)) == (record, hash(record.position), str(record))
    assert copy.position.scores() == record.position.scores()
