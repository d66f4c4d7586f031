"""The web board in headless Chromium and Firefox, against a real server. `-k chromium` or `-k firefox` picks one."""

import shutil

import pytest

from tests.web.support import Visitor, sync_api, web_server

_PROGRAMS = {"chromium": ("chromium", "chromium-browser", "google-chrome"), "firefox": ("firefox-esr", "firefox")}
# No media can be emulated for a page, and the panel of downloads would take the keys.
_FIREFOX = {"ui.prefersReducedMotion": 1, "browser.download.alwaysOpenPanel": False}


@pytest.fixture(scope="module", params=_PROGRAMS)
def engine(request, tmp_path_factory):
    """The kind of browser, and the options that launch the one on the PATH. A stock Firefox is driven by BiDi."""
    program = next(filter(None, map(shutil.which, _PROGRAMS[request.param])), None)
    if program is None:
        pytest.skip(f"needs {request.param} on the PATH")
    options = {"executable_path": program, "downloads_path": tmp_path_factory.mktemp("downloads")}
    if request.param == "firefox":
        options |= {"channel": "moz-firefox", "firefox_user_prefs": _FIREFOX}
    with sync_api.sync_playwright() as driver:
        yield driver[request.param], options


@pytest.fixture(scope="module")
def browser(engine):
    kind, options = engine
    launched = kind.launch(**options)
    yield launched
    launched.close()


@pytest.fixture
def server(home):
    with web_server() as running:
        yield running


@pytest.fixture
def visit(engine, browser, server):
    """`visit(address)` opens a tab. An error in a script, or a breach of the page's policy, fails the test.

    `at` is a server or an origin. Tabs on another `device` share nothing with the first one's.
    """
    contexts, faults = {}, []

    def visit(address="", width=1800, height=1000, at=server, device="computer"):
        if device not in contexts:
            contexts[device] = browser.new_context()
        page, origin = contexts[device].new_page(), at if isinstance(at, str) else f"http://{at.http_address}/"
        page.set_viewport_size({"width": width, "height": height})
        page.on("pageerror", lambda error: faults.append(f"{error}\n{error.stack}"))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("dialog", lambda dialog: dialog.accept() if dialog.type == "confirm" else faults.append(dialog.message))
        page.goto(f"{origin}#{address}")
        return Visitor(page, engine[1]["downloads_path"])

    yield visit
    for context in contexts.values():
        context.close()
    assert faults == []
