"""A finished position whose VP leave out the final scoring."""

from dataclasses import replace

import pytest

from nippon.api import position_from_json, position_from_message, position_to_json, position_to_message
from nippon.engine import Position, PositionError
from nippon.engine.position import impossible_scores
from tests.engine.generators import SET_NAMES, component_set
from tests.engine.support import changed, played_out
from tests.helpers import position_with, reference_game

END = reference_game("standard/2p-1.txt").position


def unscored(position, earned=None):
    message = position_to_message(position)
    for player, score in zip(message.players, position.scores(), strict=True):
        player.vp, player.yen = score.earned if earned is None else earned, 1000
    return message


def test_a_client_may_say_that_it_is_due():
    message = unscored(END)
    message.final_scoring_due = True
    scored = position_from_message(message)
    assert (scored, scored.warnings) == (END, ())
    assert not position_to_message(scored).HasField("final_scoring_due")
    table = replace(END.table, players=tuple(replace(board, vp=0) for board in END.table.players))
    pays = tuple(score.total - score.earned for score in END.scores())
    assert Position(table, END.components, final_scoring_due=True).vp == pays


def test_it_is_not_due_before_the_end():
    message = position_to_message(position_with())
    message.final_scoring_due = True
    with pytest.raises(PositionError, match=r"^final_scoring_due: the game is not over"):
        position_from_message(message)


def test_vp_that_cannot_include_it_are_refused_unless_the_client_insists():
    message = unscored(END, earned=20)
    with pytest.raises(PositionError) as caught:
        position_from_message(message)
    assert [fault.path for fault in caught.value.faults] == ["players[0].vp", "players[1].vp"]
    pays = END.scores()[0].total - END.scores()[0].earned
    assert f"is 20 in a finished game, but the final scoring alone pays {pays}; set final_" in str(caught.value)
    message.final_scoring_due = False
    assert position_from_message(message).vp == (20, 20)


def test_a_debt_that_wages_can_explain_stands():
    costly = changed({"costs.wage": 9000, "costs.unpaid_wage_vp": 9})
    ends = [played_out(Position.new(2, seed, costly), seed) for seed in range(30)]
    in_debt = [end for end in ends if min(score.earned for score in end.scores()) < 0]
    assert len(in_debt) > 10
    for end in in_debt:
        opened = position_from_json(position_to_json(end), costly)
        assert (opened, opened.warnings, impossible_scores(end)) == (end, (), [])


@pytest.mark.parametrize("name", SET_NAMES)
def test_no_game_ends_with_vp_that_are_refused(name):
    for seed in range(60):
        assert not impossible_scores(played_out(Position.new(2 + seed % 3, seed, component_set(name)), seed))


def test_the_end_of_a_game_that_began_at_an_impossible_table_opens_again():
    end = played_out(position_with(vp=-5000), 1)
    assert impossible_scores(end)
    assert position_from_json(position_to_json(end)) == end
