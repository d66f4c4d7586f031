"""Menus and completion reach every turn that was played in the reference games."""

import re

import pytest

from nippon.cli.play.asking.completion import turn_completions
from nippon.cli.play.asking.menu import TurnMenu
from tests.helpers import position_with, reference_game

GAMES = ["standard/2p-4.txt", "standard/4p-6.txt", "scarce/3p-1.txt", "effects/2p-2.txt"]


@pytest.mark.parametrize("name", GAMES)
def test_completion_offers_each_word_of_each_turn(name):
    for played in reference_game(name).turns:
        notation = str(played.turn)
        for word in re.finditer(r"[^ ;]+", notation):
            offered = [text.split()[0] for text, _ in turn_completions(played.before, notation[: word.start()])]
            assert word[0] in offered, notation


def test_completion_offers_only_what_is_legal_however_it_is_typed():
    position = position_with(yen=3000, blueprints=3)
    assert [text for text, _ in turn_completions(position, "  MINES  Red ")] == ["1", "2"]
    assert [text for text, _ in turn_completions(position, "upgrade coal;m")] == ["mines"]
    assert list(turn_completions(position, "nonsense ")) == []


@pytest.mark.parametrize("name", GAMES)
def test_numbers_alone_pick_each_turn(name):
    for played in reference_game(name).turns:
        menu, turn = TurnMenu(played.before), None
        while turn is None:
            menu.view()
            choices = [str(choice.turn) for choice in played.before.choices(menu.partial)]
            onward = [number for number, text in enumerate(choices, 1) if str(played.turn).startswith(text)]
            turn = menu.take(str(max(onward, key=lambda number: len(choices[number - 1]))) if onward else "")
        assert turn == played.turn


def test_a_contract_that_was_picked_from_a_menu_goes_on_with_typed_goods():
    played = next(each for each in reference_game("effects/2p-2.txt").turns if "4=wild+paper*1" in str(each.turn))
    menu = TurnMenu(played.before)
    assert [menu.take("export yellow 4"), menu.take("wild")] == [None, None]
    assert [word for word, _ in menu.completions("pa")] == ["paper", "paper*1"]
    assert menu.take("+paper*1 6=paper*2+wild") == played.turn


def test_a_new_main_move_keeps_the_upgrades_before_it():
    menu = TurnMenu(position_with(blueprints=3))
    assert [menu.take("upgrade coal"), menu.take("ships")] == [None, None]
    assert str(menu.take("mines red 1")) == "upgrade coal; mines red 1"
