import re

import pytest

from benchmarks.service.box_taps import Thumb, whole_box
from nippon.engine import Components, Record
from nippon.engine.components import boxes
from nippon.engine.components.comparison import by_key
from tests.web.support import HOSTILE, expect, web_server

pytestmark = pytest.mark.slow
USUAL = Components.default()
TAPS_ON_THE_OLD_FORM = 571  # for the same box


def saved(visitor, name="my-box"):
    expect(visitor.page.locator(".box-lid", has_text=name)).to_be_visible()
    return boxes.box_named(name).components


def turn_to(visitor, title):
    visitor.page.locator(".box-contents button", has_text=title).click()


def type_in(page, *entries):
    for entry in entries:
        page.keyboard.type(entry)
        page.keyboard.press("Enter")


def test_a_whole_box_takes_half_the_taps_and_saving_it_starts_a_fit(visit):
    visitor, box = visit("box/new", width=390, height=844), whole_box()
    (thumb := Thumb(visitor.page)).enter(box)
    assert (saved(visitor), thumb.taps <= TAPS_ON_THE_OLD_FORM / 2) == (box, True)
    expect(visitor.page.locator(".box-fit")).to_contain_text("practising this box for 2 players")
    visitor.press("Stop")
    expect(visitor.page.locator(".box-fit")).to_contain_text("Stopped after")
    visitor.follow("Correct it")
    expect(visitor.page.locator(".box-progress")).to_have_text("63 of 63 pieces")


def test_the_keyboard_alone_will_do_and_another_device_goes_on_with_the_draft(visit):
    page = visit("box/new").page
    expect(page.get_by_label("Income track, start")).to_be_focused()
    type_in(page, "11k", "12,500", "\uff11\uff14000")
    page.keyboard.press(";")
    expect(page.get_by_role("button", name="Next: Coal")).to_be_focused()
    for key in ("Enter", *["PageDown"] * 4):
        page.keyboard.press(key)
    type_in(page, "3 wild goods each trains action", "discount machines", "2k", "", HOSTILE.replace("1", ""))
    for _ in range(6):
        page.keyboard.press("PageDown")
    page.keyboard.type("usc")
    page.keyboard.press("Control+z")
    expect(page.locator(".box-progress")).to_have_text("5 of 63 pieces")
    page.reload()
    expect(page.locator(".box-progress")).to_have_text("5 of 63 pieces")
    phone = visit("box/new", device="phone")
    expect(phone.page.get_by_label("Coal track, start", exact=True)).to_be_focused()
    phone.page.keyboard.press("Control+s")
    numbers = saved(phone).numbers
    silk = [numbers.factories[f"silk-{number}"].model_dump(exclude_defaults=True) for number in range(1, 5)]
    assert numbers.tracks.income.values == (11000, 12500, 14000)
    assert silk == [
        {"on": {"trains": {"wild_goods": 3}}},
        {"lasting": {"machine_discount": 2000}},
        USUAL.numbers.factories["silk-3"].model_dump(exclude_defaults=True),
        {"unmodelled": HOSTILE.replace("1", "")},
    ]
    assert numbers.cities.tiles[0] == ("bulb", "silk", "lens", "paper")


def test_a_fault_is_shown_on_its_piece_and_survives_a_reload_but_is_never_saved(visit):
    visitor = visit("box/new")
    page = visitor.page
    turn_to(visitor, "Coal")
    (step := page.get_by_label("Coal track, step 3", exact=True)).fill("four")
    expect(page.locator(".box-piece .faults")).to_have_text("must be a whole number, not the text 'four'")
    page.reload()
    visitor.press("Save")
    expect(page.get_by_role("alert")).to_contain_text("not saved yet. Coal track: must be a whole number")
    expect(step).to_be_focused()
    page.locator(".box-keys").get_by_role("button", name="4", exact=True).click()
    page.get_by_label("Name of the box").fill("Stand-in 2")
    visitor.press("Save")
    expect(page.get_by_role("alert")).to_contain_text("the name of a shipped set")
    assert boxes.boxes() == []


def test_every_number_of_a_set_has_a_cell(visit):
    page = visit("box/new").page
    cells = set()
    expect(page.locator(".box-piece")).to_be_visible()
    for part in page.locator(".box-contents button").all():
        part.dispatch_event("click")
        cells |= set(page.locator('[id^="cell "]').evaluate_all("(cells) => cells.map(({id}) => id.slice(5))"))
    lacking = [key for key in by_key(USUAL.numbers) if not any(re.match(rf"{key}\b", cell) for cell in cells)]
    assert lacking == [f"levels.{level}.products" for level in "123"]  # these have a menu for each product
    expect(page.get_by_label("The level of")).to_have_count(6)


def test_a_friends_file_is_opened_renamed_deleted_and_restored(visit):
    visitor = visit("box")
    page = visitor.page
    expect(page.get_by_role("link", name="Type in a box")).to_be_visible()
    visitor.choose_file("broken.toml", b"format = ")
    expect(page.get_by_role("alert")).to_contain_text("broken.toml: ")
    visitor.choose_file("theirs.toml", USUAL.text.replace("\n", "\r\n").encode("utf-16"))
    expect(page.get_by_role("alert")).to_contain_text("stand-in-2 is taken, so this box is called stand-in-2-2")
    visitor.press("Rename")
    page.get_by_label("New name").fill(HOSTILE)
    page.keyboard.press("Enter")
    assert saved(visitor, HOSTILE) == Components(visitor.downloaded())
    visitor.press("Delete")
    expect(page.locator(".box-card")).to_have_count(0)
    page.locator("nav").get_by_role("link", name="Play").click()
    visitor.press("Start the game")
    expect(page.get_by_role("alert")).to_contain_text(f"{HOSTILE} is no longer there")
    page.go_back()
    visitor.press("Restore")
    visitor.follow("Correct it")
    expect(page.get_by_label("Name of the box")).to_have_value(HOSTILE)


def test_a_typo_is_corrected_while_a_game_is_under_way(visit):
    wrong = Components(USUAL.text.replace('"stand-in-2"', '"mine"').replace("[12000, 13000", "[1200, 13000"))
    boxes.save_box(wrong)
    player = visit()
    player.page.get_by_label("Components").select_option("mine (your box)")
    player.start_game("Aiko", "Ben")
    player.click('.lit[data-target="action consolidate"]')
    player.press("Confirm")
    player.sees_turn(2)
    old_record = player.downloaded()

    corrector = visit("box/mine/edit", device="phone")
    corrector.page.get_by_label("Income track, start").fill("12000")
    corrector.press("Save")
    right = saved(corrector, "mine")
    expect(player.page.locator(".correction")).to_contain_text("Tracks, income, values, entry 1: 1200 is now 12000")
    player.press("Use the new numbers")
    expect(player.page.locator(".correction")).to_have_count(0)
    player.sees_turn(2)
    assert player.record(right).position.table.players[0].yen == 12000

    next_game = visit()
    next_game.start_game("Aiko", "Ben")
    assert next_game.record(right).position.components == right
    analyst = visit("analyse")
    analyst.open_record(Record.parse(old_record, wrong))
    analyst.sees_turn(2)


def test_a_game_may_keep_its_numbers_and_one_that_no_longer_fits_goes_on_from_its_table(visit, home, tmp_path):
    right = USUAL.text.replace('"stand-in-2"', '"mine"')
    boxes.keep_version(wrong := Components(right.replace("transport = 5000", "transport = 500")))
    (path := tmp_path / "mine.toml").write_text(right, encoding="utf-8")
    record = Record.new(2, 1, wrong).play("consolidate").play("ships blue 1 2 3")
    (home / "games").mkdir()
    (game := home / "games/g.txt").write_text(
        text := f'# nippon play: {{"format":1,"seed":1,"people":[0,1]}}\n{record}'
    )
    with web_server(given=path) as server:
        visitor = visit(at=server)
        page = visitor.page
        expect(page.get_by_label("Components").locator(":checked")).to_have_text("mine (your file)")
        page.locator(".library a").click()
        visitor.press("Keep the old")
        expect(page.locator(".correction")).to_have_count(0)
        path.write_text(right := right.replace("wage = 3000", "wage = 2000"), encoding="utf-8")
        visitor.press("Use the new numbers")
        expect(page).not_to_have_url(re.compile("/g$"))
        visitor.sees_turn(3)
        assert visitor.record(Components(right)).opening.table == record.position.table
        page.close()
    assert game.read_text() == text
