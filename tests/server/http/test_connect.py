"""The calls over HTTP."""

import base64
import gzip
import json
import logging
import os
import subprocess
import threading
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlencode

import pytest
from google.protobuf import descriptor_pb2
from google.protobuf.json_format import MessageToDict
from google.rpc import error_details_pb2

from nippon.api import position_to_message, to_json
from nippon.api.json_reading import read_json
from nippon.v1 import advisor_pb2, rules_pb2
from tests.helpers import OPENING, reference_game
from tests.server.support import (
    FOR_EVER_MS,
    OPENING_POSITION,
    ROOT,
    enveloped,
    fetch,
    http_connection,
    metric,
    post,
    post_for_stream,
    program,
    serving,
    wait_until,
)

POSITION = json.loads(to_json(position_to_message(OPENING_POSITION)))
SEARCH = {"position": POSITION, "budget": {"iterations": 100}, "seed": 1}
ENDLESS = {"position": POSITION, "budget": {"time_ms": FOR_EVER_MS}}
SERVICES = [*advisor_pb2.DESCRIPTOR.services_by_name.values(), *rules_pb2.DESCRIPTOR.services_by_name.values()]


def faulty_fields(error):
    (detail,) = error["details"]
    request = error_details_pb2.BadRequest.FromString(base64.b64decode(detail["value"] + "=="))
    fields = [violation.field for violation in request.field_violations]
    assert (detail["type"], fields) == (
        "google.rpc.BadRequest",
        [v["field"] for v in detail["debug"]["field_violations"]],
    )
    assert all(field in error["message"] for field in fields)
    return fields


def test_the_answer_is_grpcs_in_snake_case_with_zeros(server, client):
    reply = post(server, "RulesService/NewGame", {"players": 3, "seed": 1})
    assert (reply.status, reply.headers["content-type"]) == (200, "application/json")
    assert reply.json() == json.loads(to_json(client.new_game(3, seed=1)))
    assert reply.json()["position"]["seat_to_move"] == 0
    expected = json.loads(to_json(client.suggest(OPENING_POSITION, iterations=100, seed=1)))
    assert post(server, "AdvisorService/Suggest", SEARCH).json()["suggestions"] == expected["suggestions"]


def test_every_call_is_offered_and_counted(server):
    for service in SERVICES:
        for method in service.methods:
            before = metric(server, "call_duration_seconds_count", method=method.name)
            call, request = f"{service.name}/{method.name}", {"no_such_field": 1}
            if method.server_streaming:
                error = post_for_stream(server, call, request)[-1]["error"]
            else:
                error = post(server, call, request).json()
            assert (error["code"], faulty_fields(error)) == ("invalid_argument", ["no_such_field"])
            assert metric(server, "call_duration_seconds_count", method=method.name) == before + 1


def test_a_request_may_be_protobuf_camel_case_gzip_chunks_or_empty(server, client):
    expected = client.get_position(OPENING)
    data = rules_pb2.GetPositionRequest(record=OPENING).SerializeToString()
    reply = post(server, "RulesService/GetPosition", data, content_type="application/proto")
    assert rules_pb2.GetPositionResponse.FromString(reply.body) == expected
    text = json.dumps({"record": OPENING}).encode()
    for body, headers in [
        (gzip.compress(text, mtime=0), {"content_encoding": "gzip"}),
        (iter([text[:9], text[9:]]), {"content_type": "Application/JSON; charset=utf-8"}),
    ]:
        assert post(server, "RulesService/GetPosition", body, **headers).json() == json.loads(to_json(expected))
    assert len(post(server, "AdvisorService/Suggest", SEARCH | {"maxSuggestions": 2}).json()["suggestions"]) == 2
    assert post(server, "AdvisorService/GetInfo", b"").json()["limits"]["workers"] == 2


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"budget": {"time": 5}}, ["budget.time"]),
        ({"evaluator": "EVALUATOR_NETWRK", "seed": -1}, ["seed", "evaluator"]),
        ({"level": 99}, ["level"]),
        ({"record": OPENING}, ["record"]),
        ({"position": POSITION | {"marker": 99}}, ["position.marker"]),
    ],
)
def test_an_error_names_its_fields(server, fields, expected):
    reply = post(server, "AdvisorService/Suggest", SEARCH | fields)
    assert (reply.status, reply.json()["code"], faulty_fields(reply.json())) == (400, "invalid_argument", expected)


def test_what_only_the_json_shows_is_warned_of(server):
    body = json.dumps({"position": POSITION}).replace('"coal": 2', '"coal": 2.000', 1).encode()
    (warning,) = post(server, "RulesService/GetPosition", body).json()["warnings"]
    assert warning.startswith("position.players[0].coal: 2.000 reads as 2")


def test_canonical_json_may_leave_its_zeros_out(server):
    record = reference_game("scarce/4p-1.txt")
    canonical = MessageToDict(position_to_message(record.position))
    assert "finalTurnsLeft" not in canonical
    assert post(server, "RulesService/GetPosition", {"position": canonical}).json()["warnings"] == []


@pytest.mark.parametrize(
    ("call", "body", "headers", "status", "expected"),
    [
        ("RulesService/NewGame", b'{"players": 2,}', {}, 400, "line 1"),
        ("RulesService/NewGame", b"[" * 100_000, {}, 400, "nested"),
        ("RulesService/NewGame", b"\xff", {"content_type": "application/proto"}, 400, "not a valid nippon.v1.NewGame"),
        ("RulesService/NewGame", b"{}", {"content_type": "text/plain"}, 415, "takes application/json"),
        ("RulesService/NewGame", b"{}", {"content_encoding": "br"}, 501, "gzip or identity"),
        ("RulesService/NewGame", b"{}", {"content_encoding": "gzip"}, 400, "not valid gzip"),
        ("RulesService/NewGame", gzip.compress(b"{}", mtime=0)[:-1], {"content_encoding": "gzip"}, 400, "cut short"),
        (
            "RulesService/NewGame",
            gzip.compress(bytes(5 << 20), mtime=0),
            {"content_encoding": "gzip"},
            429,
            "limit of 4 MiB",
        ),
        ("RulesService/NewGame", b"", {"content_length": str(5 << 20)}, 429, "limit of 4 MiB"),
        ("RulesService/NewGame", b"{}", {"connect_timeout_ms": "1.5"}, 400, "connect-timeout-ms"),
        ("RulesService/NewGame", b"{}", {"connect_timeout_ms": "0"}, 504, "deadline"),
        ("RulesService/NewGame", b"{}", {"connect_protocol_version": "2"}, 400, "must be 1"),
        ("RulesService/NewGame", b'{"components": {"name": "other"}}', {}, 404, "components.name"),
        ("RulesService/NewGam", b"{}", {}, 404, "did you mean '/nippon.v1.RulesService/NewGame'"),
        ("AdvisorService/Analyze", b"{}", {}, 415, "takes application/connect+json"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_faulty_request_is_told_why_and_logged(server, caplog, call, body, headers, status, expected):
    with caplog.at_level(logging.INFO, "nippon.server"):
        reply = post(server, call, body, **headers)
    assert reply.status == status
    assert expected in reply.json()["message"]
    assert caplog.records[-1].fields["error"] == reply.json()["message"]


def get(server, call, headers=None, **query):
    return fetch(server, "GET", f"/nippon.v1.{call}?{urlencode(query)}", **headers or {})


def test_a_call_may_be_a_get(server, client):
    expected = client.get_position(f"{OPENING}# 日本 & 50% +\n")
    text = json.dumps({"record": f"{OPENING}# 日本 & 50% +\n"}, ensure_ascii=False)
    data = rules_pb2.GetPositionRequest(position=expected.position).SerializeToString()
    reply = get(server, "RulesService/GetPosition", encoding="json", message=text, connect="v1")
    assert (reply.json(), reply.headers["cache-control"]) == (json.loads(to_json(expected)), "no-store")
    packed = base64.urlsafe_b64encode(gzip.compress(data)).rstrip(b"=")
    for query in ({"message": data}, {"message": packed, "base64": 1, "compression": "gzip"}):
        reply = get(server, "RulesService/GetPosition", encoding="proto", **query)
        assert reply.headers["content-type"] == "application/proto"
        assert rules_pb2.GetPositionResponse.FromString(reply.body) == expected
    assert get(server, "AdvisorService/Suggest", encoding="json", message=json.dumps(SEARCH, indent=4)).status == 200


@pytest.mark.parametrize(
    ("call", "query", "status", "expected"),
    [
        ("GetInfo", {}, 415, "needs ?encoding=json or proto"),
        ("GetInfo", {"encoding": "json", "connect": "v2"}, 400, "connect: must be v1"),
        ("GetInfo", {"encoding": "json", "compression": "br"}, 501, "compression: must be gzip or identity"),
        ("GetInfo", {"encoding": "json", "base64": 1, "message": "e"}, 400, "not valid base64"),
        ("Analyze", {"encoding": "json"}, 405, "Analyze takes POST"),
    ],
)
def test_a_faulty_get_is_told_why(server, call, query, status, expected):
    reply = get(server, f"AdvisorService/{call}", **query)
    assert (reply.status, expected in reply.json()["message"]) == (status, True)


def test_another_sites_page_starts_no_search_by_get(server):
    def status(**headers):
        return get(server, "AdvisorService/GetInfo", {"user_agent": "Mozilla/5.0"} | headers, encoding="json").status

    own, other = f"http://{server.http_address}", "http://example.com"
    foreign = [{"sec_fetch_site": "cross-site"}, {"sec_fetch_site": "same-site"}, {"origin": other}, {"referer": other}]
    assert {status(**headers) for headers in [*foreign, {}]} == {403}
    ours = [{"sec_fetch_site": "same-origin"}, {"sec_fetch_site": "none"}, {"origin": own}, {"referer": f"{own}/"}]
    assert {status(**headers) for headers in ours} == {200}


def test_streams_end_with_their_outcome(server):
    *snapshots, ending = post_for_stream(server, "AdvisorService/Analyze", SEARCH)
    assert (snapshots[-1]["final"], ending) == (True, {})
    request = {"record": str(reference_game("standard/2p-1.txt").truncated(3)), "budget": {"iterations": 10}}
    *verdicts, ending = post_for_stream(server, "AdvisorService/Review", request)
    assert ([verdict["index"] for verdict in verdicts], ending) == ([0, 1, 2], {})
    for body in (b"{}", enveloped({}) * 2):
        (ending,) = post(server, "AdvisorService/Review", body, content_type="application/connect+json").messages()
        assert "one message, after a zero byte" in ending["error"]["message"]


def test_a_timeout_brings_the_best_turn_so_far(server):
    reply = post(server, "AdvisorService/Suggest", ENDLESS, connect_timeout_ms="2000")
    assert reply.json()["stats"]["stop_reason"] == "STOP_REASON_DEADLINE"


@pytest.mark.parametrize("method", ["Suggest", "Analyze"])
def test_a_search_takes_a_place_like_any_other_until_its_client_leaves(method):
    streams = method == "Analyze"
    with serving(http_port=0, queue=0) as server:
        with http_connection(server) as connection:
            body = enveloped(ENDLESS | {"interval_ms": 10}) if streams else json.dumps(ENDLESS)
            headers = {"content-type": "application/connect+json" if streams else "application/json"}
            connection.request("POST", f"/nippon.v1.AdvisorService/{method}", body, headers)
            wait_until(lambda: metric(server, "busy_workers") == 1)
            if streams:
                assert b'{"suggestions"' in connection.getresponse().read(20)
            refused = post(server, "AdvisorService/Suggest", ENDLESS)
            assert (refused.status, refused.json()["code"]) == (429, "resource_exhausted")
        wait_until(lambda: metric(server, "busy_workers") == 0)
        assert metric(server, "calls_total", method=method, code="CANCELLED") == 1


def test_the_token_comes_before_any_reading_and_health_needs_none(caplog):
    with serving(http_port=0, token="secret") as server, caplog.at_level(logging.INFO, "nippon.server"):
        reply = post(server, "RulesService/NewGame", b"{{{", x_forwarded_for="203.0.113.9")
        assert (reply.status, reply.json()["code"]) == (401, "unauthenticated")
        assert caplog.records[-1].fields["peer"].startswith("http:127.0.0.1:")
        (ending,) = post_for_stream(server, "AdvisorService/Analyze", SEARCH, authorization="Bearer wrong")
        assert ending["error"]["code"] == "unauthenticated"
        assert post(server, "AdvisorService/GetInfo", authorization="Bearer secret").status == 200
        assert fetch(server, "GET", "/healthz").json() == {"status": "SERVING"}


def test_heavy_json_is_read_and_written_off_the_event_loop(server, monkeypatch):
    threads = []
    for function in (read_json, to_json):
        monkeypatch.setattr(
            f"nippon.server.http.connect.{function.__name__}",
            lambda *given, function=function, **named: (
                threads.append(threading.current_thread().name) or function(*given, **named)
            ),
        )
    assert post(server, "RulesService/ReadRecord", {"record": OPENING + "# and so on\n" * 2000}).status == 200
    assert [name.partition("_")[0] for name in threads] == ["nippon-RulesService"] * 2


def test_a_bug_tells_the_client_nothing(server, monkeypatch, caplog):
    monkeypatch.setattr("nippon.server.http.connect.to_json", lambda *_, **__: 1 / 0)
    reply = post(server, "AdvisorService/GetInfo")
    assert (reply.status, reply.json()["message"]) == (500, "the server failed; its log has the details")
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.slow
def test_the_official_client_for_node_makes_every_kind_of_call(server, tmp_path):
    modules = ROOT / "examples/node/node_modules"
    if not (modules / "@connectrpc").exists():
        pytest.skip("run `npm install` in examples/node")
    files = {}

    def add(file):
        for dependency in file.dependencies:
            add(dependency)
        files[file.name] = descriptor_pb2.FileDescriptorProto.FromString(file.serialized_pb)
        for message in files[file.name].message_type:
            name_in_json(message, file.message_types_by_name[message.name])

    def name_in_json(message, descriptor):  # as protoc would
        for field in message.field:
            field.json_name = descriptor.fields_by_name[field.name].json_name
        for nested in message.nested_type:
            name_in_json(nested, descriptor.nested_types_by_name[nested.name])

    for module in (advisor_pb2, rules_pb2, error_details_pb2):
        add(module.DESCRIPTOR)
    (tmp_path / "set").write_bytes(descriptor_pb2.FileDescriptorSet(file=files.values()).SerializeToString())
    command = [
        program("node"),
        Path(__file__).with_name("connect_client.js"),
        server.http_address,
        server.address,
        "set",
    ]
    environment = os.environ | {"NODE_PATH": str(modules)}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    first, *others = done.stdout.splitlines()
    assert others == [first] * 5


def test_uploads_that_stall_hold_no_room_for_what_they_have_not_sent():
    with serving(http_port=0) as server, ExitStack() as connections:
        for _ in range(8):
            connection = connections.enter_context(http_connection(server))
            headers = {"content-type": "application/json", "content-length": str(4 << 20)}
            connection.request("POST", "/nippon.v1.RulesService/NewGame", b"{", headers)
        assert all(post(server, "RulesService/NewGame", {"players": 2}).status == 200 for _ in range(3))


def test_the_web_boards_reader_of_faults_needs_no_debug(server):
    error = post(server, "AdvisorService/Suggest", SEARCH | {"日本": 1, "evaluator": "x" * 300}).json()
    expected = error["details"][0].pop("debug")["field_violations"]
    script = (ROOT / "web/service/faults.js").read_text(encoding="utf-8")
    script += f"console.log(JSON.stringify([faultsIn({json.dumps(error['details'])}), faultsIn()]));"
    printed = subprocess.check_output([program("node"), "--input-type=module", "--eval", script], encoding="utf-8")
    assert json.loads(printed) == [[{key: each[key] for key in ("field", "description")} for each in expected], []]
    assert len(expected) == 2
