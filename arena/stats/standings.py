"""A tournament's results so far, as plain values. A bot that holds two seats at a table plays two games there."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from nippon.arena.stats.sprt import SprtState
from nippon.common.text import counted

FORMAT = "nippon-standings"
VERSION = 1

_SLOW_MEAN = 1.5, 2  # times its time, plus so many ms for the trip
_SLOW_TURN = 10, 50  # a busy machine holds any bot up now and then

Interval = tuple[float, float]  # at 95%


@dataclass(frozen=True, slots=True)
class SeatStanding:
    games: int
    win_rate: float | None
    win_rate_interval: Interval | None
    mean_vp: float | None


@dataclass(frozen=True, slots=True)
class Meeting:
    """One bot against another at the same table."""

    opponent: str
    ahead: int
    level: int
    behind: int
    score: float  # the share that it finished ahead, with half of those that were level
    score_interval: Interval | None


@dataclass(frozen=True, slots=True)
class ForfeitedGame:
    game: int
    reason: str


@dataclass(frozen=True, slots=True)
class BotStanding:
    """A figure is None until there are games enough for it. Those about VP leave forfeited games out."""

    name: str
    spec: str
    games: int
    wins: float  # tied winners share one
    win_rate: float | None
    win_rate_interval: Interval | None
    mean_vp: float | None
    mean_vp_interval: Interval | None
    elo: float | None
    elo_interval: Interval | None
    mean_turn_ms: float | None
    longest_turn_ms: float | None
    forfeits: int
    first_forfeits: tuple[ForfeitedGame, ...]
    by_seat: tuple[SeatStanding, ...]
    head_to_head: tuple[Meeting, ...]  # with each bot that it met
    vp_counts: dict[int, int]  # how often it ended on each score
    vp_sources: dict[str, float]  # VP a game
    actions: dict[str, float]  # shares of its turns
    factories: dict[str, float]  # shares of its games
    time_ms: int | None = None  # what it was given for a turn
    changed_after: tuple[int, ...] = ()  # how many games had been played each time that the run went on with it changed


@dataclass(frozen=True, slots=True)
class Standings:
    games: int  # those of complete rotations
    finished: bool
    bots: tuple[BotStanding, ...]  # in the order in which they were entered
    seats: tuple[SeatStanding, ...]  # of all bots together
    sprt: SprtState | None
    settings: dict[str, Any]
    repeats: int = 0  # games that were played before; the figures leave their rotations out

    def ranked(self) -> list[BotStanding]:
        return sorted(self.bots, key=lambda bot: (bot.elo is None, -round(bot.elo or 0, 3)))

    def as_json(self) -> dict[str, Any]:
        return {"format": FORMAT, "version": VERSION, **asdict(self)}


def warnings_about(standings: Standings) -> list[str]:
    """Whatever makes the figures mean something else than a reader would take them to."""
    warnings = [f"{bot.name} {warning}" for bot in standings.bots for warning in _warnings(bot)]
    if standings.repeats:
        warnings.append(
            f"{standings.repeats} of the {standings.games} games repeated an earlier one, so the figures rest on the "
            f"{standings.seats[0].games} games of the rotations with no repeat. Give more openings, or earlier ones."
        )
    return warnings


def _warnings(bot: BotStanding) -> Iterator[str]:
    if bot.forfeits:
        first = bot.first_forfeits[0]
        yield f"forfeited {bot.forfeits} of its {counted(bot.games, 'game')}. In game {first.game}: {first.reason}"
    if bot.time_ms and bot.mean_turn_ms and bot.longest_turn_ms:
        if bot.mean_turn_ms > _SLOW_MEAN[0] * bot.time_ms + _SLOW_MEAN[1]:
            yield f"took {bot.mean_turn_ms:.0f} ms a turn on average, but was given {bot.time_ms} ms."
        elif bot.longest_turn_ms > _SLOW_TURN[0] * bot.time_ms + _SLOW_TURN[1]:
            yield f"took {bot.longest_turn_ms:.0f} ms for its longest turn, but was given {bot.time_ms} ms."
    for games in bot.changed_after:
        yield f"changed after {counted(games, 'game')} of the run. Its figures pool the old bot with the new."
