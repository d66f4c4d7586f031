"""A person at the web board."""

import time
from collections import Counter
from contextlib import contextmanager, suppress

import pytest

from nippon.drawing import place_of
from nippon.engine import Record, Turn
from nippon.engine.explain.options import options
from nippon.engine.explain.targets import targets
from nippon.server import Settings, running
from nippon.web.host import library
from tests.server.support import PATIENCE, ROOT

sync_api = pytest.importorskip("playwright.sync_api", reason="needs playwright, of the 'dev' extra")
expect = sync_api.expect
expect.set_options(timeout=1000 * PATIENCE)

HOSTILE = '<img src=x onerror=alert(1)>&amp;"'
only_in_chromium = pytest.mark.parametrize("engine", ["chromium"], indirect=True)
_PARTIAL = (".crdownload", ".part")
_IDLE = '.game[aria-busy="false"]:not(:has(.waiting))'
_MIDDLE = """(selector) => {
    const found = document.querySelector(selector);
    if (!found) throw new Error(`nothing is ${selector}`);
    const column = found.closest(".column");
    if (column && !column.offsetParent) throw new Error(`${selector} is out of view`);
    found.scrollIntoView({block: "nearest"});
    const {x, y, width, height} = (found.querySelector("rect") ?? found).getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""
_STORE = """async (fields) => {
    const {addGame} = await import("./library/games.js");
    location.hash = `${fields.kind}/${addGame(fields).id}`;
}"""
_UNTIL = """([selector, patience]) => new Promise((done, fail) => {
    const has = (what) => !!document.querySelector(what);
    const look = () => has(selector) && (watcher.disconnect(), done(has(".popup")));
    const watcher = new MutationObserver(look);
    watcher.observe(document.body, {subtree: true, childList: true, attributeFilter: ["aria-busy"]});
    setTimeout(() => fail(new Error("the board stays busy")), patience);
    look();
})"""


@contextmanager
def web_server(port=0, given=None, **settings):
    """As `nippon web` runs it. Its files are in the data folder of the moment."""
    usual = {"port": None, "http_port": port, "pages": ROOT / "web", "shutdown_delay_ms": 0}
    with library(given) as calls, running(Settings(page_calls=calls, **usual, **settings)) as server:
        yield server


def options_to(position, turn, partial=Turn()):  # noqa: B008
    """The choices that make a turn, in order."""
    if partial == turn:
        return []
    mover = position.table.players[position.seat_to_move]
    for option in options(position, partial):
        on_the_way = Counter(targets(option.turn, mover)) <= Counter(targets(turn, mover))
        if on_the_way and (rest := options_to(position, turn, option.turn)) is not None:
            return [option, *rest]
    return None


def bot_at(rung):
    """Of the ladder, from 1."""
    return ("Novice bot, rated 600", "Beginner bot, rated 900")[rung - 1]


def seat_of(player):
    """A name, or a bot's rung."""
    is_person = isinstance(player, str)
    return {"name": player, "level": None} if is_person else {"name": "", "level": 0, "elo": 300 + 300 * player}


class Visitor:
    def __init__(self, page, downloads=None):
        self.page, self._downloads = page, downloads
        page.set_default_timeout(1000 * PATIENCE)
        page.emulate_media(reduced_motion="reduce")  # a browser with no GPU spends most of a game on flying pieces

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def type_over(self, label, text):
        """With keys. In Firefox, `fill` brings about no `change`."""
        (field := self.page.get_by_label(label)).press("ControlOrMeta+a")
        field.press("Backspace")
        field.press_sequentially(text)
        field.blur()

    def follow(self, name):
        self.page.locator("main").get_by_role("link", name=name).click()

    def wait(self):
        """Until the board waits for a person."""
        self.page.wait_for_selector(_IDLE)

    def click(self, selector):
        """With the mouse, and without Playwright's own checks, which would triple the time of a game.

        Returns whether a pop-up has opened.
        """
        self.page.mouse.click(*self.page.evaluate(_MIDDLE, selector))
        return self.page.evaluate(_UNTIL, [f"{_IDLE}, .banner", 1000 * PATIENCE])

    def make(self, position, turn):
        """Clicks a turn together on the board, without confirming it."""
        for option in options_to(position, position.canonical(turn)):
            if self.click(f'.lit[data-target="{place_of(option.target)}"]'):
                self.click(f'.popup [data-notation="{option.turn}"]')

    def start_game(self, *players):
        """Each player is a name, or a bot's rung."""
        self.press(f"{len(players)} players")
        for seat, player in enumerate(players):
            person = isinstance(player, str)
            self.page.get_by_label(f"Who plays seat {seat}").select_option("Person" if person else bot_at(player))
            self.type_over(f"Name of seat {seat}", player if person else "")
        self.press("Start the game")
        self.wait()

    def resume(self, kind, record, *players):
        """Opens a saved game with this record, from the lobby."""
        self.page.wait_for_selector(".sheet")
        fields = {"kind": kind, "record": str(record), "components": {"name": record.position.components.name}}
        seats = [{**seat_of(player), "seconds": 1} for player in players or [""] * record.position.players]
        self.page.evaluate(_STORE, {**fields, "seats": seats, "summary": "", "seed": 1})
        self.wait()

    def hurry_the_bots(self):
        self.press("Players")
        self.page.get_by_label("The bots' pace").select_option("At once")

    def choose_file(self, name, data):
        self.page.set_input_files("input[type=file]", {"name": name, "mimeType": "text/plain", "buffer": data})

    def open_record(self, record):
        self.choose_file("game.txt", str(record).encode())
        self.wait()

    def downloaded(self, name="Download"):
        """Firefox tells of no download from a blob, so this watches the folder."""

        def whole_files():
            return {path for path in self._downloads.iterdir() if path.suffix not in _PARTIAL and path.stat().st_size}

        before, deadline = whole_files(), time.monotonic() + PATIENCE
        self.press(name)
        while time.monotonic() < deadline:
            with suppress(FileNotFoundError):  # it was renamed just then
                for path in whole_files() - before:
                    return path.read_text(encoding="utf-8")
            self.page.wait_for_timeout(20)
        raise TimeoutError("nothing was downloaded")

    def record(self, components=None, name="Download"):
        return Record.parse(self.downloaded(name), components)

    def sees_turn(self, number):
        expect(self.page.locator("p.status")).to_contain_text(f"Turn {number},")
        self.wait()
