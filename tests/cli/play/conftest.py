import shutil
from pathlib import Path

import pytest


@pytest.fixture
def copy_of(tmp_path):
    """`copy_of(name)` puts a file of `games/` into the folder that commands run in."""
    return lambda name: shutil.copyfile(Path(__file__).parent / "games" / name, tmp_path / name)


@pytest.fixture
def no_table(monkeypatch):
    """Drawing the table takes most of a game's time, so a test that does not look at it leaves it out."""
    monkeypatch.setattr("nippon.cli.play.loop.table_view", lambda *_: "")
