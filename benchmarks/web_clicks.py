"""How long the web board takes from a click to the frame that answers it, with and without live analysis.

python -m benchmarks.web_clicks
"""

import random
import shutil
import subprocess

from playwright.sync_api import Page, sync_playwright

from benchmarks.service_mangling import random_record
from benchmarks.service_process import OWN_BUILD, spread

CLICKS, CLICKS_PER_SEARCH = 200, 20
PLAYERS, TURNS = 4, 70
_IDLE = '.game[aria-busy="false"]'
_TIME_NEXT_CLICK = """(idle) => {
    window.answer = new Promise((done) => addEventListener("click", ({timeStamp}) => {
        const afterFrame = () => setTimeout(() => done(performance.now() - timeStamp));
        const look = () => (document.querySelector(idle) ? afterFrame() : requestAnimationFrame(look));
        requestAnimationFrame(look);
    }, {once: true, capture: true}));
}"""


def click_times(page: Page, is_live: bool) -> list[float]:
    """Of lit places on the board, of the choices that they open, and of taking a choice back."""
    generator, times = random.Random(1), []
    while len(times) < CLICKS:
        if len(times) % CLICKS_PER_SEARCH == 0:
            for checked in (False, is_live):
                page.get_by_label("Live analysis").set_checked(checked)
        places = page.locator(".popup [data-notation]").all()
        if not places:
            places = page.locator(".lit[data-target]").all()
            places += page.locator("button:enabled", has_text="Take back").all() * max(1, len(places))
        place = generator.choice(places)
        page.evaluate(_TIME_NEXT_CLICK, _IDLE)
        place.click(force=True)
        times.append(page.evaluate("window.answer"))
    return times


def main() -> None:
    record = str(random_record(PLAYERS, random.Random(1)).truncated(TURNS)).encode()
    command = [str(OWN_BUILD), "web", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as driver:
        try:
            assert server.stdout
            page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.set_viewport_size({"width": 1920, "height": 1080})
            page.goto(f"{server.stdout.readline().split()[-1]}#analyse")
            page.set_input_files("input[type=file]", {"name": "game.txt", "mimeType": "text/plain", "buffer": record})
            page.wait_for_selector(_IDLE)
            for is_live in (True, False):
                print(f"{'with' if is_live else 'without'} live analysis: {spread(click_times(page, is_live))}")
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
