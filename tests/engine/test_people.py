from nippon.engine.explain import explain
from nippon.engine.people import People
from nippon.engine.table import Factory
from tests.helpers import position_with


def test_a_seat_is_you_or_its_name_or_its_number():
    people = People.of(["Ken", "de Vries", ""], you=0)
    assert [people.does(seat, "have", first=True) for seat in range(3)] == ["You have", "de Vries has", "Seat 2 has"]
    assert [people.whose(seat) for seat in range(3)] == ["your", "de Vries's", "seat 2's"]
    assert [people.heading(seat) for seat in range(3)] == ["Ken", "de Vries", "Seat 2"]
    assert people.outcome([0, 1]) == "you and de Vries share the win"


def test_a_seat_that_is_named_you_is_you_unless_another_is_said_to_be():
    assert [People.of(["Bot", "You"], usual_you=0).does(seat, "win") for seat in (0, 1)] == ["Bot wins", "you win"]
    assert [People.of(["Bot", "You"], you=0).does(seat, "win") for seat in (0, 1)] == ["you win", "seat 1 wins"]


def test_namesakes_are_told_apart():
    assert list(map(People.of(["Bot", "Ken", "bot"]).name, range(3))) == ["Bot (seat 0)", "Ken", "bot (seat 2)"]


def test_consequences_use_the_names():
    position = position_with(factories=[Factory("clock-1", 3)], tiles={"2a:bento": (1, 3)})
    found = explain(position, "market red 2b:clock=7", People.of(["", "Aiko"], you=0)).consequences
    assert [each.text.split(" in ")[0] for each in found if each.kind == "rank"] == [
        "You become second",
        "Aiko becomes third",
    ]
