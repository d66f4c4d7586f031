"""Keeping from the JSON and TOML parsers what would make them recurse or crawl."""

import re

from nippon.common.errors import NipponError

MAX_DEPTH = 16
MAX_MARKS = 40_000
MAX_WORD = 100
STRING_OR_COMMENT = re.compile(  # each branch matches once it has begun, so that no text is scanned twice
    r'"""(?:[^"\\]|\\.?|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_MARK_OR_LONG_WORD = re.compile(rf"[][{{}}.,=]|(?<!\w)\w{{{MAX_WORD + 1}}}")


def check_nesting(text: str, most_marks: int = MAX_MARKS) -> None:
    """JSON's strings are among TOML's, and its parser stops at any other, so one scan serves both."""
    bare = STRING_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    depth = dots = 0
    for count, mark in enumerate(_MARK_OR_LONG_WORD.finditer(bare)):
        depth += (mark[0] in "[{") - (mark[0] in "]}")
        dots = dots + 1 if mark[0] == "." else 0
        if max(depth, dots) > MAX_DEPTH:
            excess = f"is nested more than {MAX_DEPTH} deep"
        elif len(mark[0]) > MAX_WORD:
            excess = f"has a key or number of more than {MAX_WORD} characters"
        elif count > most_marks:
            excess = f"has more than {most_marks} keys and values"
        else:
            continue
        line = bare.count("\n", 0, mark.start()) + 1
        raise NipponError(f"the text {excess} (at line {line})")
