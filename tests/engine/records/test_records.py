import pickle
import re

import pytest

from nippon.engine import NipponError, Record, RecordError
from tests.engine.support import changed
from tests.helpers import GAMES, OPENING, RECORDS, components_of, reference_game, scarce, standard

GAME = "standard/2p-1.txt"
TEXT = (GAMES / GAME).read_text()
LAST_LINE = TEXT.count("\n")


def fault(text, components=None):
    with pytest.raises(RecordError) as caught:
        Record.parse(text, components)
    return caught.value.line, caught.value.reason


def with_components_line(words):
    return OPENING.replace("players 2\n", f"players 2\ncomponents {words}\n")


def test_a_record_is_written_in_the_stored_format():
    record = Record.from_position(Record.parse(OPENING).opening).draw(Record.parse(OPENING).first_draw)
    record = record.play("Knowledge Red 1", comment="a\u00a0start").play("consolidate")
    assert str(record) == (
        with_components_line("stand-in-1 f3c56404") + f"{'knowledge red 1':42}  # a start\nconsolidate\n"
    )


@pytest.mark.parametrize("path", RECORDS[::3], ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_game_round_trips_with_its_comments_and_result(path):
    record = reference_game(f"{path.parent.name}/{path.name}")
    again = Record.parse(str(record), components_of(path))
    assert (again, str(again)) == (record, str(record))
    assert bytes(record) == path.read_bytes()


def test_a_comment_cannot_add_a_line():
    record = Record.parse(OPENING).play("consolidate", comment="one\nconsolidate\r\x1b[2J")
    assert Record.parse(str(record)) == record
    assert "\x1b" not in str(record)


def test_a_record_may_end_anywhere_after_its_first_draw():
    lines, whole = TEXT.splitlines(), reference_game(GAME)
    records = [Record.parse("\n".join(lines[:end])) for end in range(15, 50)]
    assert any(record.position.draw_due for record in records)
    for record in records:
        assert Record.parse(str(record)) == record
        assert record.position.draw_due or record == whole.truncated(len(record.turns))


@pytest.mark.parametrize(
    "retype",
    [
        str.upper,
        str.title,
        lambda text: text.replace(" ", "\t"),
        lambda text: text.replace("=", " = ").replace(";", " ; ").replace("+", " + "),
        lambda text: text.replace("grey", "gray"),
        lambda text: re.sub(r"x(\d)", "\u00d7\\1", text),
        lambda text: re.sub(r"x(\d)", "\u00d7 \\1", text),
        lambda text: text.replace("-", "\u2013"),
        lambda text: "Friday's game, 3 May\nAnn and Bo (players 2)\n====\n\n" + text,
        lambda text: re.sub(
            r"(?m)^(players|result|draw|city ..|rewards ..) (.*)", lambda m: f"{m[1]}: {m[2].replace(' ', ', ')}", text
        ),
        lambda text: "".join(lines[0:1] + lines[13:0:-1] + lines[14:]) if (lines := text.splitlines(True)) else "",
        lambda text: text.rpartition("result")[0],
    ],
    ids=[
        "upper case",
        "title case",
        "tabs",
        "spaces around signs",
        "gray",
        "times sign",
        "times sign apart",
        "dashes",
        "a title",
        "colons and commas",
        "set-up in any order",
        "no result",
    ],
)
def test_a_record_reads_as_people_type_it(retype):
    assert retype(TEXT) != TEXT
    assert Record.parse(retype(TEXT)) == reference_game(GAME)


@pytest.mark.parametrize(
    ("old", "new", "line", "reason"),
    [
        (
            "record 1",
            "record 4",
            1,
            "this version reads 'nippon-record' 1, 2 and 3, not 'nippon-record 4'",
        ),
        ("nippon-", "nipon-", 1, "unknown header 'nipon-record 1'; did you mean 'nippon-record 1'?"),
        ("nippon-record 1", "", 1, "this is not a record: a record begins with the line 'nippon-record 1'"),
        ("players 2", "plaeyrs 2", 2, "unknown word 'plaeyrs'; did you mean 'players'?"),
        ("players 2", "players 5", 2, "Nippon is for 2, 3 or 4 players, not 5"),
        ("players 2", "players two", 2, "expected the number of players as a whole number, not 'two'"),
        ("players 2", "players 2\nplayers 2", 3, "there is already a 'players' line"),
        ("players 2", "components stand-in-1\n" * 2, 3, "there is already a 'components' line"),
        ("players 2", "", 15, "the set-up has no line for 'players'"),
        ("city 2b", "# city 2b", 15, "the set-up has no line for 'city 2b'"),
        ("city 2b", "city 2a", 6, "there is already a line for city 2a"),
        ("1a silk", "1a lens", 3, "city 1a must have four different products"),
        ("1a silk", "1a", 3, "a city has a name and four products, as in 'city 1a silk paper bento lens'"),
        ("x3 2 1 1", "x3 2 2 1", 12, "2 players start with 4 x3 rewards, not 5"),
        ("x3 2 1 1", "x3 3 1 0", 12, "a pile has 0 to 2 tiles, not 3, 1 and 0"),
        ("x3 2 1 1", "x3 4", 12, "rewards are a multiplier and its yen, coal and blueprints tiles: 'rewards x2 2 1 1'"),
        ("x3 2 1 1", "x2 2 1 1", 12, "there is already a line for rewards x2"),
        ("draw red", "draw", 15, "this draw is of 19 workers, not 18"),
        ("draw red", "# draw", 14, "the record ends before its first 'draw' line, which fills the board"),
        ("draw red", "consolidate\ndraw red", 15, "a 'draw' line must fill the board before the first turn"),
    ],
)
def test_a_faulty_set_up_is_refused_by_line(old, new, line, reason):
    assert fault(OPENING.replace(old, new)) == (line, reason)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("consolidat", "unknown word 'consolidat'; did you mean 'consolidate'?"),
        ("draw red", "no draw is due: seat 0 is to move"),
        ("players 2", "'players' belongs above the first draw and turn; a correction begins with 'fix'"),
        ("result 10 11", "a 'result' line ends a finished game, but seat 0 is to move"),
        ("nippon-record 1", "there are 2 games here: 1 (line 1), 2 (line 16)"),
        ("mines red", "'mines red' is incomplete: it needs the number of steps, as in 'mines red 1'"),
    ],
)
def test_a_faulty_line_of_play_is_refused(line, reason):
    assert fault(OPENING + line) == (16, reason)


def test_an_empty_file_says_so():
    assert fault("\n# nothing\n")[1].startswith("the record is empty")


def test_the_result_is_checked_and_nothing_follows_it():
    played, _, result = TEXT.rpartition("result ")
    assert fault(played + "result 1 2") == (LAST_LINE, f"the result is {result.strip()}, not '1 2'")
    assert fault(TEXT + "consolidate") == (LAST_LINE + 1, "nothing may follow the 'result' line")


def test_an_error_says_where_what_and_what_would_be_right(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.txt").write_text(OPENING + "consolidate\nknowledge red 1\n\nconsolidate\ninvest red lens-2\n")
    with pytest.raises(RecordError) as caught:
        Record.load("game.txt")
    message = "game.txt:20: cannot invest in lens-2: it needs knowledge 4; seat 1 has knowledge 2 and 1 blueprint"
    assert str(caught.value) == str(pickle.loads(pickle.dumps(caught.value))) == message


@pytest.mark.parametrize("words", ["stand-in-1", "stand-in-1 f3c56404", "Stand-In-1  F3C56404"])
def test_the_components_line_has_the_name_and_perhaps_the_fingerprint(words):
    assert Record.parse(with_components_line(words)) == Record.parse(OPENING)


def test_a_record_of_another_set_is_refused():
    advice = "but 'stand-in-1' f3c56404 is in use; give the components file that it was played with"
    by_name = f"the record was played with the components 'scarce c5bbda3a', {advice}"
    assert fault(str(Record.new(2, 1, scarce()))) == (3, by_name)
    edited = changed({"costs.wage": 2000})
    by_numbers = (
        f"the record was played with a set of the same name with other numbers ({edited.fingerprint}), {advice}, "
        "or move the game to the new numbers with `nippon components update`"
    )
    assert fault(str(Record.new(2, 1, edited))) == (3, by_numbers)


def test_without_the_line_a_record_is_read_with_the_set_given():
    assert Record.parse(OPENING, changed({"start.yen": 5})).position.table.players[0].yen == 5
    assert Record.parse(OPENING).position.components == standard()


@pytest.mark.parametrize(
    "name", ["Zo\u00eb's Box 2", "\u65e5\u672c \u00d72", ": a=b; c,", "cafebabe deadbeef", "\uff03"]
)
def test_any_name_that_a_set_may_have_round_trips(name):
    record = Record.new(2, 1, changed({"name": name}))
    assert Record.parse(str(record).encode(), record.position.components) == record


def test_a_given_set_up_has_the_rewards_that_set_up_leaves():
    cities = [["silk", "paper", "bento", "lens"]] * 8
    record = Record.set_up(2, cities, [[2, 1, 1]] * 4)
    assert (record.position.draw_due, Record.parse(str(record))) == (19, record)
    with pytest.raises(NipponError, match="2 players start with 4 x2 rewards, not 3"):
        Record.set_up(2, cities, [[1, 1, 1]] * 4)
