"""A game under way is entered on a phone, and every tap is counted."""

from dataclasses import replace

import pytest

from nippon.engine import names
from tests.helpers import reference_game
from tests.web.support import expect

pytestmark = pytest.mark.slow
MOST_TAPS = 95
LAST_LAPS = 6  # turns


class Thumb:
    """Each tap is on something that is on the screen, at most a scroll away."""

    def __init__(self, visitor):
        self.visitor, self.taps = visitor, 0

    def tap(self, selector):
        self.taps += 1
        self.visitor.click(selector)

    def pick(self, label):
        self.tap(f'.picker [aria-label="{label}"]')

    def place(self, place):
        self.tap(f'.column.front [data-target="{place}"]')

    def go_on(self):
        self.tap(".picker .next")


def enter_the_middle(thumb, position, players):
    table = position.table
    for city in table.cities:
        thumb.pick(", ".join(slot.product for slot in city))
    for kind, groups in (("slot", table.slots), ("row", table.rows)):
        for number, colours in enumerate(groups, 1):
            for colour in colours:
                thumb.pick(f"Add {colour} to {kind} {number}")
    thumb.go_on()
    thumb.place(f"marker {table.marker}")
    for multiplier, piles in zip(names.MULTIPLIERS, table.rewards, strict=True):
        for kind, count in zip(names.PILE_KINDS, piles, strict=True):
            for _ in range(count):
                thumb.place(f"reward {kind} {multiplier}")
    thumb.pick(f"{players[table.seat_to_move]} is to move")
    for name, city in zip(names.CITIES, table.cities, strict=True):
        for slot in (slot for slot in city if slot.tile):
            thumb.place(f"city_slot {name} {slot.product}")
            thumb.pick(f"A {slot.tile.value} of {players[slot.tile.seat]}")
    for name, board in zip(players, table.players, strict=True):
        for kind, built in (("ship", board.ships), ("train", board.trains)):
            for region in (region for region, count in zip(names.REGIONS, built, strict=True) for _ in range(count)):
                thumb.pick(f"Add a {kind} of {name} in region {region}")


def enter_a_board(thumb, board):
    for amount in (board.vp, board.yen, board.coal, board.blueprints):
        thumb.pick(amount)
    for colour in board.workers:
        thumb.pick(f"Add {colour}")
    for track in (track for track in names.TRACKS if board.step(track)):
        thumb.place(f"track {track} {board.step(track)}")
    for contract in board.contracts_fulfilled:
        thumb.place(f"contract {contract}")
    for factory in board.factories:
        thumb.pick(factory.id)
        thumb.pick(f"{factory.goods} goods, machine {factory.machine}")
    for cover in board.achievements:
        thumb.pick(f"x{cover.multiplier} on {cover.achievement}")
    if board.spare_machines:
        thumb.place("spare_machines")
        thumb.pick(board.spare_machines)


def test_a_game_of_two_just_before_its_last_laps_is_entered_in_few_taps_and_outlives_a_reload(visit):
    game = reference_game("standard/2p-1.txt")
    position, players = game.turns[-1 - LAST_LAPS].before, ("You", "Novice bot")
    visitor = visit("table", width=390, height=844)
    page, thumb = visitor.page, Thumb(visitor)
    page.get_by_label("Components").select_option(label=position.components.name)
    visitor.press("Enter a game under way")
    visitor.wait()
    expect(visitor.button("Start")).to_be_disabled()
    enter_the_middle(thumb, position, players)
    page.reload()
    visitor.wait()
    for board in position.table.players:
        thumb.go_on()
        enter_a_board(thumb, board)
    visitor.press("Start")
    page.locator(".turn").wait_for()
    visitor.press("More")
    assert visitor.record().position.table == replace(position.table, turns_played=0)
    print(f"{thumb.taps + 2} taps, with those that open and start it")
    assert thumb.taps + 2 <= MOST_TAPS
