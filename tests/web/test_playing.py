import random

import pytest

from nippon.engine import Components
from tests.web.support import HOSTILE, expect, web_server

pytestmark = pytest.mark.slow
SET = Components.shipped("stand-in-2")


def test_a_whole_game_of_four_against_bots_by_clicking_what_is_lit(visit):
    visitor, dice = visit(), random.Random(1)
    page = visitor.page
    visitor.start_game("Aiko", 1, 1, 1)
    visitor.hurry_the_bots()
    scorings = set()
    state = """() => [
        !!document.querySelector(".result"),
        !!document.querySelector(".confirm:enabled"),
        [...document.querySelectorAll(".lit")].map((spot) => spot.dataset.target),
        document.querySelector(".scoring h2")?.textContent,
    ]"""
    while True:
        over, complete, lit, scoring = page.evaluate(state)
        scorings.add(scoring)
        if over:
            break
        if complete:
            visitor.click(".confirm")
        elif visitor.click(f'.lit[data-target="{dice.choice(lit)}"]'):
            visitor.click(".popup .choice")
        assert not page.evaluate("document.querySelector('.banner')?.textContent")
    end = visitor.record(SET).position
    assert end.finished
    assert scorings == {None, "First scoring", "Second scoring"}
    assert page.locator(".more > .card > table tfoot td").all_inner_texts() == [str(vp) for vp in end.vp]
    assert page.locator(".log > li").count() == end.turns_played


def test_choices_show_their_cost_and_the_others_say_why_not(visit):
    visitor = visit()
    page = visitor.page
    visitor.start_game("Aiko", "Ben")
    assert visitor.click('.barred[data-target="action produce"]')
    expect(page.locator(".popup")).to_contain_text("Produce: ")
    visitor.click('.lit[data-target="action mines"]')
    visitor.click(".lit")
    assert page.locator(".lit .tag").all_text_contents() == ["\u00a51000", "\u00a53000", "\u00a56000"]
    expect(page.locator(".turn summary").last).to_contain_text("The rule: Mines")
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
