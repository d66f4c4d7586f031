import re

import pytest

from nippon.api import position_to_json
from nippon.engine import Record
from tests.helpers import OPENING, SENT, reference_game
from tests.server.support import admitted, metric, wait_until
from tests.web.support import HOSTILE, expect

pytestmark = pytest.mark.slow


def quiet(visit, address="analyse"):
    """Without live analysis, which would take a core."""
    visitor = visit(address)
    visitor.page.evaluate("localStorage['nippon.live'] = JSON.stringify({format: 1, value: false})")
    return visitor


def play(visitor, position, turn):
    visitor.make(position, turn)
    visitor.press("Play it")
    visitor.sees_turn(position.turns_played + 2)
    return position.apply(turn)


def test_variations_grow_into_a_tree_that_is_kept_and_downloaded(visit):
    game = reference_game("standard/2p-1.txt").truncated(12)
    visitor = quiet(visit)
    page = visitor.page
    visitor.open_record(game)
    visitor.sees_turn(13)
    for key, turn in (("ArrowLeft", 12), ("Home", 1), ("ArrowRight", 2)):
        page.keyboard.press(key)
        visitor.sees_turn(turn)
    play(visitor, game.turns[1].before, game.turns[1].turn)
    expect(page.locator(".variation")).to_have_count(0)

    other = next(turn for turn in game.turns[2].before.legal_turns() if turn.action != game.turns[2].turn.action)
    fork = play(visitor, game.turns[2].before, other)
    first, second = [*{turn.action: turn for turn in fork.legal_turns() if not turn.upgrades_after}.values()][:2]
    play(visitor, fork, first)
    page.keyboard.press("ArrowLeft")
    visitor.sees_turn(4)
    play(visitor, fork, second)
    page.reload()
    shown = page.locator('.turns [aria-current="true"] .notation')
    expect(page.locator('.variation .variation [aria-current="true"] .notation')).to_have_text(str(second))
    page.keyboard.press("ArrowUp")
    expect(shown).to_have_text(str(first))
    visitor.press("Game")
    kept = visitor.record(name="Download the record")
    assert (kept, kept.variation(0).position) == (game, fork.apply(first))
    assert kept.variation(0).variation(0).position == fork.apply(second)

    visitor.press("Turns", "Delete the variation")
    expect(page.locator(".variation")).to_have_count(0)
    box = page.locator(".plot").bounding_box()
    page.mouse.click(box["x"] + box["width"] * 0.75, box["y"] + box["height"] / 2)
    visitor.sees_turn(10)
    expect(page.locator(".plot polygon")).to_have_count(2)
    expect(page.locator(".bar")).to_have_attribute("aria-label", re.compile(r"Seat 0 \d+%, Seat 1 \d+%"))


def test_the_analysis_of_a_game_in_play_keeps_its_variations_when_the_game_goes_on(visit):
    game = Record.parse(OPENING).play("knowledge red 1")
    visitor = quiet(visit, "play")
    page = visitor.page
    visitor.resume("play", game, "Aiko", "Ben")
    address = page.url
    visitor.follow("Analyse")
    visitor.press("To the start")
    visitor.sees_turn(1)
    play(visitor, game.turns[0].before, "consolidate")
    page.goto(address)
    visitor.press("Consolidate", "Confirm")
    visitor.sees_turn(3)
    assert "variation" not in visitor.downloaded()
    visitor.follow("Analyse")
    expect(page.locator(".turns .notation")).to_have_text(["knowledge red 1", "consolidate", "consolidate"])
    expect(page.locator(".variation")).to_have_count(1)


def test_pointing_at_a_turn_shows_it_and_leaving_cancels_the_search(visit, server):
    visitor = visit("analyse")
    page = visitor.page
    page.get_by_label("Paste a record").fill(position_to_json(Record.parse(OPENING).position))
    visitor.press("Open the text")
    expect(page.locator(".suggestion").first).to_contain_text("to win")
    board = page.locator('[data-panel="seat-0"]')
    page.locator(".suggestion").first.hover()
    expect(board).to_contain_text("wages \u00a53000")
    listed, effort = page.locator(".suggestions").inner_text(), page.locator(".search .spread small")
    for _ in range(2):
        expect(effort).not_to_have_text(effort.inner_text())
    assert page.locator(".suggestions").inner_text() == listed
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
    visitor = quiet(visit)
    page = visitor.page
    visitor.choose_file("notepad.txt", f"{OPENING}knowledge red 1  # {HOSTILE} \u00e9\n".encode("utf-16"))
    expect(page.locator(".turns q")).to_have_text(f"{HOSTILE} \u00e9")
    visitor.press("Game")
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


def test_a_review_flags_wasted_turns_which_are_tried_again_and_each_game_keeps_its_own(visit):
    game = reference_game("standard/2p-1.txt").truncated(0).play("consolidate").play("consolidate")
    visitor = quiet(visit)
    page, done = visitor.page, visitor.page.get_by_role("heading", name="Review", exact=True)
    visitor.open_record(game)
    visitor.press("Review", "Start the review")
    expect(done).to_be_visible()
    address = page.url
    page.evaluate("location.hash = 'analyse'")
    visitor.open_record(game.truncated(1))
    visitor.press("Review", "Start the review")
    expect(done).to_be_visible()
    expect(page.locator(".summary")).to_have_count(1)

    page.goto(address)
    expect(page.locator(".summary .accuracy")).to_have_count(2)
    assert page.locator(".figures tfoot td").all_text_contents() == [str(each.total) for each in game.position.scores()]
    visitor.press("Lead")
    assert [len(line.get_attribute("points").split()) for line in page.locator(".plot polyline").all()] == [5, 5]
    expect(page.locator(".plot .error")).to_have_count(2)
    visitor.press("Previous mistake")
    visitor.sees_turn(2)
    visitor.press("Next mistake")
    visitor.sees_turn(3)
    expect(page.locator(".verdict")).to_contain_text("Better: ")
    better = page.locator(".verdict p", has_text="Better: ").inner_text().removeprefix("Better: ")

    page.get_by_role("button", name="Learn from your mistakes (1)").last.click()
    visitor.sees_turn(2)
    expect(page.locator(".dock")).not_to_contain_text(better)
    visitor.make(game.turns[1].before, "consolidate")
    visitor.press("Try it")
    expect(page.locator(".told .grade")).to_have_class(re.compile("inaccuracy|mistake|blunder"))
    visitor.press("Show the best")
    expect(page.locator(".lesson .so-far")).to_have_text(better)
    visitor.press("Next")
    expect(page.locator(".lesson")).to_contain_text("You put 0 of 1 right")
    visitor.press("Close", "Game", "Play from here")
    expect(page.locator(".dock .mover bdi")).to_have_text("You")
    assert visitor.record().position == game.turns[1].before


def test_a_record_keeps_every_word_and_opens_with_its_names_and_variations(visit):
    game = Record.load(SENT / "notes-lost.txt").with_names([HOSTILE, "Guest"])
    other = game.after_turn(1).play("consolidate")
    text = f"```\n{game.with_variation(1, other)}```\n"
    visitor = quiet(visit)
    visitor.choose_file("two.txt", f"{OPENING}\n{text}".encode())
    expect(visitor.page.get_by_role("alert")).to_contain_text("there are 2 games here")
    visitor.page.get_by_label("Which game").press("ArrowUp")
    visitor.press("Open this game")
    visitor.sees_turn(7)
    expect(visitor.page.locator('[data-seat="1"]')).to_have_text("Guest")
    visitor.press("Game")
    assert visitor.downloaded("Download the record") == "\n" + text
    visitor.press("Turns")
    visitor.page.locator(".variation button", has_text="consolidate").click()
    visitor.sees_turn(3)
