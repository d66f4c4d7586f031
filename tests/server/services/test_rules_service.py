import json

from nippon.api import position_from_message, position_to_message, to_json, turn_from_message
from nippon.engine import Position, Record, names, turn_events
from nippon.engine.events import Scoring
from nippon.v1 import names_pb2
from tests.helpers import OPENING, position_with, reference_game, standard
from tests.server.support import OPENING_POSITION, fault_paths, refusal

GAME = reference_game("standard/2p-1.txt")
BEFORE_A_DRAW = next(played for played in GAME.turns if played.draw)


def test_a_seed_gives_the_engines_new_game_and_a_picked_seed_is_reported(client):
    game = client.new_game(3, seed=0)
    assert position_from_message(game.position) == Record.parse(game.record).position == Position.new(3, 0, standard())
    picked = client.new_game(4)
    assert client.new_game(4, seed=picked.seed) == picked != client.new_game(4)
    assert fault_paths(client.new_game, 5) == ["players"]


def test_get_position_replays_a_record_and_says_what_follows(client):
    reply = client.get_position(str(GAME))
    assert position_from_message(reply.position) == GAME.position
    assert (reply.status.finished, list(reply.status.winners)) == (True, [1])
    assert tuple(seat.total for seat in reply.score.seats) == GAME.position.vp
    for seat in reply.score.seats:
        assert seat.total == seat.earned + sum(seat.regions) + seat.unpaid_wages + sum(a.vp for a in seat.achievements)
    status = client.get_position(position_with(factories=["paper-3"])).status
    assert (len(status.bag), len(status.factories_on_offer)) == (36 - 19, 23)
    assert [outlook.yen_income for outlook in status.outlooks] == [14000, 12000]


def test_a_turn_is_built_click_by_click(client):
    turn = None
    for label in ("Invest", "Take a red worker", "Build silk-2"):
        reply = client.list_choices(OPENING_POSITION, turn)
        assert not reply.complete
        (choice,) = [choice for choice in reply.choices if choice.label == label]
        turn = choice.turn
    assert (choice.notation, choice.complete) == ("invest red silk-2", True)
    assert client.list_choices(OPENING_POSITION, turn).complete
    assert position_from_message(client.apply_turn(OPENING_POSITION, turn).position) == OPENING_POSITION.apply(
        turn_from_message(turn)
    )


def test_a_choice_has_its_cost_text_and_target_and_what_is_no_choice_has_its_reason(client):
    reply = client.list_choices(OPENING_POSITION, "invest red")
    (choice,) = [choice for choice in reply.choices if choice.target.factory == "silk-2"]
    assert json.loads(to_json(choice.target)) == {
        "place": "factory silk-2",
        "kind": "TARGET_KIND_FACTORY",
        "factory": "silk-2",
        "product": "PRODUCT_SILK",
    }
    assert (choice.cost.yen, choice.cost.blueprints, choice.text) == (6000, 1, "2 blueprints; needs knowledge 2")
    assert sorted(each.target.factory for each in (*reply.choices, *reply.obstacles)) == sorted(names.FACTORIES)
    (produce,) = [each for each in client.list_choices(OPENING_POSITION).obstacles if each.label == "Produce"]
    assert (produce.target.HasField("slot"), produce.target.slot, produce.reason) == (True, 0, "seat 0 has no factory")


def test_a_partial_turn_is_previewed_and_a_complete_one_explained(client):
    begun = client.preview_turn(OPENING_POSITION, "Ships RED")
    assert (begun.complete, begun.sentence, begun.notation) == (False, "", "ships red")
    assert (len(begun.position.slots[2].workers), begun.status.outlooks[0].wage_bill) == (2, 3000)
    done = client.preview_turn(OPENING_POSITION, "ships red 1 3")
    assert (done.position.players[0].yen, done.position.players[0].ships) == (2000, [1, 0, 1, 0])
    assert (done.complete, done.position.seat_to_move) == (True, 0)
    assert [target.region for target in done.targets] == [0, 0, 1, 3]
    (suggested,) = client.suggest(OPENING_POSITION, only_turns=[done.turn], iterations=1).suggestions
    assert (done.sentence, done.consequences) == (suggested.sentence, suggested.consequences)
    assert fault_paths(client.preview_turn, OPENING_POSITION, "ships red 1 1") == ["turn"]


def test_a_table_is_drawn_at_any_moment(client):
    def drawn(*arguments, **options):
        return {panel.name: panel.svg for panel in client.draw_board(*arguments, **options).panels}

    opening, built = drawn(OPENING_POSITION), drawn(OPENING_POSITION, "invest red silk-2")
    assert 'data-target="factory silk-2"' in opening["factories"]
    assert 'data-target="factory silk-2"' in built["seat-0"]
    assert opening["region-1"] == built["region-1"] != drawn(OPENING_POSITION, dark=True)["region-1"]
    assert drawn(GAME.position).keys() == drawn(GAME.opening).keys() == opening.keys()
    assert fault_paths(client.draw_board, GAME.position, "consolidate") == ["position"]
    assert fault_paths(client.draw_board, OPENING_POSITION, "produce") == ["turn"]


def test_a_whole_game_replays_with_the_clients_own_draws(client):
    position, events = position_to_message(GAME.turns[0].before), []
    for played in GAME.turns:
        reply = client.apply_turn(position, played.turn, draw=played.draw)
        position, events = reply.position, [*events, *reply.events]
        assert not reply.HasField("seed")
    assert position_from_message(position) == GAME.position
    kinds = {event.WhichOneof("kind") for event in events if event.text}
    assert kinds == {"row_moved", "marker_moved", "scoring", "final_laps", "workers_drawn", "game_end"}
    scorings = [event.scoring for event in events if event.HasField("scoring")]
    assert [(scoring.number, scoring.vp) for scoring in scorings] == [(1, [14, 0]), (2, [30, 26]), (3, [26, 54])]
    assert sum(region.seats[1].place_vp + region.seats[1].ship_vp for region in scorings[2].regions) == 54
    assert tuple(seat.total for seat in events[-1].game_end.score.seats) == GAME.position.vp


def test_a_seed_repeats_a_draw_and_a_record_grows(client):
    record, turn = GAME.truncated(GAME.turns.index(BEFORE_A_DRAW)), BEFORE_A_DRAW.turn
    picked = client.apply_turn(record, turn)
    assert client.apply_turn(record, turn, seed=picked.seed) == picked
    assert client.apply_turn(record.position, turn, seed=picked.seed).position == picked.position
    assert client.apply_turn(record, turn, seed=1).position != client.apply_turn(record, turn, seed=2).position
    assert Record.parse(picked.record).position == position_from_message(picked.position)
    assert len(picked.events[-1].workers_drawn.workers) == len(BEFORE_A_DRAW.draw)


def test_a_draw_can_be_left_for_a_second_call(client):
    played = BEFORE_A_DRAW
    due = client.apply_turn(played.before, played.turn, leave_draw_due=True)
    assert (due.position.draw_due, due.status.workers_to_draw) == (True, len(played.draw))
    assert "a draw of 13 workers is due" in str(refusal(client.apply_turn, due.position, "consolidate"))
    drawn = client.apply_turn(due.position, draw=played.draw)
    assert position_from_message(drawn.position) == played.before.apply(played.turn).draw(played.draw)
    assert [event.WhichOneof("kind") for event in drawn.events] == ["workers_drawn"]


def test_faults_name_their_fields(client):
    broken = position_to_message(OPENING_POSITION)
    broken.players[1].yen, broken.rows[0].workers[1] = -1, names_pb2.COLOUR_UNSPECIFIED
    assert fault_paths(client.get_position, broken) == ["position.rows[0].workers[1]", "position.players[1].yen"]
    assert fault_paths(client.list_choices, OPENING_POSITION, "invest red bulb-1") == ["partial_turn"]
    assert fault_paths(client.list_choices, GAME.position) == ["position"]
    assert fault_paths(client.apply_turn, GAME, "consolidate") == ["record"]
    assert fault_paths(client.apply_turn, OPENING_POSITION) == ["turn"]
    assert fault_paths(client.apply_turn, OPENING_POSITION, "mines red") == ["turn"]
    assert fault_paths(client.apply_turn, OPENING_POSITION, "mines red 1", draw=["red"]) == ["draw.workers"]
    assert fault_paths(client.apply_turn, BEFORE_A_DRAW.before, BEFORE_A_DRAW.turn, draw=[]) == ["draw.workers"]
    error = refusal(client.get_position, OPENING + "mines rde 1\n")
    assert str(error) == "record: line 16: unknown worker colour 'rde'; did you mean 'red'?"


def test_the_status_says_what_the_next_scoring_would_pay_and_how_soon(client):
    scorings = [
        (played, event)
        for played in GAME.turns
        for event in turn_events(played.before, played.turn)
        if isinstance(event, Scoring)
    ]
    for played, scoring in scorings:
        coming = client.preview_turn(played.before, played.turn).status.next_scoring
        assert (coming.number, coming.turns, tuple(coming.vp)) == (scoring.number, 1, scoring.vp)
    assert len(scorings) == 3
    assert client.get_position(OPENING_POSITION).status.text.endswith("the first scoring can come in 14 turns.")
    assert not client.get_position(GAME.position).status.HasField("next_scoring")


def test_every_answer_about_a_doubtful_position_warns_of_it(client):
    position = position_with(yen=2)
    replies = [
        client.get_position(position),
        client.list_choices(position),
        client.preview_turn(position, "consolidate"),
        client.apply_turn(position, "consolidate"),
        client.start_record(position),
        client.read_record(Record.from_position(position)),
        client.correct_record(OPENING, position=position),
        client.suggest(position, iterations=1),
        *client.analyze(position, iterations=1),
    ]
    assert {tuple(reply.warnings) for reply in replies} == {(f"position.{position.warnings[0]}",)}
    assert not client.get_position(OPENING_POSITION).warnings
