"""Reading, starting and correcting records, and starting after a turn."""

from dataclasses import replace

import pytest

from nippon.api import position_from_message, position_to_json, position_to_message, turn_from_message
from nippon.engine import Components, Position, Record
from nippon.engine.records.writing import bare_text
from nippon.v1 import rules_pb2
from tests.helpers import OPENING, SENT, reference_game, standard
from tests.server.support import OPENING_POSITION, fault_paths, refusal

GAME = reference_game("standard/2p-1.txt")
MID_GAME = Record.from_position(GAME.turns[30].before).play(GAME.turns[30].turn)
TWO_TURNS = OPENING + "mines red 3  # 日本\nmines white 1\n"


def set_up(**changes):
    opening = position_to_message(GAME.opening)
    return rules_pb2.SetUp(**{"players": 2, "cities": opening.cities, "rewards": opening.rewards} | changes)


def test_a_record_is_read_as_its_turns(client):
    reply = client.read_record(GAME)
    assert [turn_from_message(each.turn) for each in reply.turns] == [played.turn for played in GAME.turns]
    assert [(each.number, each.seat) for each in reply.turns[:3]] == [(1, 0), (2, 1), (3, 0)]
    assert (reply.record, reply.status.finished) == (str(GAME), True)
    for played, each in zip(GAME.turns[-25:], reply.turns[-25:], strict=True):
        applied = client.apply_turn(played.before, played.turn, draw=played.draw)
        assert (each.notation, each.sentence, each.events) == (applied.notation, applied.sentence, applied.events)


def test_a_saved_file_is_read_in_its_own_encoding_and_with_its_own_set(client):
    assert client.read_record(TWO_TURNS.encode("utf-16")).turns[0].comment == "日本"
    position = Position.new(3, 1, Components.shipped("stand-in-2"))
    reply = client.read_record(position_to_json(position).replace('"yen": 12000', '"yen": 12.000', 1).encode())
    assert (reply.components.name, list(reply.turns)) == ("stand-in-2", [])
    assert Record.parse(reply.record).position.table.players[0].yen == 12
    assert [warning.partition(":")[0] for warning in reply.warnings] == ["position.players[0].yen"]
    assert fault_paths(client.read_record, b"minutes of the meeting") == ["file"]


@pytest.mark.parametrize(("record", "number"), [(GAME, 0), (GAME, 30), (MID_GAME, 30)])
def test_every_call_can_start_after_a_turn(client, record, number):
    played = GAME.turns[number]
    after = {"after_turn": number}
    assert client.get_position(record, **after) == client.get_position(played.before)
    assert client.list_choices(record, **after) == client.list_choices(played.before)
    assert client.preview_turn(record, played.turn, **after) == client.preview_turn(played.before, played.turn)
    assert client.read_record(record, **after).record == str(record.after_turn(number))
    branch = client.apply_turn(record, played.turn, draw=played.draw, **after).record
    assert Record.parse(branch) == record.after_turn(number + 1)
    search = {"iterations": 20, "seed": 1}
    assert client.suggest(record, **search, **after).suggestions == client.suggest(played.before, **search).suggestions
    (final,) = [each for each in client.analyze(record, **search, **after) if each.final]
    assert final.score == client.get_position(played.before).score


def test_a_turn_that_the_record_lacks_is_refused(client):
    assert str(refusal(client.get_position, TWO_TURNS, after_turn=3)) == "after_turn: the record has 2 turns, not 3"
    assert fault_paths(client.read_record, MID_GAME, after_turn=29) == ["after_turn"]
    assert fault_paths(client.suggest, OPENING_POSITION, after_turn=0) == ["after_turn"]


def test_a_record_starts_from_a_real_set_up(client):
    undrawn = client.start_record(set_up())
    assert [refill.workers for refill in undrawn.status.refills] == [3, 3, 3, 3, 3, 2, 2]
    assert client.apply_turn(undrawn.record, draw=GAME.first_draw).record == bare_text(GAME.truncated(0))
    workers = [f"COLOUR_{colour.upper()}" for colour in GAME.first_draw]
    assert client.start_record(set_up(draw={"workers": workers})).record == bare_text(GAME.truncated(0))


def test_a_faulty_set_up_names_its_field(client):
    cities = set_up().cities
    assert fault_paths(client.start_record, set_up(players=5)) == ["set_up.players"]
    assert fault_paths(client.start_record, set_up(cities=cities[:7])) == ["set_up.cities"]
    assert fault_paths(client.start_record, set_up(cities=cities[::-1]))[0] == "set_up.cities[0].name"
    assert fault_paths(client.start_record, set_up(rewards=[{"yen": 1}] * 4)) == ["set_up.rewards"]
    assert fault_paths(client.start_record, set_up(draw={"workers": ["COLOUR_RED"]})) == ["set_up.draw.workers"]
    cities[0].slots[0].tile.value = 1
    assert fault_paths(client.start_record, set_up(cities=cities)) == ["set_up.cities"]


def test_a_record_starts_from_a_position_and_numbers_its_turns_on_from_there(client):
    record = client.start_record(MID_GAME.opening).record
    reply = client.read_record(client.apply_turn(record, MID_GAME.turns[0].turn, leave_draw_due=True).record)
    assert (reply.record, reply.turns_before, reply.turns[0].number) == (str(MID_GAME), 30, 31)


def test_a_corrected_table_is_kept_in_the_record(client):
    table = Record.parse(TWO_TURNS).position.table
    real = Position(replace(table, players=(replace(table.players[0], yen=4000), table.players[1])), standard())
    reply = client.read_record(client.correct_record(TWO_TURNS, position=real).record)
    assert position_from_message(reply.position) == real
    assert [(each.after_turn, each.text) for each in reply.corrections] == [(2, "seat 0 yen 4000")]


def test_a_corrected_turn_or_draw_keeps_the_later_turns_while_they_are_legal(client):
    kept = client.correct_record(TWO_TURNS, turn="mines red 1", turn_number=1)
    assert (kept.turns_dropped, kept.reason, kept.position.players[0].coal_step) == (0, "", 1)
    cut = client.correct_record(TWO_TURNS, turn="mines white 1", turn_number=1)
    assert (cut.turns_dropped, cut.position.turns_played) == (1, 1)
    assert "slot 3 has red and blue" in cut.reason
    draw = Record.parse(OPENING).first_draw
    assert client.correct_record(TWO_TURNS, draw=draw[::-1]).turns_dropped == 1


def test_a_faulty_correction_names_its_field(client):
    assert fault_paths(client.correct_record, TWO_TURNS) == ["position"]
    assert fault_paths(client.correct_record, TWO_TURNS, position=Position.new(3, 1, standard())) == ["position"]
    assert fault_paths(client.correct_record, TWO_TURNS, turn="mines red", turn_number=1) == ["turn"]
    for number in (0, 3):
        error = refusal(client.correct_record, TWO_TURNS, turn="consolidate", turn_number=number)
        assert str(error) == f"turn_number: the record has no turn {number}"
    assert fault_paths(client.correct_record, TWO_TURNS, draw=["red"], turn_number=3) == ["turn_number"]


def test_every_word_of_a_record_comes_back(client):
    text = (SENT / "notes-lost.txt").read_text().replace("\n", "\r\n")
    reply = client.read_record(text.encode("utf-16"))
    assert (reply.record, reply.title) == (text, "Club night, table 2\r\n")
    assert client.apply_turn(text, "consolidate yen x2 yen").record == text + "consolidate yen x2 yen\r\n"
    assert client.correct_record(text, turn="mines blue 1", turn_number=5).record == text.replace("blue 2", "blue 1")


def test_a_correction_that_no_longer_fits_is_reported_and_kept_for_redo(client):
    text = str(Record.parse(OPENING).play("invest red silk-1").fix("seat 0 goods silk=2"))
    cut = client.correct_record(text, turn="invest red paper-1", turn_number=1)
    assert (cut.turns_dropped, "no factory for silk" in cut.reason) == (0, True)
    assert client.read_record(cut.record).taken_back == ["fix seat 0 goods silk=2"]
    mended = client.correct_record(cut.record, turn="invest red silk-1", turn_number=1)
    assert client.correct_record(mended.record, redo=True).record == text


def test_turns_are_taken_back_and_entered_again(client):
    undone = client.correct_record(TWO_TURNS, take_back_to=0)
    assert (undone.turns_dropped, undone.position.turns_played) == (2, 0)
    assert client.apply_turn(undone.record, "mines red 1").taken_back == ["mines white 1"]
    assert client.correct_record(undone.record, redo=True).record == TWO_TURNS
    assert fault_paths(client.correct_record, TWO_TURNS, take_back_to=3) == ["take_back_to"]


def test_a_request_names_the_players(client):
    new = client.new_game(3, names=["Host", "", "#1"]).record
    assert client.read_record(new).names == ["Host", "", "#1"]
    assert client.read_record(client.correct_record(new, names=["", "Guest"]).record).names == ["", "Guest", "#1"]
    assert "\nname 0 Host\n" in client.start_record(set_up(), names=["Host"]).record
    assert fault_paths(client.new_game, names=["a\x1b"]) == ["names"]


def test_one_of_several_games_and_one_of_its_variations_can_be_read(client):
    game, other = Record.parse(TWO_TURNS), Record.parse(OPENING).play("mines red 3").play("consolidate")
    text = f"{Record.new(3, 1)}\n{game.with_variation(1, other, 'safer')}"
    assert fault_paths(client.read_record, text) == ["game_number"]
    assert client.read_record(text, game_number=1).components.name == "stand-in-2"
    (variation,) = client.read_record(text, game_number=2).variations
    assert (variation.after_turn, variation.first, variation.comment) == (1, "consolidate", "safer")
    assert Record.parse(client.read_record(text, game_number=2, variation=0).record) == other
    assert fault_paths(client.read_record, text, game_number=2, variation=1) == ["variation"]


def test_words_that_are_left_out_draw_a_warning(client):
    (warning,) = client.get_position(TWO_TURNS + "\nSee you!\n").warnings
    assert warning.startswith("record: line 19: 'See you!'")


def test_a_fault_after_the_turn_that_is_asked_for_draws_only_a_warning(client):
    game = reference_game("standard/2p-1.txt").truncated(6)
    text = f"{game}invest red bulb-4\n"
    for call in (client.get_position, client.read_record, client.list_choices, client.evaluate):
        (warning,) = call(text, after_turn=6).warnings
        assert warning.startswith(f"record: line {len(text.splitlines())}: cannot ")
        assert fault_paths(call, text) == fault_paths(call, text, after_turn=7) == ["record"]
    assert fault_paths(client.review, text, after_turn=2) == ["record"]  # it goes on to the end
