"""A tournament's report: one page of HTML and CSS, with no script."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from nippon.arena.stats.standings import BotStanding, Interval, Standings, warnings_about
from nippon.engine import Action, names
from nippon.engine.names import Achievement
from nippon.reports.pages import render

MOST_TICKS = 5
MOST_BARS = 40
_ACHIEVEMENT = "achievement_"
_SOURCES = {
    "start": "Start",
    "regions": "Region places",
    "ships": "Ships",
    "contracts": "Contracts",
    "bonuses": "Other bonuses",
    "achievements": "Achievements",
    "unpaid_wages": "Unpaid wages",
}


@dataclass(frozen=True, slots=True)
class Axis:
    low: float
    high: float
    step: float

    @staticmethod
    def around(values: Iterable[float]) -> "Axis":
        values = list(values) or [0]
        step = _round_step((max(values) - min(values)) / (MOST_TICKS - 1))
        low = math.floor(min(values) / step) * step
        return Axis(low, max(low + step, math.ceil(max(values) / step) * step), step)

    @property
    def ticks(self) -> list[float]:
        return [self.low + index * self.step for index in range(round((self.high - self.low) / self.step) + 1)]

    def at(self, value: float) -> float:
        """In percent of its length."""
        return round(100 * (value - self.low) / (self.high - self.low), 2)


@dataclass(frozen=True, slots=True)
class Chart:
    """A dot and a whisker for each bot."""

    title: str
    axis: Axis
    points: list[tuple[float | None, Interval | None]]
    form: str
    tick_form: str


@dataclass(frozen=True, slots=True)
class Histograms:
    axis: Axis
    width: int  # of a bar, in VP
    shares: list[list[float]]  # for each bot and bar
    tallest: float


def tournament_page(standings: Standings) -> str:
    bots = standings.ranked()
    sources = [_grouped(bot.vp_sources) for bot in bots]
    return render(
        "tournament.html",
        standings=standings,
        settings=standings.settings,
        bots=bots,
        warnings=warnings_about(standings),
        pieces=re.compile(r"[^:,=/]*[:,=/]+|.+").findall,  # where a name may be wrapped
        charts=_charts(bots),
        meetings=[{meeting.opponent: meeting for meeting in bot.head_to_head} for bot in bots],
        histograms=_histograms(bots),
        source_names=_SOURCES,
        sources=sources,
        most_vp=max(sum(vp for vp in own.values() if vp > 0) for own in sources) or 1,
        achievements=_rows(bots, Achievement, lambda bot, name: bot.vp_sources[_ACHIEVEMENT + name]),
        actions=_rows(bots, Action, lambda bot, name: bot.actions[name]),
        factories=_rows(bots, names.FACTORIES, lambda bot, name: bot.factories[name]),
    )


def _charts(bots: Sequence[BotStanding]) -> list[Chart]:
    def axis(points: list[tuple[float | None, Interval | None]]) -> Axis:
        return Axis.around(end for value, interval in points if value is not None for end in interval or [value])

    elo = [(bot.elo, bot.elo_interval) for bot in bots]
    vp = [(bot.mean_vp, bot.mean_vp_interval) for bot in bots]
    return [
        Chart("Win rate", Axis(0, 1, 0.25), [(bot.win_rate, bot.win_rate_interval) for bot in bots], ".1%", ".0%"),
        Chart("Elo", axis(elo), elo, "z.0f", "z.0f"),
        Chart("Mean VP", axis(vp), vp, ".1f", "z.0f"),
    ]


def _histograms(bots: Sequence[BotStanding]) -> Histograms:
    axis = Axis.around(end for bot in bots for vp in bot.vp_counts for end in (vp, vp + 1))
    span, step = round(axis.high - axis.low), round(axis.step)
    width = next(width for width in range(1, step + 1) if step % width == 0 and span / width <= MOST_BARS)
    shares = [[0.0] * (span // width) for _ in bots]
    for own, bot in zip(shares, bots, strict=True):
        games = sum(bot.vp_counts.values())
        for vp, count in bot.vp_counts.items():
            own[int(vp - axis.low) // width] += count / games
    return Histograms(axis, width, shares, max(map(max, shares)) or 1)


def _grouped(sources: dict[str, float]) -> dict[str, float]:
    achievements = sum(vp for source, vp in sources.items() if source.startswith(_ACHIEVEMENT))
    return {source: sources.get(source, achievements) for source in _SOURCES}


def _rows(
    bots: Sequence[BotStanding], keys: Iterable[str], value: Callable[[BotStanding, str], float]
) -> dict[str, list[float]]:
    return {key: [value(bot, key) for bot in bots] for key in keys}


def _round_step(least: float) -> int:
    """1, 2 or 5 times a power of ten."""
    power = 10 ** math.floor(math.log10(max(least, 1)))
    return int(next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least))
