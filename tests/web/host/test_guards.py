"""The files are behind the checks that guard the calls, and `nippon serve` has none."""

import json

import pytest

from nippon.server import Settings, running
from nippon.web.host import library
from tests.server.support import ROOT, fetch

LOOK = json.dumps({"games": {}, "rest": ""}).encode()
ALLOWED = {"content_type": "application/json", "authorization": "Bearer sesame"}
USUAL = {"port": None, "http_port": 0, "shutdown_delay_ms": 0, "token": "sesame"}


@pytest.fixture(scope="module")
def board():
    with library() as calls, running(Settings(pages=ROOT / "web", page_calls=calls, **USUAL)) as server:
        yield server


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"authorization": "Bearer other"}, 401),
        ({"authorization": ""}, 401),
        ({"origin": "https://other.example"}, 403),
        ({"host": "other.example", "origin": "http://other.example"}, 403),
        ({"content_type": "text/plain"}, 415),
        ({"content_length": str(5 << 20)}, 429),
    ],
    ids=str,
)
def test_a_call_needs_the_token_and_the_boards_own_origin(board, headers, status):
    assert fetch(board, "POST", "/library/look", LOOK, **ALLOWED | headers).status == status


@pytest.mark.parametrize("body", [b"", b"[]", b"{", b'{"games": 1}', b"[" * 100_000, b'{"rest": "\xff"}'], ids=len)
def test_a_faulty_body_is_refused(board, body):
    assert fetch(board, "POST", "/library/look", body, **ALLOWED).status == 400


def test_no_file_is_a_page(board):
    assert [fetch(board, "GET", path).status for path in ("/library/look", "/host/games.py")] == [415, 404]


def test_the_service_alone_has_no_such_calls(home):
    with running(Settings(**USUAL)) as server:
        assert fetch(server, "POST", "/library/look", LOOK, **ALLOWED).status == 404
    assert not home.exists()
