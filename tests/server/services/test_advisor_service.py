import asyncio
from importlib.metadata import version

import grpc
import pytest

from nippon.advice.review import Review, summarise
from nippon.api import (
    AsyncClient,
    ServiceError,
    result_from_response,
    turn_from_message,
    verdict_from_message,
)
from nippon.api.errors import RequestError
from nippon.engine import parse_turn
from nippon.engine.explain import explain
from nippon.engine.people import NAMELESS, People
from nippon.search import LEVELS, Network, Searcher, suggest
from nippon.v1 import advisor_pb2 as pb
from tests.helpers import reference_game, scarce
from tests.server.support import FOR_EVER_MS, OPENING_POSITION, fault_paths, metric, refusal, wait_until

GAME = reference_game("standard/2p-1.txt")
MIDDLE = GAME.truncated(30)


def notations(reply):
    return [suggestion.notation for suggestion in reply.suggestions]


def test_one_seed_gives_the_local_answer_from_a_record_or_a_position(client):
    local = suggest(MIDDLE.position, iterations=500, seed=0)
    for game in (MIDDLE, MIDDLE.position):
        reply = client.suggest(game, iterations=500, seed=0)
        assert result_from_response(reply).suggestions == local.suggestions
        assert (reply.stats.iterations, reply.stats.seed, reply.stats.stop_reason) == (
            500,
            0,
            pb.STOP_REASON_ITERATIONS,
        )
    for suggestion in reply.suggestions:
        assert turn_from_message(suggestion.turn) == parse_turn(suggestion.notation)
        assert sum(suggestion.win_probability) == pytest.approx(1)


def test_a_picked_seed_repeats_the_search(client):
    first = client.suggest(MIDDLE.position, iterations=200, evaluator="playout", max_suggestions=2)
    again = client.suggest(
        MIDDLE.position, iterations=200, evaluator="playout", max_suggestions=2, seed=first.stats.seed
    )
    assert (again.suggestions, len(again.suggestions)) == (first.suggestions, 2)
    assert again.stats.evaluator == pb.EVALUATOR_PLAYOUT


def test_suggestions_come_with_reasons_and_the_score_unless_omitted(client):
    position = MIDDLE.position
    reply = client.suggest(position, iterations=100)
    assert [seat.total for seat in reply.score.seats] == [score.total for score in position.scores()]
    for suggestion in reply.suggestions:
        expected = explain(position, suggestion.notation, People(you=position.seat_to_move))
        assert suggestion.sentence == expected.sentence
        assert [
            (pb.ConsequenceKind.Name(c.kind), c.subject, c.before, c.after, c.text) for c in suggestion.consequences
        ] == [(f"CONSEQUENCE_KIND_{c.kind.name}", c.subject, c.before, c.after, c.text) for c in expected.consequences]
    bare = client.suggest(position, iterations=100, omit_explanations=True)
    assert not any((bare.HasField("score"), bare.suggestions[0].sentence, bare.suggestions[0].consequences))


@pytest.mark.parametrize("call", ["suggest", "analyze"])
def test_both_searches_finish_compare_and_leave_out_turns(client, call):
    def search(**options):
        reply = getattr(client, call)(OPENING_POSITION, iterations=200, seed=1, **options)
        return notations(reply if call == "suggest" else list(reply)[-1])

    assert all(turn.startswith("ships blue ") for turn in search(partial_turn="ships blue"))
    compared = ["consolidate", "mines red 3"]
    assert sorted(search(only_turns=[compared[0], parse_turn(compared[1])])) == compared
    best = search()[0]
    assert best not in search(exclude_turns=[best])


def test_a_level_brings_its_own_iterations_and_a_time_budget_ends_on_time(client):
    assert client.suggest(OPENING_POSITION, level=2).stats.iterations == LEVELS[2].iterations
    by_level, by_rating = (
        client.suggest(OPENING_POSITION, seed=1, **each) for each in ({"level": 2}, {"elo": LEVELS[2].elo})
    )
    assert by_level.suggestions == by_rating.suggestions
    assert [level.elo for level in client.get_info().levels] == [level.elo for level in LEVELS.values()]
    assert client.suggest(OPENING_POSITION, time_ms=20).stats.stop_reason == pb.STOP_REASON_TIME


def test_every_faulty_field_of_a_search_is_named(client):
    paths = fault_paths(client.suggest, OPENING_POSITION, level=9, only_turns=["consolidate", "mnies red 1"])
    assert sorted(paths) == ["level", "only_turns[1]"]
    assert fault_paths(client.suggest, OPENING_POSITION, exclude_turns=["consolidate", "mines rde"]) == [
        "exclude_turns[1]"
    ]
    assert fault_paths(client.suggest, OPENING_POSITION, exclude_turns=["consolidate"] * 257) == ["exclude_turns"]
    assert fault_paths(client.analyze, OPENING_POSITION, partial_turn="market red") == ["partial_turn"]
    assert fault_paths(client.analyze, OPENING_POSITION, interval_ms=1) == ["interval_ms"]
    assert fault_paths(client.suggest, GAME) == ["record"]
    assert "the game is over" in str(refusal(client.suggest, GAME.position))


def test_the_client_refuses_what_the_wire_would_misread(client):
    for options in ({"time_ms": 0}, {"seed": -1}, {"iterations": 2**32}, {"evaluator": "netwrk"}):
        with pytest.raises(RequestError, match=next(iter(options))):
            client.suggest(OPENING_POSITION, **options)
    with pytest.raises(TypeError, match="did you mean 'iterations'"):
        client.suggest(OPENING_POSITION, iteration=1)


def test_analyze_ends_with_one_final_snapshot_which_is_suggests_answer(client):
    snapshots = list(client.analyze(MIDDLE.position, iterations=20_000, seed=3, interval_ms=10))
    assert [snapshot.final for snapshot in snapshots] == [False] * (len(snapshots) - 1) + [True]
    assert snapshots[-1].suggestions == client.suggest(MIDDLE.position, iterations=20_000, seed=3).suggestions


def test_analyze_streams_while_it_searches_and_stops_when_closed(server, client):
    stream = client.analyze(MIDDLE.position, time_ms=FOR_EVER_MS, interval_ms=10)
    first, second = next(stream), next(stream)
    assert (first.final, first.stats.stop_reason) == (False, pb.STOP_REASON_UNSPECIFIED)
    assert first.stats.iterations < second.stats.iterations
    assert second.suggestions[0].sentence
    stream.close()
    wait_until(lambda: metric(server, "busy_workers") == 0)


def test_review_streams_the_local_verdicts_in_order(client):
    record = GAME.truncated(4)
    messages = list(client.review(record, iterations=200, seed=5))
    review, searcher = Review(record, iterations=200, seed=5), Searcher()
    expected = [review.verdict(index, searcher) for index in range(4)]
    assert list(map(verdict_from_message, messages)) == expected
    assert [
        (m.turns, m.seed, m.played.notation, m.win_probability_loss, m.vp_loss, pb.Grade.Name(m.grade))
        for m in messages
    ] == [(4, 5, str(v.played), v.win_probability_loss, v.vp_loss, f"GRADE_{v.grade.name}") for v in expected]
    assert list(client.review(GAME.truncated(0), iterations=10)) == []
    assert fault_paths(client.review, "") == ["record"]
    assert [(m.lead_loss, m.why) for m in messages] == [(v.lead_loss, list(v.why)) for v in expected]
    assert messages[0].played.sentence == explain(record.turns[0].before, record.turns[0].turn).sentence
    assert list(client.review(record, iterations=200, seed=5, seat=1, you=-1, after_turn=2)) == [messages[3]]
    assert fault_paths(client.review, record, seat=2) == ["seat"]


def test_summarise_sums_up_any_verdicts_of_the_record_and_no_others(client):
    record = GAME.truncated(60)  # long enough for any weights to find an error twice
    messages = list(client.review(record, iterations=100, seed=5))
    seats = client.summarise(record, messages[::-1]).seats
    for seat, score in zip(seats, record.position.scores(), strict=True):
        local = summarise(record, list(map(verdict_from_message, messages)), NAMELESS).seats[seat.seat]
        assert (seat.turns, seat.mean_lead_loss) == (30, local.mean_lead_loss)
        assert seat.worst == [verdict.index for verdict in local.worst]
        errors = [(each.text, tuple(each.indexes)) for each in seat.recurring_errors]
        assert errors == [(each.text, each.indexes) for each in local.habits] != []
        assert sum(source.vp for source in seat.vp_sources) == score.total
    messages[1].best.expected_vp.pop()
    for wrong in (messages[0], messages[1], messages[23], pb.ReviewResponse()):
        assert fault_paths(client.summarise, record.truncated(4), [messages[0], wrong]) == ["verdicts[1]"]


def test_get_info(client):
    info = client.get_info()
    assert (info.version, info.network_fingerprint) == (version("nippon-ai"), Network.default().fingerprint)
    assert {level.level: level.iterations for level in info.levels} == {
        n: level.iterations for n, level in LEVELS.items()
    }
    assert (info.limits.workers, info.limits.queue, info.limits.max_time_ms) == (2, 16, FOR_EVER_MS)
    assert [each.name for each in info.component_sets] == ["stand-in-1", scarce().name, "stand-in-2"]


def test_the_asyncio_client_gives_the_blocking_ones_answers(server, client):
    async def play():
        async with AsyncClient(server.address) as other:
            game = await other.new_game(3, seed=1)
            assert game == client.new_game(3, seed=1)
            for name in ("get_position", "list_choices"):
                assert await getattr(other, name)(game.position) == getattr(client, name)(game.position)
            assert (await other.get_info(), await other.get_components()) == (
                client.get_info(),
                client.get_components(),
            )
            reply = await other.suggest(game.position, iterations=50, seed=1)
            snapshots = [snapshot async for snapshot in other.analyze(game.record, iterations=50, seed=1)]
            assert snapshots[-1].suggestions == reply.suggestions
            played = await other.apply_turn(game.record, reply.suggestions[0].turn)
            assert [verdict.played.notation async for verdict in other.review(played.record, iterations=20)] == [
                played.notation
            ]
            with pytest.raises(ServiceError) as caught:
                await other.suggest(game.position, level=9)
            assert (caught.value.code, caught.value.faults[0].path) == (grpc.StatusCode.INVALID_ARGUMENT, "level")

            task = asyncio.create_task(other.suggest(game.position, time_ms=FOR_EVER_MS))
            await asyncio.to_thread(wait_until, lambda: metric(server, "busy_workers") == 1)
            task.cancel()
            await asyncio.to_thread(wait_until, lambda: metric(server, "busy_workers") == 0)

    asyncio.run(play())
