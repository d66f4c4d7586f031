import pytest

from nippon.engine import NipponError, Record
from nippon.engine.records.editing import moves_of, rewound, with_draw, with_turn
from tests.helpers import OPENING

GAME = Record.parse(OPENING + "invest red silk-1\nconsolidate\nships red 1\n").fix("seat 1 vp 20").play("consolidate")


def test_later_turns_and_corrections_stay_while_they_are_legal():
    edited = with_turn(GAME, 1, "invest red silk-3")
    assert (str(edited.record), edited.dropped) == (str(GAME).replace("silk-1", "silk-3"), "")
    edited = with_turn(GAME, 1, "ships red 1 2")
    assert len(edited.record.turns) == 2
    assert edited.dropped.startswith("turn 3, 'ships red 1': ")


def test_a_draw_can_be_changed():
    drawn = [*GAME.first_draw[:-1], "black"]
    edited = with_draw(GAME, 0, drawn)
    assert (list(edited.record.first_draw), len(edited.record.turns), edited.dropped) == (drawn, 4, "")
    with pytest.raises(NipponError, match="the record has no draw after turn 3"):
        with_draw(GAME, 3, drawn)


def test_a_record_rewinds_to_each_of_its_lines():
    lines, moves = str(GAME).splitlines(), len(moves_of(GAME))
    for count in range(moves + 1):
        assert rewound(GAME, count) == Record.parse("\n".join(lines[: len(lines) - moves + count]))
