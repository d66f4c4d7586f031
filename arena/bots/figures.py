"""What is known about a turn, as its comment in the record: `time_ms=5.12 seed=7 depth=3 plan="ships first"`."""

import json
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from nippon.arena.bots.player import BotFault
from nippon.common.text import printable, quoted

if TYPE_CHECKING:
    from nippon.search import Stats, Suggestion
    from nippon.v1 import advisor_pb2 as pb

LONGEST = 1000  # of a bot's figures for one turn, so that the longest game's record can still be read
OURS = ("game", "turn", "seat", "name", "notation", "time_ms", "seed", "version")  # as `turns.csv` names them

_NAME = re.compile(r"[^\W\d]\w*")
FIGURE = re.compile(r'(\w+)=("(?:[^"\\]|\\.)*"|\S+)')


def search_figures(best: "Suggestion | pb.Suggestion", stats: "Stats | pb.SearchStats", seat: int) -> dict[str, object]:
    """The mover's evaluation, from the search's own result or from a response, which may leave any of it out."""
    figures: dict[str, object] = {}
    if seat < len(best.win_probability):
        figures["win_probability"] = round(best.win_probability[seat], 4)
    if seat < len(best.expected_vp):
        figures["expected_vp"] = round(best.expected_vp[seat], 1)
    if stats.iterations:
        figures |= {"iterations": stats.iterations, "depth": stats.depth}
    return figures


def comment_of(time_us: int, seed: int, figures: Mapping[str, object]) -> str:
    own = "".join([f" {_column(name)}={_written(name, value)}" for name, value in figures.items() if value is not None])
    if len(own) > LONGEST:
        raise BotFault(f"gave figures of {len(own)} characters, but a turn has room for {LONGEST}")
    return f"time_ms={time_us / 1000} seed={seed}{own}"


def figures_in(comment: str) -> dict[str, Any]:
    return {name: _read(text) for name, text in FIGURE.findall(comment)}


def _column(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise BotFault(f"named a figure {quoted(name)}, but a name has only letters, digits and _")
    return f"bot_{name}" if name in OURS else name


def _written(name: str, value: object) -> str:
    if isinstance(value, str):
        return json.dumps(printable(value), ensure_ascii=False)
    if not isinstance(value, int | float):
        raise BotFault(f"gave a {type(value).__name__} as the figure {quoted(name)}, not a number or a text")
    return str(int(value) if isinstance(value, bool) else value)


def _read(text: str) -> object:
    try:
        return json.loads(text) if text[0] == '"' else int(text) if text.lstrip("-").isdigit() else float(text)
    except ValueError:
        return text
