"""Games as files, seen from the page."""

import pytest

from nippon.engine import Record
from tests.helpers import OPENING
from tests.web.support import HOSTILE, expect, web_server

pytestmark = pytest.mark.slow


def consolidate(visitor):
    visitor.click('.lit[data-target="action consolidate"]')
    visitor.press("Confirm")


def test_another_device_on_another_port_shares_the_game_and_follows_the_terminal(visit, home):
    computer = visit()
    computer.start_game(HOSTILE, "Ben")
    consolidate(computer)
    with web_server() as other_port:
        phone = visit(at=other_port, device="phone")
        phone.follow("Ben")
        phone.sees_turn(2)
        consolidate(phone)
        computer.sees_turn(3)
        phone.page.close()
    (path,) = (home / "games").glob("*.txt")
    record = Record.load(path)
    assert record.names == (HOSTILE, "Ben")
    path.write_bytes(bytes(record.play("consolidate")))
    computer.sees_turn(4)


def test_a_deleted_game_leaves_every_tab_and_can_be_restored(visit):
    playing = visit()
    playing.start_game("Aiko", "Ben")
    consolidate(playing)
    lobby = visit()
    expect(lobby.page.locator(".library")).to_contain_text("Turn 2,")
    lobby.press("Delete")
    expect(playing.page.get_by_role("alert")).to_contain_text("That game was deleted")
    lobby.press("Restore")
    playing.follow("Aiko")
    playing.sees_turn(2)


def test_a_double_click_starts_one_game(visit, home):
    visitor = visit()
    visitor.button("Start the game").dblclick()
    visitor.wait()
    visitor.page.go_back()
    expect(visitor.page.locator(".library li")).to_have_count(1)


def test_files_of_any_name_open_and_a_faulty_one_says_why(visit, home):
    (home / "games").mkdir(parents=True)
    (home / "games/50% & #1+2.txt").write_text(OPENING)
    (home / "games/slip.txt").write_text(f"{OPENING}fly red\n")
    visitor = visit("analyse")
    expect(visitor.page.locator(".library-fault")).to_contain_text("unknown word 'fly'")
    visitor.page.locator(".library a").click()
    visitor.sees_turn(1)


def test_a_game_that_cannot_be_written_says_so(visit, home):
    home.write_text("a file, where the folder should be")
    visitor = visit()
    visitor.start_game("Aiko", "Ben")
    expect(visitor.page.get_by_role("alert")).to_contain_text("The game is not saved")
    home.unlink()
    consolidate(visitor)
    expect(visit(device="phone").page.locator(".library")).to_contain_text("Turn 2,")
