"""From a search's findings to the suggestions that are shown."""

import time

from nippon.engine import Turn
from nippon.engine.stepping import cursor_of, read_turns
from nippon.search.levels import LEVELS, pick
from nippon.search.mcts.root.dispatch import Root
from nippon.search.mcts.root.results import Finding, findings
from nippon.search.query import MAX_COUNT, Query
from nippon.search.result import Suggestion

_SECONDS_PER_TURN = 0.00005  # to read a long one


def errs_on_purpose(query: Query) -> bool:
    return bool(query.level and LEVELS[query.level].noise and not query.only_turns)


def rank(root: Root, query: Query, seed: int, deadline: float) -> tuple[Suggestion, ...]:
    """Reading the expected lines takes the most time, so they are left out when the deadline is near."""
    found = _with_error(root, query, seed) if errs_on_purpose(query) else findings(root, query.max_suggestions)
    start = cursor_of(query.position)
    suggestions: dict[Turn, Suggestion] = {}
    for left, finding in zip(range(len(found), 0, -1), found, strict=True):
        is_late = bool(suggestions) and time.monotonic() + left * _SECONDS_PER_TURN > deadline
        line = tuple(read_turns(start, finding.steps[: finding.step_count] if is_late else finding.steps))
        # Two beginnings can share their best turn.
        suggestions.setdefault(line[0], Suggestion(line[0], finding.visits, finding.win, finding.vp, line))
    return tuple(suggestions.values())


def _with_error(root: Root, query: Query, seed: int) -> list[Finding]:
    """The level's pick, then the best of the others."""
    judged, seat = findings(root, MAX_COUNT), query.position.seat_to_move
    leads = [each.vp[seat] - max(each.vp[:seat] + each.vp[seat + 1 :]) for each in judged]
    picked = judged[pick(LEVELS[query.level], leads, seed)].number
    return sorted(findings(root, query.max_suggestions, picked), key=lambda each: each.number != picked)
