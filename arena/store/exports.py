"""Results as JSON and CSV."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from nippon.arena.schedule import rotation_of
from nippon.arena.stats.standings import Standings
from nippon.arena.store.folder import record_name, replacing
from nippon.arena.store.results import WHOLE_WIN, GameResult

VERSION = 1
_STANDINGS_COLUMNS = (
    *("name", "games", "wins", "win_rate", "win_rate_low", "win_rate_high", "mean_vp", "mean_vp_low", "mean_vp_high"),
    *("elo", "elo_low", "elo_high", "mean_turn_ms", "longest_turn_ms", "forfeits"),
)
_GAMES_COLUMNS = ("game", "rotation", "seat", "name", "place", "win", "vp", "turns", "think_ms", "forfeit", "record")
_MONTHS = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?"
)
_DATE_OR_TRUTH = re.compile(rf"true|false|({_MONTHS})[-/., ]*\d[-/., \d]*", re.IGNORECASE)


def standings_json(standings: Standings) -> str:
    return json.dumps(standings.as_json(), allow_nan=False)


def write_standings_csv(path: Path, standings: Standings) -> None:
    """A row for each bot."""
    unknown = (None, None)
    rows = (
        (
            *(bot.name, bot.games, bot.wins, bot.win_rate, *(bot.win_rate_interval or unknown)),
            *(bot.mean_vp, *(bot.mean_vp_interval or unknown), bot.elo, *(bot.elo_interval or unknown)),
            *(bot.mean_turn_ms, bot.longest_turn_ms, bot.forfeits),
        )
        for bot in standings.bots
    )
    _write_csv(path, _STANDINGS_COLUMNS, rows, [bot.name for bot in standings.bots])


def write_games_csv(path: Path, games: Iterable[GameResult], names: Sequence[str]) -> None:
    """A row for each seat of each game."""
    _write_csv(path, _GAMES_COLUMNS, (row for game in games for row in _game_rows(game, names)), names)


def _game_rows(game: GameResult, names: Sequence[str]) -> Iterator[tuple[object, ...]]:
    for seat, (own, place, shares) in enumerate(zip(game.seats, game.places, game.win_shares, strict=True)):
        reason = game.forfeit.reason if game.forfeit and game.forfeit.seat == seat else ""
        yield (
            *(game.game, rotation_of(game.game, len(game.seats)), seat, names[own.bot], place, shares / WHOLE_WIN),
            *(None if game.forfeit else own.vp, own.turns, own.think_us / 1000, reason, record_name(game.game)),
        )


def _write_csv(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]], names: Sequence[str]) -> None:
    encoding = "utf-8" if "".join(names).isascii() else "utf-8-sig"  # without the mark, Excel guesses a code page
    with replacing(path) as draft, open(draft, "w", encoding=encoding, newline="") as stream:
        csv.writer(stream).writerow([*columns, "version"])
        csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC).writerows([*map(_cell, row), VERSION] for row in rows)


def _cell(value: object) -> object:
    """An apostrophe goes before text that a spreadsheet could take for a formula, a number, a date or a truth."""
    if isinstance(value, str) and value and (not value[0].isalpha() or _DATE_OR_TRUTH.fullmatch(value)):
        return f"'{value}"
    return round(value, 6) if isinstance(value, float) else value
