import pytest

from nippon.api import Client, position_to_message
from nippon.engine import Position
from nippon.v1.advisor_pb2 import EvaluateRequest
from nippon.v1.advisor_pb2_grpc import AdvisorServiceStub
from tests.helpers import components_with, reference_game
from tests.server.support import OPENING_POSITION, endless_searches, fault_paths, own_channel, post, serving

GAME = reference_game("standard/2p-1.txt")


def with_a_lead_of(vp, position):
    message = position_to_message(position)
    message.players[1].vp += vp
    return message


def test_a_position_gets_the_figures_of_its_best_turn(client):
    (evaluation,) = client.evaluate(GAME, after_turn=30).evaluations
    best = client.suggest(GAME, after_turn=30, iterations=400, seed=0, max_suggestions=1).suggestions[0]
    assert (evaluation.win_probability, evaluation.expected_vp) == (best.win_probability, best.expected_vp)
    assert (evaluation.turns_played, evaluation.iterations, evaluation.finished) == (30, 400, False)


def test_every_turn_runs_from_the_start_to_the_result(client):
    evaluations = client.evaluate(GAME, every_turn=True, iterations=20).evaluations
    assert [each.turns_played for each in evaluations] == list(range(len(GAME.turns) + 1))
    assert all(sum(each.win_probability) == pytest.approx(1) for each in evaluations)
    assert evaluations[17] == client.evaluate(GAME, after_turn=17, iterations=20).evaluations[0]
    end = evaluations[-1]
    assert (end.finished, end.decided, tuple(end.expected_vp)) == (True, True, GAME.position.vp)
    assert end.win_probability[GAME.position.winners[0]] == 1
    assert not any(each.finished for each in evaluations[:-1])


def test_a_draw_that_is_due_is_averaged_over(client):
    played = next(each for each in GAME.turns[20:] if each.draw)
    due = played.before.apply(played.turn)
    (before,), (after,) = (client.evaluate(each).evaluations for each in (due, due.draw(played.draw)))
    assert (before.turns_played, before.iterations) == (played.number, 400)
    assert before.expected_vp == pytest.approx(after.expected_vp, abs=15)


def test_only_a_lead_that_was_searched_decides_a_game(client):
    late = GAME.turns[-8].before
    assert not client.evaluate(OPENING_POSITION).evaluations[0].decided
    (sure,), (glanced,) = (client.evaluate(with_a_lead_of(300, late), iterations=n).evaluations for n in (400, 4))
    assert (sure.decided, glanced.decided) == (True, False)
    assert min(sure.win_probability[1], glanced.win_probability[1]) > 0.99


def test_a_set_that_the_network_may_misjudge_is_not_called_decided(server):
    components = components_with(wage=90_000, factory=500)
    with Client(server.address, components=components) as client:
        reply = client.evaluate(with_a_lead_of(5000, Position.new(2, 1, components)))
    assert reply.evaluations[0].win_probability[1] > 0.99
    assert not reply.evaluations[0].decided
    assert any("misjudge" in warning for warning in reply.warnings)


def test_it_passes_long_searches():
    with serving() as server, endless_searches(server, 2), Client(server.address) as client:
        assert len(client.evaluate(GAME, after_turn=5, every_turn=True).evaluations) == 6


def test_what_it_cannot_use_is_refused(server, client):
    assert fault_paths(client.evaluate, OPENING_POSITION, every_turn=True) == ["every_turn"]
    reply = post(server, "AdvisorService/Evaluate", {"record": str(GAME), "budget": {"clock_ms": 1000}})
    assert reply.json()["message"].startswith("budget.clock_ms: ")
    with own_channel(server) as channel:
        assert "a position or a record" in AdvisorServiceStub(channel).Evaluate.future(EvaluateRequest()).details()
