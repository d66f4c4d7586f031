import pytest

from nippon.engine import Components
from tests.web.support import HOSTILE, expect

pytestmark = pytest.mark.slow


def test_a_box_is_checked_as_it_is_typed_and_saved_as_the_ordinary_file(visit):
    visitor = visit("box")
    page = visitor.page
    step = page.get_by_label("tracks.coal.values[3]", exact=True)
    step.fill("four")
    expect(page.locator(".tracks .faults")).to_contain_text("tracks.coal.values[3]")
    expect(step).to_have_attribute("aria-invalid", "true")
    expect(visitor.button("Save")).to_be_disabled()
    step.fill("4")
    visitor.press("tracks.income.values: one more", "Remove factories.silk-3.once.vp")
    for factory, effect, key, typed in (
        ("silk-3", "N wild goods with each Trains action", "on.trains.wild_goods", "3"),
        ("silk-2", "Something else, which does nothing", "unmodelled", HOSTILE),
    ):
        page.get_by_label(f"Add to factories.{factory}").focus()
        page.get_by_label(f"Add to factories.{factory}").select_option(label=effect)
        page.get_by_label(f"factories.{factory}.{key}", exact=True).fill(typed)
    page.reload()
    box = Components(visitor.downloaded("Download the file"))
    numbers, usual = box.numbers, Components.shipped("stand-in-2").numbers
    assert (box.name, numbers.tracks.coal.values[3]) == ("my-box", 4)
    assert len(numbers.tracks.income.values) == len(usual.tracks.income.values) + 1
    assert (numbers.factories["silk-3"].once.vp, numbers.factories["silk-3"].on.trains.wild_goods) == (0, 3)
    assert numbers.factories["silk-2"].unmodelled == HOSTILE

    visitor.press("Save")
    visitor.choose_file("broken.toml", b"format = ")
    expect(page.get_by_role("alert")).to_contain_text("broken.toml: ")
    expect(step).to_have_value("4")
    page.get_by_role("link", name="Play", exact=True).click()
    page.get_by_label("Components").select_option("my-box (your box)")
    visitor.start_game("Aiko", "Ben")
    expect(page.locator('[data-target="factory silk-2"] title')).to_contain_text(HOSTILE)
    record = visitor.record(box)
    page.locator("nav").get_by_role("link", name="Analyse").click()
    visitor.open_record(record)
    visitor.sees_turn(1)
