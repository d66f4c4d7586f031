"""How many taps it takes to enter a whole box on a phone.

python -m benchmarks.service.box_taps

The box has other tracks, ships, trains, contracts, factories, city tiles and spaces than the shipped set. Every tap and
every typed character counts, and scrolling does not.
"""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

from nippon.engine import Components, names
from nippon.engine.components import components_of
from nippon.engine.components.effects import EFFECTS

_OTHER_SET = "stand-in-1"  # none of its factories is as in the usual set, but for chance
_WORDS = ("yen", "coal", "blueprint", "VP", "good", "income", "knowledge", "star", "machine", "ship", "train")


def whole_box() -> Components:
    """The usual set, with another value wherever it has made one up."""
    box, other = (Components.shipped(name).numbers.model_dump(mode="json") for name in ("stand-in-2", _OTHER_SET))
    box["name"], box["factories"] = "my-box", other["factories"]
    box["tracks"] = {
        "income": {"values": [1000 * each for each in (12, 14, 15, 17, 18, 20, 21, 23, 25, 27, 29, 31, 33, 35, 37)]},
        "coal": {"values": [2, 3, 4, 4, 6, 6, 7, 8, 9, 9, 10, 11], "stars": [0, 0, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5]},
        "knowledge": {"values": [1, 2, 2, 3, 3, 3, 5, 6, 6, 7, 7], "stars": [0, 1, 1, 2, 3, 3, 4, 4, 5, 5, 6]},
    }
    box["transport"] |= {"ship_stars": [0, 0, 1, 2, 4, 5, 6], "train_stars": [0, 1, 2, 3, 4, 4, 5]}
    box["transport"]["column_income"] = [1, 2, 1, 2, 2, 3]
    box["achievements"]["region_units"] = [0, 1, 2, 3, 4]
    contracts = list(box["contracts"].values())
    box["contracts"] = dict(zip(box["contracts"], contracts[3:] + contracts[:3], strict=True))
    box["cities"]["tiles"] = [tile[1:] + tile[:1] for tile in reversed(box["cities"]["tiles"])]
    for players in box["players"].values():
        players["transport_spaces"] += 1
    return components_of(box)


def effects_of(bonus: dict[str, Any], under: str = "") -> Iterator[tuple[str, int]]:
    for key, value in bonus.items():
        yield from effects_of(value, f"{under}{key}.") if isinstance(value, dict) else [(under + key, value)]


class Thumb:
    """Enters a box on the keys under the cardboard."""

    def __init__(self, page: Page) -> None:
        self.page, self.taps = page, 0

    def tap(self, selector: str) -> None:
        self.taps += 1
        self.page.locator(selector).first.dispatch_event("click")

    def keys(self, *values: object) -> None:
        for value in values:
            key = f'.box-pad [data-value="{value}"]'
            while isinstance(value, int) and not self.page.locator(key).count():
                lowest = self.page.locator(".box-pad [data-value]").first.get_attribute("data-value")
                if not self.page.locator(key).count():  # the page may only just have been drawn
                    self.tap(f'[aria-label="{"Higher" if value > int(lowest or 0) else "Lower"} numbers"]')
            self.tap(key)

    def end_the_row(self) -> None:
        self.tap(".box-pad [data-ends]")

    def turn(self) -> None:
        self.tap(".box-turning [data-stop]")

    def enter(self, box: Components) -> None:
        numbers = box.numbers
        for name in ("income", "coal", "knowledge"):
            for step in zip(*getattr(numbers.tracks, name).model_dump().values(), strict=True):
                self.keys(*step)
            self.end_the_row()
            self.turn()
        self.keys(*numbers.transport.ship_stars, *numbers.transport.train_stars, *numbers.transport.column_income)
        self.turn()
        for contract in numbers.contracts.values():
            self.keys(*contract.goods)
            self.end_the_row()
            self.keys(contract.yen, contract.vp, contract.income_steps)
        self.turn()
        for count, factory in enumerate(names.FACTORIES, 1):
            self._factory(factory, numbers.factories[factory].model_dump(exclude_defaults=True))
            if count % 4 == 0:
                self.turn()
        self.keys(*(product for tile in numbers.cities.tiles for product in tile))
        self.turn()
        self.keys(*(each.transport_spaces for each in numbers.players.values()), *numbers.achievements.region_units)
        for _ in ("the main board", "the regions", "the scorings", "influence", "the rewards"):
            self.turn()
        self.tap(".box-top .primary")

    def _factory(self, factory: str, bonus: dict[str, Any]) -> None:
        for count, (key, amount) in enumerate(effects_of(bonus)):
            if count:
                self.taps += 1
                self.page.locator(f'[data-part="factories.{factory}"] .box-search').focus()
            text = next(effect.text() for effect in EFFECTS if effect.key == key.rpartition(".")[2])
            if word := next((word for word in _WORDS if word in text), None):
                self.tap(f'.box-chips button:text-is("{word}")')
            self.keys(key, amount)


def main() -> None:
    box = whole_box()
    with tempfile.TemporaryDirectory() as home, sync_playwright() as driver:
        command = ["nippon", "web", "--port", "0", "--no-browser"]
        environment = os.environ | {"NIPPON_HOME": home}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
            try:
                assert server.stdout
                browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 390, "height": 844})
                page.goto(f"{server.stdout.readline().split()[-1]}#box/new")
                (thumb := Thumb(page)).enter(box)
                page.wait_for_selector(".box-card")
                assert Components.load(Path(home) / "boxes/my-box.toml") == box
                print(f"{thumb.taps} taps")
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
