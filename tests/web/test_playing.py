import random
import re

import pytest

from nippon.engine import Components, Record
from tests.helpers import OPENING, reference_game
from tests.web.support import HOSTILE, expect, only_in_chromium, web_server

pytestmark = pytest.mark.slow
SET = Components.shipped("stand-in-2")


def test_a_whole_game_of_four_against_bots_by_clicking_what_is_lit(visit):
    visitor, dice = visit(), random.Random(1)
    page = visitor.page
    visitor.start_game("Aiko", 1, 1, 1)
    visitor.hurry_the_bots()
    scorings = set()
    visitor.press("Turns")
    state = """() => [
        !!document.querySelector(".result"),
        !!document.querySelector(".confirm:enabled"),
        [...document.querySelectorAll(".column:is(.left, .right, .front) .lit")].map((spot) => spot.dataset.target),
        document.querySelector(".scoring h2")?.textContent,
    ]"""
    while True:
        over, complete, lit, scoring = page.evaluate(state)
        scorings.add(scoring)
        if over:
            break
        if scoring:
            assert page.locator(".ribbons > div:visible").count() == 4
            visitor.click(".scoring button")
        elif complete:
            visitor.click(".confirm")
        else:
            is_asked = visitor.click(f'.lit[data-target="{dice.choice(lit)}"]')
            while is_asked:
                is_asked = visitor.click(".popup .choice")
        assert not page.evaluate("document.querySelector('.banner')?.textContent")
    end = visitor.record(SET).position
    assert end.finished
    assert scorings == {None, "First scoring", "Second scoring"}
    assert page.locator(".final tfoot td").all_inner_texts() == [str(vp) for vp in end.vp]
    assert page.locator(".log > li").count() == end.turns_played


def test_choices_show_their_cost_and_the_others_say_why_not(visit):
    visitor = visit()
    page = visitor.page
    visitor.start_game("Aiko", "Ben")
    assert visitor.click('.barred[data-target="action produce"]')
    expect(page.locator(".popup")).to_contain_text("Produce: Aiko has no")
    visitor.click('.lit[data-target="action mines"]')
    visitor.click(".lit")
    assert page.locator(".lit .price").all_text_contents() == ["1k", "3k", "6k"]
    visitor.press("Rules")
    expect(page.locator(".more h3")).to_contain_text("Mines")
    board = page.locator('[data-panel="seat-0"]')
    visitor.click('.lit[data-target="track coal 2"]')
    expect(board).to_contain_text("9000yen")
    visitor.press("Take back")
    expect(board).to_contain_text("12000yen")
    expect(visitor.button("Confirm")).to_be_disabled()


def test_a_hint_can_be_played_and_undone_with_the_keyboard_alone(visit):
    visitor = visit()
    page = visitor.page
    visitor.start_game("Aiko", 1)
    visitor.button("Knowledge").focus()
    for _ in ("the action", "the worker", "the steps"):
        page.keyboard.press("Enter")
        visitor.wait()
    expect(visitor.button("Confirm")).to_be_focused()
    page.keyboard.press("Enter")
    visitor.sees_turn(3)
    assert str(visitor.record(SET).turns[0].turn).startswith("knowledge")
    visitor.button("Hint").press("Enter")
    hint = page.locator(".suggestion").first
    sentence = hint.locator("span").first.inner_text()
    hint.press("Enter")
    expect(page.locator(".so-far")).to_have_text(sentence)
    page.keyboard.press("Backspace")
    expect(page.locator(".so-far")).to_have_count(0)
    visitor.button("Undo").press("Enter")
    visitor.sees_turn(1)


def test_a_reload_keeps_even_half_a_turn_and_names_stay_text(visit):
    visitor = visit()
    page = visitor.page
    visitor.start_game(HOSTILE, "Ben")
    visitor.click('.lit[data-target="action mines"]')
    visitor.click(".lit")
    so_far = page.locator(".so-far").inner_text()
    page.reload()
    expect(page.locator(".so-far")).to_have_text(so_far)
    expect(page.locator(".mover bdi")).to_have_text(HOSTILE)
    expect(page.locator('[data-seat="0"]')).to_contain_text(HOSTILE[:15])
    assert page.locator("main img").count() == 0
    page.close()
    later = visit()
    later.follow(HOSTILE)
    expect(later.page.locator(".so-far")).to_have_text(so_far)


def test_two_tabs_follow_each_other_and_a_stale_one_overwrites_nothing(visit):
    first = visit()
    first.start_game("Aiko", "Ben")
    second = visit(first.page.url.partition("#")[2])
    second.wait()
    first.press("Consolidate", "Confirm")
    second.sees_turn(2)
    # A tab that was asleep misses the news.
    second.page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    second.press("Consolidate")
    expect(first.page.locator(".so-far")).to_have_text("Consolidate")
    first.wait()
    first.press("Take back")
    first.wait()
    first.make(first.record(SET).position, turn := first.record(SET).position.choices("mines")[0].turn)
    first.click('.lit[data-target="track coal 1"]')
    first.press("Confirm")
    first.sees_turn(3)
    expect(visit().page.locator("main")).to_contain_text("Turn 3,")
    second.press("Confirm")
    expect(second.page.locator(".banner")).to_contain_text("elsewhere")
    second.sees_turn(3)
    assert str(second.record(SET).turns[1].turn) == f"{turn} 1"


def test_a_lost_connection_says_so_and_a_restarted_server_loses_nothing(visit):
    with web_server() as server:
        visitor = visit(at=server)
        visitor.start_game("Aiko", "Ben")
        visitor.press("Consolidate")
        visitor.wait()
    visitor.press("Confirm")
    expect(visitor.page.get_by_role("alert")).to_contain_text("connection to the service is lost")
    with web_server(int(server.http_address.rpartition(":")[2])):
        visitor.sees_turn(2)
        expect(visitor.page.get_by_role("alert")).to_be_empty()


def test_a_token_comes_with_the_link_or_is_asked_for(visit):
    with web_server(token="sesame+1") as server:
        stranger = visit(at=server)
        stranger.page.get_by_label("This service needs its token").fill("wrong")
        expect(stranger.button("Start the game")).to_have_count(0)
        stranger.page.get_by_label("This service needs its token").fill("sesame+1")
        expect(stranger.button("Start the game")).to_be_visible()
        stranger.page.evaluate("localStorage.clear()")
        invited = visit("token=sesame%2B1", at=server)
        expect(invited.button("Start the game")).to_be_visible()
        assert "sesame" not in invited.page.url


def test_a_click_on_a_worker_a_factory_or_a_city_begins_that_turn(visit):
    game = reference_game("standard/2p-1.txt")
    played = next(each for each in game.turns if each.turn.placements)
    visitor = visit()
    page, start = visitor.page, Record.parse(OPENING)
    visitor.resume("play", start, "Aiko", "Ben")
    colour = start.position.table.slots[4][0]
    assert visitor.click(f'[data-target="worker 4 {colour}"]')
    expect(page.locator(".popup")).to_contain_text("Market: no slot suits Aiko's goods")
    visitor.press("Rules")
    expect(page.locator(".popup")).to_have_count(0)
    colour = start.position.table.slots[2][0]
    visitor.click(f'[data-target="worker 2 {colour}"]')
    assert page.locator(".popup .choice b").all_inner_texts() == ["Mines", "Ships"]
    visitor.click('.popup [data-notation="ships"]')
    expect(page.locator(".so-far")).to_have_text(f"Ships {colour}")

    visitor.press("Undo")
    visitor.wait()
    visitor.press("Factories")
    visitor.click('[data-target="factory silk-2"]')
    visitor.click('.popup [data-notation="invest red"]')
    visitor.click(".confirm")
    assert str(visitor.record().turns[0].turn) == "invest red silk-2"

    page.evaluate("location.hash = 'play'")
    visitor.resume("play", game.after_turn(played.number - 1), "Aiko", "Ben")
    tile = played.turn.placements[0]
    is_asked = visitor.click(f'[data-target="city_slot {tile.city} {tile.product}"]')
    while is_asked:
        is_asked = visitor.click(".popup .choice")
    expect(page.locator(".so-far")).to_contain_text(f"on {tile.product} in {tile.city}")


@only_in_chromium  # the driver gives Firefox a double click as two single ones
def test_undo_takes_back_one_thing_at_a_time_and_redo_enters_it_again(visit):
    game = reference_game("standard/2p-1.txt").truncated(6)
    visitor = visit()
    visitor.resume("play", game, "Aiko", 1)
    visitor.click('.lit[data-target="action consolidate"]')
    visitor.press("Undo")
    expect(visitor.page.locator(".so-far")).to_have_count(0)
    visitor.sees_turn(7)
    visitor.press("Undo")
    visitor.sees_turn(5)
    # The second half of a double click. A driven mouse makes one only if the machine is quick enough.
    visitor.button("Undo").evaluate("(it) => it.dispatchEvent(new MouseEvent('click', {detail: 2}))")
    visitor.sees_turn(5)
    assert len(visitor.record().turns) == 4
    for name, turn in (("Undo", 3), ("Redo", 5), ("Redo", 7)):
        visitor.press(name)
        visitor.sees_turn(turn)
    expect(visitor.button("Redo")).to_be_disabled()
    assert visitor.downloaded() == str(game)


def test_hints_go_when_the_table_changes_and_a_bot_takes_over_in_mid_turn(visit):
    visitor = visit()
    page = visitor.page
    visitor.resume("play", Record.parse(OPENING), "Aiko", "Ben")
    visitor.press("Hint")
    expect(page.locator(".suggestion")).to_have_count(3)
    visitor.click('.lit[data-target="action mines"]')
    expect(page.locator(".suggestion")).to_have_count(0)
    visitor.hurry_the_bots()
    page.get_by_label("Who plays seat 0").select_option("Novice bot, rated 600")
    visitor.sees_turn(2)
    assert not re.search("seat \\d", page.locator(".game").inner_text(), re.IGNORECASE)


@only_in_chromium  # it turns motion on
def test_a_first_game_explains_each_rule_once_and_its_pieces_fly(visit):
    visitor = visit()
    page, tip = visitor.page, visitor.page.locator(".tip")
    page.wait_for_selector(".seat-row")
    assert page.get_by_label("Who plays seat 1").locator("option:checked").inner_text() == "Novice bot, rated 600"
    visitor.resume("play", Record.parse(OPENING), "Aiko", "Ben")
    page.evaluate("""() => {
        window.flown = [];
        new MutationObserver((changes) => flown.push(...changes.flatMap((each) => [...each.addedNodes])))
            .observe(document.body, {childList: true});
    }""")
    expect(tip).to_contain_text("Take one worker from a slot")
    visitor.make(Record.parse(OPENING).position, "knowledge red 1")
    expect(tip).to_contain_text("Better factories need more knowledge")
    visitor.click(".confirm")
    assert page.evaluate("flown.length") == 0

    page.emulate_media(reduced_motion="no-preference")
    visitor.click('.lit[data-target="action knowledge"]')
    expect(tip).to_have_count(0)
    visitor.click('.lit[data-target^="worker"]')
    page.wait_for_function("() => flown.length && !document.querySelector('.ghost')")
    assert page.locator('[data-panel="seat-1"] [data-piece$="worker"]').evaluate("(it) => it.style.opacity") == ""


def test_after_a_win_the_next_rung_is_offered(visit):
    game = reference_game("standard/2p-1.txt")
    visitor = visit()
    visitor.resume("play", game, *("Aiko" if seat in game.position.winners else 1 for seat in range(2)))
    visitor.hurry_the_bots()
    visitor.press("Next rung: Beginner bot, rated 900")
    expect(visitor.page.locator(".strip")).to_contain_text("Beginner bot")
    expect(visitor.page.locator(".result")).to_have_count(0)
