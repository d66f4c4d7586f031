"""A record's text as lines. Each knows what it says, and keeps every character of how it was written."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nippon.common.stopping import checkpoint
from nippon.common.text import closest, legible, plain, printable
from nippon.engine import names
from nippon.engine.errors import NipponError
from nippon.engine.position import Position
from nippon.engine.records.pieces import FIRST_WORDS, words_of
from nippon.engine.turns.notation import MAX_TURN_LENGTH, read_word, spelt

MAGIC = "nippon-record"
DRAW, FIX, VARIATION, END, RESULT = "draw", "fix", "variation", "end", "result"
HEADER_WORDS = ("players", "components", "name", *FIRST_WORDS)
# The kinds of line that are not named by their first word.
TURN, NOTE, PROSE, VERSION, CLOSING = "turn", "note", "prose", "version", "closing"
MAX_ROWS = 100_000

_TURN_WORDS = (*names.ACTIONS, "upgrade")
_KEYWORDS = (*HEADER_WORDS, *_TURN_WORDS, DRAW, FIX, VARIATION, END, RESULT)
_KINDS = dict.fromkeys(_TURN_WORDS, TURN) | {"city": "city", "rewards": "rewards"}  # where the first word alone says it
_SOFT_BREAKS = ("\v", "\u2028", "\u2029")  # a word processor's: they end a line, but editors don't count them
_BREAKS = "\r\n" + "".join(_SOFT_BREAKS)
NEWLINE = re.compile(r"\r\r\n|\r\n|\r|\n")
_ROW = re.compile(rf"[^{_BREAKS}]*(?:{NEWLINE.pattern}|[{_BREAKS}])|[^{_BREAKS}]+")
# A mail's quoting, and a turn's number with its seat, as in `> 12. ` or `12  Seat 1  `.
_LEAD = re.compile(r"[>\s]*(?:(?:turn\s*)?(\d{1,4})(?:[.):]\s*|\s+)(?:seat\s*(\d)[\s:]+)?(?=[^\W\d]))?", re.IGNORECASE)
_COMMENT = re.compile(r"(?<!\\)#")
_VERSION = re.compile(r"nippon ?[- _] ?record(?: \S+)?")
_CLOSING = re.compile(r"(```+|~~~+)\w*|--")  # a Markdown fence, or the start of a mail's signature
_TAKEN_BACK = re.compile(r"# taken back after turn (\d{1,4}): ")
_UPGRADES = re.compile(r"(upgrade \w+;? ?){1,20}")
# As the product writes nearly every line, with nothing to tidy.
_TIDY = re.compile(rf"(({'|'.join(_KINDS)})(?: [-+*/:;=a-z0-9]{{1,60}}){{0,60}})\r?\n")
_GOES_ON = "# ... "
_NARROWEST_MAIL = 64


class Line(NamedTuple):
    text: str  # as it was written, with its ending; several rows if it was wrapped, or is a variation
    kind: str
    content: str = ""  # tidied by `plain`, and without its lead and comment
    comment: str = ""
    number: int = 0  # where it was read
    inner: tuple["Line", ...] = ()  # a variation's
    waits_after: int | None = None  # if it was taken back: the turns that were played before it
    before: Position | None = None  # if it is in force: the table that it was entered on

    @staticmethod
    def new(kind: str, content: str, comment: str = "", newline: str = "\n") -> "Line":
        written = printable(" ".join(comment.split()))
        return Line((f"{content:42}  # {written}" if written else content) + newline, kind, content, comment)

    @property
    def words(self) -> list[str]:
        return words_of(self.content)

    @property
    def typed(self) -> str:
        """Its content in the writer's own letters."""
        return legible(" ".join(_parts(self.text)[1].split()))

    @property
    def is_commented(self) -> bool:
        return bool(_parts(self.text)[2])

    @property
    def label(self) -> tuple[int | None, int | None]:
        """The turn's number and the seat, where they are written before it."""
        turn, seat = (int(group) if group else None for group in _parts(self.text)[0].groups())
        return turn, seat

    @property
    def looks_like_a_record(self) -> bool:
        """Whether its first word is one of a record's, or a slip for one."""
        if self.kind == PROSE:
            return bool(closest(_first_word(self.content), (*_KEYWORDS, MAGIC), 0.8))
        return self.kind != NOTE

    @property
    def turns_before(self) -> int:
        """Of a line that is in force, or was taken back."""
        return self.before.turns_played if self.before else self.waits_after or 0

    def in_force(self, before: Position) -> "Line":
        return self._replace(before=before, waits_after=None)

    def saying(self, content: str) -> "Line":
        """With its number, spacing and comment as they are."""
        lead, old, comment = _parts(self.text)
        return self._replace(text=lead[0] + content + old[len(old.rstrip()) :] + comment, content=plain(content))

    def written(self) -> str:
        """A line that was taken back is written as a comment."""
        if self.waits_after is None:
            return self.text
        return prefixed(self.text, f"# taken back after turn {self.waits_after}: ")

    def refusal(self) -> NipponError:
        """Why a line that is no part of the play can't stand in it."""
        if len(self.typed) > MAX_TURN_LENGTH:
            return NipponError(f"a line may have at most {MAX_TURN_LENGTH} characters before its comment")
        try:
            keyword = read_word(_first_word(self.content), _KEYWORDS, "word")
        except NipponError as error:
            return error
        if keyword == END:
            return NipponError("no variation is open here, so none can end")
        return NipponError(f"'{keyword}' belongs above the first draw and turn; a correction begins with 'fix'")


def prefixed(text: str, first: str, later: str = _GOES_ON) -> str:
    return first + later.join(_ROW.findall(text))


def is_ended(text: str) -> bool:
    return text.endswith(tuple(_BREAKS))


def read_lines(text: str) -> list[Line]:
    """Nothing is refused yet: a faulty line may lie in a title, in another game, or after the turn that is wanted."""
    lines: list[Line] = []
    last = ""
    for row in _rows(text):
        if lines and (joined := _joined(lines[-1], last, row)):
            lines[-1] = joined
        else:
            lines.append(row)
        last = row.text
    return lines


def _rows(text: str) -> Iterator[Line]:
    number = 1
    if len(rows := _ROW.findall(text)) > MAX_ROWS:
        raise NipponError(f"the input has more than the limit of {MAX_ROWS} lines")
    for row in rows:
        if found := _TIDY.fullmatch(row):
            yield Line(row, _KINDS[found[2]], found[1], "", number)
        else:
            yield _read(row, number)
        checkpoint()
        number += not row.endswith(_SOFT_BREAKS)


def _read(text: str, number: int) -> Line:
    if (found := _TAKEN_BACK.match(text)) and not _TAKEN_BACK.match(text, found.end()):
        line = _read(text[found.end() :], number)
        if line.kind in (TURN, DRAW, FIX, VARIATION):
            return line._replace(waits_after=int(found[1]))
    _, typed, comment = _parts(text)
    typed, comment = " ".join(typed.split()), legible(" ".join(comment[1:].split()))
    content = plain(typed[:MAX_TURN_LENGTH])
    return Line(text, _kind_of(content) if len(typed) <= MAX_TURN_LENGTH else PROSE, content, comment, number)


def _kind_of(content: str) -> str:
    if (keyword := spelt(_first_word(content))) in _KEYWORDS:
        return TURN if keyword in _TURN_WORDS else keyword
    if content in ("", "turn"):  # the heading of the terminal's `history`
        return NOTE
    return VERSION if _VERSION.fullmatch(content) else CLOSING if _CLOSING.fullmatch(content) else PROSE


def _joined(line: Line, last_row: str, row: Line) -> Line | None:
    """The line with one more row, if that is its rest: a mail wraps a line where the next word would not fit."""
    if line.waits_after is not None:
        goes_on = row.text.startswith(_GOES_ON)
        return line._replace(text=line.text + row.text.removeprefix(_GOES_ON)) if goes_on else None
    if row.kind in (NOTE, VERSION, CLOSING) or row.waits_after is not None or line.kind in (PROSE, CLOSING):
        return None
    was_full = len(last_row.rstrip()) + len(row.content.partition(" ")[0]) >= _NARROWEST_MAIL
    if line.comment:
        if (was_full or last_row.endswith(_SOFT_BREAKS)) and not row.looks_like_a_record:
            return line._replace(text=line.text + row.text, comment=f"{line.comment} {row.typed}")
        return None
    if line.kind == DRAW:
        goes_on = spelt(_first_word(row.content)) in names.COLOURS
    elif not was_full or line.kind not in (TURN, FIX):
        return None
    else:
        is_half_a_turn = row.kind == TURN and any(_UPGRADES.fullmatch(each.content) for each in (line, row))
        is_open = is_half_a_turn if line.kind == TURN else row.kind in HEADER_WORDS
        goes_on = is_open or not row.looks_like_a_record
    if not goes_on or len(line.content) > MAX_TURN_LENGTH:
        return None
    return line._replace(text=line.text + row.text, content=f"{line.content} {row.content}", comment=row.comment)


def has_wrapped_comment(line: Line) -> bool:
    return bool(line.comment) and line.waits_after is None and len(_ROW.findall(_parts(line.text)[2])) > 1


def _parts(text: str) -> tuple[re.Match[str], str, str]:
    """The lead, the content and the comment, which make up the text."""
    lead = _LEAD.match(text)
    assert lead
    end = found.start() if (found := _COMMENT.search(text)) else len(text)
    return lead, text[lead.end() : end], text[end:]


def _first_word(content: str) -> str:
    first = content.partition(" ")[0]
    return first if first in _KINDS else (words_of(content[:80]) or [content])[0]
