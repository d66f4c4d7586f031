import pytest

from nippon.engine import Components, IllegalTurnError
from nippon.engine.stepping import position_at
from nippon.engine.turn_reader import TurnReader
from tests.helpers import random_game, scarce


def outcome(play, *arguments):
    try:
        return play(*arguments)
    except IllegalTurnError as error:
        return str(error)


@pytest.mark.parametrize("components", [Components.default(), scarce()], ids=["shipped", "scarce"])
def test_a_remembered_turn_means_in_any_position_what_the_engine_says(components):
    reader = TurnReader()
    played = [turn for seed in range(4) for turn in random_game(3, seed, components).turns]

    def remembered(position, turn):
        written, _, cursor = reader.read(position, turn)
        return written, position_at(cursor, position)

    def afresh(position, turn):
        after = position.apply(turn)
        return position.canonical(turn), after

    for index, own in enumerate(played):
        for position in own.before, *(other.before for other in played[index % 97 :: 97]):
            assert outcome(remembered, position, own.turn) == outcome(afresh, position, own.turn)
