"""The games of a run so far, and the standings that they give. It needs no bot, so it reads any folder."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from nippon.arena.results import GameResult
from nippon.arena.schedule import Pairing, pairings, rotation_of
from nippon.arena.stats.repeats import Repeats
from nippon.arena.stats.sprt import SequentialTest, Sprt
from nippon.arena.stats.standings import Standings
from nippon.arena.stats.tally import Entrant, Tally
from nippon.arena.store.errors import FolderError
from nippon.arena.store.folder import LOG, SETTINGS
from nippon.arena.store.log import damaged, read_log
from nippon.arena.store.manifest import Manifest
from nippon.common.text import file_name, printable

STALE_ROTATIONS = 100  # a test gives up after so many with a repeat in a row, beyond one for each opening


class Scoreboard:
    def __init__(self, manifest: Manifest) -> None:
        settings = manifest.settings
        self.manifest = manifest
        self.played: set[int] = set()  # with the games of incomplete rotations, which don't count yet
        self.names = [printable(bot["name"]) for bot in settings["bots"]]
        self._players: int = settings["players"]
        self._tally = Tally(len(manifest.bots), self._players, manifest.games_per_set_up)
        self._test = SequentialTest(Sprt(**settings["sprt"]), self._players) if settings["sprt"] else None
        self._repeats = Repeats()
        self._openings: int = settings["openings"]["count"] if settings.get("openings") else 0
        self._incomplete: dict[int, list[GameResult]] = {}  # by rotation

    @staticmethod
    def of_folder(folder: Path) -> Scoreboard:
        """Changes nothing there, and takes no lock."""
        if not (folder / SETTINGS).is_file():
            reason = f"it has no {SETTINGS}" if folder.is_dir() else "there is no such folder"
            raise FolderError(f"{file_name(folder)}: this is not a tournament's folder: {reason}")
        board = Scoreboard(Manifest.load(folder / SETTINGS))
        board.read(folder)
        return board

    @property
    def games_counted(self) -> int:
        return self._tally.games

    @property
    def finished(self) -> bool:
        settings = self.manifest.settings
        is_stale = self._repeats.rotations_in_a_row >= STALE_ROTATIONS + self._openings
        return bool(self._tally.games == settings["games"] or (self._test and (self._test.accepted or is_stale)))

    def standings(self) -> Standings:
        settings, tally = self.manifest.settings, self._tally
        entrants = [
            Entrant(name, bot["spec"], entry.time_ms, tuple(entry.changed_after))
            for name, bot, entry in zip(self.names, settings["bots"], self.manifest.bots, strict=True)
        ]
        sprt = self._test.state() if self._test else None
        bots, seats = tally.bots(entrants), tally.seats()
        return Standings(tally.games, self.finished, bots, seats, sprt, dict(settings), self._repeats.games)

    def unplayed(self) -> Iterator[Pairing]:
        return (pairing for pairing in self._schedule() if pairing.number not in self.played)

    def count(self, result: GameResult) -> None:
        number = rotation_of(result.game, self._players)
        self.played.add(result.game)
        self._incomplete.setdefault(number, []).append(result)
        while not self.finished:
            # Short games end first, and may not be typical. And which of two games is the repeat must not be chance.
            if self._test or self._openings:
                number = self._tally.games // self._players + 1
            if len(self._incomplete.get(number, ())) < self._players:
                return
            rotation = self._incomplete.pop(number)
            if not self._repeats.is_fresh(rotation):
                self._tally.skip(rotation)
                continue
            self._tally.add(rotation)
            if self._test:
                self._test.add(sum(game.win_shares[[own.bot for own in game.seats].index(0)] for game in rotation))

    def read(self, folder: Path) -> None:
        """Count the games of a folder's log."""
        schedule = self._schedule()
        seats: list[tuple[int, ...]] = []
        for place, result in read_log(folder / LOG):
            while len(seats) < result.game <= self.manifest.settings["games"]:
                seats.append(next(schedule).seats)
            if not 1 <= result.game <= len(seats) or seats[result.game - 1] != tuple(own.bot for own in result.seats):
                raise damaged(place, f"this tournament has no such game {result.game}")
            if result.forfeit and not 0 <= result.forfeit.seat < self._players:
                raise damaged(place, f"there is no seat {result.forfeit.seat}")
            if result.game not in self.played:
                self.count(result)

    def counted(self, folder: Path) -> Iterator[GameResult]:
        """The games that count, by number, out of the folder's log."""
        due = (game for game in sorted(self.played) if rotation_of(game, self._players) not in self._incomplete)
        logged = (result for _, result in read_log(folder / LOG))
        early: dict[int, GameResult] = {}
        for game in due:
            while game not in early:
                result = next(logged)
                early.setdefault(result.game, result)
            yield early.pop(game)

    def _schedule(self) -> Iterator[Pairing]:
        settings = self.manifest.settings
        return pairings(len(settings["bots"]), self._players, settings["gauntlet"], settings["games"])


def read_standings(folder: str | os.PathLike[str]) -> Standings:
    """Those of any tournament's folder: finished, stopped, or still being played in."""
    return Scoreboard.of_folder(Path(folder)).standings()
