import pytest

from nippon.engine import IllegalTurnError, NotationError, Turn, parse_turn
from nippon.engine.turns.turn import Delivery, Placement, Reward
from tests.helpers import position_with

MEANINGS = {
    "knowledge red 2": Turn("knowledge", "red", steps=2),
    "mines blue 3": Turn("mines", "blue", steps=3),
    "invest red silk-2": Turn("invest", "red", factory="silk-2"),
    "invest red lens-4 1 3": Turn("invest", "red", factory="lens-4", regions=(1, 3)),
    "produce grey silk bento": Turn("produce", "grey", products=("silk", "bento")),
    "machinery white silk silk spare": Turn("machinery", "white", machines=("silk", "silk", None)),
    "ships red 1 3": Turn("ships", "red", regions=(1, 3)),
    "trains red 2": Turn("trains", "red", regions=(2,)),
    "export black 1=silk+paper 3=bento": Turn(
        "export", "black", deliveries=(Delivery(1, ("silk", "paper")), Delivery(3, ("bento",)))
    ),
    "market red 2a:silk=3 2b:bento=4": Turn(
        "market", "red", placements=(Placement("2a", "silk", 3), Placement("2b", "bento", 4))
    ),
    "market red 2a:silk=3/lens": Turn("market", "red", placements=(Placement("2a", "silk", 3, "lens"),)),
    "consolidate": Turn("consolidate"),
    "consolidate coal x3 ships": Turn("consolidate", reward=Reward("coal", 3, "ships")),
    "consolidate extra x2": Turn("consolidate", reward=Reward("extra", 2)),
    "upgrade income; consolidate; upgrade coal": Turn(
        "consolidate", upgrades_before=("income",), upgrades_after=("coal",)
    ),
    "": Turn(),
    "upgrade knowledge": Turn(upgrades_before=("knowledge",)),
    "ships": Turn("ships"),
    "export red 5": Turn("export", "red", deliveries=(Delivery(5),)),
}


@pytest.mark.parametrize(("line", "turn"), MEANINGS.items())
def test_whole_and_partial_turns_are_read_and_written(line, turn):
    assert (parse_turn(line), str(turn)) == (turn, line)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Invest RED Silk-2", "invest red silk-2"),
        ("\tships\tred  1\u00a03 ", "ships red 1 3"),
        ("ships red 1, 3", "ships red 1 3"),
        ("ship red 1", "ships red 1"),
        ("export gray 1 = silk + paper", "export grey 1=silk+paper"),
        ("market red 2A : silk = 3 / lens", "market red 2a:silk=3/lens"),
        ("upgrade coal ;consolidate;", "upgrade coal; consolidate"),
        ("consolidate coal \u00d73 ships", "consolidate coal x3 ships"),
        ("consolidate blueprint X 3 ships", "consolidate blueprints x3 ships"),
        ("consolidate coal 3x ships", "consolidate coal x3 ships"),
        ("invest red silk \u2013 2", "invest red silk-2"),
        ("invest red silk2", "invest red silk-2"),
        ("\uff4d\uff49\uff4e\uff45\uff53\u3000red\u200b \uff12", "mines red 2"),
        ("mines red 2  # a comment; upgrade coal", "mines red 2"),
    ],
)
def test_a_turn_reads_as_people_type_it(typed, clean):
    assert str(parse_turn(typed)) == clean


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("knowlege red 1", "unknown move 'knowlege'; did you mean 'knowledge'?"),
        ("mines rde 1", "unknown worker colour 'rde'; did you mean 'red'?"),
        ("mines 1", "unknown worker colour '1'; expected white, yellow, red, blue, grey or black"),
        ("produce red slik", "unknown product 'slik'; did you mean 'silk'?"),
        ("invest red papr-2", "unknown factory 'papr-2'; did you mean 'paper-2'?"),
        ("invest red silk 2", "unknown factory 'silk'; the silk factories are silk-1 to silk-4"),
        ("invest red silk-5", "unknown factory 'silk-5'; the silk factories are silk-1 to silk-4"),
        ("upgrade incom; consolidate", "unknown track 'incom'; did you mean 'income'?"),
        ("consolidate coal x3 shps", "unknown achievement 'shps'; did you mean 'ships'?"),
        ("consolidate coal x6 ships", "expected a multiplier from x2 to x5, not 'x6'"),
        ("consolidate coal", "a reward is a kind, a multiplier and an achievement, as in 'consolidate coal x3 ships'"),
        ("mines red 4", "mines buys 1, 2 or 3 steps, not '4'"),
        ("ships red 5", "unknown region '5'; expected 1, 2, 3 or 4"),
        ("export red 9=silk", "expected a contract from 1 to 8 and its factories, like 1=silk+paper, not '9=silk'"),
        ("market red 2a:silk", "expected a city, a product and a tile's value, like 2a:silk=3, not '2a:silk'"),
        ("consolidate upgrade coal", "put ';' before 'upgrade', as in 'consolidate; upgrade coal'"),
        ("consolidate; mines red 1", "a turn has one main move, but this has consolidate and mines"),
        ("mines \x1b[2Jred", "unknown worker colour '\\x1b[2jred'; did you mean 'red'?"),
        ("a" * 4001, "a turn may have at most 4000 characters, not 4001"),
    ],
    ids=lambda text: text[:30],
)
def test_a_malformed_turn_is_refused_with_what_would_be_right(typed, message):
    with pytest.raises(NotationError) as caught:
        parse_turn(typed)
    assert str(caught.value) == message


@pytest.mark.parametrize(
    ("turn", "message"),
    [
        (Turn("mines", "red", steps=1, regions=(1,)), "mines takes worker and steps, but no regions"),
        (Turn("consolidate", "red"), "consolidate takes reward, but no worker"),
        (Turn(worker="red"), "a turn with worker needs an action"),
        (Turn("mines", steps=1), "'mines' is incomplete: it needs a worker's colour"),
        (Turn("invest", "red", regions=(1,)), "'invest red' is incomplete: it needs a factory"),
        (Turn("mines", "red", steps=-1), "unknown number of steps '-1'; expected 1, 2 or 3"),
        (Turn(upgrades_after=("coal",)), "the turn is empty: it needs a main move"),
    ],
)
def test_no_field_of_a_structured_turn_is_ignored(turn, message):
    with pytest.raises(IllegalTurnError, match=message):
        position_with(blueprints=3).choices(turn)
