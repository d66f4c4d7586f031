import json
import shutil

import pytest

from nippon.engine import Components
from nippon.web.host import library
from tests.helpers import reference_game
from tests.release.pin import fill_data_folder
from tests.release.support import FILES
from tests.web.support import expect, only_in_chromium

pytestmark = pytest.mark.slow


def test_what_a_release_kept_in_the_browser_opens(visit, home):
    stored = json.loads((FILES / "492e577/browser-storage.json").read_text(encoding="utf-8"))
    visitor = visit()
    page = visitor.page
    page.evaluate("(stored) => Object.assign(localStorage, stored)", stored)
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("in the data folder now: 3 files")
    assert [key for key in page.evaluate("Object.keys(localStorage)") if "game" in key or "box" in key] == []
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


@only_in_chromium
def test_the_data_folder_of_each_release_opens_as_does_the_next_ones(visit, home, tmp_path, monkeypatch):
    fill_data_folder(visit(), reference_game("standard/2p-1.txt"))
    for number, folder in enumerate([home, *FILES.glob("*/data-folder")]):
        monkeypatch.setenv("NIPPON_HOME", str(shutil.copytree(folder, tmp_path / f"copy-{number}")))
        with library() as calls:

            def ask(name, /, **request):
                return json.loads(calls[f"/library/{name}"](json.dumps(request).encode()))

            entries = {entry["game"]["kind"]: entry for entry in ask("look", games={}, rest="")["games"]}
            assert {kind: entry["fault"] for kind, entry in entries.items()} == {"play": "", "analyse": ""}
            assert [seat["name"] for seat in entries["play"]["game"]["seats"]] == ["Host", "Guest"]
            assert ask("get_review", id=entries["analyse"]["game"]["id"])["review"]
            assert len(ask("get_box", name="my-box")["versions"]) == 2
            assert ask("get_draft", box="my-box")["saved"] > 0
