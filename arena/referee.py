"""Plays a tournament's games, on a worker."""

from __future__ import annotations

import os
import platform
import traceback
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial
from itertools import takewhile
from time import perf_counter_ns
from typing import Any, NamedTuple, TypeVar

from nippon.arena.bots.figures import comment_of, figures_in
from nippon.arena.bots.identity import Identity
from nippon.arena.bots.kinds import kind_named
from nippon.arena.bots.player import BotError, BotFault, Outage, Overrun, Player, PlayerConfig
from nippon.arena.bots.specs import BotSpec
from nippon.arena.game import Game
from nippon.arena.results import Forfeit, GameResult, Opening, SeatResult
from nippon.arena.schedule import Pairing, derived_seed, set_up_of
from nippon.arena.store.versions import own_version
from nippon.arena.tournament import Tournament
from nippon.common.text import printable
from nippon.engine import NipponError, Record
from nippon.engine.records.history import PlayedTurn
from nippon.engine.records.vp_sources import vp_sources
from nippon.engine.records.writing import play_lines
from nippon.engine.turn_reader import TurnReader

LONGEST_REASON = 500

Outcome = TypeVar("Outcome")


class Played(NamedTuple):
    result: GameResult
    record: str
    identities: tuple[Identity, ...]  # by seat


class Referee:
    """Picklable. Each copy keeps its players from job to job, and may serve several threads."""

    def __init__(
        self, tournament: Tournament, games_per_set_up: int, folder: str | None = None, version: str | None = None
    ) -> None:
        self._version = own_version()
        if version not in (None, self._version):
            raise BotError(
                f"a worker on {platform.node()} has nippon-ai {self._version}, but the tournament has {version}"
            )
        self._tournament = tournament
        self._games_per_set_up = games_per_set_up
        self._folder = folder if folder and os.path.isdir(folder) else os.getcwd()  # another machine may lack it
        self._reader = TurnReader()
        self._start = lru_cache(maxsize=1)(partial(_start, tournament))
        self._idle: defaultdict[int, list[Player]] = defaultdict(list)

    def __reduce__(self) -> tuple[Any, ...]:
        return Referee, (self._tournament, self._games_per_set_up, self._folder, self._version)

    def __call__(self, job: Callable[[Referee], Outcome]) -> Outcome:
        """A pool sends a worker its referee once. A job is a method, like `partial(Referee.play, pairing=...)`."""
        return job(self)

    def identify(self, bot: int) -> tuple[int, Identity]:
        """Raises `BotError` if the bot can't start."""
        player, identity = self._seat(bot, self._new_game(1))
        self._idle[bot].append(player)
        return bot, identity

    def play(self, pairing: Pairing) -> Played:
        """Raises `BotError` at an outage."""
        set_up = set_up_of(pairing.number, self._games_per_set_up)
        game = self._new_game(set_up)
        players, identities = zip(*(self._seat(bot, game) for bot in pairing.seats), strict=True)
        forfeit = self._play_out(game, pairing.number, players)
        if forfeit:  # it counts only if the bot can still start
            players[forfeit.seat].recover()
            with _starting(players[forfeit.seat].config.name):
                players[forfeit.seat].begin(self._new_game(set_up))
        for bot, player in zip(pairing.seats, players, strict=True):
            self._idle[bot].append(player)
        start, openings = game.start.position, self._tournament.openings
        header, _, opening = self._start(set_up)[1].partition("\n")
        names = "".join(f"# seat {seat}: {player.config.name}\n" for seat, player in enumerate(players))
        turns = "".join(line.text for line in play_lines(game.since_start()))
        record = f"{header}\n{names}{opening}{turns}"
        result = GameResult(
            game=pairing.number,
            seats=_seat_results(game, pairing),
            forfeit=forfeit and replace(forfeit, record=record),
            winners=game.position.winners,
            opening=Opening(openings.number(set_up), start.turns_played, start.seat_to_move) if openings else None,
        )
        return Played(result, record, identities)

    def repeat(self, record: Record, seed: int) -> PlayedTurn | Forfeit:
        """The first bot takes the record's next turn.

        It is first asked for its seat's earlier turns, with their seeds, so that it remembers what it did then.
        """
        seat = record.position.seat_to_move
        seeds = [figures_in(played.comment).get("seed") for played in record.turns]
        opening = len(seeds) - len(list(takewhile(lambda seed: isinstance(seed, int), reversed(seeds))))
        game = Game(record.truncated(opening), self._reader)
        player, _ = self._seat(0, game)
        try:
            for played, earlier_seed in zip(record.turns[opening:], seeds[opening:], strict=True):
                if played.before.seat_to_move == seat:
                    player.choose(game, int(earlier_seed or 0))
                game.play(played.turn)
                if played.draw:
                    game.draw(played.draw)
            _take_turn(player, game, seed)
        except BotFault as fault:
            return _forfeit(seat, seed, fault)
        return game.turns[-1]

    def _new_game(self, set_up: int) -> Game:
        return Game(self._start(set_up)[0], self._reader)

    def _seat(self, bot: int, game: Game) -> tuple[Player, Identity]:
        spec = self._tournament.bots[bot]
        with _starting(spec.name):
            try:
                player = self._idle[bot].pop()
            except IndexError:
                player = None
            player = player or kind_named(spec.kind)(self._config(spec))
            return player, player.begin(game)

    def _config(self, spec: BotSpec) -> PlayerConfig:
        tournament = self._tournament
        return PlayerConfig(
            name=spec.name,
            target=spec.target,
            settings=spec.settings,
            parameters=spec.parameters,
            folder=self._folder,
            time_ms=spec.time_ms(tournament.move_time_ms),
            timeout_ms=tournament.move_timeout_ms,
            players=tournament.players,
            components=tournament.components,
            network=tournament.network or tournament.fitted,
        )

    def _play_out(self, game: Game, number: int, players: tuple[Player, ...]) -> Forfeit | None:
        draw_seed = derived_seed(self._tournament.seed, "draws", number, bits=64)
        bot_seeds = derived_seed(self._tournament.seed, "bots", number, bits=64)
        while not game.position.finished:
            seat, seed = game.position.seat_to_move, derived_seed(bot_seeds, len(game.turns))
            try:
                _take_turn(players[seat], game, seed)
            except BotFault as fault:
                return _forfeit(seat, seed, fault)
            except Outage as outage:
                raise BotError(f"{players[seat].config.name} is out of reach: {_reason(outage)}") from None
            if game.position.draw_due:
                game.draw(game.position.random_draw(derived_seed(draw_seed, len(game.turns) - 1, bits=64)))
        return None


def _start(tournament: Tournament, set_up: int) -> tuple[Record, str]:
    """The record that a set-up's games begin with, and its text."""
    seed, openings = derived_seed(tournament.seed, "set-up", set_up, bits=64), tournament.openings
    start = openings.start(set_up, seed) if openings else Record.new(tournament.players, seed, tournament.components)
    return start, str(start)


@contextmanager
def _starting(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        fault = _fault(error)
        trace = fault.trace if fault.trace.startswith("Traceback") else ""
        raise BotError(f"{name} can't start: {_reason(fault)}\n{trace}".rstrip()) from None


def _take_turn(player: Player, game: Game, seed: int) -> None:
    times_us, clock_ms = game.times_us[game.position.seat_to_move], player.clock_ms(game)
    started = perf_counter_ns()
    try:
        turn, figures = player.choose(game, seed)
    except Outage:
        raise
    except Exception as error:
        raise _fault(error) from None
    finally:
        times_us.append((perf_counter_ns() - started) // 1000)
    if times_us[-1] > player.config.timeout_ms * 1000:
        raise Overrun(player.config.timeout_ms)
    if clock_ms is not None and times_us[-1] > clock_ms * 1000:
        raise BotFault(f"lost on time: it took {times_us[-1] / 1000:.1f} ms, with {clock_ms:.1f} ms on its clock")
    comment = comment_of(times_us[-1], seed, figures)
    try:
        game.play(turn, comment)
    except NipponError as error:
        raise BotFault(f"played the illegal turn '{str(turn)[:100]}': {error}") from None


def _fault(error: Exception) -> BotFault:
    if isinstance(error, NipponError):
        return error if isinstance(error, BotFault) else BotFault(str(error))
    return BotFault(f"crashed: {type(error).__name__}: {error}", "".join(traceback.format_exception(error)))


def _forfeit(seat: int, seed: int, fault: BotFault) -> Forfeit:
    return Forfeit(seat, _reason(fault), seed, "\n".join(map(printable, fault.trace.expandtabs(4).splitlines())))


def _reason(error: NipponError) -> str:
    return printable(str(error)[:LONGEST_REASON])


def _seat_results(game: Game, pairing: Pairing) -> tuple[SeatResult, ...]:
    """Of the bots' own turns: those of an opening are left out."""
    start, end, players = game.start.position, game.position, len(pairing.seats)
    sources = vp_sources(game.since_start()) if end.finished else [{} for _ in pairing.seats]
    results, times_us = [], game.times_us
    for seat, bot in enumerate(pairing.seats):
        turns = [played.turn for played in game.turns[(seat - start.seat_to_move) % players :: players]]
        results.append(
            SeatResult(
                bot=bot,
                vp=end.vp[seat],
                turns=len(times_us[seat]),
                think_us=sum(times_us[seat]),
                longest_turn_us=max(times_us[seat], default=0),
                actions={str(action): count for action, count in Counter(turn.action for turn in turns).items()},
                factories=tuple(turn.factory for turn in turns if turn.factory),
                vp_sources=sources[seat],
            )
        )
    return tuple(results)
