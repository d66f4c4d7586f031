import json

import pytest
from scipy.stats import binomtest

from nippon.arena.balance import Game, balance_of
from tests.cli.conftest import nippon  # noqa: F401
from tests.helpers import components_text

GAMES = [
    Game("mines 2", [1, 0], [{"silk-1"}, set()], [{1}, {1}], [{"ships": 8}, {"ships": 2}]),
    Game("mines 2", [0, 1], [{"silk-1"}, set()], [set(), {1}], [{"ships": 4}, {}]),
    Game("invest silk-1", [1, 0], [set(), {"silk-1"}], [set(), set()], [{"ships": 6}, {"ships": 6}]),
    Game("mines 2", [1, 0], [set(), set()], [set(), set()], [{"ships": 2}, {}]),
]


def test_each_figure_counts_what_it_names():
    tables = balance_of(GAMES)
    values = {
        (table, row.name): [figure and figure.value for figure in row.figures.values()]
        for table, rows in tables.items()
        for row in rows
    }
    assert values["seats", "seat 0"] == [0.75]
    assert values["openings", "mines 2"] == pytest.approx([0.75, 2 / 3])
    assert (values["factories", "silk-1"], values["factories", "silk-2"]) == (pytest.approx([0.75, 1 / 3]), [0, None])
    assert values["contracts", "1"] == [3 / 8, 0.75]
    assert values["vp_sources", "Ships"] == [4, 1]
    assert tables["seats"][0].figures["win_rate"].interval == pytest.approx(
        binomtest(3, 4).proportion_ci(method="wilson")
    )


def test_a_mistyped_bonus_stands_out(nippon, tmp_path):  # noqa: F811
    (tmp_path / "box.toml").write_text(components_text(name='"<b>mine"', paper_4="{ once = { vp = 90 } }"))
    options = ("--games", 6, "--iterations", 40, "--workers", 1, "--seed", 1, "--html", "page.html", "--json")
    balance = json.loads(nippon("components", "balance", "box.toml", *options).out)
    (typo,) = [row for row in balance["factories"] if row["name"] == "paper-4"]
    assert (typo["use"], typo["win_rate"]) == (1, 1)
    assert "<h1>How &lt;b&gt;mine plays with 2 players</h1>" in (tmp_path / "page.html").read_text(encoding="utf-8")
