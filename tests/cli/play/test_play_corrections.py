"""`undo`, `redo` and `fix`, and a table that is typed in when its game is under way."""

from dataclasses import replace
from pathlib import Path

import pytest

from nippon.cli.play.real_table.corrections import correction_completions
from nippon.engine import Position, Record
from tests.engine.records.test_from_anywhere import MIDDLE
from tests.helpers import reference_game, standard

pytestmark = pytest.mark.usefixtures("no_table")

PEOPLE = ("--seat", 0, "--seat", 1)
NEW = ("--save", "g.txt", "--components", "stand-in-1")
ANSWERS = [
    *["l 4 0 p c 5 1 s", "p1 1 s bu be", "c s be l", "l c s bu", "s bu l=5 (seat 0) be", "p c be bu"],
    *["city 4a paper bento lens bulb", "bu s p c", "0 2 0", "1 1 1", "1,2,1", "1 1 1"],
    *["w", "w", "r blu", "w", "y", "", "", "2", ""],
    *["10 6,000 2 1", "0 4 0", "g", "p1 l1", "l 1", "l 2", "", "", "", "y x3 r 5"],
    *["17, 12k, 2, 1", "", "", "", "", "2 5", "", "2 4 4", ""],
    "",
]
TYPED_IN = Position(replace(Record.parse(MIDDLE).position.table, turns_played=0), standard())


def turns(path):
    return [str(played.turn) for played in Record.load(path).turns]


def test_correcting_an_early_entry_keeps_the_turns_that_the_bot_has_made_on_the_table(nippon, copy_of):
    played = turns(path := copy_of("table-game.txt"))
    nippon("play", path, stdin="undo 4\ninvest grey silk-3\nmines grey 2\n")  # leaving in between loses nothing
    run = nippon("play", path, stdin="redo all\n")
    assert turns(path)[: len(played)] == [turn.replace("silk-1", "silk-3") for turn in played]
    assert (run.err, "This turn is kept" in run.out) == ("", True)


def test_a_turn_of_the_bot_that_is_no_longer_legal_is_chosen_anew_until_the_slip_is_undone(nippon, copy_of):
    played = turns(path := copy_of("table-game.txt"))
    run = nippon("play", path, "--iterations", 20, stdin="undo 5\nfix seat 2 yen 0\nmines grey 2\n")
    assert "'invest yellow lens-2' is no longer legal" in run.out
    assert turns(path)[5] != played[5]
    nippon("play", path, stdin="undo\nundo\nmines grey 2\n")
    assert turns(path) == played[:6]


def test_forget_lets_the_bot_choose_anew(nippon, copy_of):
    run = nippon("play", copy_of("table-game.txt"), "--iterations", 20, stdin="undo 5\nforget\nredo\nmines grey 2\n")
    assert (run.err, "is kept" in run.out) == ("nothing was taken back here\n", False)


def test_the_last_turn_can_be_taken_back_at_once_and_from_the_finished_file(nippon, copy_of):
    before = Record.load(path := copy_of("undo-last-turn.txt"))
    nippon("play", path, "--seat", 1, stdin="consolidate\nundo\n")
    assert Record.load(path) == before
    nippon("play", path, stdin="consolidate\n")
    assert Record.load(path).position.finished
    nippon("play", path, stdin="undo\n")
    assert Record.load(path) == before


def test_a_correction_is_kept_and_can_be_taken_back(nippon, opening):
    typed = "fix seat 0 yem 1\nfix seat 0 vp 10\nfix seat 0 yen 2k; seat 1 workers bla w\nfix seat 1 coal\n5\n"
    run = nippon("play", opening, *PEOPLE, stdin=typed + "ships red 1\nmines red 1\nhistory\n")
    changes = ["seat 0 yen 2000; seat 1 workers white black", "seat 1 coal 5"]
    assert ([fix.change for fix in Record.load(opening).fixes], turns(opening)) == (changes, ["mines red 1"])
    assert "seat 1 coal [2]> 5\n" in run.out
    assert "Corrected: seat 1 coal 5. (It was: seat 1 coal 2)" in run.out
    assert run.err.splitlines()[:2] == [
        "unknown piece 'yem'; did you mean 'yen'?",
        "that is how the table stands already",
    ]
    nippon("play", opening, stdin="undo\nundo\n")
    assert [fix.change for fix in Record.load(opening).fixes] == changes[:1]


def test_a_drift_that_shows_only_in_a_draw_can_be_corrected_there(nippon, tmp_path):
    game = reference_game("standard/2p-1.txt").truncated(18)
    (tmp_path / "g.txt").write_text(str(game))
    typed = f"undo\nfix seat 0 vp 50\n{' '.join(game.turns[-1].draw)}\n"
    assert nippon("play", "g.txt", "--table", *PEOPLE, stdin=typed).err == ""
    record = Record.load("g.txt")
    assert (record.turns, record.fixes[0].before.draw_due) == (game.turns, 13)


def test_completion_offers_the_pieces_with_their_values():
    completions = correction_completions(TYPED_IN)
    assert list(completions("slot 1 red; seat 0 y")) == [("yen", "6000")]
    assert [word for word, _ in completions("seat 1 workers red bl")] == ["blue", "black"]
    assert list(completions("nonsense ")) == []


def test_a_game_under_way_is_typed_in_with_short_words_and_defaults(nippon):
    run = nippon("play", "--table", *PEOPLE, *NEW, stdin="\n".join(["midgame", *ANSWERS, "consolidate"]))
    assert (run.err, Record.load("g.txt").opening, turns("g.txt")) == ("", TYPED_IN, ["consolidate"])


def test_a_slip_is_refused_at_once_and_an_earlier_answer_can_be_changed(nippon):
    slips = {
        0: ["", "l 9 0 p c s"],
        12: ["none", "r", "undo"],
        13: ["fix rewards x3 2 1 1", "undo"],
        21: ["10 6000", "10 6 2 1", "undo"],
        len(ANSWERS) - 1: ["fix seat 0 yen 6", "no", "fix seat 0 yen 6k"],
    }
    typed = [line for index, answer in enumerate(ANSWERS) for line in (*slips.get(index, ()), answer)]
    run = nippon("play", "--midgame", *PEOPLE, *NEW, stdin="\n".join([*typed, ""]))
    assert Record.load("g.txt").position == TYPED_IN
    assert "Is this meant? players[0].yen" in run.out
    assert run.err.splitlines() == [
        "'city 1a' needs its value, as in 'city 1a silk paper=3 (seat 1) bento lens'",
        "city 1a: must be from 1 to 7, not 9",
        "a slot is never empty between turns; refill it first",
        "expected 4 numbers, as in '10 12000 2 1'",
        "expected Enter, `fix` or `undo`, not 'no'",
    ]


def test_typing_in_a_table_can_be_broken_off_and_taken_up_again(nippon):
    nippon("play", "--midgame", *PEOPLE, *NEW, stdin="\n".join([*ANSWERS[:14], "quit"]))
    assert nippon("play", "g.txt", stdin="\n".join([*ANSWERS[14:], "undo\n"])).err == ""
    assert Record.load("g.txt").position == TYPED_IN
    assert "question" not in Path("g.txt").read_text()


def test_the_last_laps_are_asked_for(nippon):
    run = nippon("play", "--midgame", *PEOPLE, *NEW, stdin="\n".join([*ANSWERS[:19], "7", "3", "quit"]))
    assert "final-turns-left (of all seats together) [4]> 3" in run.out
    assert Record.load("g.txt").position.table.final_turns_left == 3


@pytest.mark.parametrize(("box", "is_asked"), [("stand-in-1", False), ("stand-in-2", True)])
def test_wild_goods_are_asked_for_where_the_set_has_them(nippon, box, is_asked):
    run = nippon("play", "--midgame", "--components", box, stdin="\n".join([*ANSWERS[:27], "quit"]))
    assert ("seat 0 wild-goods [0]> " in run.out) == is_asked
