"""The example programs and the client guide, against a real server."""

import json
import os
import re
import subprocess
import sys

import pytest

from nippon.api import position_from_json
from nippon.api.client.connection import SERVICE_CONFIG
from nippon.v1 import advisor_pb2, choice_pb2, position_pb2, rules_pb2
from tests.server.support import ROOT, program

GUIDE = "".join(page.read_text(encoding="utf-8") for page in sorted(ROOT.glob("docs/clients*.md")))


def blocks(language):
    found = re.findall(rf"(?ms)^```{language}\n(.*?)^```", GUIDE)
    assert found
    return found


def run(command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("example", ["python/play.py", "node/play.js"])
def test_an_example_plays_a_whole_game(server, example):
    path = ROOT / "examples" / example
    if path.suffix == ".js" and not (path.parent / "node_modules").exists():
        pytest.skip("run `npm install` in examples/node")
    output = run([program("node") if path.suffix == ".js" else sys.executable, path, server.address])
    assert "The game is over" in output
    assert re.search(r"\nFinal VP: -?\d+ -?\d+\n$", output)


@pytest.mark.parametrize("index", range(len(blocks("python"))))
def test_the_guides_python_runs(server, index, capsys):
    exec(blocks("python")[index].replace("127.0.0.1:50051", server.address), {})
    assert capsys.readouterr().out


def test_the_operators_python_runs(capsys):
    (code,) = re.findall(r"(?ms)^```python\n(.*?)^```", (ROOT / "docs/operating.md").read_text(encoding="utf-8"))
    exec(code, {})
    assert re.fullmatch(r"\d+\.\d+\S*\n", capsys.readouterr().out)


def test_the_guides_curl_line_runs(server):
    program("curl")
    (line,) = [block for block in blocks("sh") if block.startswith("curl")]
    output = run(
        ["bash", "-ec", line.replace("127.0.0.1:8080", server.http_address)], env=os.environ | {"no_proxy": "*"}
    )
    assert len(json.loads(output)["position"]["players"]) == 2


@pytest.mark.slow
def test_the_guides_javascript_runs(server):
    script = "".join(blocks("js")).replace("127.0.0.1:8080", server.http_address)
    suggestion, *_, last_snapshot = run([program("node"), "--input-type=module", "--eval", script]).splitlines()
    assert re.search(r"\[ 0\.\d+, 0\.\d+ \]", suggestion)
    assert last_snapshot.endswith("true")


def test_the_guides_grpcurl_recipes_run(server, tmp_path):
    program("grpcurl")
    (tmp_path / "position.json").write_text(blocks("json")[0])
    script = "\n".join(block for block in blocks("sh") if "grpcurl" in block)
    output = run(["bash", "-ec", script.replace("127.0.0.1:50051", server.address)], cwd=tmp_path)
    for expected in ("nippon.v1.RulesService", "SERVING", '"sentence"', '"final": true', '"label"', '"status"'):
        assert expected in output


def test_the_guides_position_is_sound_and_its_service_config_is_the_clients():
    assert json.loads(blocks("json")[1]) == SERVICE_CONFIG
    assert position_from_json(blocks("json")[0]).turns_played


def test_the_guide_names_every_call_and_every_field_of_a_position():
    services = [*advisor_pb2.DESCRIPTOR.services_by_name.values(), *rules_pb2.DESCRIPTOR.services_by_name.values()]
    names = [method.name for service in services for method in service.methods]
    positions = position_pb2.Position, position_pb2.Player, position_pb2.Status
    for message in (*positions, advisor_pb2.AnalyzeRequest, choice_pb2.Target, choice_pb2.Cost):
        names += message.DESCRIPTOR.fields_by_name
    names += [kind.removeprefix("TARGET_KIND_") for kind in choice_pb2.TargetKind.keys()[1:]]
    assert [name for name in names if f"`{name}`" not in GUIDE] == []
