import random
import re
from functools import cache

import pytest

from nippon.engine import Components, Factory, Position, Turn, names
from nippon.engine.explain.clock import refills
from nippon.engine.explain.obstacles import obstacles
from nippon.engine.explain.options import Cost, options, preview
from nippon.engine.explain.targets import Target, TargetKind, targets
from tests.helpers import components_text, components_with, position_with, reference_game

FACTORIES = [Factory("silk-3", 3), Factory("paper-1", 1)]


def by_label(position, partial=""):
    return {option.label: option for option in options(position, partial)}


def reasons(position, partial=""):
    return {str(target): reason for target, reason in obstacles(position, partial)}


@cache
def set_that_pays_nothing():
    """Its factories keep their discounts, so that whatever a step takes from the mover is the step's price."""
    text = components_text(bonus="[{}, {}, {}, {}]")
    text = re.sub(r"\{ once = .*|\{ lasting = \{ export_yen.*", "{}", text)
    return Components(re.sub(r"(goods = \[.*\]), .*", r"\1, income_steps = 3 }", text))


@cache
def moments():
    """Every partial turn of two games that are clicked through at random, with its position and options."""
    return [*clicked_game(2), *clicked_game(3)]


def clicked_game(players):
    generator, position = random.Random(4), Position.new(players, 4, set_that_pays_nothing())
    while not position.finished:
        partial = Turn()
        while offered := options(position, partial):
            yield position, partial, offered
            eager = [each for each in offered if each.turn.action in ("invest", "produce", "export", "market")]
            partial = generator.choice(eager if eager and generator.random() < 0.7 else offered).turn
        position = position.apply(partial)
        if position.draw_due:
            position = position.draw(position.random_draw(1))


def stock(position):
    board = position.table.players[position.seat_to_move]
    return board.yen, board.coal, board.blueprints, sum(factory.goods for factory in board.factories)


def test_a_cost_is_what_the_engine_takes():
    paid = set()
    for position, partial, offered in moments():
        before = stock(preview(position, partial))
        for option in offered:
            if option.turn.action != "consolidate":
                after, cost = stock(preview(position, option.turn)), option.cost
                taken = tuple(max(0, old - new) for old, new in zip(before, after, strict=True))
                assert (cost.yen, cost.coal, cost.blueprints, cost.goods) == taken, option
                paid |= {option.turn.action} if any(taken) else set()
    assert paid >= set(names.ACTIONS) - {"consolidate"}


def test_an_obstacle_is_never_a_choice_and_every_action_is_one_or_the_other():
    kinds = set()
    for position, partial, offered in moments():
        closed = [target for target, _ in obstacles(position, partial)]
        open_places = {str(option.target) for option in offered}
        assert not open_places & set(map(str, closed))
        if partial.action is None:
            assert {each.action for each in (*closed, *(option.target for option in offered))} >= set(names.ACTIONS)
        kinds |= {target.kind for target in closed}
    assert kinds == set(TargetKind) - {TargetKind.WORKER, TargetKind.SPARE_MACHINES, TargetKind.WILD_GOODS}


def test_no_two_choices_have_one_target():
    for _, _, offered in moments():
        assert len({option.target for option in offered}) == len(offered)


def test_a_factory_has_its_whole_price_and_its_bonus():
    option = by_label(position_with(), "invest red")["Build silk-3"]
    assert (option.cost, str(option.cost)) == (Cost(yen=6000, blueprints=1), "6000 yen and 1 blueprint")
    assert option.text == "4000 yen; needs knowledge 2"
    assert option.target == Target(TargetKind.FACTORY, factory="silk-3", product="silk")


def test_a_choices_text_counts_the_movers_bonuses():
    box = components_with(
        silk_1="{ lasting = { keep_coal = 1, mines_steps = 1 }, on = { consolidate = { yen = 500 } } }"
    )
    position = position_with(box, factories=[Factory("silk-1", goods=2, machine=2)])
    assert by_label(position)["Consolidate"].text == "start afresh with 12500 yen and 3 coal"
    assert by_label(position, "mines red")["Buy 1 step for 1000 yen"].text == "the track goes from 2 to 4"
    assert by_label(position, "produce red")["Run the silk factory"].text == "makes 2 goods"


def test_a_factorys_own_ships_are_free():
    position = position_with(knowledge_step=5)
    assert str(by_label(position, "invest red lens-4")["Build a free ship in region 2"].cost) == ""
    assert by_label(position, "ships red")["Build a ship in region 2"].cost == Cost(yen=5000)


def test_wild_goods_pay_for_part_of_an_amount_or_for_all():
    position = position_with(factories=[Factory("silk-3", 1), Factory("paper-1")], wild_goods=2)
    found = [(str(option.target), option.cost) for option in options(position, "export red 2")]
    assert found == [("Silk-3", Cost(goods=1, wild_goods=1)), ("Wild goods", Cost(wild_goods=2))]
    assert list(reasons(position, "export red 2")) == ["Paper-1"]
    assert reasons(position, "export red 3")["Wild goods"] == "it takes 3 wild goods; seat 0 has 2"


def test_a_factorys_multiplier_tile_goes_on_any_achievement():
    position = position_with(components_with(silk_1="{ once = { multiplier = 2 } }"))
    assert [option.target.achievement for option in options(position, "invest red silk-1")] == list(names.ACHIEVEMENTS)
    assert not obstacles(position, "invest red silk-1")


def test_what_cannot_be_chosen_says_why():
    assert reasons(position_with(yen=4000))["Invest"] == "it costs 6000 yen; seat 0 has 4000"
    assert reasons(position_with(), "invest red")["Lens-2"].startswith("it needs knowledge 4;")
    assert list(reasons(position_with(yen=4000), "mines red")) == ["3 steps on the coal track"]
    found = reasons(position_with(factories=FACTORIES, tiles={"1a:silk": (1, 3)}), "market red")
    assert found["Silk in 1a"] == "the tile must be higher than the 3 on that slot"
    assert "Silk in 1b" not in found


@pytest.mark.parametrize(
    ("turn", "touched"),
    [
        ("upgrade coal; mines red 2", "1 step on the coal track, Mines, A red worker, 2 steps on the coal track"),
        ("export red 1=silk+paper", "Export, A red worker, Contract 1, Silk-3, Paper-1"),
        ("market red 2a:silk=3", "Market, A red worker, Silk in 2a"),
        ("consolidate yen x2 ships", "Consolidate, The yen x2 reward, The ships achievement"),
    ],
)
def test_a_turn_has_a_target_for_each_choice(turn, touched):
    position = position_with(factories=FACTORIES, blueprints=3, workers=("blue",) * 3)
    assert ", ".join(map(str, targets(position.canonical(turn), position.table.players[0]))) == touched


@pytest.mark.parametrize("name", ["standard/4p-6.txt", "scarce/4p-1.txt"])
def test_refills_say_where_the_engine_puts_a_draw(name):
    for played in reference_game(name).turns:
        due, drawn = played.before.apply(played.turn), list(played.draw)
        groups = [[list(group) for group in place] for place in (due.table.slots, due.table.rows)]
        for slot, row, workers in refills(due):
            group = groups[0][slot] if row is None else groups[1][row]
            group += [drawn.pop(0) for _ in range(workers)]
        table = due.draw(played.draw).table if played.draw else due.table
        assert [list(map(sorted, place)) for place in groups] == [
            list(map(sorted, place)) for place in (table.slots, table.rows)
        ]
