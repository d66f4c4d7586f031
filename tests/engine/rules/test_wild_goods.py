"""Rules, sections 3 and 7: goods that serve only for Export."""

import random
from itertools import product

import pytest

from nippon.engine import Factory, NotationError, Turn, explain, names, parse_turn
from nippon.engine.turns.turn import Delivery
from tests.engine.support import after, changed, refusal
from tests.helpers import position_with


def holding(wild_goods, components=None, **goods):
    factories = [Factory(f"{name}-1", count) for name, count in goods.items()]
    return position_with(components, wild_goods=wild_goods, factories=factories)


def left(position, deliveries):
    board = after(position, f"export red {deliveries}")
    return board.wild_goods, [factory.goods for factory in board.factories]


def test_wild_goods_pay_any_part_of_an_amount_or_all_of_it():
    position = holding(5, silk=3, paper=3)
    assert left(position, "6=silk+paper") == (5, [0, 0])
    assert left(position, "6=silk*1+paper*2") == (2, [1, 2])
    assert left(position, "6=silk*1+wild") == (1, [1, 3])
    assert left(holding(6), "6=wild+wild") == (0, [])


def test_they_serve_for_nothing_else_and_stay_through_consolidate():
    assert "it takes 1 silk; seat 0 has 0" in refusal(holding(5, silk=0), "market red 1a:silk=1")
    assert after(holding(5), "consolidate").wild_goods == 5


def test_a_player_holds_up_to_fifteen():
    box = changed({"factories.silk-1": {"once": {"wild_goods": 100}}})
    assert after(holding(3, box), "invest red silk-1").wild_goods == 15


def test_contracts_and_regions_can_pay_them_in_time_for_the_next_contract():
    box = changed({"contracts.2.wild_goods": 3, "regions.bonus": [{"wild_goods": 2}, {}, {}, {}]})
    assert left(holding(0, box, silk=2), "2=silk 3=wild") == (0, [0])
    assert after(holding(0, box, silk=2), "market red 1a:silk=1").wild_goods == 2


@pytest.mark.parametrize(
    ("deliveries", "reason"),
    [
        ("3=wild", "cannot take wild for contract 3: it takes 3 wild goods; seat 0 has 2"),
        ("2=silk*2", "the amount is 2, so that leaves nothing for the factory; write 'wild' to pay all of it"),
        ("2=wild*1", "'wild' pays all 2 of this amount; for a part, name the factory too, like silk*1"),
        ("3=paper*1", "cannot take paper*1 for contract 3: it takes 2 paper; seat 0 has 1"),
        ("2=lens*1", "seat 0 has no lens factory"),
        ("4=silk*1+silk*1", "each amount comes from a different factory"),
        ("4=wild+paper", "cannot take paper for contract 4: it takes 2 paper; seat 0 has 1"),
        ("6=silk*1", "the other factories and wild goods could not give the remaining 3"),
        ("2=wild+wild", "the contract takes goods from 1 factory"),
        ("8=silk+paper+wild", "as in 'export red 8=silk+paper+wild+wild'"),
    ],
)
def test_a_refusal_says_what_is_short(deliveries, reason):
    assert refusal(holding(2, silk=3, paper=1), f"export red {deliveries}").endswith(reason)


def test_a_contract_out_of_reach_counts_the_wild_goods():
    assert refusal(holding(1, silk=1), "export red 3=silk*2").endswith("seat 0's goods (1 silk) and 1 wild good")


@pytest.mark.parametrize("wild_goods", [(-1,), (2**40,), (0, 1)])
def test_counts_that_no_notation_gives_are_refused(wild_goods):
    turn = Turn("export", "red", deliveries=(Delivery(2, ("silk",), wild_goods),))
    assert "None" not in refusal(holding(2, silk=3), turn)


def test_the_notation_is_read_as_people_type_it():
    delivery = Delivery(6, ("silk", None), (1, 0))
    assert parse_turn("Export red 6 = Silk * 1 + WILD").deliveries == (delivery,)
    assert str(holding(2).canonical("export red 2=wild*2")) == "export red 2=wild"
    for supply in ("silk*", "silk*0", "silk*-1", "silk*x", "silk*1*1"):
        with pytest.raises(NotationError, match=r"how many of the goods are wild, like silk\*1"):
            parse_turn(f"export red 2={supply}")


def test_each_way_to_pay_is_one_choice_and_has_words():
    position = holding(3, silk=2)
    labels = [choice.label for choice in position.choices("export red 3")]
    assert labels == ["Deliver 2 silk and 1 wild good", "Deliver 1 silk and 2 wild goods", "Deliver 3 wild goods"]
    sentence = explain(position, "export red 4=silk*1+wild").sentence
    assert sentence == "Export 2 silk (1 of them wild) and 2 wild goods for contract 4 with a red worker"


def deliveries_by_the_rules(amounts, goods, wild_goods):
    ways = [[(None, 0), *product(goods, range(amount))] for amount in amounts]
    for supplies in product(*ways):
        paid = [(name, amount - wild) for (name, wild), amount in zip(supplies, amounts, strict=True) if name]
        different = len(dict(paid)) == len(paid)
        in_store = all(goods[name] >= share for name, share in paid)
        if different and in_store and sum(amounts) - sum(share for _, share in paid) <= wild_goods:
            yield supplies


def deliveries_offered(position, partial):
    for choice in position.choices(partial):
        if choice.complete:
            yield tuple(choice.turn.deliveries[0].supplies)
        else:
            onward = list(deliveries_offered(position, choice.turn))
            assert onward, f"{choice.turn} is a dead end"
            yield from onward


def test_exactly_the_deliveries_that_the_rules_allow_are_offered():
    generator, possible = random.Random(1), 0
    box = changed({"contracts.2.goods": [1, 4, 2], "contracts.3.goods": [3, 1]})
    for _ in range(60):
        goods = {name: generator.randint(0, 4) for name in generator.sample(names.PRODUCTS, generator.randint(0, 3))}
        position = holding(wild_goods := generator.randint(1, 5), box, **goods)
        number = generator.choice(names.CONTRACTS)
        allowed = set(deliveries_by_the_rules(box.numbers.contract(number).goods, goods, wild_goods))
        if allowed:
            assert set(deliveries_offered(position, f"export red {number}")) == allowed
            possible += 1
        else:
            assert "which is beyond" in refusal(position, f"export red {number}")
    assert 20 < possible < 50
