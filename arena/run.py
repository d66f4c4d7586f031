"""A tournament being played: it hands games to a pool, and keeps and counts what comes back."""

from __future__ import annotations

import copy
import json
import os
import secrets
import signal
import threading
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from typing import Any, Self

from nippon.arena.referee import Referee
from nippon.arena.schedule import Pairing, pairings, rotation_of
from nippon.arena.stats.sprt import SequentialTest
from nippon.arena.stats.standings import Standings
from nippon.arena.stats.tally import Tally
from nippon.arena.store import exports
from nippon.arena.store.folder import (
    GAMES_CSV,
    STANDINGS_CSV,
    STANDINGS_JSON,
    Folder,
    FolderError,
    damaged,
    write_whole,
)
from nippon.arena.store.results import GameResult
from nippon.arena.store.versions import all_versions, deciding_versions
from nippon.arena.tournament import SEEDS, Tournament
from nippon.common.pools import open_pool
from nippon.common.pools.pool import Pool
from nippon.common.text import printable


class Run:
    """A context manager. With `out`, it locks that folder, and takes up any run of the same settings in it."""

    def __init__(self, tournament: Tournament, out: str | os.PathLike[str] | None = None) -> None:
        self.tournament = copy.copy(tournament)
        self._tally = Tally(tournament.bots, tournament.players)
        self._test = SequentialTest(tournament.sprt, tournament.players) if tournament.sprt else None
        self._played: set[int] = set()
        self._incomplete: dict[int, list[GameResult]] = {}  # by rotation
        self._folder = None if out is None else Folder(out)
        try:
            self._stored = self._folder.stored() if self._folder else None
            if tournament.seed is None:
                seed = self._stored["settings"].get("seed") if self._stored else None
                self.tournament.seed = seed if isinstance(seed, int) else secrets.randbelow(SEEDS)
            if self._folder and self._stored:
                self._resume(self._folder, self._stored)
        except BaseException:
            self.close()
            raise

    @property
    def games_played(self) -> int:
        """With those of incomplete rotations, which don't count yet."""
        return len(self._played)

    @property
    def games_counted(self) -> int:
        return self._tally.games

    @property
    def finished(self) -> bool:
        return self._tally.games == self.tournament.games or bool(self._test and self._test.accepted)

    def standings(self) -> Standings:
        sprt = self._test.state() if self._test else None
        tally = self._tally
        return Standings(tally.games, self.finished, tally.bots(), tally.seats(), sprt, self.tournament.settings())

    def play(self, pool: Pool) -> Generator[GameResult, None, None]:
        """Check that every bot starts, then play the games that are left. Each is yielded once it is kept."""
        if self.finished:
            return
        tournament, referee = self.tournament, Referee(self.tournament)
        list(pool.map(referee, range(len(tournament.bots))))
        if self._folder and not self._stored:
            self._folder.begin(tournament.settings(), all_versions(tournament), tournament.components.text)
            self._stored = self._folder.stored()
        with closing(pool.map(referee, self._unplayed())) as games:
            for result, record in self._in_order(games) if self._test else games:
                with _uninterrupted():
                    if self._folder:
                        self._folder.add(result, record)
                    self._count(result)
                yield result
                if self.finished:
                    return

    def export(self) -> None:
        """Write the standings and the games so far into the folder, as JSON and CSV."""
        if self._folder and self._stored:
            standings, path = self.standings(), self._folder.path
            write_whole(path / STANDINGS_JSON, exports.standings_json(standings) + "\n")
            exports.write_standings_csv(path / STANDINGS_CSV, standings)
            exports.write_games_csv(path / GAMES_CSV, self._counted(self._folder), [bot.name for bot in standings.bots])

    def close(self) -> None:
        if self._folder:
            self._folder.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _unplayed(self) -> Iterator[Pairing]:
        tournament = self.tournament
        schedule = pairings(len(tournament.bots), tournament.players, tournament.gauntlet, tournament.games)
        return (pairing for pairing in schedule if pairing.number not in self._played)

    def _in_order(self, games: Iterator[tuple[GameResult, str]]) -> Iterator[tuple[GameResult, str]]:
        """Hold back the games that overtook others, so that a test keeps no game past its decision."""
        early = {}
        for pairing in self._unplayed():
            while pairing.number not in early:
                game = next(games)
                early[game[0].game] = game
            yield early.pop(pairing.number)

    def _count(self, result: GameResult) -> None:
        players = self.tournament.players
        number = rotation_of(result.game, players)
        self._played.add(result.game)
        self._incomplete.setdefault(number, []).append(result)
        while not self.finished:
            if self._test:  # short games come first, and may not be typical ones
                number = self._tally.games // players + 1
            if len(self._incomplete.get(number, ())) < players:
                return
            rotation = self._incomplete.pop(number)
            self._tally.add(rotation)
            if self._test:
                self._test.add(sum(game.win_shares[[own.bot for own in game.seats].index(0)] for game in rotation))

    def _counted(self, folder: Folder) -> Iterator[GameResult]:
        """The logged games that count, by number."""
        players = self.tournament.players
        due = (game for game in sorted(self._played) if rotation_of(game, players) not in self._incomplete)
        logged = (result for _, result in folder.results())
        early: dict[int, GameResult] = {}
        for game in due:
            while game not in early:
                result = next(logged)
                early.setdefault(result.game, result)
            yield early.pop(game)

    def _resume(self, folder: Folder, stored: dict[str, Any]) -> None:
        tournament = self.tournament
        _refuse_other(folder, "settings", stored["settings"], tournament.settings())
        schedule = pairings(len(tournament.bots), tournament.players, tournament.gauntlet, tournament.games)
        seats: list[tuple[int, ...]] = []
        for place, result in folder.results():
            while len(seats) < result.game <= tournament.games:
                seats.append(next(schedule).seats)
            if not 1 <= result.game <= len(seats) or seats[result.game - 1] != tuple(own.bot for own in result.seats):
                raise damaged(place, f"this tournament has no such game {result.game}")
            if result.forfeit and not 0 <= result.forfeit.seat < tournament.players:
                raise damaged(place, f"there is no seat {result.forfeit.seat}")
            if result.game not in self._played:
                self._count(result)
        if not self.finished:
            _refuse_other(folder, "versions", stored["versions"], deciding_versions(tournament))


def play_tournament(
    tournament: Tournament,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    out: str | os.PathLike[str] | None = None,
) -> Standings:
    """Play it to the end. Workers are spawned, so a script must call this under `if __name__ == "__main__"`."""
    with Run(tournament, out) as run, open_pool(workers, scheduler, threads_per_job=tournament.threads) as pool:
        for _ in run.play(pool):
            pass
        run.export()
        return run.standings()


def _refuse_other(folder: Folder, what: str, old: dict[str, Any], new: dict[str, Any]) -> None:
    changes = [
        printable(f"  {key}: {json.dumps(old.get(key))} there, {json.dumps(new.get(key))} here")
        for key in new
        if old.get(key) != new.get(key)
    ]
    if changes:
        advice = f"use the same {what} to resume it, or choose another folder"
        raise FolderError("\n".join([f"{folder.path}: it holds a run with other {what}; {advice}", *changes]))


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Put Ctrl-C off until the block is done, so that no game is half counted."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    caught: list[int] = []
    handlers = {
        number: signal.signal(number, lambda number, _: caught.append(number))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if caught:
            signal.raise_signal(caught[0])
