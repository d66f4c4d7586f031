import http.client
import json
import logging
import os
import subprocess

import grpc
from grpc_reflection.v1alpha import reflection_pb2, reflection_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase

from nippon.api import Client
from nippon.server.telemetry import logs
from tests.server.support import OPENING_POSITION, metric, program, refusal, serving


def test_reflection_describes_the_services(server):
    with grpc.insecure_channel(server.address) as channel:
        database = ProtoReflectionDescriptorDatabase(channel)
        assert {"nippon.v1.AdvisorService", "nippon.v1.RulesService", "grpc.health.v1.Health"} < set(
            database.get_services()
        )
        assert database.FindFileContainingSymbol("nippon.v1.Turn").name == "nippon/v1/turn.proto"
        symbols = ("nippon.v1.AdvisorService.Suggest", "nippon.v1.AdvisorService.Other")
        requests = (reflection_pb2.ServerReflectionRequest(file_containing_symbol=symbol) for symbol in symbols)
        method, other = reflection_pb2_grpc.ServerReflectionStub(channel).ServerReflectionInfo(requests)
        assert b"nippon/v1/advisor.proto" in method.file_descriptor_response.file_descriptor_proto[0]
        assert other.HasField("error_response")


def test_each_server_counts_its_own_calls():
    with serving() as server, serving() as idle, Client(server.address) as client:
        client.suggest(OPENING_POSITION, iterations=70)
        refusal(client.suggest, OPENING_POSITION, level=9)
        expected = [
            (1, "calls_total", {"method": "Suggest", "code": "OK"}),
            (1, "calls_total", {"method": "Suggest", "code": "INVALID_ARGUMENT"}),
            (2, "call_duration_seconds_count", {"method": "Suggest"}),
            (1, "queue_wait_seconds_count", {}),
            (70, "search_iterations_total", {}),
            (1, "search_tree_fill_ratio_count", {}),
            (1, "searches_total", {"stop_reason": "iterations"}),
        ]
        for value, name, labels in expected:
            assert metric(server, name, **labels) == value, name
            assert idle.registry.get_sample_value(f"nippon_{name}", labels) == 0, name  # there before the first


def test_promtool_accepts_the_metrics_page(server, client):
    client.suggest(OPENING_POSITION, iterations=10)
    connection = http.client.HTTPConnection(server.metrics_address)
    connection.request("GET", "/metrics")
    page = connection.getresponse().read()
    connection.close()
    assert b"nippon_build_info{" in page
    checked = subprocess.run([program("promtool"), "check", "metrics"], input=page, capture_output=True)
    assert checked.returncode == 0, checked.stderr


def test_a_bug_is_internal_and_only_the_log_has_its_details(client, monkeypatch, caplog):
    monkeypatch.setattr("nippon.server.services.rules.turns.score_to_message", lambda position: 1 / 0)
    error = refusal(client.get_position, OPENING_POSITION)
    assert error.code == grpc.StatusCode.INTERNAL
    assert "ZeroDivisionError" in caplog.text
    assert "ZeroDivisionError" not in str(error)


def test_a_clients_text_cannot_forge_a_line_or_a_field(caplog):
    forged = 'x" code=OK\n2026 INFO call\r\x1b[2K\u2028\x85'
    with caplog.at_level(logging.INFO, "nippon.server"):
        logs.log_call("Suggest", grpc.StatusCode.INVALID_ARGUMENT, 0.001, "ipv4:127.0.0.1:1", {"error": forged})
    text, as_json = (logs.LineFormatter(form).format(caplog.records[-1]) for form in (False, True))
    assert (text + as_json).isprintable()
    assert json.loads(text.partition(" error=")[2]) == json.loads(as_json)["error"] == forged
    assert " INFO call method=Suggest code=INVALID_ARGUMENT ms=1.0 peer=ipv4:127.0.0.1:1 " in text


def test_a_log_that_nobody_reads_loses_lines_and_blocks_nothing():
    read_end, write_end = os.pipe()
    handler = logs.BackgroundHandler(write_end)
    record = logging.makeLogRecord({"msg": "x" * 100})
    for _ in range(50_000):
        handler.handle(record)
    with open(read_end, "rb") as pipe:
        for line in pipe:
            if line.startswith(b"lost "):
                break
            handler.handle(record)
    handler.close()
    os.close(write_end)
    assert line.endswith(b"while the log was not being read\n")
