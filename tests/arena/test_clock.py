import pytest

from nippon.arena import Run, Tournament, referee
from nippon.arena.bots.kinds.mcts import SearchPlayer
from nippon.arena.bots.player import BotError
from nippon.arena.bots.specs import BotSpec
from tests.arena.support import InProcess


@pytest.fixture
def asked(monkeypatch):
    """The times of each request, where every turn takes 100 ms by the referee's watch."""
    ticks, asked, times = iter(range(0, 10**15, 10**8)), [], SearchPlayer.times
    monkeypatch.setattr(referee, "perf_counter_ns", lambda: next(ticks))
    monkeypatch.setattr(SearchPlayer, "times", lambda *arguments: asked.append(times(*arguments)) or asked[-1])
    return asked


def forfeits_of(bot):
    tournament = Tournament([f"{bot},iterations=2", "random"], games=2, move_timeout_ms=1000)
    with Run(tournament, None) as run:
        list(run.play(InProcess()))
        return run.standings().bots[0]


def test_a_bot_is_told_what_is_left_on_its_clock(asked):
    assert not forfeits_of("mcts:clock=9000,increment=70").forfeits
    assert asked[:3] == [{"time_ms": 500, "clock_ms": left, "increment_ms": 70} for left in (9000, 8970, 8940)]
    assert sum(each["clock_ms"] == 9000 for each in asked) == 2


def test_a_bot_whose_clock_runs_out_forfeits(asked):
    bot = forfeits_of("mcts:clock=250")
    assert bot.forfeits == 2
    assert "lost on time: it took 100.0 ms, with 50.0 ms on its clock" in str(bot.first_forfeits)


def test_an_increment_needs_a_clock():
    with pytest.raises(BotError, match="an increment needs a clock"):
        BotSpec.parse("mcts:increment=5")
