import re

import pytest

from nippon.advice import advise
from nippon.advice.reasons import Reasoner
from nippon.engine import Factory, Record, parse_turn
from nippon.engine.people import People
from nippon.search import ExpectedVp, Query, Searcher, Suggestion
from nippon.search.forecasts import TO_COME
from tests.helpers import components_with, position_with, reference_game

PEOPLE = People(("", "Aiko"), you=0)
CLOCKS = {"factories": [Factory("clock-1", 3)]}


def line(*turns, **vp):
    """A suggestion whose forecast gives seat 0 these VP, and nobody any others."""
    parts = tuple(ExpectedVp(source, (vp.get(source, 0), 0)) for source in TO_COME)
    turns = tuple(map(parse_turn, turns))
    return Suggestion(turns[0], 1, (0.5, 0.5), (100, 100), turns, parts)


def why(position, better, worse, more_lead=7):
    return " ".join(Reasoner(position, PEOPLE).why_better(better, "It", worse, "your turn", more_lead).sentences)


def test_a_place_gets_its_vp_only_if_the_forecast_is_sure_of_the_regions():
    position = position_with(**CLOCKS, yen=0, coal=0, tiles={"2a:bento": (1, 3)})
    sure, unsure = (why(position, line("market red 2b:clock=7", regions=vp), line("consolidate")) for vp in (9.3, 4))
    assert sure == (
        "It takes second place in region 2 from Aiko, worth 7 VP at the next scoring. "
        "The gain over your turn should be 7 VP by the end: 9 VP from region places, less 2 VP elsewhere."
    )
    assert unsure == "It takes second place in region 2 from Aiko."


@pytest.mark.parametrize(
    ("table", "better", "worse", "reason"),
    [
        (
            {"factories": ["silk-1"], "yen": 5000, "coal": 2},
            ["produce red silk"],
            ["consolidate"],
            "It makes 1 silk. Your turn discards 5000 yen and 2 coal.",
        ),
        (
            {},
            ["knowledge red 3", "consolidate", "invest red silk-1"],
            ["ships red 1 2"],
            "It raises your knowledge to 3, enough for a silk or paper factory. "
            "Your turn leaves 2000 yen, too little to build a silk factory next.",
        ),
        (
            {"workers": ("red",)},
            ["mines red 2"],
            ["mines blue 2"],
            "It takes a red worker, which adds nothing to your wages. "
            "Your turn adds 3000 yen to your wages with a blue worker.",
        ),
        (
            {},
            ["invest red silk-3"],
            ["invest red silk-2"],
            "It gets the silk-3 factory (bonus: 4000 yen), "
            "while your turn gets the silk-2 factory (bonus: 2 blueprints).",
        ),
        (
            {"factories": ["silk-1"], "yen": 10000},
            ["machinery red silk silk", "consolidate", "produce red silk"],
            ["mines red 2"],
            "It adds machines that make 2 more silk with every run. The plan is to produce silk next.",
        ),
    ],
)
def test_a_reason_names_what_is_on_the_table(table, better, worse, reason):
    assert why(position_with(**table), line(*better), line(*worse)) == reason


def test_amounts_come_from_the_set():
    position = position_with(components_with(wage=2500), workers=("red",))
    assert "adds 2500 yen to your wages" in why(position, line("mines red 2"), line("mines blue 2"))


@pytest.mark.parametrize(
    ("forecast", "account"),
    [
        ({"contracts": 7.2}, "7 VP by the end, all from contracts."),
        ({"contracts": 6.4, "ships": 5}, "7 VP by the end: 6 VP from contracts and 1 VP elsewhere."),
        (
            {"contracts": 12, "achievement_coal": -8, "ships": 6.5},
            "7 VP by the end: 12 VP from contracts and 3 VP elsewhere, less 8 VP on the coal achievement.",
        ),
        ({"contracts": 6, "achievement_coal": -8}, "7 VP by the end: 6 VP from contracts and 1 VP elsewhere."),
        ({"contracts": 5, "achievement_coal": 5.9, "regions": 7}, ""),
        ({"contracts": -20}, ""),
    ],
)
def test_the_parts_that_are_sure_add_up_with_a_remainder(forecast, account):
    reason = why(position_with(), line("mines red 2", **forecast), line("knowledge red 2"))
    assert reason.partition("The gain over your turn should be ")[2] == account


def test_in_a_seats_last_turn_its_own_vp_are_exact():
    table = {"marker": 8, "final_turns_left": 2}
    position = position_with(factories=[Factory(f"{each}-1", 1) for each in ("silk", "paper", "lens")], table=table)
    turns = ["export red 5=silk+paper+lens", "mines red 1"]
    advice = advise(position, Searcher().search(Query(position, iterations=300, seed=1, only_turns=turns)))
    assert advice.choices[0].reason == (
        "It fulfils contract 5 for 5 VP. The gain over the second choice should be 5 VP by the end, all from contracts."
    )


def test_the_last_turn_of_a_game_is_told_as_a_result():
    last = reference_game("standard/2p-1.txt").turns[-1]
    advice = advise(last.before, Searcher().search(Query(last.before, iterations=300, seed=1)))
    assert re.fullmatch(r"This ends the game: .* wins?\. You end \d+ VP (ahead of|behind) seat \d\.", advice.summary)


def test_two_turns_within_the_noise_are_too_close_to_call():
    position = Record.new(2, 1).position
    colours = sorted(set(position.table.slots[2]))[:2]
    turns = [*(f"mines {colour} 2" for colour in colours), "consolidate"]
    first, second, third = advise(
        position, Searcher().search(Query(position, iterations=600, seed=1, only_turns=turns))
    ).choices
    assert (first.too_close_to_call, second.too_close_to_call, third.too_close_to_call) == (True, True, False)
    assert second.reason.startswith("Too close to call against the first choice. This turn takes a ")
    assert third.reason.startswith("The first choice ")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["standard/2p-2.txt", "scarce/3p-1.txt", "effects/4p-1.txt", "effects/2p-2.txt"])
def test_every_reason_of_a_game_is_short_and_has_units_and_adds_up(name):
    searcher, accounts = Searcher(memory_mib=16), 0
    for played in reference_game(name).turns:
        result = searcher.search(Query(played.before, iterations=150, seed=1))
        choices = advise(played.before, result).choices
        for reason in (each.reason for each in choices if len(choices) > 1):
            assert re.fullmatch(r"[A-Z][^.]+\.( [A-Z][^.]+\.)?", reason), reason
            if account := re.search(r"The gain over \D+(\d+) VP[^:]*: (.*?)(, less .*)?\.$", reason):
                more, less = (sum(map(int, re.findall(r"(\d+) VP", part or ""))) for part in account.groups()[1:])
                assert more - less == int(account[1]), reason
                accounts += 1
    assert accounts > 10
