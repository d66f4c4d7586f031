import io
import sys
import warnings
from typing import NamedTuple

import pytest

from nippon.cli.main import main
from nippon.server import Settings, running
from tests.helpers import OPENING, reference_game


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def nippon(tmp_path, home, monkeypatch, capsys):
    """`nippon(*arguments, stdin=...)` runs the command in this process, in a folder of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(warnings, "formatwarning", warnings.formatwarning)
    for name in ("NIPPON_TOKEN", "NIPPON_COMPONENTS", "NIPPON_NETWORK", "NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)

    def run(*arguments, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        monkeypatch.setattr(sys, "argv", ["nippon", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Run(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def opening(tmp_path):
    path = tmp_path / "opening.txt"
    path.write_text(OPENING)
    return path


@pytest.fixture
def midgame(tmp_path):
    path = tmp_path / "midgame.txt"
    path.write_text(str(reference_game("standard/2p-1.txt").truncated(30)))
    return path


@pytest.fixture(scope="module")
def address():
    with running(Settings(port=0, workers=1, shutdown_delay_ms=0)) as server:
        yield server.address
