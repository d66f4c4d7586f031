"""A real scheduler and two workers, on loopback."""

import json
import operator
import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import suppress

import pytest

from nippon.arena import open_pool
from nippon.common.pools.pool import PoolError
from nippon.search import Network
from nippon.training.learning.schedule import Stage
from nippon.training.selfplay.games import Games
from tests.arena.support import PATIENCE_SECONDS, bot, has_ended, logged, records, start, untimed, wait_until

pytest.importorskip("distributed", reason="needs the 'dask' extra")
pytestmark = pytest.mark.slow


@pytest.fixture
def cluster(tmp_path, bot_folder):
    """The scheduler's address and process. Each worker is the daemon child of a nanny, as on a real cluster."""
    processes, log = [], tmp_path / "cluster.log"

    def run(*arguments):
        loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        with log.open("a") as stream:
            command = [sys.executable, "-m", "dask", *arguments, *loopback]
            processes.append(subprocess.Popen(command, stderr=stream, cwd=tmp_path, start_new_session=True))

    try:
        run("scheduler", "--port", "0")
        address = wait_until(lambda: re.search(r"Scheduler at: +(\S+)\n", log.read_text()))[1]
        run("worker", address, "--nworkers", "2", "--nthreads", "1", "--local-directory", str(tmp_path))
        wait_until(lambda: log.read_text().count("Registered to") == 2)
        yield address, processes[0]
    finally:
        for process in processes:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def test_a_killed_worker_loses_no_game_and_a_lost_scheduler_is_an_error(cluster, play, bot_folder, tmp_path):
    address, scheduler = cluster
    out, bots = tmp_path / "cluster", (bot("Held"), "random")
    with start(*bots, "--games", 16, "--seed", 1, "--scheduler", address, "--out", out, "--json") as process:
        try:
            held = wait_until(lambda: next(bot_folder.glob("held-*"), None))
            host, worker = map(int, held.name.split("-")[1:])
            os.kill(worker, signal.SIGKILL)
            wait_until(lambda: has_ended(host))
            (bot_folder / "go").touch()
            printed, errors = process.communicate(timeout=PATIENCE_SECONDS)
        finally:
            process.kill()
    assert process.returncode == 0, errors
    assert sorted(logged(out)) == list(range(1, 17))
    assert untimed(json.loads(printed)) == untimed(play(*bots, games=16, out=tmp_path / "here"))
    assert records(out) == records(tmp_path / "here")

    with open_pool(scheduler=address) as pool:
        with pytest.raises(FileNotFoundError):
            list(pool.map(os.stat, [tmp_path / "missing"]))
        outcomes = pool.map(len, [(len, "tuples and strings are just data")] * 1000)
        assert next(outcomes) == 2
        scheduler.kill()
        with pytest.raises(PoolError, match="lost the Dask scheduler"):
            list(outcomes)


def test_a_run_is_extended_through_a_kill_and_gives_the_local_games(cluster, play, bot_folder, tmp_path):
    """`Tuned` reports the order of a set, which Dask's own hash seed would change."""
    out, bots = tmp_path / "cluster", (bot("Held"), bot("Tuned"))
    arguments = *bots, "--games", 10, "--seed", 1, "--scheduler", cluster[0], "--out", out, "--json"
    play(*bots, games=2, out=out)
    with start(*arguments) as process:
        try:
            wait_until(lambda: len(logged(out)) > 2 and next(bot_folder.glob("held-*"), None))
        finally:
            process.kill()
    assert len(logged(out)) < 10
    (bot_folder / "go").touch()
    with start(*arguments) as process:
        printed, errors = process.communicate(timeout=PATIENCE_SECONDS)
    assert process.returncode == 0, errors
    assert sorted(logged(out)) == list(range(1, 11))
    assert untimed(json.loads(printed)) == untimed(play(*bots, games=10, out=tmp_path / "here"))
    assert records(out) == records(tmp_path / "here")


def test_no_scheduler_at_the_address_is_an_error(monkeypatch):
    monkeypatch.setattr("nippon.common.pools.dask_pool.CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(PoolError, match="cannot reach a Dask scheduler at"):
            open_pool(scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")


def test_self_play_on_a_cluster_gives_the_games_that_it_gives_here(cluster):
    jobs = [Games(Network.default(), 1, seed, Stage(8)) for seed in range(3)]
    with open_pool(scheduler=cluster[0]) as pool:
        played = [samples.tobytes() for samples, _ in pool.map(operator.call, iter(jobs))]
    assert sorted(played) == sorted(job()[0].tobytes() for job in jobs)
