import shutil
from pathlib import Path

import pytest


@pytest.fixture
def copy_of(tmp_path):
    """`copy_of(name)` puts a file of `games/` into the folder that commands run in."""
    return lambda name: Path(shutil.copy(Path(__file__).parent / "games" / name, tmp_path))
