"""Every screen fits its window, and axe-core finds nothing serious on it."""

import pytest

from tests.helpers import reference_game
from tests.server.support import ROOT
from tests.web.support import expect

pytestmark = pytest.mark.slow
AXE = ROOT / "build/web/node_modules/axe-core/axe.min.js"
SERIOUS = """async (exclude) => {
    const {violations} = await axe.run({exclude}, {resultTypes: ["violations"]});
    return violations.filter(({impact}) => ["serious", "critical"].includes(impact))
        .map(({id, nodes}) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""


def tour(visitor):
    """Yields at each screen, with what is not worth a second look there."""
    page, board = visitor.page, [".board"]
    expect(visitor.button("Start the game")).to_be_visible()
    yield "lobby", []
    visitor.start_game("Aiko", 1)
    visitor.click('.lit[data-target="action invest"]')
    visitor.press("Hint")
    expect(page.locator(".suggestion").first).to_be_visible()
    yield "play", []
    page.evaluate("location.hash = 'analyse'")
    expect(visitor.button("Open the text")).to_be_visible()
    yield "open", []
    visitor.open_record(reference_game("standard/4p-1.txt").truncated(4))
    expect(page.locator(".suggestion").first).to_be_visible()
    if visitor.button("More").is_visible():
        visitor.press("More")
    visitor.press("Review", "Start the review", "Back one turn")
    expect(page.get_by_role("heading", name="Review", exact=True)).to_be_visible()
    yield "review", board
    page.evaluate("location.hash = 'table'")
    visitor.press("Enter a game under way", "Add silk")
    yield "table", []
    page.evaluate("location.hash = 'box/new'")
    page.get_by_label("Income track, start").fill("x")
    expect(page.locator(".box-piece .faults")).to_be_visible()
    yield "a track", []
    page.get_by_label("Income track, start").fill("12000")
    for turns, part in ((4, "contracts"), (1, "factories"), (6, "city tiles"), (6, "house rules")):
        for _ in range(turns):
            page.keyboard.press("PageDown")
        yield part, [".box-piece:nth-child(n + 3)"]
    visitor.press("Save")
    expect(page.locator(".box-card")).to_be_visible()
    yield "boxes", []


@pytest.mark.parametrize(("width", "scheme"), [(390, "dark"), (1920, "light")])
def test_every_screen(visit, width, scheme):
    if not AXE.exists():
        pytest.skip("needs axe-core, which `bash .ci/web` fetches")
    visitor = visit(width=width)
    if scheme == "dark":
        visitor.press("Dark")
    visitor.page.evaluate(AXE.read_text(encoding="utf-8"))
    findings = {}
    for screen, repeated in tour(visitor):
        findings[screen] = visitor.page.evaluate(SERIOUS, repeated)
        if visitor.page.evaluate("document.documentElement.scrollWidth") > width:
            findings[screen].append("scrolls sideways")
    assert {screen: found for screen, found in findings.items() if found} == {}
