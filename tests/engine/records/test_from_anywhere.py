"""Records that start from a position, or hold corrections."""

import pickle
import random
import re
from dataclasses import fields, replace

import pytest

from nippon.engine import Components, NipponError, PlayerBoard, Position, Record, RecordError, Table
from nippon.engine.records.games import games_in
from nippon.engine.records.header import set_named_in
from nippon.engine.records.pieces import pieces_of
from tests.engine.generators import component_set, random_table
from tests.engine.records.test_mangled import attempt, mangled_text
from tests.helpers import OPENING, reference_game

MIDDLE = """\
nippon-record 2
players 2
components stand-in-1 f3c56404
city 1a lens=4 (seat 0) paper clock=5 (seat 1) silk
city 1b paper=1 (seat 1) silk bulb bento
city 2a clock silk bento lens
city 2b lens clock silk bulb
city 3a silk bulb lens=5 (seat 0) bento
city 3b paper clock bento bulb
city 4a paper bento lens bulb
city 4b bulb silk paper clock
rewards x2 0 2 0
rewards x3 1 1 1
rewards x4 1 2 1
rewards x5 1 1 1
slot 1 white
slot 2 white
slot 3 red blue
slot 4 white
slot 5 yellow
extra-tiles 4
marker 2
seat-to-move 0
turns-played 30
seat 0 vp 10
seat 0 yen 6000
seat 0 coal 2
seat 0 blueprints 1
seat 0 coal-step 4
seat 0 workers grey
seat 0 factories paper-1 lens-1
seat 0 goods lens=1
seat 0 machines lens=2
seat 0 achievements yen x3, regions x5
seat 1 vp 17
seat 1 yen 12000
seat 1 coal 2
seat 1 blueprints 1
seat 1 contracts 2 5
seat 1 trains 2 4 4
"""
GAME = reference_game("standard/2p-1.txt")


def set_named(text):
    return set_named_in(*games_in(text))


def fault(text):
    with pytest.raises(RecordError) as caught:
        Record.parse(text)
    return caught.value.line, caught.value.reason


def test_the_lines_of_a_position_are_a_stored_format():
    record = Record.parse(MIDDLE)
    table = record.position.table
    assert str(record) == MIDDLE
    assert (table.cities[0][2].tile.seat, table.cities[0][2].tile.value) == (1, 5)
    assert (table.players[0].factories[1].goods, table.players[0].factories[1].machine) == (1, 2)
    assert (table.players[1].trains, table.players[1].contracts_fulfilled) == ((0, 1, 0, 2), (2, 5))
    assert not table.draw_due


def test_what_is_left_out_is_as_at_set_up():
    shorter = re.sub(r"(?m)^(extra-tiles|seat-to-move|seat 0 vp|seat 1 (yen|coal|blueprints)) .*", "", MIDDLE)
    assert (len(shorter) < len(MIDDLE), Record.parse(shorter)) == (True, Record.parse(MIDDLE))


def test_every_field_of_a_table_has_a_line():
    paths = [piece.path for piece in pieces_of(Components.default(), 2).values()]
    assert {path[0] for path in paths} == {field.name for field in fields(Table)}
    assert {path[2] for path in paths if path[0] == "players"} == {field.name for field in fields(PlayerBoard)}


@pytest.mark.parametrize("name", ["shipped", "mixed", "smallest", "largest"])
def test_any_position_is_written_and_read_and_corrected_into_any_other(name):
    components = component_set(name)
    for seed in range(15):
        one, other = (Position(random_table(components, 2 + seed % 3, 2 * seed + n), components) for n in (0, 1))
        record = Record.from_position(one)
        assert Record.parse(str(record), components) == record
        wanted = replace(other.table, turns_played=one.turns_played)
        if one.draw_due or not other.draw_due:
            record = record.fix(Position(wanted, components))
            assert Record.parse(str(record), components) == record


def test_the_rest_of_a_game_replays_from_any_of_its_positions():
    for index in (0, 17, 40, len(GAME.turns) - 2):
        played = GAME.turns[index]
        record = Record.from_position(played.before.apply(played.turn))
        record = record.draw(played.draw) if played.draw else record
        for later in GAME.turns[index + 1 :]:
            record = record.play(later.turn).draw(later.draw) if later.draw else record.play(later.turn)
        assert Record.parse(str(record)) == record
        assert str(record).endswith(str(GAME).splitlines(keepends=True)[-1])
    assert Record.parse(str(Record.from_position(GAME.position))).position == GAME.position


def test_turns_keep_their_numbers_in_the_game():
    record = Record.parse(MIDDLE + "consolidate\nconsolidate\n")
    assert [played.number for played in record.turns] == [31, 32]
    assert record.after_turn(31) == record.truncated(1)
    with pytest.raises(NipponError, match="the record starts after turn 30, so it has no table after turn 2"):
        record.after_turn(2)
    with pytest.raises(NipponError, match="the record has 32 turns, not 33"):
        record.after_turn(33)


def test_a_correction_is_kept_where_it_was_made_and_raises_the_version():
    start = Record.parse(OPENING).play("knowledge red 1")
    record = start.fix("Seat 1 yen 6,000; seat 1 coal step 2", "miscounted").play("consolidate")
    fix = f"{'fix seat 1 yen 6000; seat 1 coal-step 2':42}  # miscounted\n"
    assert str(record) == str(start).replace("record 1", "record 2") + fix + "consolidate\n"
    assert Record.parse(str(record)) == pickle.loads(pickle.dumps(record)) == record
    assert record.turns[1].before == record.truncated(1).position == record.fixes[0].after
    assert str(record.truncated(0)) == str(start.truncated(0))
    assert start.fix(start.position) is start


def test_a_correction_can_stand_on_either_side_of_a_draw():
    index = next(index for index, played in enumerate(GAME.turns) if played.draw)
    due = GAME.truncated(index).play(GAME.turns[index].turn)
    record = due.fix("seat 0 vp 50").draw(GAME.turns[index].draw).fix("seat 0 vp 60")
    assert [line.split()[0] for line in str(record).splitlines()[-3:]] == ["fix", "draw", "fix"]
    assert Record.parse(str(record)) == record


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("seat 0 yen 7k", "seat 0 yen 7000"),
        ("seat 0: yen = 7.000", "seat 0 yen 7000"),
        ("Seat 0  VP 10", "seat 0 vp 10"),  # as it is already
        ("seat to move 1", "seat-to-move 1"),
        ("seat 0 goods paper 2", "seat 0 goods paper=2"),
        ("seat 0 machines paper 1", "seat 0 machines paper=1"),
        ("seat 0 goods none", "seat 0 goods lens=0"),
        ("seat 0 factories paper1, lens 3", "seat 0 factories paper-1 lens-3"),
        ("seat 0 achievements yen none, ships x 2", "seat 0 achievements yen none, ships x2"),
        ("city 2a clock silk 1 0 bento lens", "city 2a clock silk=1 (seat 0) bento lens"),
        ("final_turns_left 3; marker 6", "marker 7; final-turns-left 3"),
    ],
)
def test_a_correction_changes_only_what_it_names(typed, kept):
    assert Record.parse(MIDDLE).fix(typed).fixes[0].change == kept


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("fix seat 0", "'seat 0' must go on with vp, yen, coal"),
        ("fix seat 2 yen 5", "unknown seat '2'; expected 0 or 1"),
        ("fix seat 0 yem 5", "unknown piece 'yem'; did you mean 'yen'?"),
        ("fix seat 0 workers", "'seat 0 workers' needs its value, as in 'seat 0 workers red red blue'"),
        ("fix seat 0 yen +1000", "expected the number that there is now, not the change '+1000'"),
        ("fix seat 0 goods silk=1", "this seat has no factory for silk"),
        ("fix seat 0 goods lens=9", "seat 0 goods: must be from 0 to 4, not 9"),
        ("fix seat 0 machines lens=3", "seat 0 machines: must be from 0 to 2, not 3"),
        ("fix seat 1 factories lens-1", "seat 1 factories: lens-1 exists once, and seat 0 has it too"),
        ("fix marker 6", "marker: from space 6 on, 'final-turns-left' must say how many turns"),
        ("fix slot 1 none", "a correction can't empty a slot"),
        ("fix turns-played 3", "'turns-played' can't be corrected"),
        ("consolidate\nseat 0 yen 5", "'seat' belongs above the first draw and turn; a correction begins with 'fix'"),
        ("seat 0 yen 5", "there is already a line for seat 0 yen"),
        ("seat 1 income-step 40", "seat 1 income-step: must be from 0 to"),
    ],
)
def test_a_faulty_line_is_refused_in_its_own_words(line, reason):
    number, said = fault(MIDDLE + line + "\nconsolidate")
    assert (number, said[: len(reason)]) == ((MIDDLE + line).count("\n") + 1, reason)


def test_version_1_holds_no_position_and_no_correction():
    advice = "needs a record that begins with 'nippon-record 2'"
    assert fault(OPENING + "fix seat 0 yen 5") == (16, f"a 'fix' line {advice}")
    assert fault(OPENING.replace("1a silk", "1a silk=1 (seat 0)")) == (3, f"a tile on the map {advice}")


def test_a_record_that_names_a_shipped_set_needs_no_other_word_of_it():
    record = Record.new(2, 1, Components.shipped("stand-in-2"))
    for text in (str(record), f"Components we used\n{record}".upper()):
        assert (Record.parse(text), set_named(text)) == (record, "stand-in-2")
    assert set_named(OPENING.replace("players 2", "components: My Box 0123abcd # new")) == "My Box"
    assert set_named(OPENING) == ""


def test_mangled_text_is_read_or_refused():
    generator, text = random.Random(1), MIDDLE + "consolidate\nfix seat 0 goods paper=2; slot 1 red\nconsolidate\n"
    records = list(filter(None, (attempt(Record.parse, mangled_text(text, generator)) for _ in range(300))))
    assert 5 < len(records) < 200
    assert all(Record.parse(str(record)) == record for record in records)


@pytest.mark.parametrize("typed", ["draw due", "draw_due", "Draw due"])
def test_a_draw_that_is_due_is_told_from_a_draw(typed):
    record = Record.from_position(Position.new(2, 1))
    assert Record.parse(f"{record}{typed} no\n") == record
