"""How long the web board takes from a click to the frame that answers it, with and without live analysis.

python -m benchmarks.service.web_clicks
"""

import os
import random
import shutil
import subprocess
import tempfile
from itertools import product

from playwright.sync_api import Page, sync_playwright

from benchmarks.service.process import OWN_BUILD, random_record, spread

CLICKS, CLICKS_PER_SEARCH = 40, 10
REST_MS = 150  # between the pointer's arrival on a place and the end of the click
PLAYERS, TURNS = 4, 70
_IDLE = '.game[aria-busy="false"]'
_AIM = """([idle, pick]) => {
    const inView = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    const places = [".popup [data-notation]", ".lit[data-target]"].map(inView);
    const offered = places.find((each) => each.length);
    if (!offered) return null;
    const place = offered[Math.floor(pick * offered.length)];
    place.scrollIntoView({block: "nearest"});
    window.answer = new Promise((done) => addEventListener("click", ({timeStamp}) => {
        const afterFrame = () => setTimeout(() => done(performance.now() - timeStamp));
        const look = () => (document.querySelector(idle) ? afterFrame() : requestAnimationFrame(look));
        requestAnimationFrame(look);
    }, {once: true, capture: true}));
    const {x, y, width, height} = (place.querySelector("rect") ?? place).getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""


def click_times(page: Page, is_live: bool, rest_ms: int) -> list[float]:
    """Of lit places on the board, and of the choices that they open. A whole turn is taken back."""
    generator = random.Random(1)
    times: list[float] = []
    while len(times) < CLICKS:
        if len(times) % CLICKS_PER_SEARCH == 0:
            for checked in (False, is_live):
                page.get_by_label("Live analysis").set_checked(checked)
        if middle := page.evaluate(_AIM, [_IDLE, generator.random()]):
            page.mouse.click(*middle, delay=rest_ms)
            times.append(page.evaluate("window.answer"))
            continue
        while (back := page.locator("button:enabled", has_text="Take back")).count():
            back.first.dispatch_event("click")
            page.wait_for_selector(_IDLE)
    return times


def main(home: str) -> None:
    record = str(random_record(PLAYERS).truncated(TURNS)).encode()
    command = [str(OWN_BUILD), "web", "--no-browser", "--port", "0"]
    environment = os.environ | {"NIPPON_HOME": home}
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server,
        sync_playwright() as driver,
    ):
        try:
            assert server.stdout
            page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.set_viewport_size({"width": 1920, "height": 1080})
            page.goto(f"{server.stdout.readline().split()[-1]}#analyse")
            page.set_input_files("input[type=file]", {"name": "game.txt", "mimeType": "text/plain", "buffer": record})
            page.wait_for_selector(_IDLE)
            for is_live, rest_ms in product((True, False), (REST_MS, 0)):
                case = f"{'with' if is_live else 'without'} live analysis, after a rest of {rest_ms} ms"
                print(f"{case}: {spread(click_times(page, is_live, rest_ms))}", flush=True)
        finally:
            server.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(folder)
