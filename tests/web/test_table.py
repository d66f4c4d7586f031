import pytest

from nippon.api import position_from_json
from nippon.engine import Colour, Components, Record, names
from tests.helpers import GAMES, OPENING, reference_game
from tests.web.support import bot_at, expect

pytestmark = pytest.mark.slow
PHONE = {"width": 390, "height": 800}


def enter_cities_and_rewards(visitor, table):
    for name, city in zip(names.CITIES, table.cities, strict=True):
        for slot in city:
            visitor.page.evaluate(
                "(found) => document.querySelector(found).click()",
                f'[aria-label="City {name}"] [aria-label="Add {slot.product}"]',
            )
    for multiplier, piles in zip(names.MULTIPLIERS, table.rewards, strict=True):
        for kind, count in zip(names.PILE_KINDS, piles, strict=True):
            visitor.page.fill(f'input[aria-label="x{multiplier} {kind}"]', str(count))


def type_draw(visitor, colours):
    visitor.page.keyboard.type("".join("k" if colour is Colour.BLACK else colour[0] for colour in colours))
    visitor.click(".draw .primary")


def set_up(visitor, record, second_seat="Person"):
    visitor.page.get_by_label("Who plays seat 1").select_option(second_seat)
    visitor.page.get_by_label("Components").select_option(label=label_of(record.position.components))
    visitor.press("Enter a set-up")
    expect(visitor.button("Start")).to_be_disabled()
    table = record.truncated(0).position.table
    enter_cities_and_rewards(visitor, table)
    visitor.press("Start")
    visitor.wait()
    first, *others = (colour for group in (*table.slots, *table.rows) for colour in group)
    visitor.page.get_by_label(f"Add {first},").click()
    visitor.page.reload()
    visitor.wait()
    type_draw(visitor, others)


def label_of(components):
    return components.name + " (your box)" * (not components.name.startswith("stand-in"))


def test_a_whole_game_of_two_with_the_newer_effects_by_clicking(visit):
    game = reference_game("effects/2p-1.txt")
    assert any("wild" in str(played.turn) for played in game.turns)
    assert any(played.turn.achievement for played in game.turns)
    visitor = visit("box")
    expect(visitor.button("Save")).to_be_enabled()
    visitor.choose_file("box.toml", (GAMES / "effects/components.toml").read_bytes())
    expect(visitor.page.locator(".footer")).to_contain_text(game.position.components.fingerprint)
    visitor.press("Save")
    visitor.page.get_by_role("link", name="At a real table").click()
    set_up(visitor, game)
    for played in game.turns:
        visitor.make(played.before, played.turn)
        visitor.click(".confirm")
        if played.draw:
            type_draw(visitor, played.draw)
    assert visitor.record(game.position.components).position == game.position
    expect(visitor.page.locator(".result")).to_contain_text(f"{max(game.position.vp)} VP")


def test_on_a_phone_the_bot_takes_a_seat_and_what_has_drifted_is_corrected(visit):
    game = Record.parse(OPENING)
    visitor = visit("table", **PHONE)
    page = visitor.page
    set_up(visitor, game, bot_at(1))
    visitor.make(game.position, "knowledge red 1")
    visitor.press("Confirm", "Move its pieces")
    visitor.sees_turn(3)

    visitor.press("Correct turn 1")
    expect(page.locator(".dock")).to_contain_text("Correcting turn 1")
    visitor.make(game.position, "knowledge red 2")
    visitor.press("Confirm")
    visitor.sees_turn(3)
    visitor.press("Correct the table")
    board = page.get_by_label("Board of seat 1")
    board.get_by_role("spinbutton", name="Coal").fill("-1")
    expect(page.locator(".faults")).to_contain_text("Seat 1, coal")
    expect(visitor.button("Correct it")).to_be_disabled()
    board.get_by_role("spinbutton", name="Coal").fill("7")
    page.reload()
    visitor.press("Correct it")
    expect(page.locator(".correction")).to_contain_text("seat 1 coal 7")
    record = visitor.record()
    assert str(record.turns[0].turn) == "knowledge red 2"
    assert (len(record.turns), record.position.table.players[1].coal) == (2, 7)


def test_a_game_under_way_is_entered_and_outlives_a_reload(visit):
    table = Record.parse(OPENING).position.table
    visitor = visit("table", **PHONE)
    page = visitor.page
    visitor.press("Enter a game under way")
    expect(visitor.button("Start")).to_be_disabled()
    enter_cities_and_rewards(visitor, table)
    for kind, groups in (("Slot", table.slots), ("Row", table.rows)):
        for number, colours in enumerate(groups, 1):
            for colour in colours:
                page.locator(f'[aria-label="{kind} {number}"] [aria-label="Add {colour}"]').dispatch_event("click")
    page.reload()
    board, product = page.get_by_label("Board of seat 0"), table.cities[0][1].product
    board.get_by_label("Add a factory").select_option(index=2)
    board.get_by_label("Goods on silk-2: more").click()
    board.get_by_label("Add a tile").select_option("ships")
    board.get_by_label("Trains in region 3: more").click()
    board.get_by_label("Contracts fulfilled").get_by_text("5").click()
    page.get_by_label(f"Tile on {product} in 1a").select_option("3 of seat 1")
    expect(page.locator(".faults")).to_contain_text("x2 rewards: 5 x2 tiles on offer and on achievements")
    visitor.press("x2 yen: less", "Marker: more", "Start")
    visitor.wait()
    visitor.follow("Analyse")
    visitor.press("Game")
    entered = position_from_json(visitor.downloaded("Download this position"), Components.shipped("stand-in-2")).table
    own, tile = entered.players[0], entered.cities[0][1].tile
    assert (entered.marker, entered.slots, entered.rewards) == (2, table.slots, ((1, 1, 1), *table.rewards[1:]))
    assert (own.factories[0].id, own.factories[0].goods, own.achievements[0].achievement) == ("silk-2", 1, "ships")
    assert (own.trains, own.contracts_fulfilled, tile.seat, tile.value) == ((0, 0, 1, 0), (5,), 1, 3)


def open_stored(visitor, record):
    stored = {"id": "t", "kind": "table", "record": str(record), "components": {}, "steps": []}
    stored |= {"seats": [{"name": "", "level": None, "seconds": 1}] * 2, "seed": 1, "summary": "", "saved": 1}
    visitor.page.evaluate("(value) => localStorage['nippon.game.t'] = JSON.stringify({format: 1, value})", stored)
    visitor.page.evaluate("location.hash = 'table/t'")


def test_a_draw_that_was_mistyped_is_corrected(visit):
    game = reference_game("standard/2p-1.txt")
    number, played = next((number, played) for number, played in enumerate(game.turns, 1) if len(set(played.draw)) > 1)
    visitor = visit("table")
    open_stored(visitor, game.truncated(number))
    visitor.press("Correct its draw")
    expect(visitor.page.locator(".draw")).to_be_visible()
    type_draw(visitor, sorted(played.draw))
    visitor.sees_turn(number + 1)
    assert list(visitor.record().turns[-1].draw) == sorted(played.draw) != list(played.draw)


def test_a_correction_that_no_longer_fits_is_mentioned_and_can_be_entered_again(visit):
    start = Record.parse(OPENING).with_title("Club night")
    game = start.play("invest red silk-1", "bold").fix("seat 0 goods silk=2")
    visitor, asked = visit("table"), []
    visitor.page.on("dialog", lambda dialog: asked.append(dialog.message))
    open_stored(visitor, game)
    for turn in "invest red paper-1", "invest red silk-1":
        visitor.press("Correct turn 1")
        expect(visitor.page.locator(".dock")).to_contain_text("Correcting turn 1")
        visitor.make(start.position, turn)
        visitor.press("Confirm")
        visitor.sees_turn(2)
    assert ["'fix seat 0 goods silk=2': this seat has no factory for silk" in each for each in asked] == [True]
    visitor.press("Undo")
    visitor.sees_turn(1)
    visitor.press("Redo all")
    visitor.sees_turn(2)
    assert visitor.downloaded() == str(game)
