"""The server that the load benchmarks call, on loopback."""

import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import grpc

from nippon.api import position_to_message
from nippon.engine import Record


def random_record(players: int) -> Record:
    generator = random.Random(1)
    record = Record.new(players, generator.getrandbits(32))
    while not record.position.finished:
        record = record.play(record.position.random_turn(generator.getrandbits(32)))
        if record.position.draw_due:
            record = record.draw(record.position.random_draw(generator.getrandbits(32)))
    return record


TIMEOUT = 20
OWN_BUILD = Path(sys.executable).with_name("nippon")
RECORD = random_record(2)
POSITIONS = [position_to_message(played.before) for played in RECORD.turns[20:60]]
AS_A_BOT: dict[str, Any] = {"max_suggestions": 1, "omit_explanations": True}


class Served(NamedTuple):
    address: str
    http_address: str
    channel: grpc.Channel
    log: Path
    pid: int

    def peak_mib(self) -> float:
        return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_text())[0]) / 1024

    def cpu_seconds(self) -> float:
        """Of all its threads, those of gRPC too."""
        return (
            sum(int(each.read_text().split()[0]) for each in Path(f"/proc/{self.pid}/task").glob("*/schedstat")) / 1e9
        )


@contextmanager
def served(*options: object, build: Path = OWN_BUILD) -> Iterator[Served]:
    """`nippon serve` with its usual log, which must exit with status 0."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH" or build == OWN_BUILD}
    command = build, "serve", "--host", "127.0.0.1", "--port", 0, "--http-port", 0
    with (
        tempfile.NamedTemporaryFile() as log,
        subprocess.Popen([*map(str, (*command, *options))], stderr=log, env=environment) as process,
    ):
        try:
            give_up = time.monotonic() + TIMEOUT
            while "listening on" not in (text := Path(log.name).read_text()):
                if process.poll() is not None or time.monotonic() > give_up:
                    sys.exit(f"the server did not start: {text}")
                time.sleep(0.05)
            http_address, address = re.findall(r"127\.0\.0\.1:\d+", text)
            with grpc.insecure_channel(address) as channel:
                yield Served(address, http_address, channel, Path(log.name), process.pid)
        finally:
            process.terminate()
    if process.returncode:
        sys.exit(f"the server ended with status {process.returncode}")


def spread(times: list[float]) -> str:
    return f"median {statistics.median(times):.2f} ms, 99th percentile {statistics.quantiles(times, n=100)[-1]:.2f} ms"
