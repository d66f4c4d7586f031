import pytest

from nippon.api import position_to_json
from nippon.engine import Record
from tests.helpers import OPENING, SENT, reference_game
from tests.server.support import admitted, metric, wait_until
from tests.web.support import HOSTILE, expect

pytestmark = pytest.mark.slow


def test_stepping_branching_and_coming_back(visit):
    game = reference_game("standard/2p-1.txt").truncated(12)
    visitor = visit("analyse")
    page = visitor.page
    visitor.open_record(game)
    visitor.press("Game")
    visitor.sees_turn(13)
    for key, turn in (("ArrowLeft", 12), ("Home", 1), ("ArrowRight", 2)):
        page.keyboard.press(key)
        visitor.sees_turn(turn)
    visitor.make(game.turns[1].before, game.turns[1].turn)
    visitor.press("Play it")
    visitor.sees_turn(3)
    expect(page.get_by_label("Line", exact=True)).to_have_count(0)

    other = next(turn for turn in game.turns[2].before.legal_turns() if turn.action != game.turns[2].turn.action)
    visitor.make(game.turns[2].before, other)
    visitor.press("Play it")
    visitor.sees_turn(4)
    page.reload()
    visitor.sees_turn(4)
    assert visitor.record(name="Download the record").position == game.turns[2].before.apply(other)
    page.get_by_label("Line", exact=True).select_option("The game")
    visitor.sees_turn(3)
    assert visitor.record(name="Download the record").position == game.position


def test_pointing_at_a_turn_shows_it_and_leaving_cancels_the_search(visit, server):
    visitor = visit("analyse")
    page = visitor.page
    page.get_by_label("Paste a record").fill(position_to_json(Record.parse(OPENING).position))
    visitor.press("Open the text")
    expect(page.locator(".suggestion").first).to_contain_text("to win")
    board = page.locator('[data-panel="seat-0"]')
    page.locator(".suggestion").first.hover()
    expect(board).to_contain_text("wages \u00a53000")
    page.locator("nav").hover()
    expect(board).to_contain_text("wages \u00a50")
    page.get_by_label("Live analysis").uncheck()
    wait_until(lambda: not admitted(server))
    cancelled = metric(server, "searches_total", stop_reason="cancelled")
    page.get_by_label("Live analysis").check()
    wait_until(lambda: metric(server, "busy_workers"))
    page.evaluate("location.hash = 'play'")
    wait_until(lambda: metric(server, "searches_total", stop_reason="cancelled") > cancelled)


def test_a_bad_file_gets_the_services_message_and_the_open_game_stays(visit):
    visitor = visit("analyse")
    page = visitor.page
    visitor.choose_file("notepad.txt", f"{OPENING}knowledge red 1  # {HOSTILE} \u00e9\n".encode("utf-16"))
    visitor.press("Game")
    expect(page.locator(".log q")).to_have_text(f"{HOSTILE} \u00e9")
    for data, message in (
        (f"{OPENING}produce red silk\n".encode(), "line 16"),
        (b'{"players": 3}', "players: must be a list"),
        (bytes(range(256)), f"{HOSTILE}: "),
        (b"#" * 3_000_000, "the limit is"),
    ):
        page.evaluate("document.querySelector('.banner button')?.click()")
        visitor.choose_file(HOSTILE, data)
        expect(page.get_by_role("alert")).to_contain_text(message)
        visitor.sees_turn(2)
    assert page.locator("main img, .banner img").count() == 0


def test_a_review_flags_a_wasted_turn_which_can_be_tried_again(visit):
    game = reference_game("standard/2p-1.txt").truncated(0).play("consolidate").play("consolidate")
    visitor = visit("analyse")
    page = visitor.page
    visitor.open_record(game)
    visitor.press("Review", "Start the review")
    expect(page.get_by_role("heading", name="Review", exact=True)).to_be_visible()
    assert [len(line.get_attribute("points").split()) for line in page.locator(".chart polyline").all()] == [2] * 4
    page.reload()
    page.locator(".mistake-link", has_text="Turn 2").click()
    expect(page.locator(".verdict")).to_contain_text("Better: ")
    expect(page.locator(".verdict p.status").first).not_to_be_empty()
    assert page.locator(".figures tfoot td").all_text_contents() == [str(each.total) for each in game.position.scores()]
    visitor.press("Start again")
    page.get_by_label("Whose turns").select_option("1: Seat 1")
    visitor.press("Start the review")
    expect(page.get_by_role("heading", name="Review", exact=True)).to_be_visible()
    expect(page.locator(".mistake-link")).to_contain_text("Turn 2")
    visitor.press("Try again from here")
    expect(page.locator(".dock .mover bdi")).to_have_text("You")
    assert visitor.record().position == game.turns[1].before


def test_a_record_keeps_every_word_and_opens_with_its_names_and_variations(visit):
    game = Record.load(SENT / "notes-lost.txt").with_names([HOSTILE, "Guest"])
    other = game.after_turn(1).play("consolidate")
    text = f"```\n{game.with_variation(1, other)}```\n"
    visitor = visit("analyse")
    visitor.choose_file("two.txt", f"{OPENING}\n{text}".encode())
    expect(visitor.page.get_by_role("alert")).to_contain_text("there are 2 games here")
    visitor.page.get_by_label("Which game").fill("2")
    visitor.press("Open this game")
    visitor.sees_turn(7)
    expect(visitor.page.locator('[data-seat="1"]')).to_have_text("Guest")
    visitor.press("Game")
    assert visitor.downloaded("Download the record") == "\n" + text
    visitor.page.get_by_label("Line", exact=True).select_option("Branch at turn 2: consolidate")
    visitor.sees_turn(3)
    assert visitor.record(name="Download the record") == other
