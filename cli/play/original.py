"""A record as its writer saved it. Going on with the game changes none of their bytes that it need not."""

import codecs
import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from nippon.cli.play.settings import SETTINGS_LINE, Settings, read_settings
from nippon.common.text import decode, encoding_of
from nippon.engine import Record
from nippon.engine.records.editing import moves_of, numbered
from nippon.engine.records.reader import FROM_ANYWHERE, Reader
from nippon.engine.records.record import entries_of, line_of, version_of

_LINE_END = re.compile(r"\r\r\n|\r\n|\r|\n")


class Original:
    def __init__(self, data: bytes, record: Record, *, cut: bool) -> None:
        """`record` is the game in the file. With `cut` it is its beginning, and the file counts only that far."""
        self._encoding = encoding_of(data)
        body = data.removeprefix(codecs.BOM_UTF8)
        text = body.decode(self._encoding)
        inner = text.lstrip("\ufeff")
        self._mark = data[: len(data) - len(body)] + self._encoded(text[: len(text) - len(inner)])
        self._padding = self._encoded(inner[len(inner := inner.rstrip("\x1a\x00")) :])
        self._newline = found[0] if (found := _LINE_END.search(inner)) else "\n"
        self._lines = re.findall(rf"[^\r\n]*(?:{_LINE_END.pattern})|[^\r\n]+", inner)

        reader = Reader(record.position.components)
        reader.read_opening(decode(data))
        self._version, self._version_line = reader.version, reader.version_line
        keys = _keys(record)[: len(moves_of(record)) if cut else None]  # a result may be the faulty line
        starts = [number - 1 for number in reader.lines_of_play()[: len(keys) + 1]]
        if len(starts) > len(keys):
            del self._lines[starts.pop() :]
        self._keys, self._starts = keys[: len(starts)], [*starts, len(self._lines)]

    def continued(self, record: Record, settings: Settings) -> bytes:
        """The file with this record in it: the same opening, and any entries."""
        lines, keys = self._lines[: self._starts[0]], _keys(record)
        if version_of(record) > self._version:
            index = self._version_line - 1
            lines[index] = re.sub(r"\d", str(FROM_ANYWHERE), lines[index], count=1)
        matcher = SequenceMatcher(None, self._keys, keys, autojunk=False)
        for change, old_start, old_end, new_start, new_end in matcher.get_opcodes():
            old = self._lines[self._starts[old_start] : self._starts[old_end]]
            if change == "equal":
                lines += old
            else:
                lines += [*_comments_of(old), *(line + self._newline for _, line in keys[new_start:new_end])]
        self._put(settings, lines)
        ended = [line if line.endswith(("\r", "\n")) else line + self._newline for line in lines[:-1]]
        return self._mark + b"".join(map(self._encoded, ended + lines[-1:])) + self._padding

    def _put(self, settings: Settings, lines: list[str]) -> None:
        index = next((index for index, line in enumerate(lines) if SETTINGS_LINE.match(line)), None)
        if index is None:
            lines.insert(0, settings.line() + self._newline)
        elif read_settings(lines[index], "") != settings:
            lines[index] = settings.line() + self._newline

    def _encoded(self, text: str) -> bytes:
        try:
            return text.encode(self._encoding)
        except UnicodeEncodeError:  # a new comment that the file's code page lacks
            return text.encode(errors="replace")


def _keys(record: Record) -> list[tuple[int, str]]:
    return [(turns, line_of(entry)) for turns, entry in numbered(record, entries_of(record))]


def _comments_of(taken_back: list[str]) -> Iterator[str]:
    for line in taken_back:
        content, is_comment, _ = line.partition("#")
        if is_comment:
            yield f"# taken back: {line}" if content.strip() else line
