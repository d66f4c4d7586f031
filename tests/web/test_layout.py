"""What is in view at each size, and that all of it can be read."""

import pytest

from tests.helpers import reference_game
from tests.web.support import expect

pytestmark = pytest.mark.slow
SIZES = ((1366, 650), (1366, 768), (1920, 1080), (820, 1180), (390, 844))
NAMES = ("Aiko", "Bartholomew-Maximilian the Second", "Chiyo", "Dan")
FAULTS = """async (selectors) => {
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    const faults = [], page = document.documentElement;
    if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) faults.push("the page scrolls");
    for (const selector of selectors) {
        const found = [...document.querySelectorAll(selector)];
        if (!found.length) faults.push(`nothing is ${selector}`);
        for (const each of found) {
            const {left, right, top, bottom} = each.getBoundingClientRect(), inset = 4;
            const corners = [[left + inset, top + inset], [right - inset, bottom - inset]];
            const isSeen = corners.every((at) => each.contains(document.elementFromPoint(...at)));
            if (!isSeen) faults.push(`${selector} is hidden`);
        }
    }
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const {data, parentElement: holder} = walker.currentNode;
        if (!data.trim() || !holder.getClientRects().length) continue;
        const size = parseFloat(getComputedStyle(holder).fontSize) * (holder.getScreenCTM?.().a ?? 1);
        if (size < 11.99) faults.push(`"${data}" has ${size} pixels`);
    }
    return faults;
}"""
OVERLAPS = """() => [...document.querySelectorAll(".price")].flatMap((price) => {
    const box = price.getBoundingClientRect(), slack = 3;  // a line's box is higher than its letters
    return [...price.ownerSVGElement.querySelectorAll("text")].filter((text) => {
        const {left, right, top, bottom} = text.getBoundingClientRect();
        const covered = left < box.right && right > box.left && top + slack < box.bottom && bottom - slack > box.top;
        return text !== price && text.textContent && covered;
    }).map((text) => `${price.textContent} covers ${text.textContent}`);
})"""


def faults(page, everywhere, on_a_desk=(), sizes=SIZES):
    found = []
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        wanted = [".standing", *everywhere, *(on_a_desk if width > 1300 else ())]
        found += [f"{width} by {height}: {fault}" for fault in page.evaluate(FAULTS, wanted)]
    return found


def test_a_game_of_four_has_its_board_its_standings_and_its_next_step_in_view(visit):
    game = reference_game("standard/4p-1.txt")
    played = next(each for each in game.turns[20:] if each.turn.factory)
    visitor = visit()
    page, columns = visitor.page, ['[data-column="supply"]', '[data-column="map"]', ".column.right"]
    visitor.resume("play", game.after_turn(played.number - 1), *NAMES)
    assert faults(page, [".confirm", ".column.front"], columns) == []
    visitor.make(played.before, f"invest {played.turn.worker}")
    assert faults(page, [".confirm", '[data-column="factories"]'], columns) == []
    assert (page.locator(".price").count() > 2, page.evaluate(OVERLAPS)) == (True, [])
    visitor.press("Hint")
    expect(page.locator(".suggestion").first).to_be_visible()
    assert faults(page, [".confirm", ".suggestions > li"], columns) == []

    page.evaluate("location.hash = 'play'")
    visitor.resume("play", game, *NAMES)
    assert faults(page, [".final", ".final tfoot", ".result .primary"]) == []


def test_an_analysis_has_its_board_bar_turns_and_chart_side_by_side(visit):
    visitor = visit()
    page = visitor.page
    visitor.resume("analyse", reference_game("standard/4p-1.txt").truncated(30), *NAMES)
    expect(page.locator(".suggestion")).to_have_count(3)
    expect(page.locator(".plot polygon")).to_have_count(4)
    beside = ['[data-column="map"]', ".column.right", ".plot", ".suggestions > li", '.turns [aria-current="true"]']
    assert faults(page, [".column.front", ".bar", ".stepper", ".suggestions > :first-child"], beside) == []


def test_the_owner_of_a_tile_can_be_read_on_a_phone(visit):
    game = reference_game("standard/4p-1.txt").truncated(30)
    visitor = visit("table", width=390, height=844)
    visitor.resume("table", game, *NAMES)
    visitor.press("Correct the table")
    visitor.page.locator(".editing").wait_for()
    visitor.press("Map")
    visitor.click('[data-target^="city_slot 1a"]')
    assert visitor.page.locator(".picker small bdi").all_inner_texts() == list(NAMES)
    assert faults(visitor.page, [".picker .grid", ".picker .primary"], sizes=SIZES[-1:]) == []
