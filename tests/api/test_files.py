import json
import random
from pathlib import Path

import pytest
from google.protobuf import json_format

from nippon.api import position_from_json, position_to_json, position_to_message
from nippon.api.files import open_game, set_named_by_game, stored_games
from nippon.api.json_reading import read_json
from nippon.api.json_writing import to_json
from nippon.common.errors import FaultsError
from nippon.engine import NipponError, PositionError, Record
from nippon.v1 import position_pb2
from nippon.v1.advisor_pb2 import SuggestRequest
from nippon.v1.rules_pb2 import ReadRecordRequest
from tests.helpers import OPENING, read_game, reference_game, scarce

POSITION = reference_game("standard/3p-1.txt").turns[70].before
TEXT = position_to_json(POSITION)


def opened(text):
    return open_game(*stored_games(text))


def error_of(text):
    with pytest.raises(PositionError) as caught:
        position_from_json(text, source="game.json")
    return str(caught.value)


def test_json_is_protobufs_mapping_in_snake_case_with_zeros_printed():
    assert json_format.Parse(TEXT, position_pb2.Position()) == position_to_message(POSITION)
    document = json.loads(TEXT)
    assert (document["format"], document["final_turns_left"], document["draw_due"]) == (1, 0, False)
    assert document["components"] == {"name": "stand-in-1", "fingerprint": POSITION.components.fingerprint}


def test_another_set_round_trips():
    position = reference_game("scarce/4p-1.txt").position
    assert read_game(position_to_json(position), scarce()) == position


SAVED = {
    "plain": TEXT,
    "bom": TEXT.encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16 with no mark": TEXT.encode("utf-16-be"),
    "crlf": TEXT.replace("\n", "\r\n"),
    "cr": TEXT.replace("\n", "\r"),
    "no-break spaces": "\n " + TEXT.replace("  ", "\u00a0\u00a0"),
    "camel case, no zeros": json_format.MessageToJson(position_to_message(POSITION)),
    "enums as numbers": json_format.MessageToJson(position_to_message(POSITION), use_integers_for_enums=True),
    "short words": TEXT.replace("COLOUR_", "").replace("PRODUCT_", "").lower().replace("grey", "Gray"),
    "numbers as text and floats": TEXT.replace('"format": 1', '"format": "1"').replace(
        '"coal_step": 0', '"coal_step": 0.0'
    ),
    "no format": TEXT.replace('"format": 1,', ""),
    "null": TEXT.replace('"draw_due": false', '"draw_due": null'),
    "a saved response": json.dumps({"position": json.loads(TEXT), "seed": 1}),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_position_reads_the_same_however_it_was_saved(form):
    assert read_game(SAVED[form]) == POSITION


@pytest.mark.parametrize("title", ["", "[Club night] round 2\n", "{draft}\n"])
def test_a_record_is_told_apart_even_below_a_bracket(title):
    assert read_game((title + OPENING).encode("utf-16")) == Record.parse(OPENING)


def test_json_below_a_comment_is_refused_as_json():
    with pytest.raises(PositionError, match="not readable JSON at line 1, column 1"):
        read_game("// saved on Friday\n" + TEXT)


def test_every_faulty_field_is_named_with_a_guess():
    document = json.loads(TEXT)
    document["players"][1]["blueprint"] = document["players"][1].pop("blueprints")
    document["players"][2] |= {"yen": 1.5, "coal": 2**40, "ships": 3, "workers": ["COLOUR_RED", "bleu"]}
    document["slots"][:2] = ["red"], {"workers": [True]}
    document["draw_due"] = "no"
    assert error_of(json.dumps(document)).replace("game.json: ", "").splitlines() == [
        "players[1].blueprint: unknown field 'blueprint'; did you mean 'blueprints'?",
        "players[2].yen: Couldn't parse integer: 1.5",
        "players[2].coal: Value out of range: 1099511627776",
        "players[2].workers: unknown colour 'bleu'; did you mean 'blue'?",
        "players[2].ships: must be a list in [ ]",
        "slots[0]: must be an object in { }",
        "slots[1].workers: unknown colour 'true'; expected white, yellow, red, blue, grey or black",
        "draw_due: Expected true or false without quotes",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TEXT.replace('"format": 1', '"format": 2, "novelty": 1'), "format: this version reads format 1, not 2"),
        (TEXT.replace('"format": 1', '"marker": 1'), "marker: this field is given twice"),
        (TEXT.replace('"format": 1', '"format": NaN'), "format: Couldn't parse integer: nan"),
        (TEXT.replace('"format": 1', '"format": ' + "9" * 5000), "number of more than 100 characters (at line 2)"),
        (TEXT.replace('"format": 1', '"format": "one"'), "format: must be a number"),
        (TEXT.replace('"format": 1,', '"format": 1'), "not readable JSON at line 3, column 3"),
        (TEXT.replace("stand-in-1", r"\ud800\nx"), "components.name: Unpaired surrogate"),
        ('{"players": [{"yen": 12,000}]}', "line 1, column 25: write 12000, not 12,000"),
        ("{}", "players: needs 2 to 4 players, not 0"),
        ("[" * 100_000, "nested more than 16 deep"),
        ("[" + "0," * 400_000, "more than 40000 keys and values"),
        ("{" + " " * 2**20, "larger than the limit of 1 MiB"),
    ],
    ids=range(12),
)
def test_bad_json_is_refused_with_its_cause(text, expected):
    message = error_of(text)
    assert message.startswith("game.json: ")
    assert expected in message


TYPED = Path(__file__).with_name("typed-position.json").read_text(encoding="utf-8")
WHOLE = TYPED.replace('"marker":2', '"extra_tiles":4,"marker":2')
ENDED = WHOLE.replace('"marker":2', '"marker":6').replace('"vp":', '"vp":1')


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (TYPED, "extra_tiles: it is left out, so no extra x2 tile is left"),
        (ENDED, "final_turns_left: it is left out with the marker on space 6"),
        (WHOLE.replace('"yen":2000', '"yen":2.000'), "players[1].yen: 2.000 reads as 2; for thousands, write 2000"),
    ],
    ids=range(3),
)
def test_what_only_the_text_shows_is_warned_of_but_a_request_may_leave_zeros_out(text, warning):
    assert str(opened(text).warnings[0]).startswith(warning)
    in_request = [str(each) for each in read_json(SuggestRequest(), f'{{"position": {text}}}')]
    assert in_request == ([] if "left out" in warning else [f"position.{warning}"])


def test_the_tables_own_warnings_join_them_once_for_each_field():
    text = TYPED.replace('"yen":2000', '"yen":2')
    paths = ["extra_tiles", "players[1].yen"]
    assert [warning.path for warning in opened(text).warnings] == paths
    record = Record.from_position(read_game(text))
    assert [warning.path for warning in opened(str(record)).warnings] == paths
    assert opened(str(record.fix("extra-tiles 4; seat 1 yen 2000"))).warnings == ()


def test_a_zero_that_is_typed_is_meant():
    ended = TYPED.replace('"marker":2', '"extraTiles":0,"marker":6,"final_turns_left":0').replace("6000", "6000.0")
    assert read_json(position_pb2.Position(), ended) == opened(TEXT).warnings == ()


def test_a_request_keeps_its_records_lines_and_takes_one_game():
    request = SuggestRequest()
    read_json(request, json.dumps({"record": f"\n\n{OPENING}"}))
    assert request.record == f"\n\n{OPENING}"
    with pytest.raises(FaultsError, match=r"^position: give only one of position and record$"):
        read_json(SuggestRequest(), '{"record": "", "position": {}}')


def test_bytes_are_base64_in_either_alphabet():
    for typed in ("+/8=", "-_8"):
        read_json(request := ReadRecordRequest(), json.dumps({"file": typed}))
        assert request.file == b"\xfb\xff"
    with pytest.raises(FaultsError, match="file: must be bytes in base64"):
        read_json(ReadRecordRequest(), '{"file": "abcde"}')


def test_the_set_that_a_file_names():
    named = [
        set_named_by_game(*stored_games(text))
        for text in (TEXT.encode("utf-16"), str(Record.new(2, 1, scarce())), TYPED, "{")
    ]
    assert named == ["stand-in-1", scarce().name, "", ""]


def test_mangled_json_is_read_or_refused_cleanly():
    generator, refused = random.Random(1), 0
    pieces = ["", "null", "true", "[]", "{}", "-1", "1e99", '"', '"x"', "[[1]]", '{"seat": 9}', "7", "\x00"]
    lines = TEXT.splitlines()
    for _ in range(400):
        index = generator.randrange(len(lines))
        key, colon, _ = lines[index].rpartition(": ")
        line = key + colon + generator.choice(pieces) + "," * lines[index].endswith(",")
        try:
            position = read_game("\n".join([*lines[:index], line, *lines[index + 1 :]]))
        except NipponError:
            refused += 1
        else:
            assert read_game(position_to_json(position)) == position
    assert 200 < refused < 400


def test_an_enum_that_is_not_set_reads_back_as_it_was_written():
    written, read = SuggestRequest(partial_turn={"action": "ACTION_INVEST"}), SuggestRequest()
    assert "COLOUR_UNSPECIFIED" in to_json(written)
    read_json(read, to_json(written))
    assert read == written
