"""An edit changes only what it names, and the text always reads back as the same game."""

import random
from contextlib import suppress

import pytest

from nippon.engine import NipponError, Record, RecordError
from tests.helpers import OPENING, SENT, reference_game

PLAY = "1. Invest RED silk-1  # bold\n# a plan\nconsolidate\nships red 1\nfix seat 0 goods silk=2\nconsolidate\n"
TEXT = f"Club night\n```\n{OPENING.replace('record 1', 'record 2')}{PLAY}```\nWhat now?\n"
GAME = Record.parse(TEXT)
VARIED = OPENING.replace("record 1", "record 3").replace(
    "players 2\n", "players 2\nname 1 Zo\u00eb \\#2  # guest\n"
) + (
    "mines red 1\n"
    "variation  # sharper\n  ships blue 1\n  variation\n    consolidate\n  end\n  mines white 1\nend\n"
    "consolidate\n"
)


def test_a_new_turn_stands_after_the_last_comment_and_inside_the_fence():
    text = (SENT / "notes-lost.txt").read_text()
    assert str(Record.parse(text).play("consolidate yen x2 yen")) == text + "consolidate yen x2 yen\n"
    assert str(GAME.play("consolidate")) == TEXT.replace("```\nWhat", "consolidate\n```\nWhat")
    mailed = (SENT / "mailed.txt").read_text()
    assert str(Record.parse(mailed).play("consolidate yen x2 yen")) == mailed.replace(
        "\n\n-- ", "\nconsolidate yen x2 yen\n\n-- "
    )


def test_a_replaced_turn_keeps_its_number_its_comment_and_all_that_follows():
    edited = GAME.replace_turn(1, "invest red silk-3")
    assert (str(edited.record), edited.dropped) == (TEXT.replace("Invest RED silk-1", "invest red silk-3"), "")


def test_a_correction_that_no_longer_fits_is_reported_and_comes_back_when_it_does():
    edited = GAME.replace_turn(1, "invest red paper-1")
    assert edited.dropped == "after turn 3, 'fix seat 0 goods silk=2': this seat has no factory for silk"
    assert (len(edited.record.turns), edited.record.fixes) == (4, ())
    assert Record.parse(str(edited.record)).replace_turn(1, "invest red silk-1").record == GAME


def test_turns_that_no_longer_fit_are_kept_for_redo():
    edited = GAME.replace_turn(1, "ships red 1 2")
    assert len(edited.record.turns) == 2
    assert edited.dropped.startswith("turn 3, 'ships red 1': ")
    assert edited.record.redo_all() == edited
    mended = Record.parse(str(edited.record)).replace_turn(1, "invest red silk-1").record
    assert (len(mended.turns), mended.redo_all()) == (2, (GAME, ""))


def test_a_draw_can_be_changed():
    drawn = [*GAME.first_draw[:-1], "black"]
    edited = GAME.replace_draw(0, drawn)
    assert (list(edited.record.first_draw), len(edited.record.turns), edited.dropped) == (drawn, 4, "")
    with pytest.raises(NipponError, match="the record has no draw after turn 3"):
        GAME.replace_draw(3, drawn)


@pytest.mark.parametrize(
    "text", [TEXT, VARIED, str(reference_game("standard/2p-1.txt")).replace("\n", "\r\n")], ids=len
)
def test_taking_back_and_redoing_gives_the_same_text(text):
    record = Record.parse(text)
    for move in record.moves[1 :: 1 + len(record.moves) // 10]:
        earlier = Record.parse(str(record.take_back(move)))
        assert earlier == record.take_back(move) == Record.parse("".join(text.splitlines(True)[: move.number - 1]))
        assert str(earlier.redo_all().record) == text


def test_another_turn_leaves_only_the_words_of_the_one_taken_back():
    text = str(GAME.take_back(0).play("mines red 1").forget())
    kept = "# taken back: 1. Invest RED silk-1  # bold\n# a plan\nmines red 1\n# taken back: fix seat 0 goods silk=2\n"
    assert text == TEXT.replace(PLAY, kept)


def test_the_result_follows_a_correction_of_a_finished_game():
    game = reference_game("standard/2p-1.txt").fix("seat 0 yen 0")
    assert str(game).endswith("fix seat 0 yen 0\nresult {} {}\n".format(*game.position.vp))
    assert (str(game).count("\nresult"), Record.parse(str(game))) == (1, game)


def test_a_record_that_names_no_set_is_written_with_any_but_the_first():
    box = reference_game("scarce/2p-1.txt").position.components
    text = "".join(line for line in str(Record.new(2, 1, box)).splitlines(True) if "components" not in line)
    with pytest.raises(RecordError, match="played with the components 'scarce"):
        Record.parse(str(Record.parse(text, box)))


def test_names_raise_the_version_and_keep_their_letters():
    named = GAME.with_names(["  Host ", "\u65e5\u672c # \\#1"])
    assert str(named).splitlines()[2:6] == [
        "nippon-record 3",
        "players 2",
        "name 0 Host",
        "name 1 \u65e5\u672c \\# \\\\#1",
    ]
    assert Record.parse(str(named)).names == ("Host", "\u65e5\u672c # \\#1")
    assert str(named.with_names(["", ""])) == TEXT
    assert str(Record.parse(VARIED).with_names(["", "Guest"])) == VARIED.replace("Zo\u00eb \\#2", "Guest")
    for names, reason in (["a"] * 3, "has 2 seats"), (["a" * 61], "at most 60"), (["\x1b[2J"], "control characters"):
        with pytest.raises(NipponError, match=reason):
            GAME.with_names(names)


def test_variations_are_kept_beside_the_game_and_can_be_followed():
    record = Record.parse(VARIED)
    assert (str(record), record) == (VARIED, Record.parse(OPENING + "mines red 1\nconsolidate"))
    assert (record.names, record.variations) == (("", "Zo\u00eb #2"), [(1, "ships blue 1", "sharper")])
    sharper = record.variation(0)
    assert sharper == Record.parse(str(sharper)) == Record.parse(OPENING + "mines red 1\nships blue 1\nmines white 1")
    assert sharper.variation(0) == Record.parse(OPENING + "mines red 1\nships blue 1\nconsolidate")
    plain = Record.parse(OPENING + "mines red 1\nconsolidate\n")
    again = Record.parse(str(plain.with_variation(1, sharper, "sharper")))
    assert (again, again.variations, again.variation(0).variation(0)) == (
        plain,
        record.variations,
        sharper.variation(0),
    )


def test_a_variation_that_no_longer_fits_is_reported_and_kept():
    edited = Record.parse(VARIED).replace_turn(1, "ships blue 1")
    assert (edited.dropped.startswith("after turn 1, 'variation': "), len(edited.record.turns)) == (True, 2)
    assert str(Record.parse(str(edited.record)).replace_turn(1, "mines red 1").record) == VARIED


@pytest.mark.parametrize(
    ("old", "new", "line", "reason"),
    [
        ("record 3", "record 2", 3, "a 'name' line needs a record that begins with 'nippon-record 3'"),
        ("name 1", "name 2", 3, "the seats are 0 to 1, not 2"),
        ("name 1", "name 1 A\nname 1", 4, "there is already a name for seat 1"),
        ("name 1", "name", 3, "a 'name' line has a seat and then its name"),
        ("    consolidate", "    mines red 1", 21, "cannot take a red"),
        ("  end\n", "", 18, "this variation has no 'end' line"),
        ("end\nconsolidate", "end\nend", 25, "no variation is open here"),
        ("variation  #", "variation", 18, "'variation' stands alone on its line"),
    ],
)
def test_a_faulty_name_or_variation_is_refused_by_line(old, new, line, reason):
    with pytest.raises(RecordError, match=f"^line {line}: {reason}"):
        Record.parse(VARIED.replace(old, new))


def test_any_run_of_edits_reads_back_as_the_same_game_with_every_comment():
    generator = random.Random(1)
    record, comments = Record.parse(VARIED), ["guest", "sharper"]
    for step in range(400):
        position, number = record.position, generator.randint(0, len(record.turns))
        with suppress(NipponError):
            match generator.choice(["on"] * 6 + ["fix", "back", "redo", "replace", "forget"]):
                case "on" if position.draw_due:
                    record = record.draw(position.random_draw(step))
                case "on":
                    record = record.play(position.random_turn(step), f"note {step}.", keep_taken_back=step % 3 == 0)
                    comments.append(f"note {step}.")
                case "fix":
                    record = record.fix(f"seat 0 coal {step % 7}")
                case "back":
                    record = record.take_back(max(number, len(record.turns) - 3))
                case "redo":
                    record = record.redo_all().record
                case "replace":
                    record = record.replace_turn(
                        number, record.after_turn(number - 1).position.random_turn(step)
                    ).record
                case "forget":
                    record = record.forget()
        again = Record.parse(text := str(record))
        assert (again, str(again), again.warnings) == (record, text, ())
        assert [line.text for line in again.taken_back] == [line.text for line in record.taken_back]
        assert all(comment in text for comment in comments)
    assert len(comments) > 100
