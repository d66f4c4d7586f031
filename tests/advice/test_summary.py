import pytest

from nippon.advice.review import summarise
from nippon.engine.people import NAMELESS, People
from tests.advice.support import verdict_on
from tests.helpers import reference_game

GAME = "standard/2p-1.txt"


def summary_of(verdicts, people=NAMELESS, turns=600):
    return summarise(reference_game(GAME).truncated(turns), verdicts, people)


def test_a_summary_counts_grades_and_puts_the_worst_turn_first():
    losses = [0.06, 0.3, 0.001, 0.12, 0.02]
    verdicts = [verdict_on(win=loss, index=index) for index, loss in enumerate(losses)]
    own = summary_of([*verdicts, verdict_on(seat=1, index=5)]).seats[0]
    assert own.grades == {"best": 0, "good": 2, "inaccuracy": 1, "mistake": 1, "blunder": 1}
    assert [verdict.index for verdict in own.worst] == [1, 3, 0]
    assert own.mean_win_probability_loss == pytest.approx(sum(losses) / 5)


def test_habits_are_what_the_costliest_losses_share():
    losses = [
        ("consolidate", "mines red 1", 6),
        ("consolidate", "export red 2=silk", 7),
        ("invest red silk-1", "invest red lens-1", 30),
        ("invest red silk-2", "invest red lens-1", 10),
        ("mines red 1", "mines blue 1", 9),  # only once
        ("mines red 1", "mines blue 1", 1),  # too small to count
        ("ships red 1", "knowledge red 1", 5),
        ("trains red 1", "knowledge red 1", 5),
    ]
    verdicts = [verdict_on(*turns, vp=(100 + vp, 100), index=at) for at, (*turns, vp) in enumerate(losses)]
    habits = summary_of(verdicts).seats[0].habits
    assert [(each.text, each.indexes, each.lead_loss) for each in habits] == [
        ("Building the wrong factory", (2, 3), 40),
        ("Consolidating too early", (0, 1), 13),
        ("Putting off buying knowledge", (6, 7), 10),
    ]
    assert habits[1].advice.endswith("look first at buying coal steps or exporting.")
    assert habits[1].cost_text == "Turns 1 and 2 gave away 13 VP of lead in all."


def test_a_loss_within_the_noise_is_no_habit_and_decides_nothing():
    noise = {"errors": (0.2, 9), "best_errors": (0.2, 9)}
    summary = summary_of([verdict_on(win=0.1, vp=(108, 100), index=index, **noise) for index in range(3)])
    assert (summary.seats[0].habits, summary.seats[0].worst, summary.deciding_turns) == ((), (), ())


def test_the_deciding_turns_are_the_losers_that_gave_away_most_in_the_order_played():
    [winner] = reference_game(GAME).position.winners
    losses = [
        (1 - winner, 0.15, 5),
        (winner, 0.4, 20),
        (1 - winner, 0.07, 3),
        (1 - winner, 0, 30),
        (1 - winner, 0.3, 9),
    ]
    verdicts = [
        verdict_on(win=win, vp=(100 + vp, 100), index=index, seat=seat) for index, (seat, win, vp) in enumerate(losses)
    ]
    summary = summary_of(verdicts, People(you=1 - winner))
    assert (summary.deciding_title, [each.number for each in summary.deciding_turns]) == (
        "The turns that decided the game",
        [1, 3, 5],
    )
    last = summary.deciding_turns[-1]
    assert (last.text, last.advice) == (
        "Your chance to win fell from 80% to 50%.",
        "Better: buy 1 coal step with a red worker.",
    )
    unfinished = summary_of(verdicts, turns=10)
    assert (unfinished.deciding_title, [each.number for each in unfinished.deciding_turns]) == (
        "The turns that cost most",
        [1, 2, 5],
    )
