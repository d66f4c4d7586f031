"""The web board in headless Chromium, against a real server."""

import pytest

from tests.reports.conftest import browser  # noqa: F401
from tests.web.support import Visitor, web_server


@pytest.fixture
def server(home):
    with web_server() as running:
        yield running


@pytest.fixture
def visit(browser, server):  # noqa: F811
    """`visit(address)` opens a tab. An error in a script, or a breach of the page's policy, fails the test."""
    context = browser.new_context()
    faults = []

    def visit(address="", width=1800, height=1000, at=server):
        page, origin = context.new_page(), f"http://{at.http_address}/"
        page.set_viewport_size({"width": width, "height": height})
        page.on("pageerror", lambda error: faults.append(f"{error}\n{error.stack}"))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("dialog", lambda dialog: dialog.accept() if dialog.type == "confirm" else faults.append(dialog.message))
        page.goto(f"{origin}#{address}")
        return Visitor(page)

    yield visit
    context.close()
    assert faults == []
