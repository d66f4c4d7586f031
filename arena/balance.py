"""How a set plays, from games between equal searches."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import NamedTuple

from nippon.arena.stats.intervals import Interval, quantile
from nippon.engine import Components, Position, Turn, names
from nippon.engine.records.vp_sources import LABELS, SOURCES, vp_sources
from nippon.search import Network
from nippon.search.forecasts import wins_of
from nippon.search.playing import played_out, search_player

_MOST_OPENINGS = 6


class Game(NamedTuple):
    """By seat."""

    opening: str  # the first turn, whatever its worker
    wins: list[float]
    factories: list[set[str]]
    contracts: list[set[int]]
    sources: list[dict[str, int]]


class Figure(NamedTuple):
    value: float
    interval: Interval  # of 95%, with each game as one observation


class Row(NamedTuple):
    name: str
    figures: dict[str, Figure | None]  # None where no game had the thing


@dataclass(frozen=True)
class Players:
    """Called with a seed, they play one game."""

    components: Components
    players: int
    iterations: int
    network: Network

    def __call__(self, seed: int) -> Game:
        player = search_player(iterations=self.iterations, network=self.network)
        game = played_out(Position.new(self.players, seed, self.components), [player] * self.players, seed)
        boards = game.position.table.players
        return Game(
            _without_worker(game.turns[0].turn),
            wins_of(game.position),
            [{factory.id for factory in board.factories} for board in boards],
            [set(board.contracts_fulfilled) for board in boards],
            vp_sources(game),
        )


def balance_of(games: Sequence[Game]) -> dict[str, list[Row]]:
    """Its tables by name. It takes at least two games."""
    seats = range(len(games[0].wins))
    common = sorted(Counter(game.opening for game in games).items(), key=lambda pair: (-pair[1], pair[0]))
    return {
        "seats": [Row(f"seat {seat}", {"win_rate": _share(game.wins[seat] for game in games)}) for seat in seats],
        "openings": [
            _use(opening, games, [[0] * (game.opening == opening) for game in games], most=1)
            for opening, _ in common[:_MOST_OPENINGS]
        ],
        "factories": [
            _use(
                factory, games, [[seat for seat in seats if factory in game.factories[seat]] for game in games], most=1
            )
            for factory in names.FACTORIES
        ],
        "contracts": [
            _use(str(number), games, [[seat for seat in seats if number in game.contracts[seat]] for game in games])
            for number in names.CONTRACTS
        ],
        "vp_sources": [_source(source, games) for source in SOURCES],
    }


def _use(name: str, games: Sequence[Game], users: Sequence[Sequence[int]], most: int = 0) -> Row:
    """`users` are the seats that had a thing, by game. At `most` so many can have it, or else all."""
    wins = [fmean(game.wins[seat] for seat in own) for game, own in zip(games, users, strict=True) if own]
    use = _share(len(own) / (most or len(games[0].wins)) for own in users)
    return Row(name, {"use": use, "win_rate": _share(wins) if wins else None})


def _source(source: str, games: Sequence[Game]) -> Row:
    winners, leads = [], []
    for game in games:
        vp = [own.get(source, 0) for own in game.sources]
        winners.append(sum(own * share for own, share in zip(vp, game.wins, strict=True)))
        leads.append(winners[-1] - (sum(vp) - winners[-1]) / (len(vp) - 1))
    return Row(LABELS[source], {"winner_vp": _mean(winners), "lead": _mean(leads)})


def _share(values: Iterable[float]) -> Figure:
    """Wilson's interval, which holds at 0 and 1 too."""
    count, share = len(values := list(values)), fmean(values)
    weight = float(quantile(math.inf)) ** 2 / count
    middle, margin = share + weight / 2, math.sqrt(weight * share * (1 - share) + weight**2 / 4)
    return Figure(share, (max(0, (middle - margin) / (1 + weight)), min(1, (middle + margin) / (1 + weight))))


def _mean(values: Sequence[float]) -> Figure:
    mean, margin = fmean(values), float(quantile(len(values) - 1)) * stdev(values) / math.sqrt(len(values))
    return Figure(mean, (mean - margin, mean + margin))


def _without_worker(turn: Turn) -> str:
    return str(turn).replace(f" {turn.worker}", "", 1)
