"""Users' files as text, however they were saved, and users' words in messages."""

import codecs
import difflib
import os
import re
import unicodedata
from collections.abc import Iterable
from typing import BinaryIO

from nippon.common.errors import NipponError

MAX_INPUT_BYTES = 1 << 20
_LONGEST_QUOTE = 40
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u00d7\u2715\u2716", "x")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
)


def decode(data: bytes | str) -> str:
    """Text with no byte order mark and with `\\n` for every line ending."""
    if len(data) > MAX_INPUT_BYTES or (isinstance(data, str) and len(data.encode(errors="replace")) > MAX_INPUT_BYTES):
        raise NipponError("the input is larger than the limit of 1 MiB")
    text = data if isinstance(data, str) else _decode_bytes(data)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff").rstrip("\x1a\x00")


def _decode_bytes(data: bytes) -> str:
    for mark, encoding in _BOMS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    head = data[:4096]
    even_zeros, odd_zeros = head[0::2].count(0), head[1::2].count(0)
    if abs(even_zeros - odd_zeros) > len(head) // 8:  # UTF-16 with no mark: Latin letters have a zero byte each
        return data.decode("utf-16-be" if even_zeros > odd_zeros else "utf-16-le", errors="replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return "".join(map(_decode_line, data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)))


def _decode_line(line: bytes) -> str:
    """Outside comments, a Western code page can only add a no-break space, a dash or a times sign."""
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")


def read_stream(stream: BinaryIO) -> str:
    """Read no further than the size limit, so that an endless input is refused at once."""
    return decode(stream.read(MAX_INPUT_BYTES + 1))


def file_name(path: str | os.PathLike[str]) -> str:
    """A path as messages name it."""
    return printable(os.fspath(path))


def read_file(path: str | os.PathLike[str]) -> str:
    try:
        with open(path, "rb") as stream:
            return read_stream(stream)
    except OSError as error:
        raise NipponError(f"{file_name(path)}: cannot read it: {error.strerror}") from error
    except NipponError as error:
        raise NipponError(f"{file_name(path)}: {error}") from None


def plain(typed: str) -> str:
    """Lower case and single spaces, with a word processor's characters undone.

    Limit the length first: a long run of accents takes quadratic time to normalise.
    """
    return " ".join(unicodedata.normalize("NFKC", typed).translate(_LOOKALIKES).lower().split())


def printable(text: str) -> str:
    """The text with control characters escaped, so that it can't move a cursor or start a line."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def quoted(word: object) -> str:
    text = str(word)
    return f"'{printable(text[:_LONGEST_QUOTE])}{'...' if len(text) > _LONGEST_QUOTE else ''}'"


def listed(words: Iterable[object], last: str = "or") -> str:
    *others, final = [str(word) for word in words] or ["none"]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    return next(iter(difflib.get_close_matches(word[:_LONGEST_QUOTE].lower(), list(known), 1, cutoff)), None)


def unknown(what: str, word: object, known: Iterable[object]) -> str:
    """The message for a word that is not one of the known ones, with a guess at what was meant."""
    words = [str(option) for option in known]
    guess = closest(str(word), words) if whole_number(str(word)) is None else None
    advice = f"did you mean '{guess}'?" if guess else f"expected {listed(words)}"
    return f"unknown {what} {quoted(word)}; {advice}"


def whole_number(word: str) -> int | None:
    return int(word) if re.fullmatch(r"[-+]?[0-9]{1,9}", word) else None
