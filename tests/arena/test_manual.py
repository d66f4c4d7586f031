"""The examples of docs/tournaments.md."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BOT, MATCH, OPENSPIEL = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/tournaments.md").read_text("utf-8"))


def test_the_bot_is_the_example():
    assert (ROOT / "examples/bot/my_bot.py").read_text().endswith(BOT)


def test_the_match_runs_as_a_script(tmp_path):
    (tmp_path / "match.py").write_text(MATCH)
    printed = subprocess.run([sys.executable, tmp_path / "match.py"], capture_output=True, text=True, check=True).stdout
    rate, low, high = map(float, re.findall(r"[\d.]+", printed))
    assert 0 < low < rate <= high <= 1


def test_the_openspiel_example_lists_the_first_actions(capsys):
    pytest.importorskip("pyspiel", reason="needs the 'openspiel' extra")
    exec(OPENSPIEL, {})
    assert "'consolidate'" in capsys.readouterr().out
