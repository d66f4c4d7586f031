"""From a search's findings to the suggestions that are shown."""

import time
from dataclasses import replace

from nippon.engine import Turn
from nippon.engine.stepping import cursor_of, read_turns
from nippon.search.levels import Level, pick
from nippon.search.mcts.judge import Judge
from nippon.search.mcts.root.dispatch import Root
from nippon.search.mcts.root.results import Finding, findings
from nippon.search.network.sources import promised_after
from nippon.search.query import MAX_COUNT, Query
from nippon.search.reasons import Forecaster, comparison, lead
from nippon.search.result import Suggestion

_SECONDS_PER_TURN = 0.0001  # to read a long one, and compare it


def errs_on_purpose(query: Query) -> bool:
    return bool((strength := query.strength) and strength.noise and not query.only_turns)


def rank(root: Root, judge: Judge, query: Query, seed: int, deadline: float) -> tuple[Suggestion, ...]:
    """Reading the expected lines takes the most time, so they are left out when the deadline is near."""
    if errs_on_purpose(query) and (strength := query.strength):
        found = _with_error(root, query, strength, seed)
    else:
        found = findings(root, query.max_suggestions)
    start = cursor_of(query.position)
    forecaster = Forecaster(start, judge, query.network)
    suggestions: dict[Turn, Suggestion] = {}
    for left, finding in zip(range(len(found), 0, -1), found, strict=True):
        is_late = bool(suggestions) and time.monotonic() + left * _SECONDS_PER_TURN > deadline
        steps = finding.steps[: finding.step_count] if is_late else finding.steps
        line, by_source = tuple(read_turns(start, steps)), forecaster.by_source(steps, finding.vp)
        # Two beginnings can share their best turn.
        suggestions.setdefault(line[0], Suggestion(line[0], finding.visits, finding.win, finding.vp, line, by_source))
    return _compared(*suggestions.values(), seat=start.seat)


def _compared(first: Suggestion, *others: Suggestion, seat: int) -> tuple[Suggestion, ...]:
    if not others:
        return (first,)
    pairs = [(first, others[0], "the second"), *((each, first, "the first") for each in others)]
    return tuple(replace(own, comparison=comparison(own, other, seat, name)) for own, other, name in pairs)


def _with_error(root: Root, query: Query, strength: Level, seed: int) -> list[Finding]:
    """The level's pick, then the best of the others."""
    judged, start = findings(root, MAX_COUNT), cursor_of(query.position)
    leads = promised = [lead(each.vp, start.seat) for each in judged]
    if strength.foresight < 1:
        promised = [lead(promised_after(start, each.steps), start.seat) for each in judged]
    picked = judged[pick(strength, leads, promised, seed)].number
    return sorted(findings(root, query.max_suggestions, picked), key=lambda each: each.number != picked)
