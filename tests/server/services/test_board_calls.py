"""What the service does for a board that is clicked on: routes, drafts, known panels and the tree of variations."""

import pytest

from nippon.api.messages.positions import position_to_message
from nippon.engine import NipponError, Record
from nippon.server.services.catalogue import Catalogue
from nippon.server.services.rules.choices import draw_board
from nippon.v1 import rules_pb2
from tests.helpers import OPENING, reference_game
from tests.server.support import fault_paths

START = Record.parse(OPENING)
GAME = reference_game("standard/2p-1.txt").truncated(4)


def ends(response):
    return {route.choices[-1].notation for route in response.routes}


def test_a_piece_is_reached_with_each_action_and_worker_that_can_take_it(client):
    position, slots = START.position, START.position.table.slots
    factory = client.list_choices(position, toward="factory silk-2")
    assert ends(factory) == {f"invest {colour} silk-2" for colour in slots[1]}
    assert [len(route.choices) for route in factory.routes] == [3] * len(set(slots[1]))
    assert ends(client.list_choices(position, "invest", toward="factory silk-2")) == ends(factory)
    worker = slots[2][0]
    assert ends(client.list_choices(position, toward=f"worker 2 {worker}")) == {f"mines {worker}", f"ships {worker}"}
    assert not client.list_choices(position, "mines", toward="factory silk-2").routes


def test_a_city_is_reached_with_every_tile_that_fits(client):
    played = next(each for each in reference_game("standard/2p-1.txt").turns if each.turn.placements)
    tile = played.turn.placements[0]
    found = ends(client.list_choices(played.before, toward=f"city_slot {tile.city} {tile.product}"))
    assert f"market {played.turn.worker} {tile.city}:{tile.product}={tile.value}" in found


def test_a_piece_out_of_reach_says_why(client):
    for place, label, reason in (("factory bulb-1", "Bulb-1", "knowledge"), ("contract 1", "Export", "contract")):
        response = client.list_choices(START.position, toward=place)
        assert [(each.label, reason in each.reason) for each in response.obstacles] == [(label, True)]
        assert not response.routes
    for place in ("moon", "factory", "worker 1 red red red"):
        assert fault_paths(client.list_choices, START.position, toward=place) == ["toward"]


def test_only_the_panels_that_changed_are_sent_again(client):
    tags = [panel.tag for panel in client.draw_board(START.position).panels]
    again = client.draw_board(START.position, "knowledge red 1", known_tags=tags).panels
    assert {panel.name for panel in again if panel.svg} == {"actions", "seat-0"}
    assert all(panel.svg for panel in client.draw_board(START.position, dark=True, known_tags=tags).panels)


def test_one_call_answers_a_click(client):
    both = {"with_table": True, "with_choices": True}
    start, begun = client.draw_board(START.position, **both), client.draw_board(START.position, "mines", **both)
    assert (start.standing, start.choices) == (client.get_position(START.position), client.list_choices(START.position))
    assert begun.preview == client.preview_turn(START.position, "mines")
    assert begun.choices == client.list_choices(START.position, "mines")
    assert not client.draw_board(reference_game("standard/2p-1.txt").position, **both).HasField("choices")


def test_a_table_that_is_half_entered_is_drawn():
    draft, catalogue = position_to_message(START.position), Catalogue(())
    del draft.cities[0].slots[1:], draft.slots[0].workers[:]
    draft.players[1].coal_step, draft.players[1].yen, draft.rewards[0].yen = 99, -5, 50
    drawn = {panel.name: panel.svg for panel in draw_board(rules_pb2.DrawBoardRequest(draft=draft), catalogue).panels}
    assert drawn["region-1"].count(">?<") == 3
    assert ">-5<" in drawn["seat-1"]
    draft.cities[1].slots[0].tile.seat = 7
    with pytest.raises(NipponError, match="draft: a tile's seat must be from 0 to 1"):
        draw_board(rules_pb2.DrawBoardRequest(draft=draft), catalogue)


def outline(variations):
    return [(each.after_turn, [turn.notation for turn in each.turns], outline(each.variations)) for each in variations]


def test_lines_grow_into_a_tree_and_are_pruned_without_touching_the_game(client):
    def changed(record, **change):
        return client.correct_record(record, **change).record

    def read(record):
        return client.read_record(record, whole_variations=True).variations

    first = GAME.after_turn(1).play("consolidate", "waits")
    turn = str(next(each for each in first.position.legal_turns() if each.worker))
    text = str(GAME)
    for line in (
        first,
        first.play("consolidate"),
        first.play(turn),
        first,
        GAME.after_turn(2),
        GAME.play("consolidate"),
    ):
        text = changed(text, add_line=line)
    assert outline(read(text)) == [(1, ["consolidate"] * 2, [(2, [turn], [])]), (4, ["consolidate"], [])]
    assert (Record.parse(text), text.count("# waits")) == (GAME, 1)
    assert f"\n  variation\n    {turn}\n  end\n  consolidate\nend\n" in text
    assert Record.parse(read(text)[0].variations[0].record) == first.play(turn)

    text = changed(text, remove_line=read(text)[0].variations[0].record)
    assert outline(read(text))[0] == (1, ["consolidate"] * 2, [])
    for variation in read(text):
        text = changed(text, remove_line=variation.record)
    assert text.splitlines()[1:] == str(GAME).splitlines()[1:]
    assert fault_paths(changed, text, remove_line=first) == ["remove_line"]
    assert fault_paths(changed, text, add_line=Record.new(2, 5, GAME.position.components)) == ["add_line"]


def test_one_move_is_taken_back_at_a_time(client):
    game = START.play("knowledge red 1").fix("seat 0 yen 500")
    once = client.correct_record(game, take_back_moves=1)
    assert (once.turns_dropped, Record.parse(once.record)) == (0, START.play("knowledge red 1"))
    assert client.correct_record(once.record, redo=True).record == str(game)
    assert fault_paths(client.correct_record, game, take_back_moves=9) == ["take_back_moves"]
