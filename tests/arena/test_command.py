"""`nippon tournament` as a real process, stopped in every way."""

import json
import os
import pty
import re
import resource
import signal
import sys
from contextlib import suppress

import pytest
from typer.testing import CliRunner

from nippon.cli.main import app
from nippon.engine import NipponError
from tests.arena.support import PATIENCE_SECONDS, bot, has_ended, logged, records, start, untimed, wait_until
from tests.helpers import GAMES, scarce


def invoke(*arguments):
    return CliRunner().invoke(app, ["tournament", *map(str, arguments)], catch_exceptions=False)


def test_it_prints_json_and_keeps_everything(tmp_path):
    components = GAMES / "scarce/components.toml"
    arguments = "random", "random", "--players", 3, "--games", 5, "--seed", 1, "--components", components
    done = invoke(*arguments, "--workers", 1, "--out", tmp_path, "--json", "--csv", tmp_path / "my.csv")
    standings = json.loads(done.stdout)
    assert (done.exit_code, standings["games"], len(records(tmp_path))) == (0, 6, 6)
    assert [(own["name"], own["games"]) for own in standings["bots"]] == [("random", 9), ("random#2", 9)]
    assert all(own["win_rate"] == pytest.approx(own["wins"] / 9) and own["mean_vp"] > 0 for own in standings["bots"])
    assert "Playing 6 games, to complete the last seat rotation." in done.stderr
    assert (tmp_path / "my.csv").read_text() == (tmp_path / "standings.csv").read_text()
    assert (tmp_path / "components.toml").read_text() == scarce().text

    again = invoke(*arguments, "--out", tmp_path, "--html", tmp_path / "my.html")
    assert "Already finished after 6 games." in again.stderr
    assert f"{standings['bots'][0]['win_rate']:.1%}" in again.stdout
    assert (tmp_path / "my.html").read_text() == (tmp_path / "report.html").read_text()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL], ids=["Ctrl-C", "kill -9"])
def test_a_stopped_run_leaves_no_process_and_resumes(play, tmp_path, bot_folder, number):
    out, bots = tmp_path / "stopped", (bot("Held"), "random")
    arguments = *bots, "--games", 6, "--seed", 1, "--workers", 1, "--out", out, "--json"
    with start(*arguments) as process:
        try:
            held = wait_until(lambda: len(logged(out)) == 2 and next(bot_folder.glob("held-*"), None))
            (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
            printed, errors = process.communicate(timeout=PATIENCE_SECONDS)
        finally:
            process.kill()
    wait_until(lambda: all(map(has_ended, held.name.split("-")[1:])))
    if number == signal.SIGINT:
        assert process.returncode == 130
        assert re.fullmatch(r"(2/6 games: .*\n)?Interrupted after 2 games. The same command resumes the run.\n", errors)
        assert (json.loads(printed)["games"], json.loads(printed)["finished"]) == (2, False)
    (bot_folder / "go").touch()
    assert untimed(json.loads(invoke(*arguments).stdout)) == untimed(play(*bots, games=6, out=tmp_path / "unbroken"))
    assert records(out) == records(tmp_path / "unbroken")


def test_a_full_disk_stops_the_run_and_it_resumes(play, tmp_path):
    """A limit on the size of files fails a write half-way, as a full disk does."""
    out, bots = tmp_path / "full", ("random", "random")
    arguments = *bots, "--games", 14, "--seed", 1, "--workers", 1, "--out", out, "--json"
    with start(*arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))) as process:
        printed, errors = process.communicate(timeout=PATIENCE_SECONDS)
    assert process.returncode == 1
    assert "results.jsonl: cannot write it: File too large" in errors
    assert "The same command resumes the run." in errors
    assert "Traceback" not in errors
    assert 0 < json.loads(printed)["games"] < 14
    assert untimed(json.loads(invoke(*arguments).stdout)) == untimed(play(*bots, games=14, out=tmp_path / "unbroken"))
    assert sorted(logged(out)) == list(range(1, 15))


def test_a_terminal_gets_a_bar_and_live_standings_and_names_stay_text(bot_folder):
    screen, terminal = pty.openpty()
    bots, shown = (bot("Held"), "random:name=[red]x[/blue]:smile:"), b""
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": "1"}
    with start(*bots, "--games", 4, "--workers", 1, "--sprt", stderr=terminal, env=environment) as process:
        os.close(terminal)
        try:
            while not (b"2/4" in shown and b"[red]x[/blue]:smile:" in shown):
                shown += os.read(screen, 1 << 16)
            (bot_folder / "go").touch()
            with suppress(OSError):
                while os.read(screen, 1 << 16):
                    pass
            printed = process.stdout.read()
        finally:
            process.kill()
            os.close(screen)
    assert b"Win rate" in shown
    assert "[red]x[/blue]:smile:" in printed
    assert "Undecided." in printed


@pytest.mark.parametrize(
    "arguments", [("--elo1", 5), ("--players", 5), ("--games", 0), ("--workers", 2, "--scheduler", "address")]
)
def test_bad_usage_exits_with_2(arguments):
    assert invoke("random", "random", *arguments).exit_code == 2


def test_a_report_that_cannot_be_written_is_refused_before_the_games(tmp_path):
    with pytest.raises(NipponError, match="there is no folder"):
        invoke("random", "random", "--html", tmp_path / "missing/report.html")


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(NipponError, match=r"pip install 'nippon-ai\[dask\]'"):
        invoke("random", "random", "--scheduler", "address")
