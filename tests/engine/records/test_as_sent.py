"""Records as people send them."""

import textwrap

import pytest

from nippon.engine import NipponError, Record, RecordError
from tests.helpers import OPENING, SENT, reference_game

NUMBERED = (SENT / "numbered.txt").read_text()
SIX_TURNS = Record.load(SENT / "notes-lost.txt")


def warnings(text):
    return list(map(str, Record.parse(text).warnings))


@pytest.mark.parametrize("name", ["pasted", "mailed", "numbered", "soft-break", "odd-length"])
def test_it_reads_like_a_clean_one_and_is_written_as_it_came(name):
    record = Record.load(path := SENT / f"{name}.txt")
    assert (record, len(record.turns), record.warnings) == (SIX_TURNS, 6, ())
    assert bytes(record) == path.read_bytes()


@pytest.mark.parametrize("quoting", ["", "> "])
@pytest.mark.parametrize("name", ["standard/4p-1.txt", "effects/4p-2.txt"])
def test_a_whole_game_survives_a_mail(name, quoting):
    game = reference_game(name)
    record = Record.from_position(game.opening).draw(game.first_draw)
    for played in game.turns:
        record = record.play(played.turn, "worth another look when there is more time")
        record = record.draw(played.draw) if played.draw else record
    rows = (row for line in str(record).splitlines() for row in textwrap.wrap(line, 70, break_on_hyphens=False))
    assert Record.parse("".join(f"{quoting}{row}\n" for row in rows), game.position.components) == game


def test_a_long_turn_or_correction_may_be_wrapped():
    fix = "fix seat 0 yen 90000; seat 0 blueprints 20; seat 1 coal 4; seat 1 vp 12;\nseat 0 coal 3\n"
    turn = "upgrade income; upgrade income; upgrade income; upgrade knowledge;\nmines red 1\n"
    text = OPENING.replace("record 1", "record 2")
    assert Record.parse(text + fix + turn) == Record.parse(text + (fix + turn).replace(";\n", "; "))


@pytest.mark.parametrize(
    ("new", "reason"),
    [
        ("4. knowledge", "this is turn 3, but it is numbered 4"),
        ("3  Seat 1  knowledge", "this turn is seat 0's, but it is given to seat 1"),
    ],
)
def test_a_wrong_number_is_named(new, reason):
    with pytest.raises(RecordError, match=f"^line 19: {reason}$"):
        Record.parse(NUMBERED.replace("3. knowledge", new))


def test_games_are_told_apart_with_their_titles():
    path = SENT / "two-games.txt"
    one, two = (Record.load(path, game=number) for number in (1, 2))
    assert (one, len(two.turns), two.title.strip(), one.warnings + two.warnings) == (SIX_TURNS, 5, "Game two", ())
    assert bytes(one) + bytes(two) == path.read_bytes()
    with pytest.raises(RecordError, match=r"2 games here: 1 \(line 2, 'Game one'\), 2 \(line 26, 'Game two'\)"):
        Record.load(path)
    with pytest.raises(NipponError, match="has 2 games, so it has no game 3"):
        Record.load(path, game=3)


def test_a_game_with_a_mistyped_first_line_is_no_title():
    with pytest.raises(RecordError, match=":1: unknown header 'nippon-recrod 1'; did you mean 'nippon-record 1'"):
        Record.load(SENT / "first-game-skipped.txt", game=1)
    assert len(Record.load(SENT / "first-game-skipped.txt", game=2).turns) == 5


def test_nothing_that_may_be_play_is_left_out_in_silence():
    outside = "is not read, as it is outside of any record"
    assert warnings(OPENING.partition("\n")[2] + OPENING) == [f"line 2: 'city 1a silk paper bento lens' {outside}"]
    assert warnings(f"```\n{OPENING}```\nmines red 1\n") == [f"line 18: 'mines red 1' {outside}"]
    assert warnings(OPENING + "\nSee you!\n") == [
        "line 17: 'See you!' and what follows it are taken to be no part of the game"
    ]
    assert warnings(OPENING + "consolidate # a\u2028b\n")[0].startswith("line 16: the comment is taken to go on")


@pytest.mark.parametrize(
    "last", ["\nconsolidat", "\ninvset red silk-1", "resign", f"consolidate # {'x' * 70}\nminnes red 1"]
)
def test_a_faulty_last_turn_is_no_greeting_and_no_comment(last):
    with pytest.raises(RecordError, match="unknown word"):
        Record.parse(OPENING + last)
