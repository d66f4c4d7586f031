"""Other lines of play, written between `variation` and `end`. Each starts from the table where it stands."""

from collections.abc import Iterable, Iterator
from itertools import count, groupby

from nippon.engine.errors import NipponError, RecordError
from nippon.engine.records.header import check_version
from nippon.engine.records.lines import END, NOTE, VARIATION, Line, is_ended, prefixed, read_lines

DEEPEST = 16
MOST_LINES = 5000


def nested(lines: Iterable[Line], version: int) -> Iterator[Line]:
    """The lines of a game's play, with each variation as one. A fault is raised only when it is reached."""
    return _nested(_checked(lines, version), 0)


def reread(line: Line) -> Line:
    """The line as its text reads. What was taken back has only been read as a comment."""
    first, *more = _nested(iter(read_lines(line.text)), 0)
    if more:
        raise NipponError("it has become more than one line")
    return first._replace(number=0)


def variation_of(lines: Iterable[Line], comment: str, newline: str) -> Line:
    rows = "".join(prefixed(line.text if is_ended(line.text) else line.text + newline, "  ", "  ") for line in lines)
    return reread(Line(Line.new(VARIATION, VARIATION, comment, newline).text + rows + END + newline, VARIATION))


def _checked(lines: Iterable[Line], version: int) -> Iterator[Line]:
    """A run of comments becomes one line, so that only the play itself is limited."""
    counted = count(1)
    for is_note, run in groupby(lines, lambda line: line.kind == NOTE):
        if is_note:
            yield Line("".join(line.text for line in run), NOTE)
            continue
        for line in run:
            if next(counted) > MOST_LINES:
                raise RecordError(f"a game may have at most {MOST_LINES} lines of play", line.number)
            check_version(line, version)
            yield line


def _nested(lines: Iterator[Line], depth: int) -> Iterator[Line]:
    for line in lines:
        if line.kind in (VARIATION, END) and line.content != line.kind:
            raise RecordError(f"'{line.kind}' stands alone on its line; a comment begins with '#'", line.number)
        if line.kind != VARIATION or line.waits_after is not None:
            yield line
            continue
        if depth == DEEPEST:
            raise RecordError(f"variations may be nested at most {DEEPEST} deep", line.number)
        inner = []
        for each in _nested(lines, depth + 1):
            inner.append(each)
            if each.kind == END:
                break
        else:
            raise RecordError(f"this variation has no '{END}' line", line.number)
        yield line._replace(text=line.text + "".join(each.written() for each in inner), inner=tuple(inner[:-1]))
