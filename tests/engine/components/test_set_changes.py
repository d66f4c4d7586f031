from nippon.engine import Components
from nippon.engine.explain.set_changes import changes_in_words

OLD = Components.default()


def test_each_kind_of_value_has_its_words():
    text = OLD.text
    for old, new in {
        "wage = 3000": "wage = 2000",
        "[2, 4, 5, 5,": "[2, 3, 5, 5,",
        "{ coal = 2 }, { blue": "{ vp = 1 }, { blue",
        "trains_need_tile = true": "trains_need_tile = false",
        "[0, 0, 0, 0, 4]": "[1, 2, 3, 4, 5]",
        "goods = [2], yen = 3000": "goods = [2, 1], yen = 5000",
        "silk-2 = { once = { goods = 1 } }": "silk-2 = {}",
    }.items():
        text = text.replace(old, new)
    assert changes_in_words(OLD.numbers, Components(text).numbers) == [
        "Costs, wage: 3000 is now 2000",
        "Tracks, coal, values, entry 2: 4 is now 3",
        "Regions, bonus, entry 2: 2 coal is now 1 VP",
        "Transport, trains need tile: true is now false",
        "Achievements, region units: 0 0 0 0 4 is now 1 2 3 4 5",
        "Contract 2: now 2+1 goods for 5000 yen, 1 income step",
        "Factory silk-2: now no bonus",
    ]
