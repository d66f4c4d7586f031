"""The compiled reader and writers, held to the engine's own objects and to protobuf's own JSON."""

import json
from dataclasses import fields, replace

import pytest
from google.protobuf.json_format import MessageToDict

from nippon.api import position_from_message, position_to_message, to_json
from nippon.api.messages.enums import COLOURS
from nippon.api.messages.fields import message_of
from nippon.api.messages.positions import FORMAT, components_id, workers_to_message
from nippon.api.messages.scores import score_to_message, status_to_message
from nippon.engine import Position, PositionError, names
from nippon.engine.events import Scoring
from nippon.engine.explain.clock import next_scoring, refills, status_text
from nippon.server.services.catalogue import Catalogue
from nippon.server.services.rules.records import read_record
from nippon.v1 import advisor_pb2, position_pb2, rules_pb2, score_pb2
from tests.helpers import position_with, reference_game

GAMES = ("standard/2p-1.txt", "scarce/4p-1.txt", "effects/3p-1.txt")


def positions_of(name):
    record = reference_game(name)
    due = [played.before.apply(played.turn) for played in record.turns if played.draw]
    return [record.opening, *(played.before for played in record.turns[::4]), *due[::2], record.position]


@pytest.mark.parametrize("name", GAMES)
def test_a_position_has_every_field_of_its_table_and_reads_back(name):
    for position in positions_of(name):
        table, message = position.table, position_to_message(position)
        assert message == message_of(
            position_pb2.Position,
            table,
            format=FORMAT,
            components=components_id(position.components),
            slots=map(workers_to_message, table.slots),
            rows=map(workers_to_message, table.rows),
            cities=[
                {"name": name, "slots": [message_of(position_pb2.CitySlot, slot) for slot in city]}
                for name, city in zip(names.CITIES, table.cities, strict=True)
            ],
            rewards=[
                dict(zip(("multiplier", "yen", "coal", "blueprints"), (multiplier, *piles), strict=True))
                for multiplier, piles in zip(names.MULTIPLIERS, table.rewards, strict=True)
            ],
            final_scoring_due=None,
        )
        assert position_from_message(message, position.components) == Position(table, position.components) == position
    assert {field.name for field in fields(table)} < set(position_pb2.Position.DESCRIPTOR.fields_by_name)


@pytest.mark.parametrize("name", GAMES)
def test_a_score_and_a_status_say_what_the_engine_does(name):
    for position in positions_of(name):
        assert score_to_message(position) == score_pb2.Score(
            seats=[message_of(score_pb2.SeatScore, score) for score in position.scores()],
            regions=[message_of(score_pb2.RegionScore, score) for score in position.region_scores()],
        )
        number, turns = next_scoring(position)
        scoring = Scoring(number, position.region_scores(number))
        assert status_to_message(position) == message_of(
            position_pb2.Status,
            position,
            workers_to_draw=position.draw_due,
            bag=[COLOURS.numbers[colour] for colour, count in position.bag.items() for _ in range(count)],
            outlooks=[message_of(position_pb2.Outlook, position.outlook(seat)) for seat in range(position.players)],
            next_scoring=None if position.winners else message_of(position_pb2.NextScoring, scoring, turns=turns),
            refills=[message_of(position_pb2.Refill, refill) for refill in refills(position)],
            text=status_text(position),
        )


def test_fields_that_a_later_version_may_add_are_passed_over():
    position = position_with(vp=-7)
    varint, block, eight, four = (
        b"\xf8\x01\x05",
        b"\xfa\x01\x02\x08\x63",
        b"\xf9\x01" + bytes(8),
        b"\xfd\x01" + bytes(4),
    )
    group, of_another_kind = b"\xfb\x01\x08\x63\x48\x63\xfc\x01", b"\x4a\x01\x63"
    message = position_to_message(position)
    for part in (message, message.players[0], message.cities[3].slots[1], message.rows[0]):
        part.MergeFromString(varint + block + eight + four + group)
    message.MergeFromString(of_another_kind)
    assert position_from_message(message) == position


@pytest.mark.parametrize("path", ["players", "cities", "slots", "rows", "rewards"])
def test_a_list_of_any_length_is_refused_with_that_length(path):
    message = position_to_message(position_with())
    entries = getattr(message, path)
    entries.extend([entries[0]] * (40 - len(entries)))
    with pytest.raises(PositionError, match=f"^{path}: needs .*, not 40$|\n{path}: needs .*, not 40$"):
        position_from_message(message)


def test_so_is_a_list_within_a_board():
    position = position_with()
    message = position_to_message(position)
    message.players[1].workers.extend([1] * 500)
    board = replace(position.table.players[1], workers=("white",) * 500)
    table = replace(position.table, players=(position.table.players[0], board))
    for read in (lambda: position_from_message(message), lambda: Position(table, position.components)):
        with pytest.raises(PositionError, match=r"^players\[1\].workers: may have at most 6 workers, not 500$"):
            read()


def test_json_has_the_librarys_values():
    record = reference_game("standard/2p-1.txt")
    odd = advisor_pb2.SuggestRequest(variety_vp=float("nan"), evaluator=99, components={"file": b"\xfb\xff"}, seed=0)
    read = read_record(rules_pb2.ReadRecordRequest(record=str(record)), Catalogue([]))
    evaluated = advisor_pb2.Evaluation(win_probability=[1 / 3, 1], expected_vp=[float("-inf")])
    for message in (read, evaluated, odd):
        expected = MessageToDict(message, always_print_fields_with_no_presence=True, preserving_proto_field_name=True)
        assert json.loads(to_json(message)) == expected


def test_no_message_has_a_type_that_the_json_writer_lacks():
    files = [*rules_pb2.DESCRIPTOR.dependencies, rules_pb2.DESCRIPTOR]
    every = [field for file in files for kind in file.message_types_by_name.values() for field in kind.fields]
    written = {getattr(every[0], f"TYPE_{name}") for name in ("INT32", "UINT32", "DOUBLE", "BOOL", "STRING", "BYTES")}
    assert {field.type for field in every if not field.message_type and not field.enum_type} <= written
    assert not any(field.message_type.GetOptions().map_entry for field in every if field.message_type)
