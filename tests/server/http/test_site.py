"""Who may use the HTTP port, its pages, and its connections."""

import logging
import socket
import subprocess

import pytest

from nippon.engine import NipponError
from nippon.server import Settings
from nippon.server.http import listener
from tests.server.support import PATIENCE, fetch, http_connection, metric, post, program, serving, wait_until

GAME = "https://game.example"
HALF_A_HEADER = (
    b"POST /nippon.v1.AdvisorService/GetInfo HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json\r\n"
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    for name in ("pages/index.html", "pages/board/map.js", "pages/__init__.py", "pages/.hidden.js", "beside.txt"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name)
    allowed = {"cors_origins": ("HTTPS://Game.Example:443/",), "allowed_hosts": ("Bots.Example:8080",)}
    with serving(port=None, http_port=0, pages=folder / "pages", **allowed) as server:
        yield server


def raw_connection(server):
    host, port = server.http_address.split(":")
    return socket.create_connection((host, int(port)), timeout=PATIENCE)


def is_closed(connection):
    try:
        return connection.recv(1) == b""
    except ConnectionResetError:
        return True


@pytest.mark.parametrize(
    ("headers", "refused_without"),
    [
        ({"host": "localhost:1"}, None),
        ({"host": "[::1]:8080"}, None),
        ({"host": "192.0.2.7"}, None),
        ({"host": "bots.example", "origin": "https://bots.example"}, None),
        ({"host": "localhost:8080", "origin": "http://localhost:8080"}, None),
        ({"origin": GAME}, None),
        ({"host": "other.example", "origin": "http://other.example"}, "--allowed-host"),
        ({"host": "localhost.other.example"}, "--allowed-host"),
        ({"host": "other.example", "x_forwarded_host": "localhost"}, "--allowed-host"),
        ({"host": "localhost:8080", "origin": "http://localhost:3000"}, "--cors-origin"),
        ({"origin": f"{GAME}.other.example"}, "--cors-origin"),
        ({"origin": "null"}, "--cors-origin"),
    ],
    ids=str,
)
def test_foreign_hosts_and_origins_are_refused(site, headers, refused_without):
    for reply in (post(site, "AdvisorService/GetInfo", **headers), fetch(site, "GET", "/", **headers)):
        assert reply.status == (403 if refused_without else 200)
        assert reply.headers["access-control-allow-origin"] == (GAME if headers.get("origin") == GAME else None)
        if refused_without:
            assert refused_without in reply.json()["message"]


def test_only_an_allowed_origin_passes_the_preflight_and_reads_errors(site):
    asked = {"access_control_request_method": "POST", "access_control_request_headers": "authorization,content-type"}
    allowed, foreign = (
        fetch(site, "OPTIONS", "/nippon.v1.AdvisorService/Suggest", origin=origin, **asked)
        for origin in (GAME, "https://other.example")
    )
    assert (allowed.status, allowed.headers["access-control-allow-headers"]) == (200, "authorization,content-type")
    assert (foreign.status, foreign.headers["access-control-allow-origin"]) == (403, None)
    error = post(site, "AdvisorService/Suggest", origin=GAME)
    assert (error.status, error.headers["access-control-allow-origin"]) == (400, GAME)


def test_a_star_allows_all():
    with serving(http_port=0, cors_origins=("*",), allowed_hosts=("*",)) as server:
        assert post(server, "AdvisorService/GetInfo", host="a.example", origin="https://b.example").status == 200


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"cors_origins": ("game.example",)}, "--cors-origin: expected"),
        ({"cors_origins": (f"{GAME}/play",)}, "--cors-origin: expected"),
        ({"allowed_hosts": (GAME,)}, "--allowed-host: expected"),
        ({"cors_origins": (GAME,), "http_port": None}, "need --http-port"),
    ],
)
def test_a_setting_that_could_match_nothing_is_an_error(settings, expected):
    with pytest.raises(NipponError, match=expected):
        Settings(**{"http_port": 0} | settings)


def test_pages_are_served_under_a_strict_policy_and_no_other_file_is(site):
    index, script = fetch(site, "GET", "/?game=1"), fetch(site, "GET", "/board/map.js")
    assert (index.body, index.headers["content-type"]) == (b"pages/index.html", "text/html; charset=utf-8")
    assert index.headers["content-security-policy"].startswith("default-src 'self';")
    assert (script.body, "javascript" in script.headers["content-type"]) == (b"pages/board/map.js", True)
    for path in ("/../beside.txt", "/%2e%2e/beside.txt", "/__init__.py", "/.hidden.js", "/board"):
        assert fetch(site, "GET", path).status == 404


@pytest.mark.slow
def test_a_browser_lets_a_page_call_only_if_its_origin_is_allowed(tmp_path):
    (tmp_path / "pages").mkdir()
    with serving(http_port=0) as closed, serving(http_port=0, cors_origins=("*",)) as opened:
        (tmp_path / "pages/index.html").write_text(f"""<body><script>
            for (const server of {[closed.http_address, opened.http_address]}) {{
                const call = new XMLHttpRequest();
                call.open("POST", `http://${{server}}/nippon.v1.AdvisorService/GetInfo`, false);
                call.setRequestHeader("content-type", "application/json");
                try {{ call.send("{{}}"); }} catch {{}}
                document.body.append(`[${{call.status}}]`);
            }}</script>""")
        flags = ["--headless", "--no-sandbox", "--disable-background-networking", f"--user-data-dir={tmp_path}/profile"]
        command = [program("chromium"), *flags, "--dump-dom", (tmp_path / "pages/index.html").as_uri()]
        assert "[0][200]" in subprocess.run(command, capture_output=True, text=True, timeout=300).stdout
        assert metric(closed, "call_duration_seconds_count", method="GetInfo") == 0


def test_connections_send_at_once(site):
    with http_connection(site) as connection:
        connection.request("GET", "/healthz")
        connection.getresponse().read()
        accepted = site._http._server.connections[-1].transport.get_extra_info("socket")
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_new_connection_that_sends_no_whole_header_is_closed_and_a_used_one_is_kept(site, monkeypatch):
    monkeypatch.setattr(listener, "HEADER_SECONDS", 0.5)
    with http_connection(site) as used:
        used.request("GET", "/healthz")
        used.getresponse().read()
        with raw_connection(site) as silent, raw_connection(site) as slow:
            slow.sendall(HALF_A_HEADER)
            assert is_closed(slow)
            assert is_closed(silent)
        used.request("GET", "/healthz")
        assert used.getresponse().status == 200


def test_a_used_connection_is_closed_if_its_next_header_does_not_come(monkeypatch):
    monkeypatch.setattr(listener, "IDLE_SECONDS", 0.5)
    with serving(http_port=0) as server, http_connection(server) as used:
        used.request("GET", "/healthz")
        used.getresponse().read()
        used.sock.sendall(HALF_A_HEADER)
        assert is_closed(used.sock)


def test_a_client_that_reads_no_answer_loses_its_connection(tmp_path, monkeypatch):
    monkeypatch.setattr("nippon.server.calls.call.PATIENCE_SECONDS", 0.05)
    (tmp_path / "index.html").write_bytes(bytes(16 << 20))
    with serving(http_port=0, pages=tmp_path) as server, raw_connection(server) as deaf:
        deaf.sendall(b"GET / HTTP/1.1\r\nhost: localhost\r\n\r\n")
        assert b" 200 " in deaf.recv(100)
        wait_until(lambda: not server._http._server.connections)


def test_what_is_not_http_is_refused_and_none_of_it_is_logged(site, caplog):
    with raw_connection(site) as connection:
        connection.sendall(HALF_A_HEADER + b"authorization: Bearer hunter2\x00\r\n\r\n")
        assert b" 400 " in connection.recv(100)
    assert ([record.levelname for record in caplog.records], "hunter2" in caplog.text) == (["WARNING"], False)


def test_a_half_sent_body_loses_its_place(site, monkeypatch):
    monkeypatch.setattr("nippon.server.calls.call.PATIENCE_SECONDS", 0.05)
    reply = post(site, "AdvisorService/GetInfo", b"{", content_length="2")
    assert (reply.status, reply.json()["message"]) == (504, "the client did not send its request in 0.05 s")


def test_too_many_connections_push_out_an_idle_one(monkeypatch, caplog):
    monkeypatch.setattr(listener, "MAX_CONNECTIONS", 2)
    monkeypatch.setattr(listener, "HEADER_SECONDS", 2 * PATIENCE)
    with serving(http_port=0) as server, raw_connection(server) as busy, raw_connection(server) as idle:
        busy.sendall(HALF_A_HEADER + b"expect: 100-continue\r\ncontent-length: 2\r\n\r\n")
        assert b" 100 " in busy.recv(1000)
        assert fetch(server, "GET", "/healthz").status == 200
        assert is_closed(idle)
        busy.sendall(b"{}")
        assert b" 200 " in busy.recv(1000)
    assert "closed a connection from 127.0.0.1" in caplog.text


def test_shutdown_waits_for_no_stalled_client(monkeypatch, caplog):
    monkeypatch.setattr("nippon.server.app._DRAIN_SECONDS", 0.05)
    monkeypatch.setattr(listener, "HEADER_SECONDS", 2 * PATIENCE)
    with serving(http_port=0) as server:
        in_header, in_body = raw_connection(server), raw_connection(server)
        in_header.sendall(HALF_A_HEADER)
        in_body.sendall(HALF_A_HEADER + b"expect: 100-continue\r\ncontent-length: 2\r\n\r\n")
        assert b" 100 " in in_body.recv(1000)
    with in_header, in_body:
        assert is_closed(in_header)
        assert is_closed(in_body)
    assert wait_until(lambda: metric(server, "calls_total", method="GetInfo", code="CANCELLED")) == 1
    assert [record for record in caplog.records if record.levelno > logging.INFO] == []
