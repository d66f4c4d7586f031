"""Names, retries and summaries on the wire."""

import pytest

from nippon.api import to_json
from nippon.engine import Record
from nippon.engine.names import TURN_LIMIT
from nippon.v1 import advisor_pb2 as pb
from tests.helpers import OPENING, reference_game
from tests.server.support import fault_paths, post

NAMED = Record.parse(OPENING).with_names(["Ken", "Aiko"])
BUDGET = {"iterations": 200, "seed": 1}


@pytest.mark.parametrize(
    ("options", "mover", "rival"),
    [
        ({}, "You have", "Aiko"),
        ({"names": ["", "<b>Bo"]}, "You have", "<b>Bo"),
        ({"you": 1}, "Ken has", "you"),
        ({"you": -1, "names": ["Jo"]}, "Jo has", "Aiko"),
    ],
)
def test_a_request_or_its_record_names_the_players(client, options, mover, rival):
    reply = client.suggest(NAMED, **BUDGET, **options)
    assert (reply.summary.startswith(mover), reply.summary.endswith(f" {rival}.")) == (True, True)


def test_faulty_names_are_refused(client):
    assert fault_paths(client.suggest, NAMED, names=["a", "b", "c"], you=2) == ["names", "you"]
    assert fault_paths(client.review, NAMED, names=["a\x1b[2J"]) == ["names"]
    assert fault_paths(client.summarise, NAMED, [], names=["a" * 1000]) == ["names"]


def test_what_a_record_leaves_in_doubt_is_passed_on(client):
    text = f"{OPENING}consolidate\nconsolidate\n-- \nmines red 1\n"
    expected = list(client.get_position(text).warnings)
    assert expected
    assert list(client.suggest(text, **BUDGET).warnings) == expected
    assert [list(each.warnings) for each in client.review(text, **BUDGET)] == [expected, []]


def test_a_retry_gets_one_verdict_on_the_try(client):
    record = NAMED.play("consolidate").play("consolidate")
    [played] = client.review(record, **BUDGET, after_turn=1)
    [again] = client.review(record, **BUDGET, after_turn=1, retry=played.best.notation)
    assert (played.grade >= pb.GRADE_INACCURACY, played.HasField("retry")) == (True, False)
    assert (again.index, again.played.notation, again.retry.solved) == (1, played.best.notation, True)
    assert "The turn in the game gave away" in again.retry.text
    assert fault_paths(client.review, record, retry="consolidate") == ["after_turn"]
    assert fault_paths(client.review, record, retry="consolidate", after_turn=2) == ["after_turn"]
    for wrong in ("mines red", "produce red silk", "mnies red 1"):
        assert fault_paths(client.review, record, retry=wrong, after_turn=0) == ["retry"]


def test_a_summary_has_words_and_marks_for_the_seats_that_were_judged(client):
    record = reference_game("standard/2p-1.txt").truncated(30)
    summary = client.summarise(record, list(client.review(record, **BUDGET, seat=1)), names=["Ken", "Aiko"])
    unjudged, judged = summary.seats
    assert (unjudged.name, unjudged.HasField("accuracy"), unjudged.HasField("estimated_elo")) == ("Ken", False, False)
    assert 0 < judged.accuracy < 100
    assert judged.estimated_elo_low <= judged.estimated_elo < judged.estimated_elo_high
    assert (judged.rating_text.startswith(f"about {judged.estimated_elo} ("), "bots" in summary.rating_note) == (
        True,
        True,
    )
    assert sum(each.turns for each in judged.grades) == judged.turns == 15
    assert judged.habit == judged.recurring_errors[0]
    assert [each.text[:7] for each in summary.deciding_turns] == ["Aiko's "] * 3


@pytest.mark.slow
def test_summarise_takes_the_longest_game_with_the_wordiest_verdicts(server, client):
    record = Record.new(4, 1).with_names([letter * 60 for letter in "愛健勇光"])
    while not record.position.finished:
        record = record.play("consolidate")
    verdicts = list(client.review(record, iterations=8, seed=1))
    for verdict in verdicts:
        verdict.why[:] = ["x" * 250] * 2
        for turn in (verdict.played, verdict.best):
            turn.line[1:] = ["upgrade coal; export yellow 5=silk+paper+bento 6=lens+clock"] * 7
    assert sum(seat.turns for seat in client.summarise(record, verdicts).seats) == TURN_LIMIT
    request = to_json(pb.SummariseRequest(record=str(record), verdicts=verdicts), indent=None)
    assert post(server, "AdvisorService/Summarise", request.encode()).status == 200
