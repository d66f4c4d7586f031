"""From a search's findings to the suggestions that are shown."""

import random
from collections.abc import Sequence

from nippon.engine import Turn
from nippon.engine.stepping import Cursor, cursor_of, read_turns
from nippon.search.forecasts import Forecaster, lead
from nippon.search.levels import Level, pick, rated_on_set
from nippon.search.mcts.judge import Judge
from nippon.search.mcts.root.dispatch import Root
from nippon.search.mcts.root.results import Finding, findings
from nippon.search.network.sources import promised_after
from nippon.search.query import MAX_COUNT, Query
from nippon.search.result import Suggestion, Variant

_TURNS_FOR_VARIETY = 4
_MOST_CHANCE_PER_VP = 0.05  # that variety gives away; near the end, one VP can be the whole game


def errs_on_purpose(query: Query) -> bool:
    return bool((strength := query.strength) and strength.noise and not query.only_turns)


def wanted_by(query: Query) -> int:
    """How many turns must be searched alike."""
    if errs_on_purpose(query):
        return MAX_COUNT
    return max(query.max_suggestions, _TURNS_FOR_VARIETY if query.variety_vp and not query.only_turns else 1)


def rank(root: Root, judge: Judge, query: Query, seed: int, rating_shifts: Sequence[int]) -> tuple[Suggestion, ...]:
    start, found = cursor_of(query.position), findings(root, query.max_suggestions)
    if errs_on_purpose(query) and (strength := query.strength):
        on_this_set = rated_on_set(strength.elo, rating_shifts)
        found = _with_first(_picked(findings(root, MAX_COUNT), start, on_this_set, seed), found)
    elif query.variety_vp:
        found = _with_first(_varied(findings(root, wanted_by(query)), start.seat, query.variety_vp, seed), found)
    forecaster = Forecaster(start, judge, query.network)

    def suggestion(each: Finding, *variants: Finding) -> Suggestion:
        line = tuple(read_turns(start, each.steps))
        return Suggestion(
            turn=line[0],
            visits=each.visits,
            win_probability=each.win,
            expected_vp=each.vp,
            line=line,
            expected_vp_by_source=forecaster.by_source(each.steps, each.vp),
            standard_error=each.win_error,
            lead_standard_error=each.lead_error,
            variants=tuple(Variant(read_turns(start, other.steps)[0], other.win, other.vp) for other in variants),
        )

    suggestions: dict[Turn, Suggestion] = {}
    for idea in _by_idea(found, query.max_suggestions):
        best = suggestion(*idea)
        suggestions.setdefault(best.turn, best)  # two beginnings can share their best turn
    return tuple(suggestions.values())


def _by_idea(found: list[Finding], most: int) -> list[list[Finding]]:
    """Variants are not folded where they were asked for, or where they are all the choice that there is."""
    ideas: dict[int | None, list[Finding]] = {}
    for each in found:
        ideas.setdefault(each.idea, []).append(each)
    return [[each] for each in found] if len(ideas) == 1 else list(ideas.values())[:most]


def _with_first(first: Finding, found: list[Finding]) -> list[Finding]:
    same = next((index for index, each in enumerate(found) if each.plan == first.plan), len(found) - 1)
    return [first, *found[:same], *found[same + 1 :]]


def _varied(found: list[Finding], seat: int, variety_vp: float, seed: int) -> Finding:
    """Any turn that is nearly as good as the best. The price of time counts, or a game could drag for ever."""
    leads = [lead(each.vp, seat) - each.time_cost for each in found]
    least_lead, least_chance = leads[0] - variety_vp, found[0].win[seat] - _MOST_CHANCE_PER_VP * variety_vp
    near = [
        each for each, own in zip(found, leads, strict=True) if own >= least_lead and each.win[seat] >= least_chance
    ]
    return random.Random(seed).choice(near)


def _picked(judged: list[Finding], start: Cursor, strength: Level, seed: int) -> Finding:
    leads = promised = [lead(each.vp, start.seat) - each.time_cost for each in judged]
    if strength.foresight < 1:
        promised = [lead(promised_after(start, each.steps), start.seat) - each.time_cost for each in judged]
    return judged[pick(strength, leads, promised, seed)]
