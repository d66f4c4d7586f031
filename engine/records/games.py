"""The games in a file, told apart from one another and from the words around them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import TypeVar

from nippon.common.text import as_saved, closest, counted, quoted, unwrapped
from nippon.engine import names
from nippon.engine.errors import NipponError, RecordError, SeveralGamesError
from nippon.engine.records.lines import (
    CLOSING,
    HEADER_WORDS,
    MAGIC,
    NEWLINE,
    NOTE,
    PROSE,
    RESULT,
    VERSION,
    Line,
    has_wrapped_comment,
    read_lines,
)

T = TypeVar("T")
_MOST_PROSE = 100  # lines after a game that no fence or signature sets apart
_MOST_NAMED = 10
_PLAY = re.compile(rf"city \d[ab] |consolidate$|\w+ ({'|'.join(names.COLOURS)})( \S*\d|( \S+){{4}})")


@dataclass(frozen=True, slots=True)
class Frame:
    """What a file holds around a game's play, and how it was saved."""

    title: str = ""
    header: tuple[Line, ...] = ()  # from the version's line on; empty until somebody has written in it
    foot: str = ""
    mark: str = ""  # of the byte order
    newline: str = "\n"
    encoding: str = "utf-8"
    warnings: tuple[tuple[int, str], ...] = ()  # each with its line


@dataclass(frozen=True, slots=True)
class GameText:
    """One game of a file, read but not yet replayed."""

    frame: Frame
    play: tuple[Line, ...]

    @property
    def name(self) -> str:
        title = [line.typed for line in read_lines(self.frame.title) if line.kind not in (NOTE, CLOSING)]
        return f"line {self.frame.header[0].number}" + "".join(f", {quoted(each)}" for each in title[-1:])


def games_in(data: str | bytes, source: str | None = None) -> list[GameText]:
    """At least one, or `RecordError`."""
    with _at_first_line(source):
        text, encoding = as_saved(data)
    return games_of_text(text, encoding, source)


def games_of_text(text: str, encoding: str, source: str | None = None) -> list[GameText]:
    """The same for what `as_saved` has read."""
    mark, body, padding = unwrapped(text)
    with _at_first_line(source):
        lines = read_lines(body)
    starts = [index for index, line in enumerate(lines) if line.kind in (VERSION, PROSE) and _is_start(lines, index)]
    if not starts:
        what = "this is not a record" if any(line.kind != NOTE for line in lines) else "the record is empty"
        raise RecordError(f"{what}: a record begins with the line '{MAGIC} 1'", 1, source)
    newline = found[0] if (found := NEWLINE.search(body)) else "\n"
    games, title = [], lines[: starts[0]]
    for start, stop in pairwise([*starts, len(lines)]):
        is_last = stop == len(lines)
        own, rest = _parted(lines[start:stop], is_last)
        closing = _fences(rest)[: len(_fences(title)) % 2]  # any other fence opens the next game's
        foot = rest if is_last else rest[: closing[0] + 1 if closing else 0]
        header = next((index for index, line in enumerate(own) if index and _is_play(line)), len(own))
        warnings = (*_unread_play(title), *_doubts(own, rest, is_last), *_unread_play(foot))
        ending = _text(foot) + padding * is_last
        frame = Frame(_text(title), tuple(own[:header]), ending, mark, newline, encoding, warnings)
        games.append(GameText(frame, tuple(own[header:])))
        title = rest[len(foot) :]
    return games


def chosen_game(games: Sequence[T], number: int | None, source: str | None = None) -> T:
    """The game of this number, from 1. Without a number there must be only one."""
    if number is None and len(games) > 1:
        texts = [game for game in games if isinstance(game, GameText)]
        named = [f"{index} ({game.name})" for index, game in enumerate(texts[:_MOST_NAMED], 1)]
        listing = ", ".join(named + ["..."] * (len(games) > _MOST_NAMED))
        reason = f"there are {len(games)} games here: {listing}"
        raise SeveralGamesError(reason, texts[1].frame.header[0].number, source)
    if number is not None and not 1 <= number <= len(games):
        raise NipponError(f"{source or 'the file'} has {counted(len(games), 'game')}, so it has no game {number}")
    return games[(number or 1) - 1]


@contextmanager
def _at_first_line(source: str | None) -> Iterator[None]:
    try:
        yield
    except NipponError as error:
        raise RecordError(str(error), 1, source) from None


def _is_start(lines: list[Line], index: int) -> bool:
    """A mistyped first line starts a game too, so that its game is refused and not taken for a title."""
    line = lines[index]
    if line.kind == VERSION and line.content[-1].isdigit():
        return True
    following = islice((each for each in lines[index + 1 : index + 20] if each.kind != NOTE), 3)
    heads_a_set_up = [each.kind in HEADER_WORDS for each in following] == [True] * 3
    return heads_a_set_up and bool(closest(line.content, [f"{MAGIC} 1"], 0.75))


def _is_play(line: Line) -> bool:
    return line.kind != NOTE and line.kind not in HEADER_WORDS


def _parted(lines: list[Line], is_last: bool) -> tuple[list[Line], list[Line]]:
    """A game's own lines, and what follows it: a fence, a signature, a greeting or the next game's title."""
    closing = next((index for index, line in enumerate(lines) if line.kind == CLOSING), len(lines))
    end = closing
    while end > max(1, closing - _MOST_PROSE) and not lines[end - 1].looks_like_a_record:
        end -= 1
    after = range(end, closing)
    prose = next((index for index in after if lines[index].kind == PROSE), closing)
    if prose == len(lines):
        end = prose if is_last else next((index for index in after if _is_blank(lines[index])), end)
    elif prose == closing or not is_last or _is_blank(lines[prose - 1]):
        end = prose
        while _is_blank(lines[end - 1]):
            end -= 1
    else:
        end = closing  # words right under a turn are more likely a faulty turn
    return lines[:end], lines[end:]


def _doubts(own: list[Line], rest: list[Line], is_last: bool) -> Iterator[tuple[int, str]]:
    for line in islice(filter(has_wrapped_comment, own), _MOST_NAMED):
        yield line.number, f"the comment is taken to go on in the next line, up to {quoted(line.comment[-30:])}"
    first = next((line for line in rest if line.kind != NOTE), None)
    if first and first.kind == PROSE and own[-1].kind != RESULT and (is_last or first is rest[0]):
        yield first.number, f"{quoted(first.typed)} and what follows it are taken to be no part of the game"


def _unread_play(lines: list[Line]) -> Iterator[tuple[int, str]]:
    for line in lines:
        if line.kind != PROSE and line.waits_after is None and _PLAY.match(line.content):
            yield line.number, f"{quoted(line.typed)} is not read, as it is outside of any record"
            return


def _fences(lines: list[Line]) -> list[int]:
    return [index for index, line in enumerate(lines) if line.kind == CLOSING and line.content != "--"]


def _is_blank(line: Line) -> bool:
    return not line.text.strip(">").strip()


def _text(lines: list[Line]) -> str:
    return "".join(line.written() for line in lines)
