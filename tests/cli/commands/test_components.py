import re

from nippon.engine import Components
from nippon.engine.components.effects import EFFECTS
from tests.helpers import components_text


def test_the_export_has_the_shipped_numbers_under_ones_own_name(nippon):
    exported = Components(nippon("components", "export", "--name", 'Ann\'s "box"').out)
    assert (exported.name, exported.fingerprint) == ('Ann\'s "box"', Components.default().fingerprint)


def test_every_stand_in_is_marked_and_has_a_note(nippon):
    text = nippon("components", "export", "--components", "stand-in-1").out
    marked = re.findall(r"(?m)^([\w-]+) = .*# STAND-IN$", text)
    factories, contracts = list(Components.default().numbers.factories), list("12345678")
    tracks = ["values", "values", "stars", "values", "stars"]
    others = ["column_income", "ship_stars", "train_stars", "region_units"]
    assert marked == ["transport_spaces"] * 3 + tracks + others + contracts + factories + ["tie"]
    assert len(re.findall(r"(?m)= .*# LIKELY$", text)) == 12
    for start in (
        "transport_spaces = 4",
        r"\[tracks.\w+\]",
        r"\[contracts\]",
        r"\[factories\]",
        r"tiles = \[$",
        *others,
    ):
        assert len(re.findall(rf"(?m)^#.*\n{start}", text)) == len(re.findall(rf"(?m)^{start}", text)) > 0


def test_the_export_explains_every_effect_and_starts_from_the_printed_bonuses(nippon):
    text = nippon("components", "export").out
    notes = text.partition("[contracts]")[2].partition("[factories]")[0]
    assert Components(text).fingerprint == Components.shipped("stand-in-2").fingerprint
    assert [effect.key for effect in EFFECTS if not re.search(rf"\b{effect.key}\b", notes)] == []
    assert re.findall(r"(?m)^([a-z]+-\d|tie) = .*# LIKELY$", text) == ["silk-1", "paper-1", "bento-1", "bulb-1", "tie"]
    assert (
        "No number differs from the shipped set, stand-in-2"
        in nippon("components", "check", "-", "--games", 1, stdin=text).out
    )


def test_the_export_overwrites_nothing(nippon, tmp_path):
    assert nippon("components", "export", "box.toml").status == 0
    (tmp_path / "box.toml").write_text("twenty minutes of work")
    assert nippon("components", "export", "box.toml").status == 1
    assert (tmp_path / "box.toml").read_text() == "twenty minutes of work"


def test_check_reports_every_fault_at_once(nippon):
    text = components_text(wage='"3000"', stars="[0, 1]", silk_1="{ once = { yenn = 1 } }")
    run = nippon("components", "check", "-", stdin=text)
    keys = {line.split(": ")[1] for line in run.err.splitlines()}
    assert (run.status, run.out) == (1, "")
    assert keys == {"costs.wage", "tracks.coal.stars", "factories.silk-1.once.yenn"}


def test_check_lists_differences_what_is_left_and_slips_and_plays_games(nippon):
    text = components_text(wage=2000, ship_stars="[0, 1, 2, 1, 3, 4, 5]", silk_1='{ unmodelled = "tea" }')
    run = nippon("components", "check", "-", "--games", 2, stdin=text)
    words = " ".join(run.out.split())
    left = words.partition("Still as")[2].partition("Worth")[0]
    assert run.status == 0
    assert "costs.wage 3000 2000" in words
    assert ("transport.train_stars" in left, "ship_stars" in left, "silk-1" in left) == (True, False, False)
    assert all(
        doubt in words for doubt in ("ship_stars: it falls from 2 to 1", "'tea' does nothing", "choose your own")
    )
    assert [line.split()[:2] for line in run.out.splitlines()[-3:]] == [["2", "2"], ["3", "2"], ["4", "2"]]
