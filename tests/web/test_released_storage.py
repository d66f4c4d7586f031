import json

import pytest

from nippon.engine import Components
from tests.release.support import FILES
from tests.web.support import expect

pytestmark = pytest.mark.slow


def test_what_a_release_kept_in_the_browser_opens(visit, home):
    stored = json.loads((FILES / "492e577/browser-storage.json").read_text(encoding="utf-8"))
    visitor = visit()
    page = visitor.page
    page.evaluate("(stored) => Object.assign(localStorage, stored)", stored)
    page.reload()
    visitor.follow("Host")
    visitor.sees_turn(2)
    played = visitor.downloaded()
    page.get_by_role("link", name="Your own box").click()
    box = Components.load(home / "boxes/my-box.toml")
    assert (box.numbers.tracks.coal.values[3], f"components my-box {box.fingerprint}" in played) == (4, True)
    page.locator("nav").get_by_role("link", name="Analyse").click()
    visitor.follow("Seat 2")
    visitor.sees_turn(7)
    expect(page.locator(".variation")).to_contain_text("1consolidate")
