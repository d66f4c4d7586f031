"""Results as JSON and CSV."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from nippon.arena.bots.figures import FIGURE, figures_in
from nippon.arena.results import WHOLE_WIN, GameResult, Opening
from nippon.arena.schedule import rotation_of
from nippon.arena.scoreboard import Scoreboard
from nippon.arena.stats.standings import Standings
from nippon.arena.store.folder import GAMES_CSV, STANDINGS_CSV, STANDINGS_JSON, TURNS_CSV, record_name
from nippon.common.files import replacing, write_file
from nippon.engine.names import ACTIONS

Writer = Callable[[], None]

VERSION = 1
_STANDINGS_COLUMNS = (
    *("name", "games", "wins", "win_rate", "win_rate_low", "win_rate_high", "mean_vp", "mean_vp_low", "mean_vp_high"),
    *("elo", "elo_low", "elo_high", "mean_turn_ms", "longest_turn_ms", "forfeits", "version"),
)
_GAMES_COLUMNS = (
    *("game", "rotation", "seat", "name", "place", "win", "vp", "turns", "think_ms", "forfeit", "record", "version"),
    "opening",
)
_TURNS_COLUMNS = ("game", "turn", "seat", "name", "notation", "version")
_USUAL_FIGURES = ("time_ms", "seed", "win_probability", "expected_vp", "iterations", "depth")
_TURN_LINE = re.compile(rf"(?m)^((?:upgrade|{'|'.join(ACTIONS)})[^#\n]*)#?(.*)")
_MONTHS = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?"
)
_DATE_OR_TRUTH = re.compile(rf"true|false|({_MONTHS})[-/., ]*\d[-/., \d]*", re.IGNORECASE)


def export_writers(board: Scoreboard, folder: Path, target: Path) -> list[Writer]:
    """The last two read the whole of `folder`, and may take a while."""
    standings = board.standings()
    return [
        partial(write_file, target / STANDINGS_JSON, standings_json(standings) + "\n"),
        partial(write_standings_csv, target / STANDINGS_CSV, standings),
        partial(_write_games_csv, target / GAMES_CSV, board, folder),
        partial(_write_turns_csv, target / TURNS_CSV, board, folder),
    ]


def standings_json(standings: Standings) -> str:
    return json.dumps(standings.as_json(), allow_nan=False)


def write_standings_csv(path: Path, standings: Standings) -> None:
    """A row for each bot."""
    unknown = (None, None)
    rows = (
        (
            *(bot.name, bot.games, bot.wins, bot.win_rate, *(bot.win_rate_interval or unknown)),
            *(bot.mean_vp, *(bot.mean_vp_interval or unknown), bot.elo, *(bot.elo_interval or unknown)),
            *(bot.mean_turn_ms, bot.longest_turn_ms, bot.forfeits, VERSION),
        )
        for bot in standings.bots
    )
    _write_csv(path, _STANDINGS_COLUMNS, rows, [bot.name for bot in standings.bots])


def _write_games_csv(path: Path, board: Scoreboard, folder: Path) -> None:
    """A row for each seat of each game."""
    rows = (row for game in board.counted(folder) for row in _game_rows(game, board.names))
    _write_csv(path, _GAMES_COLUMNS, rows, board.names)


def _game_rows(game: GameResult, names: Sequence[str]) -> Iterator[tuple[object, ...]]:
    for seat, (own, place, shares) in enumerate(zip(game.seats, game.places, game.win_shares, strict=True)):
        reason = game.forfeit.reason if game.forfeit and game.forfeit.seat == seat else ""
        yield (
            *(game.game, rotation_of(game.game, len(game.seats)), seat, names[own.bot], place, shares / WHOLE_WIN),
            *(None if game.forfeit else own.vp, own.turns, own.think_us / 1000, reason, record_name(game.game)),
            *(VERSION, game.opening and game.opening.number),
        )


def _write_turns_csv(path: Path, board: Scoreboard, folder: Path) -> None:
    """A row for each turn that a bot played, and a column for each figure that any bot gave."""
    names, figures, texts = board.names, dict.fromkeys(_USUAL_FIGURES), set[str]()
    for game in board.counted(folder):
        comments = " ".join(comment for _, comment in _turn_lines(game, folder))
        figures |= dict.fromkeys(name for name, _ in FIGURE.findall(comments))
        texts.update(() if comments.isascii() else comments)

    def rows() -> Iterator[tuple[object, ...]]:
        for game in board.counted(folder):
            start = game.opening or Opening(0, 0, 0)
            for index, (notation, comment) in enumerate(_turn_lines(game, folder)):
                seat, turn = (start.seat_to_move + index) % len(game.seats), start.turns_played + index + 1
                name, values = names[game.seats[seat].bot], map(figures_in(comment).get, figures)
                yield game.game, turn, seat, name, notation.rstrip(), VERSION, *values

    _write_csv(path, [*_TURNS_COLUMNS, *figures], rows(), [*names, *texts])


def _turn_lines(game: GameResult, folder: Path) -> list[tuple[str, str]]:
    """The notation and the comment of each turn after the opening. Replaying would cost twenty times as much."""
    try:
        lines = _TURN_LINE.findall((folder / record_name(game.game)).read_text("utf-8", errors="replace"))
    except FileNotFoundError:  # records may be deleted to save room
        return []
    return lines[max(0, len(lines) - sum(count for own in game.seats for count in own.actions.values())) :]


def _write_csv(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]], texts: Sequence[str]) -> None:
    encoding = "utf-8" if "".join(texts).isascii() else "utf-8-sig"  # without the mark, Excel guesses a code page
    with replacing(path) as stream:
        text = io.TextIOWrapper(stream, encoding, errors="replace", newline="")
        csv.writer(text).writerow(columns)
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
        text.detach()


def _cell(value: object) -> object:
    """An apostrophe goes before text that a spreadsheet could take for a formula, a number, a date or a truth."""
    if isinstance(value, str) and value and (not value[0].isalpha() or _DATE_OR_TRUTH.fullmatch(value)):
        return f"'{value}"
    return round(value, 6) if isinstance(value, float) else value
