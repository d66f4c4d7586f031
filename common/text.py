"""Users' files as text, however they were saved, and users' words in messages."""

import codecs
import difflib
import math
import os
import re
import unicodedata
from collections.abc import Iterable
from typing import BinaryIO

from charset_normalizer import from_bytes

from nippon.common.errors import NipponError

MAX_INPUT_BYTES = 1 << 20
_LONGEST_QUOTE = 40
_WIDE_ENCODINGS = ["utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]
_ENCODINGS = ["utf_8", *_WIDE_ENCODINGS, "cp1252", "latin_1"]  # Latin-1 takes any bytes at all
# Two editors can leave UTF-8 and a code page in one file. Outside comments, the latter only adds Western signs.
_AS_WESTERN = "nippon.western"
_LATIN_LETTERS = re.compile("[A-Za-z]{2}")
_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u00d7\u2715\u2716", "x")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
)


def _as_western(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_AS_WESTERN, _as_western)


def _check_size(data: bytes | str) -> None:
    if len(data) > MAX_INPUT_BYTES or (isinstance(data, str) and len(data.encode(errors="replace")) > MAX_INPUT_BYTES):
        raise NipponError("the input is larger than the limit of 1 MiB")


def decode(data: bytes | str) -> str:
    """Text with no byte order mark and with `\\n` for every line ending."""
    _check_size(data)
    if not isinstance(data, str):
        codec = encoding_of(data)
        data = data.decode(codec, "replace") if codec in _WIDE_ENCODINGS else data.decode(errors=_AS_WESTERN)
    text = data.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff").rstrip("\x1a\x00")


def encoding_of(data: bytes) -> str:
    """The codec that reads a file, and that adds to it with no second byte order mark."""
    whole = data[: len(data) // 2 * 2]  # a file that was cut short may end in half a character
    readings = from_bytes(whole, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False, steps=1)
    # Our files are English words between comments in any script, which must not sway the choice.
    return max(readings, key=lambda text: (len(_LATIN_LETTERS.findall(str(text))), -len(str(text)))).encoding


def read_stream(stream: BinaryIO) -> str:
    """Read no further than the size limit, so that an endless input is refused at once."""
    return decode(stream.read(MAX_INPUT_BYTES + 1))


def file_name(path: str | os.PathLike[str]) -> str:
    """A path as messages name it."""
    return printable(os.fspath(path))


def read_file(path: str | os.PathLike[str]) -> str:
    return decode(read_bytes(path))


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    try:
        with open(path, "rb") as stream:
            _check_size(data := stream.read(MAX_INPUT_BYTES + 1))
            return data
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
