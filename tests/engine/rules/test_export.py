"""Rules, section 3: Export."""

from nippon.engine import Factory
from tests.engine.support import after, changed, refusal
from tests.helpers import position_with


def with_goods(components=None, fulfilled=(), **goods):
    factories = [Factory(f"{product}-1", amount) for product, amount in goods.items()]
    return position_with(components, factories=factories, contracts_fulfilled=fulfilled)


def test_a_contract_takes_its_goods_pays_and_closes():
    board = after(with_goods(silk=3, paper=2), "export red 4=silk+paper")
    assert [factory.goods for factory in board.factories] == [1, 0]
    assert (board.yen, board.income_step, board.contracts_fulfilled) == (19000, 2, (4,))


def test_a_contract_may_pay_vp():
    assert after(with_goods(silk=3, paper=3), "export red 6=silk+paper").vp == 10 + 9


def test_each_amount_comes_from_a_different_factory():
    assert refusal(with_goods(silk=4, paper=1), "export red 1=silk+silk").endswith("from a different factory")
    assert "from different factories" in refusal(with_goods(silk=4), "export red 1=silk+silk")


def test_factories_are_named_in_the_order_of_the_amounts():
    position = with_goods(changed({"contracts.1.goods": [1, 3]}), silk=3, paper=1)
    assert [factory.goods for factory in after(position, "export red 1=paper+silk").factories] == [0, 0]
    assert refusal(position, "export red 1=silk+paper").endswith("could not give the remaining 3")


def test_a_contract_is_delivered_whole_and_no_more():
    position = with_goods(silk=2, paper=1, bento=1)
    assert "needs a factory for each of the contract's amounts" in refusal(position, "export red 1=paper 2=silk")
    assert refusal(position, "export red 2=silk+paper").endswith("the contract takes goods from 1 factory")
    assert refusal(position, "export red 2=paper").endswith("it takes 2 paper; seat 0 has 1")


def test_a_closed_contract_is_not_fulfilled_again():
    assert refusal(with_goods(fulfilled=(2,), silk=4), "export red 2=silk").endswith("already fulfilled it")
    assert refusal(with_goods(silk=4), "export red 2=silk 2=silk").endswith("already fulfilled it")


def test_one_factory_serves_several_contracts_while_its_goods_last():
    position = with_goods(silk=3, paper=1)
    assert after(position, "export red 2=silk 1=silk+paper").contracts_fulfilled == (1, 2)
    assert "beyond seat 0's goods (1 paper)" in refusal(position, "export red 3=silk 1=silk+paper")


def test_at_most_three_contracts_are_fulfilled():
    position = with_goods(silk=4, paper=4, bento=4, lens=4)
    assert after(position, "export red 2=silk 3=paper 1=bento+lens").contracts_fulfilled == (1, 2, 3)
    assert refusal(position, "export red 2=silk 3=paper 1=bento+lens 4=bento+lens").endswith("at most 3 contracts")
