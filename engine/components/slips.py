"""What people type into a components file that TOML does not take, and what to type instead."""

import re
from bisect import bisect
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import NamedTuple

from nippon.common.nesting import STRING_OR_COMMENT
from nippon.engine import names

_GROUPED = r"[1-9]\d{0,2}(?:[. '\u2019\u202f]\d{3}|,(?!100)\d{3})"  # 100 may be the next count of a list
_NUMBER = rf"{_GROUPED}|\d{{1,9}}(?:\.\d{{1,3}})? ?[kK]|\d{{1,9}}"
_AMOUNT = rf"(?<![\w.-])(?:[\u00a5\uffe5$x\u00d7] ?)?(?:{_NUMBER})(?: ?(?i:yen)|[\u5186\u00a5])?"
_DOUBLE_QUOTES, _SINGLE_QUOTES = "\u201c\u201d\u201e\u00ab\u00bb", "\u2018\u2019"


class Slip(NamedTuple):
    start: int
    typed: str
    meant: str


def _amount(typed: str) -> str:
    if thousands := re.search(r"([\d.]+) ?[kK]", typed):
        return str(int(Decimal(thousands[1]) * 1000))
    return str(int(re.sub(r"\D", "", typed)))


def _in_quotes(typed: str) -> str:
    return '"' + typed.strip(f"\"'{_DOUBLE_QUOTES}{_SINGLE_QUOTES}") + '"'


_MENDS: dict[str, Callable[[str], str]] = {  # where several begin at one place, the first wins
    rf'[{_DOUBLE_QUOTES}][^\n"{_DOUBLE_QUOTES}]*+["{_DOUBLE_QUOTES}]': _in_quotes,
    rf'"[^\n"{_DOUBLE_QUOTES}]*+[{_DOUBLE_QUOTES}](?= *[\n,\]}}])': _in_quotes,
    rf"[{_SINGLE_QUOTES}][^\n'{_SINGLE_QUOTES}]*+['{_SINGLE_QUOTES}]": _in_quotes,
    f"(?s:{STRING_OR_COMMENT.pattern})": str,
    r"(?:(?<=name = )|(?<=unmodelled = ))[^\s\"'#}][^\n#}]*(?<! )": _in_quotes,
    rf"(?<![\w.-])(?:{'|'.join(names.PRODUCTS)}|last|share)(?= *(?:[\n,\]#]|\Z))": _in_quotes,
    r"\b(?i:true|yes)\b": lambda _: "true",
    r"\b(?i:false|no)\b": lambda _: "false",
    rf"{_AMOUNT}(?![\w.-])": _amount,
    r"\b[a-z]+[\u2010-\u2014\u2212]\d": lambda typed: f"{typed[:-2]}-{typed[-1]}",
    r"(?<![\w-])[\w-]+ ?:": lambda typed: f"{typed.rstrip(' :')} =",
    r", *\}": lambda _: "}",
    r"//[^\n]*": lambda typed: f"#{typed[2:]}",
}
_ANY = re.compile("|".join(f"({pattern})" for pattern in _MENDS))
_MEND_OF_GROUP = dict(enumerate(_MENDS.values(), 1))
_TABLE_OR_KEY = re.compile(
    r"^[ \t]*+(?:\[ *(?P<table>[a-z][\w.-]{0,40}) *\]|(?P<key>[\w.-]{1,40}) *=)|^[a-z]", re.MULTILINE
)


def slips_in(text: str) -> Iterator[Slip]:
    """Only for a file that has been refused, and whose size has been checked: in a sound one, it may see too much."""
    for found in _ANY.finditer(text):
        if (meant := _MEND_OF_GROUP[found.lastindex or 0](found[0])) != found[0]:
            yield Slip(found.start(), found[0], meant)


def mended(text: str, slips: list[Slip]) -> str:
    for start, typed, meant in reversed(slips):
        text = text[:start] + meant + text[start + len(typed) :]
    return text


def key_finder(text: str) -> Callable[[int], str]:
    """Gives the key that a line stands under, as a reader would see it. Lines count from 1."""
    lines, keys, table, start = [1], [""], "", 0
    for found in _TABLE_OR_KEY.finditer(text):
        table = found["table"] or table
        lines.append(lines[-1] + text.count("\n", start, found.start()))
        start = found.start()
        keys.append(f"{table}.{found['key'] or ''}".strip("."))
    return lambda line: keys[bisect(lines, line) - 1]
