"""Running totals over complete rotations. They are whole numbers, so the order of the rotations doesn't matter."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from nippon.arena.results import WHOLE_WIN, GameResult, SeatResult
from nippon.arena.schedule import set_up_of
from nippon.arena.stats.intervals import Sample
from nippon.arena.stats.ratings import Rankings, Rating
from nippon.arena.stats.standings import BotStanding, ForfeitedGame, Meeting, SeatStanding
from nippon.engine.names import ACTIONS, FACTORIES
from nippon.engine.records.vp_sources import SOURCES

FORFEITS_SHOWN = 10


class Entrant(NamedTuple):
    name: str
    spec: str
    time_ms: int | None = None
    changed_after: tuple[int, ...] = ()


class _Scores:
    """Wins and VP. The games of a rotation are noted one by one, and then count as one observation."""

    def __init__(self) -> None:
        self.wins, self.vp = Sample(), Sample()
        self._noted: list[tuple[int, int | None]] = []

    @property
    def games(self) -> int:
        return self.wins.size // WHOLE_WIN

    def note(self, win_shares: int, vp: int | None) -> None:
        self._noted.append((win_shares, vp))

    def end_rotation(self, set_up: int) -> None:
        final_vp = [vp for _, vp in self._noted if vp is not None]
        self.wins.add(sum(shares for shares, _ in self._noted), WHOLE_WIN * len(self._noted), set_up)
        self.vp.add(sum(final_vp), len(final_vp), set_up)
        self._noted.clear()

    def standing(self) -> SeatStanding:
        return SeatStanding(self.games, self.wins.mean, self.wins.rate_interval(), self.vp.mean)


class _BotTally:
    def __init__(self, players: int) -> None:
        self.scores = _Scores()
        self.by_seat = [_Scores() for _ in range(players)]
        self.turns = self.think_us = self.longest_turn_us = self.forfeits = 0
        self.first_forfeits: list[ForfeitedGame] = []
        self.vp_counts = Counter[int]()
        self.vp_sources, self.actions, self.factories = Counter[str](), Counter[str](), Counter[str]()

    def add_play(self, seat: SeatResult) -> None:
        self.turns += seat.turns
        self.think_us += seat.think_us
        self.longest_turn_us = max(self.longest_turn_us, seat.longest_turn_us)
        self.vp_sources.update(seat.vp_sources)
        self.actions.update(seat.actions)
        self.factories.update(seat.factories)

    def add_forfeit(self, forfeit: ForfeitedGame) -> None:
        self.forfeits += 1
        self.first_forfeits = sorted([*self.first_forfeits, forfeit], key=lambda item: item.game)[:FORFEITS_SHOWN]

    def standing(self, entrant: Entrant, rating: Rating | None, meetings: tuple[Meeting, ...]) -> BotStanding:
        wins, vp = self.scores.wins, self.scores.vp
        return BotStanding(
            **entrant._asdict(),
            games=self.scores.games,
            wins=wins.total / WHOLE_WIN,
            win_rate=wins.mean,
            win_rate_interval=wins.rate_interval(),
            mean_vp=vp.mean,
            mean_vp_interval=vp.mean_interval(),
            elo=rating.elo if rating else None,
            elo_interval=rating.interval if rating else None,
            mean_turn_ms=self.think_us / self.turns / 1000 if self.turns else None,
            longest_turn_ms=self.longest_turn_us / 1000 if self.turns else None,
            forfeits=self.forfeits,
            first_forfeits=tuple(self.first_forfeits),
            by_seat=tuple(scores.standing() for scores in self.by_seat),
            head_to_head=meetings,
            vp_counts=dict(sorted(self.vp_counts.items())),
            vp_sources=_divided(self.vp_sources, SOURCES, vp.size),
            actions=_divided(self.actions, ACTIONS, self.actions.total()),
            factories=_divided(self.factories, FACTORIES, self.scores.games),
        )


class Tally:
    def __init__(self, bots: int, players: int, games_per_set_up: int) -> None:
        self.games = 0  # with the rotations that were skipped
        self._games_per_set_up = games_per_set_up
        self._games_due: dict[int, int] = {}  # of each set-up under way
        self._bots = [_BotTally(players) for _ in range(bots)]
        self._seats = [_Scores() for _ in range(players)]
        self._rankings = Rankings(players, games_per_set_up)
        self._half_points: defaultdict[tuple[int, int], Sample] = defaultdict(Sample)
        self._level = Counter[tuple[int, int]]()

    def add(self, rotation: Sequence[GameResult]) -> None:
        set_up = set_up_of(rotation[0].game, self._games_per_set_up)
        noted: set[_Scores] = set()
        for game in rotation:
            for seat, (own, shares) in enumerate(zip(game.seats, game.win_shares, strict=True)):
                bot = self._bots[own.bot]
                bot.add_play(own)
                for scores in bot.scores, bot.by_seat[seat], self._seats[seat]:
                    scores.note(shares, None if game.forfeit else own.vp)
                    noted.add(scores)
                if not game.forfeit:
                    bot.vp_counts[own.vp] += 1
                elif game.forfeit.seat == seat:
                    bot.add_forfeit(ForfeitedGame(game.game, game.forfeit.reason))
        for scores in noted:
            scores.end_rotation(set_up)
        rankings = [tuple(sorted(zip(game.places, (own.bot for own in game.seats), strict=True))) for game in rotation]
        self._rankings.add(rotation[0].game, rankings)
        self._add_meetings(rankings, set_up)
        self.skip(rotation)

    def skip(self, rotation: Sequence[GameResult]) -> None:
        """Go past a rotation, without its results."""
        self.games += len(rotation)
        set_up = set_up_of(rotation[0].game, self._games_per_set_up)
        self._games_due[set_up] = self._games_due.get(set_up, self._games_per_set_up) - len(rotation)
        if not self._games_due[set_up]:
            self._end_set_up(set_up)

    def _end_set_up(self, set_up: int) -> None:
        del self._games_due[set_up]
        scores = [*self._seats, *(scores for bot in self._bots for scores in (bot.scores, *bot.by_seat))]
        for sample in *self._half_points.values(), *(sample for own in scores for sample in (own.wins, own.vp)):
            sample.end_set_up(set_up)

    def _add_meetings(self, rankings: Sequence[Sequence[tuple[int, int]]], set_up: int) -> None:
        half_points = defaultdict(list)
        for ranking in rankings:
            for (place, bot), (other_place, other) in permutations(ranking, 2):
                if bot != other:
                    half_points[bot, other].append((place < other_place) + (place <= other_place))
        for pair, points in half_points.items():
            self._half_points[pair].add(sum(points), 2 * len(points), set_up)
            self._level[pair] += points.count(1)

    def bots(self, entrants: Sequence[Entrant]) -> tuple[BotStanding, ...]:
        ratings = self._rankings.ratings()
        return tuple(
            bot.standing(entrant, ratings.get(index), self._meetings(index, entrants))
            for index, (entrant, bot) in enumerate(zip(entrants, self._bots, strict=True))
        )

    def seats(self) -> tuple[SeatStanding, ...]:
        return tuple(scores.standing() for scores in self._seats)

    def _meetings(self, bot: int, entrants: Sequence[Entrant]) -> tuple[Meeting, ...]:
        meetings = []
        for other, entrant in enumerate(entrants):
            if points := self._half_points.get((bot, other)):
                level = self._level[bot, other]
                ahead = (points.total - level) // 2
                behind = points.size // 2 - ahead - level
                score = points.total / points.size
                meetings.append(Meeting(entrant.name, ahead, level, behind, score, points.rate_interval()))
        return tuple(meetings)


def _divided(counts: Counter[str], keys: Sequence[str], whole: int) -> dict[str, float]:
    return {str(key): counts[key] / whole if whole else 0.0 for key in keys}
