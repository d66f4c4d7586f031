"""Browsers as people set them up, and the board behind a proxy."""

import json
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest

from nippon.engine import Record
from tests.server.support import ROOT, SERVE
from tests.web.support import Visitor, expect

slow = pytest.mark.slow
_SEARCH = """async (record) => {
    const {stream} = await import("./service/connect.js");
    const request = () => ({record, budget: {time_ms: 60000}, interval_ms: 100});
    window.work = new AbortController();
    const show = () => (document.documentElement.dataset.searching = "yes");
    stream("AdvisorService/Analyze", request, show, work.signal).then(() => (window.ended = true), () => {});
}"""
_CALL = """async (request) => {
    const {call} = await import("./service/connect.js");
    return call("RulesService/ReadRecord", request).then(({status}) => status.text, ({message}) => message);
}"""
_NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{ listen 127.0.0.1:{port}; client_max_body_size 64k; location /nippon/ {{ proxy_pass {board}; }} }}
}}"""
RECORD = str(Record.new(2, 1))


@contextmanager
def started(*command):
    with subprocess.Popen([*map(str, command)], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def nippon_web(*options):
    """Gives the process and the link that it prints."""
    with started(*SERVE[:-1], "web", "--no-browser", *options) as process:
        yield process, process.stdout.readline().split()[-1]


def search(visitor):
    expect(visitor.button("Start the game")).to_be_visible()
    visitor.page.evaluate(_SEARCH, RECORD)


def is_searching(visitor):
    visitor.page.evaluate("delete document.documentElement.dataset.searching")
    expect(visitor.page.locator("html")).to_have_attribute("data-searching", "yes")


@slow
def test_a_stream_that_breaks_is_a_lost_connection_and_goes_on_afterwards(visit):
    with nippon_web("--port", 0) as (_, link):
        search(visitor := visit(at=link))
        is_searching(visitor)
    expect(visitor.page.get_by_role("alert")).to_contain_text("connection to the service is lost")
    with nippon_web("--port", link.rstrip("/").rpartition(":")[2]):
        is_searching(visitor)
        expect(visitor.page.get_by_role("alert")).to_be_empty()


@slow
def test_seven_searching_tabs_stall_no_click_and_each_gets_its_turn(visit):
    tabs = []
    for _ in range(7):
        tabs.append(visit(width=400, height=400))
        search(tabs[-1])
    assert tabs[-1].page.evaluate(_CALL, {"record": RECORD}).startswith("Turn 1,")
    assert not any(tab.page.evaluate("window.ended") for tab in tabs)
    for tab in tabs[1:]:
        tab.page.evaluate("work.abort()")
    is_searching(tabs[0])


@slow
def test_with_cookies_blocked_a_game_is_played_and_kept(engine, server, tmp_path):
    kind, options = engine
    (profile := tmp_path / "profile/Default").mkdir(parents=True)
    (profile / "Preferences").write_text(json.dumps({"profile": {"default_content_setting_values": {"cookies": 2}}}))
    blocking = {"firefox_user_prefs": {"network.cookie.cookieBehavior": 2}}
    with kind.launch_persistent_context(profile.parent, **options | blocking) as context:
        (page := context.new_page()).goto(f"http://{server.http_address}/")
        assert page.evaluate("try { localStorage.length } catch (error) { error.name }") == "SecurityError"
        (visitor := Visitor(page)).start_game("Aiko", "Ben")
        visitor.click('.lit[data-target="action consolidate"]')
        visitor.press("Confirm")
        visitor.sees_turn(2)
        page.locator("nav").get_by_role("link", name="Play").click()
        page.reload()
        expect(page.locator(".library")).to_contain_text("Turn 2,")


@contextmanager
def nginx(folder, port, board):
    (folder / "nginx.conf").write_text(_NGINX.format(port=port, board=board))
    with started(shutil.which("nginx"), "-e", "stderr", "-p", folder, "-c", "nginx.conf") as process:
        while not (folder / "nginx.pid").exists():
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.05)
        yield
    (folder / "nginx.pid").unlink()


@slow
def test_behind_nginx_under_a_public_name(visit, server, tmp_path):
    if not shutil.which("nginx"):
        pytest.skip("needs nginx on the PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    name = f"games.localhost:{port}"  # browsers take any such name for loopback
    with nginx(tmp_path, port, f"http://{server.http_address}/"):
        expect(visit(at=f"http://{name}/nippon/").page.locator("body")).to_contain_text("nippon web --allowed-host")
    with nippon_web("--port", 0, "--allowed-host", name) as (_, link), nginx(tmp_path, port, link.partition("#")[0]):
        visitor = visit(link.partition("#")[2], at=f"http://{name}/nippon/")
        search(visitor)
        is_searching(visitor)
        too_large = visitor.page.evaluate(_CALL, {"record": RECORD + "# more\n" * 10_000})
        assert "too large; in nginx, raise client_max_body_size" in too_large
        visitor.start_game("Aiko", "Ben")
        stranger = visit(at=f"http://{name}/nippon/", device="stranger")
        expect(stranger.page.get_by_label("This service needs its token")).to_be_visible()


def test_no_style_needs_more_than_safari_16_4():
    """No Safari can be run here, so this goes by what its makers list."""
    styles = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "web/styles").glob("*.css"))
    assert "light-dark(" not in styles
    assert len(re.findall(r"(?<!-)user-select", styles)) == styles.count("-webkit-user-select")
