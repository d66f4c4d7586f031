import random
import subprocess
import sys
from dataclasses import replace

import pytest

from nippon.api import (
    position_from_message,
    position_to_message,
    result_from_response,
    turn_from_message,
    turn_to_message,
)
from nippon.api.messages.advice import suggest_response
from nippon.engine import IllegalTurnError, NotationError, PositionError, parse_turn
from nippon.search import StopReason, suggest
from nippon.v1 import names_pb2, position_pb2, turn_pb2
from tests.helpers import GAMES, RECORDS, position_with, random_game, reference_game, scarce
from tests.mangling import mangle


def faults_of(message, components=None):
    with pytest.raises(PositionError) as caught:
        position_from_message(message, components)
    return dict(caught.value.faults)


@pytest.mark.parametrize("path", RECORDS[::3], ids=lambda path: f"{path.parent.name}/{path.name}")
def test_every_position_and_turn_of_a_game_round_trips(path):
    record = reference_game(path.relative_to(GAMES))
    for played in record.turns:
        for position in (played.before, played.before.apply(played.turn)):  # the second may have a draw due
            data = position_to_message(position).SerializeToString()
            assert position_from_message(position_pb2.Position.FromString(data), position.components) == position
        assert (
            turn_from_message(turn_pb2.Turn.FromString(turn_to_message(played.turn).SerializeToString())) == played.turn
        )


@pytest.mark.parametrize(
    "notation",
    [
        "",
        "market",
        "export red 1=silk 2",
        "export red 6=silk*1+wild 1=wild+paper 2=lens",
        "invest red bulb-1 ships",
        "machinery red silk spare",
        "market red 2a:silk=3/lens",
        "consolidate coal x3",
        "upgrade coal; invest red lens-4 1 3; upgrade income",
    ],
)
def test_partial_turns_round_trip_and_may_come_as_notation(notation):
    turn = parse_turn(notation)
    assert turn_from_message(turn_to_message(turn)) == turn
    assert turn_from_message(turn_pb2.Turn(notation=notation)) == turn


def test_a_turn_with_both_notation_and_fields_is_refused():
    with pytest.raises(NotationError, match="notation and steps"):
        turn_from_message(turn_pb2.Turn(notation="mines red 1", steps=2))


def test_a_delivery_has_products_unless_wild_goods_pay_and_never_both():
    plain, wild = turn_to_message(parse_turn("export red 2=silk 6=silk*1+wild")).deliveries
    assert plain == turn_pb2.Delivery(contract=2, products=["PRODUCT_SILK"])
    assert wild == turn_pb2.Delivery(
        contract=6, supplies=[{"product": "PRODUCT_SILK", "wild_goods": 1}, {"wild": True}]
    )
    wild.products.append(names_pb2.PRODUCT_SILK)
    with pytest.raises(NotationError, match="contract 6 has products and supplies"):
        turn_from_message(turn_pb2.Turn(deliveries=[wild]))


def test_a_machine_step_with_no_place_is_not_taken_for_a_spare():
    message = turn_pb2.Turn(action="ACTION_MACHINERY", worker="COLOUR_RED", machines=[turn_pb2.MachineStep()])
    with pytest.raises(IllegalTurnError, match="unknown product 'unspecified'"):
        position_with().apply(turn_from_message(message))


def test_what_follows_from_the_order_may_be_left_out():
    message = position_to_message(position_with())
    message.ClearField("format")
    message.ClearField("components")
    for part, field in ((message.cities, "name"), (message.rewards, "multiplier"), (message.players, "ships")):
        for each in part:
            each.ClearField(field)
    assert position_from_message(message) == position_with()


def test_every_faulty_field_is_named_by_its_path_in_the_message():
    message = position_to_message(position_with())
    message.players[1].yen = -5
    message.slots[2].workers[1] = 77
    message.cities[3].slots[0].product = names_pb2.PRODUCT_UNSPECIFIED
    message.cities[0].name = "4b"
    message.rewards[1].multiplier = 5
    faults = faults_of(message)
    assert faults.keys() == {
        "players[1].yen",
        "slots[2].workers[1]",
        "cities[3].slots[0].product",
        "cities[0].name",
        "rewards[1].multiplier",
    }
    assert faults["cities[0].name"].startswith("must be '1a', not '4b'")


def test_a_position_is_refused_with_other_components():
    assert "stand-in-1" in faults_of(position_to_message(position_with()), scarce())["components"]
    message = position_to_message(position_with())
    message.components.fingerprint = "00000000"
    assert "other numbers" in faults_of(message)["components"]


def test_an_oversized_position_is_refused_unread():
    message = position_to_message(position_with())
    message.slots[0].workers.extend([1] * 100_000)
    assert "far larger" in faults_of(message)[""]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_mangled_position_is_refused_or_can_be_played_on(players):
    generator, turns, refused = random.Random(players), random_game(players, seed=players).turns, 0
    for seed in range(500):
        message = position_to_message(generator.choice(turns).before)
        mangle(message, generator)
        try:
            position = position_from_message(message)
        except PositionError:
            refused += 1
            continue
        assert position_from_message(position_to_message(position)) == position
        if position.draw_due:
            position = position.draw(position.random_draw(seed))
        if not position.finished:
            assert position.apply(position.random_turn(seed)).turns_played == position.turns_played + 1
    assert 100 < refused < 490


@pytest.mark.parametrize("reason", [None, *StopReason])
def test_a_result_round_trips_whatever_stopped_it(reason):
    result = suggest(position_with(), iterations=20, seed=1)
    result = replace(result, stats=replace(result.stats, stop_reason=reason))
    assert result_from_response(suggest_response(position_with(), result)) == result


def test_reading_a_game_loads_neither_grpc_nor_the_search():
    code = "import sys; import nippon.api.files; print({'grpc', 'nippon.search', 'numpy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
