"""The review page and the drawn board, in a browser."""

from dataclasses import replace
from functools import cache
from xml.etree import ElementTree

import pytest

from nippon.advice.review import Review, summarise
from nippon.drawing.art import SEAT_SHAPES
from nippon.engine import Factory, Record
from nippon.engine.explain.clock import status_text
from nippon.engine.people import NAMELESS
from nippon.reports.board import board_svg
from nippon.reports.review import review_page
from nippon.search import Searcher
from tests.helpers import OPENING, components_with, position_with, reference_game

HOSTILE = '</script></title><img src=x onerror="alert(1)"> {{ 7 * 7 }} &amp;'
NAME = "</svg><img src=x onerror=alert(1)>"


def verdicts_of(record):
    review, searcher = Review(record, iterations=40, seed=1), Searcher(memory_mib=16)
    return [review.verdict(index, searcher) for index in range(len(review))]


@cache
def reviewed():
    record = reference_game("standard/3p-2.txt")
    verdicts = verdicts_of(record)
    return record, verdicts, review_page(record, verdicts, "game.txt", "", try_again=lambda each: f"at {each.index}")


def shown(page):
    """The board's status line, and the heading of the verdict beside it."""
    return page.locator("#parts text").first.text_content(), page.locator("#turn article:visible h2").inner_text()


@pytest.mark.slow
def test_keys_buttons_and_the_chart_step_through_the_game(open_page):
    record, _, html = reviewed()
    page = open_page(html)

    def assert_at(turn):
        status, heading = shown(page)
        assert status == status_text(record.turns[turn - 1].before)
        assert heading.split()[:2] == ["Turn", str(turn)]
        assert page.locator("#turn article:visible code").first.text_content() == str(record.turns[turn - 1].turn)

    for key, turn in (("ArrowLeft", 1), ("ArrowRight", 2), ("ArrowRight", 3), ("ArrowLeft", 2)):
        page.keyboard.press(key)
        assert_at(turn)
    page.click("#next")
    assert_at(3)
    page.locator("#leads [data-go]").nth(49).click()
    assert_at(50)
    page.reload()
    assert_at(50)
    page.keyboard.press("End")
    page.keyboard.press("ArrowRight")
    assert shown(page) == (status_text(record.position), "Final score")
    assert page.locator("#turn .total td").all_inner_texts() == [str(vp) for vp in record.position.vp]


@pytest.mark.slow
def test_the_charts_and_each_seats_errors(open_page):
    record, verdicts, html = reviewed()
    page = open_page(html)
    chances = [verdict.win_probability[1] for verdict in verdicts]
    leads = [each.expected_vp[1] - max(each.expected_vp[::2]) for each in verdicts]
    for chart, values in (("chances", chances), ("leads", leads)):
        lines = [line.get_attribute("points").split() for line in page.locator(f"[data-role={chart}]").all()]
        heights = [float(point.split(",")[1]) for point in lines[1][1::2]]
        assert [len(line) for line in lines] == [2 * len(record.turns)] * 3
        assert heights[values.index(max(values))] == min(heights) < max(heights)
    summary = summarise(record, verdicts, NAMELESS)
    assert page.locator(".marks div:first-child b").all_inner_texts() == [
        f"{seat.accuracy:.0f}" for seat in summary.seats
    ]
    assert page.locator("#deciding .lesson").all_inner_texts() == [each.text for each in summary.deciding_turns]
    worst = [verdict.index for seat in summary.seats for verdict in seat.worst]
    assert [int(button.get_attribute("data-go")) for button in page.locator("#more .jump").all()] == worst
    page.locator("#more .jump").last.click()
    verdict, article = verdicts[worst[-1]], page.locator("#turn article:visible")
    assert all(part in article.text_content() for part in (*map(str, verdict.best_line), *verdict.why))
    assert article.locator("kbd").inner_text() == f"at {verdict.index}"
    recurring = [index for seat in summary.seats for index in seat.habits[0].indexes]
    assert page.locator("#seats .recurring button").all_inner_texts() == [str(index + 1) for index in recurring] != []


@pytest.mark.slow
def test_one_seats_review_still_steps_through_every_turn(open_page):
    record, verdicts, _ = reviewed()
    page = open_page(review_page(record.truncated(6), verdicts[1:6:3], "game.txt", ""))
    assert page.locator("#turns button").all_inner_texts() == ["2", "5"]
    assert page.locator("#turn article:visible code").text_content() == str(record.turns[0].turn)
    assert page.locator("#turn article:visible .grade").count() == 0


@pytest.mark.slow
def test_the_page_has_the_same_board_as_the_picture(open_page):
    record, _, html = reviewed()
    page = open_page(html)
    page.keyboard.press("End")
    picture = ElementTree.fromstring(board_svg(record.position))
    words = [each.text or "" for each in picture.iterfind(".//{*}text")]
    assert page.locator("#table svg text").all_text_contents() == words


@pytest.mark.slow
def test_a_phone_needs_no_sideways_scrolling_of_the_page(open_page):
    assert open_page(reviewed()[2], width=375).evaluate("document.documentElement.scrollWidth") <= 375


@pytest.mark.slow
def test_names_comments_and_bonuses_stay_text(open_page):
    box = components_with(silk_1=f"{{ unmodelled = '{HOSTILE}' }}")
    record = Record.parse(f"{OPENING}invest red silk-1  # {HOSTILE}\nconsolidate\n", box).with_names(["", NAME])
    page = open_page(review_page(record, verdicts_of(record), HOSTILE, HOSTILE))
    assert page.title() == page.inner_text("h1") == f"Review of {HOSTILE}"
    assert page.inner_text("blockquote") == HOSTILE
    assert page.locator("#seats h2 bdi").all_inner_texts() == ["Seat 0", NAME]
    assert page.inner_text("#deciding .lesson >> nth=-1").startswith(f"{NAME}'s chance")
    page.keyboard.press("End")
    assert f"silk-1: not modelled: {HOSTILE}. It has 0 goods" in page.locator("#parts title").all_text_contents()
    assert page.locator("img").count() == 0


@pytest.mark.slow
def test_a_game_with_no_turns_has_a_page(open_page):
    assert shown(open_page(review_page(Record.parse(OPENING), [], "new", "")))[1] == "If the game ended here"


@pytest.mark.parametrize("seat", [0, 1])
def test_every_piece_is_named_beside_its_colour(seat):
    position = position_with(
        tiles={"3a:lens": (seat, 4)},
        trains=(0, 1, 0, 0),
        other={"workers": ("black",)},
        factories=[Factory("bulb-2", 3, 1)],
    )
    picture = ElementTree.fromstring(
        board_svg(type(position)(replace(position.table, seat_to_move=seat), position.components))
    )
    groups = list(picture.iterfind(".//{*}g"))
    letters = {each.get("data-piece"): each.findtext("{*}text") for each in groups}
    assert (letters[f"tile 4 of {seat}"], letters["black worker"], letters["blue worker"]) == ("4", "K", "B")
    shapes = {each.get("data-piece"): [path.get("d") for path in each.iterfind(".//{*}path")] for each in groups}
    assert (SEAT_SHAPES[seat] in shapes[f"tile 4 of {seat}"], SEAT_SHAPES[0] in shapes["train of 0"]) == (True, True)
    titles = {each.findtext("{*}title") for each in groups}
    assert {
        f"Lens in 3a: a 4 of Seat {seat}",
        "bulb-2: 2 machine steps when built. It has 3 goods, machine +1",
    } <= titles
    assert f"Seat {seat}to move" in "".join(picture.itertext())


@pytest.mark.slow
def test_a_game_from_a_position_keeps_its_numbers_and_shows_its_corrections(open_page):
    start = reference_game("standard/2p-1.txt").turns[32].before
    record = Record.from_position(start).play("produce yellow paper").fix("seat 1 vp 18", HOSTILE)
    record = record.play("produce blue paper")
    page = open_page(review_page(record, verdicts_of(record), "game.txt", ""))
    status, heading = shown(page)
    assert (status, heading.split()[:2]) == (status_text(start), ["Turn", "33"])
    assert page.locator(".correction:visible").count() == 0
    page.keyboard.press("ArrowRight")
    page.reload()
    assert page.url.endswith("#34")
    assert page.inner_text(".correction:visible") == f"The table was corrected first: seat 1 vp 18 {HOSTILE}"
    assert page.locator("#turns button").all_inner_texts() == ["33", "34"]
