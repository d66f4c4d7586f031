"""The table of effects against the compiled rules, the words and the manual."""

from pathlib import Path

import pytest

from nippon.engine import ComponentsError, Factory
from nippon.engine.components.effects import EFFECTS, GAINS, TRIGGERS, Effects
from nippon.engine.explain.words import effects_text
from tests.engine.support import changed, workers
from tests.helpers import position_with, standard

MANUAL = (Path(__file__).parents[3] / "docs/rules.md").read_text(encoding="utf-8")
every_effect = pytest.mark.parametrize("effect", EFFECTS, ids=lambda effect: f"{effect.group}.{effect.key}")


def what_follows(bonus):
    """The boards and scores after silk-1 is built, and after each action of its owner."""
    box = changed({"factories.silk-1": bonus})
    board = {"ships": (1, 0, 1, 0), "trains": (1, 0, 0, 2), "workers": workers("black"), "tiles": {"1a:lens": (0, 7)}}
    building = position_with(box, **board)
    owning = position_with(box, factories=[Factory("silk-1", 2)], **board)
    turns = ["knowledge red 1", "mines red 1", "produce red silk", "machinery red silk", "ships red 2", "consolidate"]
    ends = [owning.apply(turn) for turn in (*turns, "export red 2=silk", "market red 1a:silk=1")]
    ends.append(position_with(box, factories=["silk-1"], coal=0).apply("consolidate"))
    builds = ["invest red silk-1", *(choice.turn for choice in building.choices("invest red silk-1"))]
    ends += [building.apply(turn) for turn in builds if building.is_complete(turn)]
    return [(end.table.players[0], end.region_scores(), end.scores()) for end in ends]


def test_every_effect_does_something_of_its_own():
    bonuses = [{}, *({effect.group: {effect.key: 2}} for effect in EFFECTS)]
    outcomes = {repr(what_follows(bonus)): bonus for bonus in bonuses}
    assert list(outcomes.values()) == bonuses


@every_effect
def test_every_effect_has_its_range_and_its_row_in_the_manual(effect):
    def effects(amount):
        return Effects.model_validate({effect.group: {effect.key: amount}})

    assert effects_text(effects(effect.least)).startswith(effect.text(effect.least))
    assert str(effect.most) in effects_text(effects(effect.most))
    for amount in {-1, effect.least - 1, effect.most + 1} - {0}:
        with pytest.raises(ValueError, match=effect.key):
            effects(amount)
    rows = MANUAL.partition("| `lasting` |")[2 if effect.group == "lasting" else 0].rpartition("## 7.")[2]
    assert any(f"`{effect.key}`" in row.split("|")[1] for row in rows.splitlines() if row.startswith("|"))


def test_every_trigger_has_words_of_its_own():
    bonuses = [
        {name: {action: {gain.key: 2}}} for name, actions in TRIGGERS.items() for action in actions for gain in GAINS
    ]
    assert len({effects_text(Effects.model_validate(bonus)) for bonus in bonuses}) == len(bonuses) == 18 * 8
    mixed = {"once": {"multiplier": 2}, "on": {"trains": {"vp": 1, "wild_goods": 2}}, "each": {"market": {"coal": 1}}}
    assert effects_text(Effects.model_validate(mixed)) == (
        "an x2 tile when built, +1 VP and 2 wild goods with each Trains action, +1 coal per tile placed"
    )


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        ("factories.silk-1.once.multiplier", 1, "must be 2 to 5, or left out, not 1"),
        ("factories.silk-1.once", {"ships": 1, "multiplier": 2}, "may give ships or multiplier, but not both"),
        ("factories.silk-1.each.invest", {"vp": 1}, "unknown key 'invest'"),
        ("factories.silk-1.on.train", {"vp": 1}, "did you mean 'trains'?"),
        ("factories.silk-1.on.trains.goods", 1, "unknown key 'goods'"),
        ("end.tie", "lats", "unknown rule for a tie 'lats'; did you mean 'last'?"),
    ],
)
def test_a_faulty_effect_is_refused_by_its_key(path, value, fault):
    with pytest.raises(ComponentsError) as caught:
        changed({path: value})
    [found] = caught.value.faults
    assert (found.path, fault in found.reason) == (path, True), found


def test_what_does_nothing_leaves_the_fingerprint_as_it_is():
    idle = {"factories.silk-1.on.trains.vp": 0, "factories.silk-2.each.market": {}, "end.tie": "share"}
    assert changed(idle).fingerprint == standard().fingerprint
    real = [{}, {"end.tie": "last"}, {"factories.silk-1.on.trains.vp": 1}, {"factories.silk-1.each.trains.vp": 1}]
    assert len({changed(change).fingerprint for change in real}) == len(real)
