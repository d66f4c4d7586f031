"""Run the commands of the Dockerfile's last stage without a container engine: install, start, health check and stop.

Usage: python examples/deploy/check.py WHEEL

The current folder stands in for the image's, and gets `wheels` and `venv`. The server listens on free loopback ports.
"""

import http.client
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

TIMEOUT = 60
ON_LOOPBACK = {"NIPPON_HOST": "127.0.0.1", "NIPPON_PORT": "0", "NIPPON_HTTP_PORT": "0", "NIPPON_METRICS_PORT": "0"}


def last_stage() -> dict[str, str]:
    """Each instruction's arguments. None comes twice."""
    text = Path(__file__).with_name("Dockerfile").read_text().replace("\\\n", "")
    return dict(re.findall(r"(?m)^([A-Z]+) (.*)$", text.rpartition("\nFROM ")[2]))


def call(port: str, path: str, request: object) -> Any:
    connection = http.client.HTTPConnection("127.0.0.1", int(port), timeout=TIMEOUT)
    connection.request("POST", f"/nippon.v1.{path}", json.dumps(request), {"content-type": "application/json"})
    return json.load(connection.getresponse())


def main(wheel: str) -> None:
    stage = last_stage()
    Path("wheels").mkdir()
    shutil.copy(wheel, "wheels")
    subprocess.run(stage["RUN"], shell=True, check=True)

    environment = os.environ | dict(pair.split("=") for pair in stage["ENV"].split()) | ON_LOOPBACK
    with subprocess.Popen(
        json.loads(stage["ENTRYPOINT"]), env=environment, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            log = ""
            assert server.stderr
            while "listening on" not in log:
                log += server.stderr.readline() or sys.exit(f"the server did not start: {log}")
            (port,) = re.findall(r"HTTP and JSON at http://127\.0\.0\.1:(\d+)", log)
            health_check = stage["HEALTHCHECK"].partition("CMD ")[2]
            environment["NIPPON_HTTP_PORT"] = port
            subprocess.run(health_check, shell=True, env=environment, timeout=TIMEOUT, check=True)
            position = call(port, "RulesService/NewGame", {"players": 2})["position"]
            advice = call(port, "AdvisorService/Suggest", {"position": position, "level": 5})
        finally:
            server.terminate()
    if server.returncode:
        sys.exit(f"SIGTERM ended the server with status {server.returncode}")
    print("the image's commands work:", advice["suggestions"][0]["sentence"])


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
