import pytest

from nippon.engine import Record
from nippon.engine.records.vp_sources import score_by_source
from tests.helpers import reference_game


def totals(score):
    return [sum(by_source) for by_source in zip(*score.values(), strict=True)]


def test_a_game_adds_up_wherever_it_stops_and_a_scoring_counts_before_its_draw():
    game = reference_game("standard/3p-2.txt")
    for turns, played in enumerate(game.turns):
        record = game.truncated(turns).play(played.turn)
        score = score_by_source(record)
        assert totals(score) == [each.total for each in record.position.scores()]
        assert not played.draw or score == score_by_source(record.draw(played.draw))


@pytest.mark.parametrize("turns", [0, 1])
def test_a_correction_is_a_source_of_its_own(turns):
    record = reference_game("standard/2p-1.txt").truncated(turns)
    score = score_by_source(record.fix(f"seat 1 vp {record.position.vp[1] + 7}").play("consolidate"))
    assert score.pop("corrections") == (0, 7)
    assert score == score_by_source(record.play("consolidate"))


def test_a_finished_position_with_no_turns_adds_up():
    end = reference_game("standard/2p-1.txt").position
    assert totals(score_by_source(Record.from_position(end))) == list(end.vp)
