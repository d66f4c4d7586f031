"""Choices, and the property that binds `refusals` to the compiled steps: refused ones, and only they, have a reason."""

import random
from collections import Counter
from dataclasses import replace
from itertools import islice, product

import pytest

from nippon.engine import Action, Factory, IllegalTurnError, Position, Turn, names
from nippon.engine.names import Achievement, RewardKind
from nippon.engine.stepping import END_TURN, UPGRADE, cursor_of, position_at, read_turns, turn_endings, walk_turn
from nippon.engine.turns.refusals import Objections
from nippon.engine.turns.turn import Delivery, Placement, Reward
from tests.engine.generators import SET_NAMES, component_set, random_table
from tests.helpers import position_with, reference_game


def positions(name, count):
    components = component_set(name)
    for seed in range(count):
        yield Position(random_table(components, 2 + seed % 3, seed, wealth=(20_000, 200_000)[seed % 2]), components)


def candidates(turn, objections):
    """Each way to make the main move one choice longer, legal or not, with the checker's reason against it."""
    numbers = objections.numbers

    def longer(field, options, reason):
        return [(replace(turn, **{field: (*getattr(turn, field), option)}), reason(option)) for option in options]

    def with_one(field, options, reason):
        return [(replace(turn, **{field: option}), reason(option)) for option in options]

    match turn:
        case Turn(action=None):
            return with_one("action", names.ACTIONS, objections.action)
        case Turn(action=Action.CONSOLIDATE, reward=None):
            return with_one(
                "reward", [Reward(*pair) for pair in product(RewardKind, names.MULTIPLIERS)], objections.reward
            )
        case Turn(reward=Reward(achievement=None)):
            covers = [replace(turn.reward, achievement=name) for name in names.ACHIEVEMENTS]
            return with_one("reward", covers, lambda reward: objections.achievement(reward.achievement))
        case Turn(action=Action.CONSOLIDATE) | Turn(steps=1 | 2 | 3):
            return []
        case Turn(worker=None):
            return with_one("worker", names.COLOURS, objections.worker)
        case Turn(action=Action.KNOWLEDGE | Action.MINES):
            return with_one("steps", (1, 2, 3), objections.track_steps)
        case Turn(action=Action.INVEST, factory=None):
            return with_one("factory", names.FACTORIES, objections.factory)
        case Turn(action=Action.PRODUCE):
            return longer("products", names.PRODUCTS, objections.product)
        case Turn(action=Action.MACHINERY):
            return longer("machines", (*names.PRODUCTS, None), objections.machine)
        case Turn(deliveries=[*done, last]) if len(last.products) < len(numbers.contract(last.contract).goods):
            amount = numbers.contract(last.contract).goods[len(last.products)]
            supplies = [(None, 0), *product(names.PRODUCTS, range(amount + 1))]
            options = [(*done, Delivery.of(last.contract, [*last.supplies, supply])) for supply in supplies]
            return with_one("deliveries", options, lambda deliveries: objections.supplier(*deliveries[-1].supplies[-1]))
        case Turn(achievement=Achievement()):
            return longer("regions", names.REGIONS, objections.site)
        case Turn(action=Action.INVEST, regions=()):
            covers = with_one("achievement", names.ACHIEVEMENTS, objections.achievement)
            return covers + longer("regions", names.REGIONS, objections.site)
        case Turn(action=Action.EXPORT):
            return longer("deliveries", map(Delivery, names.CONTRACTS), lambda new: objections.contract(new.contract))
        case Turn(action=Action.MARKET):
            slots = product(names.CITIES, names.PRODUCTS)
            options = [Placement(*slot, value) for slot in slots for value in numbers.level(slot[1]).influence]
            return longer("placements", options, objections.placement)
        case _:
            return longer("regions", names.REGIONS, objections.site)


def check_one_choice(position, turn, generator):
    choices = position.choices(turn)
    offered = {choice.turn for choice in choices}
    objections = Objections(walk_turn(position, turn).cursor, position.components.numbers, turn)
    field = "upgrades_after" if turn.action else "upgrades_before"
    judged = [] if turn.upgrades_after else candidates(turn, objections)
    if not turn.action or position.is_complete(turn):
        judged += [
            (replace(turn, **{field: (*getattr(turn, field), track)}), objections.upgrade(track))
            for track in names.TRACKS
        ]
    if any(choice.label.startswith("Send back") for choice in choices):
        assert len(choices) > 1
        return choices
    assert offered == {longer for longer, reason in judged if reason is None}
    refused = [longer for longer, reason in judged if reason is not None]
    for longer in generator.sample(refused, min(2, len(refused))):
        with pytest.raises(IllegalTurnError, match=r"^cannot [^:]*(:\w+=\d+)?: (?!None)"):
            position.choices(longer)
    return choices


def walk_every_action(position, generator):
    """Follow random choices from each first one to the end of the turn. Returns the actions that were open."""
    openings = check_one_choice(position, Turn(), generator)
    for choice in openings:
        for _ in range(14):
            onward = check_one_choice(position, choice.turn, generator)
            assert onward or choice.complete, f"{choice.turn} is a dead end"
            assert choice.complete == position.is_complete(choice.turn)
            if not onward or choice.turn.upgrades_after or choice.turn.upgrades_before:
                break
            choice = generator.choice([other for other in onward if not other.turn.upgrades_after] or onward)
    return {choice.turn.action for choice in openings}


@pytest.mark.parametrize("name", SET_NAMES)
def test_refused_choices_and_only_they_have_a_reason_on_random_tables(name):
    generator = random.Random(name)
    actions = set().union(*(walk_every_action(position, generator) for position in positions(name, 24)))
    assert len(actions - {None}) >= (10 if name in ("shipped", "scarce", "effects") else 7)


@pytest.mark.parametrize(
    "name", ["standard/2p-1.txt", "standard/4p-1.txt", "scarce/2p-1.txt", "scarce/3p-1.txt", "effects/3p-1.txt"]
)
def test_refused_choices_and_only_they_have_a_reason_along_a_game(name):
    generator = random.Random(name)
    for played in reference_game(name).turns[::8]:
        assert played.turn.action in walk_every_action(played.before, generator) or played.turn.upgrades_before


def every_turn(position, partial=""):
    for choice in position.choices(partial):
        if choice.complete:
            yield choice.turn
        yield from every_turn(position, choice.turn)


@pytest.mark.parametrize("name", ["standard/2p-2.txt", "standard/3p-2.txt", "scarce/4p-2.txt", "effects/2p-1.txt"])
def test_choices_reach_the_turn_played_and_legal_turns_has_one_for_each_outcome(name):
    checked = 0
    for played in reference_game(name).turns[::7]:
        position, turns = played.before, list(islice(every_turn(played.before), 400))
        if len(turns) < 400:
            outcomes = [position.apply(turn) for turn in position.legal_turns()]
            assert played.turn in turns
            assert Counter(outcomes) == Counter({position.apply(turn) for turn in turns})
            checked += 1
    assert checked >= 3


def test_a_step_that_is_left_out_does_not_hide_the_other_ways_to_its_ending():
    position = position_with(yen=1000, blueprints=3)
    start = cursor_of(position)

    def upgrade_first(steps, cursor, step):
        return None if steps and UPGRADE <= step < END_TURN else (*steps, step)

    endings = {read_turns(start, steps)[0]: end for steps, end in turn_endings(start, (), upgrade_first)}
    assert all(position.apply(turn) == position_at(end, position) for turn, end in endings.items())
    assert "upgrade income; mines red 1" in map(str, endings)
    assert not any(turn.upgrades_after for turn in endings)


def test_legal_turns_is_lazy():
    assert len(list(islice(position_with(blueprints=10**8, yen=10**8).legal_turns(), 50))) == 50


def test_legal_turns_keeps_an_upgrade_before_the_main_move_only_where_that_matters():
    turns = [str(turn) for turn in position_with(yen=1000, blueprints=3).legal_turns()]
    assert [turn for turn in turns if turn.startswith("upgrade")] == [
        "upgrade income; consolidate",
        "upgrade coal; consolidate",
    ]


@pytest.mark.parametrize(
    ("partial", "label"),
    [
        ("", "Knowledge"),
        ("ships", "Take a white worker"),
        ("mines red", "Buy 1 step for 1000 yen"),
        ("invest red", "Build paper-1"),
        ("invest red bento-4", "Build a free train in region 1"),
        ("ships red", "Build a ship in region 1"),
        ("produce red", "Run the silk factory"),
        ("machinery red", "Raise the silk machine"),
        ("export red", "Fulfil contract 2 (goods: 2)"),
        ("export red 2", "Deliver 2 silk"),
        ("market red", "Place a 1 on silk in 1b for 1 good"),
        ("market red 1a:silk=2", "Send back the tile on paper"),
        ("consolidate", "Take the yen x2 reward"),
        ("consolidate yen x2", "Cover yen"),
        ("mines red 1", "Upgrade income"),
    ],
)
def test_each_choice_has_a_label(partial, label):
    tiles = {"1a:paper": (1, 1), "1a:lens": (1, 1)}
    position = position_with(blueprints=3, workers=("black",) * 3, factories=[Factory("silk-1", 2)], tiles=tiles)
    assert position.choices(partial)[0].label == label
