import pytest

from nippon.arena import Run, Tournament
from tests.arena.support import InProcess


@pytest.fixture
def play():
    """Plays a tournament in this process, and gives its standings."""

    def play(*bots, out=None, pool=None, seed=1, allow_changed=False, **settings):
        with Run(Tournament(bots, seed=seed, **settings), out, allow_changed=allow_changed) as run:
            list(run.play(pool or InProcess()))
            run.export()
            return run.standings()

    return play


@pytest.fixture
def bot_folder(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("bot")
    monkeypatch.setenv("BOT_FOLDER", str(folder))
    return folder


@pytest.fixture
def here(monkeypatch):
    """The command plays in this process."""
    monkeypatch.setattr("nippon.arena.open_pool", lambda *_, **__: InProcess())
