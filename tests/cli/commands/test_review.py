import json

import pytest

from nippon.engine import Record
from tests.helpers import OPENING

BUDGET = ("--iterations", 60, "--seed", 2)


def test_json_has_a_verdict_for_each_turn_on_any_threads_or_server(nippon, midgame, address):
    runs = [
        nippon("review", midgame, *BUDGET, "--json", *where)
        for where in (("--threads", 1), ("--threads", 3), ("--server", address))
    ]
    one, three, remote = (json.loads(run.out)["turns"] for run in runs)
    assert one == three == remote
    for verdict, played in zip(one, Record.load(midgame).turns, strict=True):
        assert (verdict["seat"], verdict["played"]) == (played.before.seat_to_move, str(played.turn))
        assert 0 <= verdict["win_probability_loss"] <= 1
        assert verdict["vp_loss"] >= 0
        played.before.apply(verdict["best"])


def test_the_table_and_the_page(nippon, midgame, tmp_path):
    run = nippon("review", midgame, *BUDGET, "--html", "page.html")
    assert run.status == 0
    assert "Worst turns" in run.out
    assert max(map(len, run.out.splitlines())) <= 80
    assert "<title>Review of midgame.txt</title>" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_a_record_with_no_turns(nippon, opening):
    assert json.loads(nippon("review", opening, "--json", "--html", "page.html").out)["turns"] == []


@pytest.mark.parametrize(("page", "cause"), [("opening.txt", "overwrite an input"), ("no/page.html", "no folder")])
def test_a_bad_place_for_the_page_is_refused(nippon, opening, page, cause):
    run = nippon("review", opening, "--html", page)
    assert (run.status, cause in run.err, opening.read_text()) == (1, True, OPENING)


def test_a_full_disk_costs_the_page_but_not_the_verdicts(nippon, tmp_path):
    (tmp_path / "game.txt").write_text(OPENING + "consolidate\n")
    run = nippon("review", "game.txt", *BUDGET, "--json", "--html", "/dev/full")
    assert (run.status, run.err) == (1, "/dev/full: cannot write it: No space left on device\n")
    assert len(json.loads(run.out)["turns"]) == 1


def test_the_pages_name_cannot_move_the_cursor(nippon, opening):
    assert nippon("review", opening, "--html", "a\x1b[2J.html").err == "Wrote a\\x1b[2J.html.\n"
