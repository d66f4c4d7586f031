from dataclasses import replace

import pytest

from nippon.engine import Action, Colour, Cover, Factory, Turn
from nippon.engine.components.effects import Effects, Lasting, Once
from nippon.engine.events import Scoring, turn_events
from nippon.engine.explain import explain
from nippon.engine.explain.clock import next_scoring
from nippon.engine.explain.words import effects_text
from tests.helpers import components_with, position_with, reference_game

FACTORIES = [Factory("silk-3", 3), Factory("paper-1", 1)]


def facts(position, turn):
    consequences = explain(position, turn).consequences
    return {(each.kind, each.seat, each.subject): (each.before, each.after, each.text) for each in consequences}


@pytest.mark.parametrize(
    ("turn", "sentence"),
    [
        ("invest red lens-2", "Build the lens-2 factory (bonus: 2000 yen off machines) with a red worker"),
        (
            "invest red lens-4 1 3",
            "Build the lens-4 factory (bonus: 2 free ships) and ships in regions 1 and 3 with a red worker",
        ),
        ("mines blue 1", "Buy 1 coal step with a blue worker"),
        ("trains grey 2", "Build a train in region 2 with a grey worker"),
        ("produce red silk paper", "Produce silk and paper with a red worker"),
        ("machinery red silk silk", "Buy 2 machine steps for silk with a red worker"),
        ("export red 1=silk+paper", "Export 1 silk and 1 paper for contract 1 with a red worker"),
        ("market red 2a:silk=3", "Place a 3 on silk in 2a with a red worker"),
        ("upgrade coal; upgrade coal; consolidate", "Upgrade coal twice, then consolidate"),
    ],
)
def test_sentences(turn, sentence):
    assert (
        explain(position_with(factories=FACTORIES, knowledge_step=5, coal=4, blueprints=6), turn).sentence == sentence
    )


def test_costs_wages_and_reward_come_from_the_components():
    found = facts(position_with(components_with(transport=4000, wage=2500), workers=("blue", "blue")), "ships red 1 2")
    assert found["yen", 0, ""] == (12000, 4000, "Costs 8000 yen, leaving 4000")
    assert found["wage_bill", 0, ""] == (2500, 5000, "The next wage bill rises from 2500 to 5000 yen")
    assert found["reward", 0, ""] == (0, 2, "The next reward can be x2")
    assert ("coal", 0, "") not in found


def test_a_turn_made_of_lists_is_explained_like_its_notation():
    position = position_with()
    assert explain(position, Turn(Action.SHIPS, Colour.RED, regions=[1])) == explain(position, "ships red 1")


def test_a_cost_that_is_partly_paid_back_says_so():
    assert facts(position_with(), "invest red silk-3")["yen", 0, ""][2] == "Costs 2000 yen net, leaving 10000"


def test_consolidate_tells_discards_income_and_wages_even_if_they_cancel():
    position = position_with(yen=12000, blueprints=3, workers=("red", "blue", "blue"))
    found = facts(position, "upgrade income; consolidate yen x2 ships")
    assert found["yen", 0, ""] == (
        12000,
        12000,
        "Discards 12000 yen and takes 18000, pays 6000 in wages, leaving 12000",
    )
    assert found["achievement", 0, "ships"][:2] == (1, 2)


def test_wild_goods_are_counted_and_netted():
    box = components_with(silk_1="{ on = { export = { wild_goods = 1 }, trains = { wild_goods = 1, yen = 1000 } } }")
    position = position_with(box, factories=[Factory("silk-1", 1)], wild_goods=2)
    assert facts(position, "export red 2=wild")["wild_goods", 0, ""] == (2, 1, "Costs 1 wild good net, leaving 1")
    found = facts(position, "trains red 1")
    assert found["wild_goods", 0, ""] == (2, 3, "Gains 1 wild good, making 3")
    assert found["yen", 0, ""][2] == "Costs 4000 yen net, leaving 8000"


def test_consolidate_tells_kept_coal_and_a_triggers_gains():
    box = components_with(silk_1="{ lasting = { keep_coal = 2 }, on = { consolidate = { yen = 1000, vp = 1 } } }")
    found = facts(position_with(box, factories=["silk-1"], coal=3, workers=("red",)), "consolidate")
    assert found["coal", 0, ""] == (3, 4, "Discards 1 coal and takes 2, beside 2 kept")
    assert found["yen", 0, ""][2] == "Discards 12000 yen and takes 13000, pays 3000 in wages, leaving 10000"
    assert found["vp", 0, ""][2] == "Gains 1 VP"


def test_a_factorys_tile_multiplies_an_achievement():
    box, rewards = components_with(silk_1="{ once = { multiplier = 2 } }"), ((1, 1, 1),) * 4
    position = position_with(box, achievements=(Cover("yen", 3),), table={"rewards": rewards})
    text = "The yen achievement pays x6, for 1 unit so far"
    assert facts(position, "invest red silk-1 yen")["achievement", 0, "yen"] == (3, 6, text)


def test_the_score_if_ended_is_that_of_the_positions_before_and_after():
    for played in reference_game("effects/3p-1.txt").turns:
        seat, after = played.before.seat_to_move, played.before.apply(played.turn)
        totals = played.before.scores()[seat].total, after.scores()[seat].total
        assert facts(played.before, played.turn).get(("score_if_ended", seat, ""), totals[:1] * 2)[:2] == totals


def test_ranks_change_for_every_seat():
    position = position_with(factories=FACTORIES, tiles={"1a:paper": (1, 2), "1b:clock": (1, 5), "1b:bulb": (1, 6)})
    assert ("rank", 1, "1") not in facts(position, "market red 1a:silk=3")
    found = facts(position_with(factories=FACTORIES, tiles={"1a:silk": (1, 2)}), "market red 1a:silk=3")
    assert found["rank", 0, "1"] == (0, 2, "Seat 0 becomes second in region 1")
    assert found["rank", 1, "1"] == (2, 0, "Seat 1 becomes unranked in region 1")
    assert found["goods", 0, "silk"][:2] == (3, 0)


def test_only_the_shortest_slot_brings_a_scoring_nearer():
    slots = (("red",), ("white", "blue"), ("red", "blue"), ("red", "grey"), ("black", "grey"))
    position = position_with(table={"slots": slots, "rows": ((), ()), "marker": 2})
    assert facts(position, "knowledge red 1")["scoring_distance", 0, "1"] == (1, 0, "Brings the first scoring now")
    assert ("scoring_distance", 0, "1") not in facts(position, "mines red 1")
    earlier = type(position)(replace(position.table, marker=1))
    assert facts(earlier, "knowledge red 1")["scoring_distance", 0, "1"][:2] == (8, 7)


@pytest.mark.parametrize("name", ["standard/2p-1.txt", "standard/4p-6.txt", "standard/2p-stalled.txt"])
def test_no_scoring_comes_sooner_than_it_was_said_to(name):
    turns = reference_game(name).turns
    scored_at = {
        event.number: index + 1
        for index, played in enumerate(turns)
        for event in turn_events(played.before, played.turn)
        if isinstance(event, Scoring)
    }
    for index, played in enumerate(turns):
        number, distance = next_scoring(played.before)
        actual = scored_at.get(number, len(turns)) - index
        assert 1 <= distance <= actual
        assert actual > 1 or distance == 1


@pytest.mark.parametrize("name", ["standard/3p-2.txt", "scarce/2p-1.txt"])
def test_the_consequences_add_up_to_the_game(name):
    record = reference_game(name)
    yen = [board.yen for board in record.opening.table.players]
    for played in record.turns:
        for each in explain(played.before, played.turn).consequences:
            if each.kind == "yen":
                assert each.before == yen[each.seat]
                yen[each.seat] = each.after
    assert "Ends the game" in [each.text for each in explain(played.before, played.turn).consequences]


def test_every_effect_has_words_of_its_own():
    effects = [Effects(once=Once(**{key: 2})) for key in Once.model_fields]
    effects += [Effects(lasting=Lasting(**{key: 2})) for key in Lasting.model_fields]
    assert len({effects_text(each) for each in effects}) == len(effects)
