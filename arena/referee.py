"""Plays a tournament's games, on a worker."""

from __future__ import annotations

import os
import platform
from collections import Counter, defaultdict
from pkgutil import resolve_name
from time import perf_counter_ns
from typing import Any

from nippon.arena.bots.players import BotFault, Overrun, Player
from nippon.arena.bots.python_player import PythonPlayer
from nippon.arena.bots.specs import BotError, BotSpec
from nippon.arena.game import Game
from nippon.arena.schedule import Pairing, derived_seed
from nippon.arena.stats.vp_sources import vp_sources
from nippon.arena.store.results import Forfeit, GameResult, SeatResult
from nippon.arena.store.versions import deciding_versions
from nippon.arena.tournament import Tournament
from nippon.common.text import printable
from nippon.engine import NipponError, Record
from nippon.engine.turn_reader import TurnReader

LONGEST_REASON = 500
_PLAYERS = {  # by name, so that a worker loads only the libraries that its bots need
    "random": "nippon.arena.bots.players:RandomPlayer",
    "greedy": "nippon.arena.bots.search_players:GreedyPlayer",
    "mcts": "nippon.arena.bots.search_players:SearchPlayer",
    "grpc": "nippon.arena.bots.remote_player:RemotePlayer",
    "openspiel-mcts": "nippon.arena.openspiel.player:OpenSpielPlayer",
}


class Referee:
    """Picklable. Each copy keeps its players from game to game, and may serve several threads."""

    def __init__(
        self, tournament: Tournament, folder: str | None = None, versions: dict[str, str] | None = None
    ) -> None:
        self._versions = deciding_versions(tournament)
        for what, wanted in (versions or {}).items():
            if (own := self._versions.get(what)) != wanted:
                raise BotError(f"a worker on {platform.node()} has {what} {own}, but the tournament has {wanted}")
        self._tournament = tournament
        self._folder = folder or os.getcwd()
        self._reader = TurnReader()
        self._idle: defaultdict[int, list[Player]] = defaultdict(list)

    def __reduce__(self) -> tuple[Any, ...]:
        return Referee, (self._tournament, self._folder, self._versions)

    def __call__(self, job: Pairing | int) -> Any:
        """Play a game, or check a bot. One callable does both, so that a worker keeps the bots that it checked."""
        return self._play(job) if isinstance(job, Pairing) else self._check(job)

    def _check(self, bot: int) -> None:
        """Raise `BotError` if the bot can't start."""
        spec = self._tournament.bots[bot]
        try:
            player = self._new_player(spec)
            player.check(self._new_game(0))
        except Exception as error:
            raise BotError(f"{spec.name} can't start: {_reason(error)}") from None
        self._idle[bot].append(player)

    def _play(self, pairing: Pairing) -> tuple[GameResult, str]:
        """The game's result, and the text of its record."""
        game = self._new_game(derived_seed(self._tournament.seed, "set-up", pairing.rotation, bits=64))
        players: list[Player] = []
        times_us: list[list[int]] = [[] for _ in pairing.seats]
        forfeit = None
        try:
            for bot in pairing.seats:
                players.append(self._seat(bot, game))
            self._play_out(game, pairing.number, players, times_us)
        except BotFault as fault:
            seat = len(players) if len(players) < len(pairing.seats) else game.position.seat_to_move
            forfeit = Forfeit(seat, _reason(fault))
        for bot, player in zip(pairing.seats, players, strict=False):
            self._idle[bot].append(player)
        record = game.record()
        result = GameResult(pairing.number, _seat_results(record, pairing, times_us), forfeit)
        return result, self._annotated(record, result)

    def _new_game(self, seed: int) -> Game:
        return Game(Record.new(self._tournament.players, seed, self._tournament.components), self._reader)

    def _seat(self, bot: int, game: Game) -> Player:
        try:
            try:
                player = self._idle[bot].pop()
            except IndexError:
                player = self._new_player(self._tournament.bots[bot])
            player.begin(game)
        except Exception as error:
            raise BotFault(_reason(error)) from None
        return player

    def _play_out(self, game: Game, number: int, players: list[Player], times_us: list[list[int]]) -> None:
        timeout_ms = self._tournament.move_timeout_ms
        draw_seed = derived_seed(self._tournament.seed, "draws", number, bits=64)
        bot_seeds = derived_seed(self._tournament.seed, "bots", number, bits=64)
        while not game.position.finished:
            seat, seed = game.position.seat_to_move, derived_seed(bot_seeds, len(game.turns))
            started = perf_counter_ns()
            try:
                turn = players[seat].choose(game, seed)
            except Exception as error:
                raise BotFault(_reason(error)) from None
            finally:
                times_us[seat].append((perf_counter_ns() - started) // 1000)
            if times_us[seat][-1] > timeout_ms * 1000:
                raise Overrun(timeout_ms)
            try:
                game.play(turn, draw_seed)
            except NipponError as error:
                raise BotFault(f"played the illegal turn '{str(turn)[:100]}': {error}") from None

    def _new_player(self, spec: BotSpec) -> Player:
        if spec.kind == "python":
            return PythonPlayer(spec, self._tournament, self._folder)
        player: type[Player] = resolve_name(_PLAYERS[spec.kind])
        return player(spec, self._tournament)

    def _annotated(self, record: Record, result: GameResult) -> str:
        header, _, body = str(record).partition("\n")
        seats = [f"# seat {seat}: {self._tournament.bots[own.bot].name}\n" for seat, own in enumerate(result.seats)]
        ending = f"# seat {result.forfeit.seat} forfeits: {result.forfeit.reason}\n" if result.forfeit else ""
        return "".join([header, "\n", *seats, body, ending])


def _reason(error: Exception) -> str:
    text = str(error) if isinstance(error, NipponError) else f"crashed: {type(error).__name__}: {error}"
    return printable(text[:LONGEST_REASON])


def _seat_results(record: Record, pairing: Pairing, times_us: list[list[int]]) -> tuple[SeatResult, ...]:
    sources = vp_sources(record) if record.position.finished else [{} for _ in pairing.seats]
    results = []
    for seat, bot in enumerate(pairing.seats):
        turns = [played.turn for played in record.turns[seat :: len(pairing.seats)]]
        results.append(
            SeatResult(
                bot=bot,
                vp=record.position.vp[seat],
                turns=len(times_us[seat]),
                think_us=sum(times_us[seat]),
                longest_turn_us=max(times_us[seat], default=0),
                actions={str(action): count for action, count in Counter(turn.action for turn in turns).items()},
                factories=tuple(turn.factory for turn in turns if turn.factory),
                vp_sources=sources[seat],
            )
        )
    return tuple(results)
