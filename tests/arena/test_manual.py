"""The examples of docs/tournaments.md, bots.md and research.md."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def examples(page, language="python"):
    return re.findall(rf"(?s)```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"))


(MATCH,), (ARRAYS, SEARCH, OPENSPIEL) = examples("tournaments.md"), examples("research.md")


@pytest.mark.parametrize(("language", "file"), [("python", "my_bot.py"), ("js", "my_bot.js")])
def test_the_bot_is_the_example(language, file):
    (bot,) = examples("bots.md", language)
    assert (ROOT / "examples/bot" / file).read_text().endswith(bot)


def test_the_match_runs_as_a_script(tmp_path):
    (tmp_path / "match.py").write_text(MATCH)
    printed = subprocess.run([sys.executable, tmp_path / "match.py"], capture_output=True, text=True, check=True).stdout
    rate, low, high = map(float, re.findall(r"[\d.]+", printed))
    assert 0 < low < rate <= high <= 1


def test_the_arrays_example_prints_what_it_says(capsys):
    exec(ARRAYS, {})
    assert "\n(8, 3, 8)\n" in capsys.readouterr().out


def test_the_openspiel_example_lists_the_first_actions(capsys):
    pytest.importorskip("pyspiel", reason="needs the 'openspiel' extra")
    exec(OPENSPIEL, {})
    assert "'consolidate'" in capsys.readouterr().out


def test_the_search_example_prints_its_suggestions_and_why_it_stopped(capsys):
    exec(SEARCH, {})
    *suggestions, last = capsys.readouterr().out.splitlines()
    assert (len(suggestions), "iterations" in last) == (3, True)
