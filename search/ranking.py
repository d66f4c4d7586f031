"""From the trees' first turns to ranked suggestions that are real alternatives."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from nippon.engine import Position
from nippon.engine.stepping import cursor_of, read_turns
from nippon.search.levels import LEVELS, pick
from nippon.search.mcts.branches import Branch, branches
from nippon.search.mcts.tree import Tree
from nippon.search.query import Query
from nippon.search.result import Suggestion

_LONGEST_LINE = 8


class Plan:
    """The turns that do the same, in any order and with any worker."""

    def __init__(self, members: Sequence[Branch], exact: bool) -> None:
        # Exact values differ by the last wages, so the best colour speaks for all.
        self.members = [max(members, key=lambda branch: branch.value)] if exact else members
        self.visits = sum(branch.visits for branch in self.members)
        self.value = sum(branch.value * branch.visits for branch in self.members) / self.visits

    def mean(self, sums: Iterable[list[float]]) -> tuple[float, ...]:
        return tuple(sum(seat) / self.visits for seat in zip(*sums, strict=True))

    def lead(self, seat: int) -> float:
        vp = self.mean(branch.vp_sums for branch in self.members)
        return vp[seat] - max(vp[:seat] + vp[seat + 1 :])

    def suggestion(self, position: Position) -> Suggestion:
        visits: Counter[tuple[int, ...]] = Counter()
        for branch in self.members:
            visits[branch.steps] += branch.visits
        best = max(self.members, key=lambda branch: (visits[branch.steps], branch.visits, branch.value))
        line = tuple(read_turns(cursor_of(position), best.line(_LONGEST_LINE)))
        wins = self.mean(branch.win_sums for branch in self.members)
        expected_vp = self.mean(branch.vp_sums for branch in self.members)
        return Suggestion(line[0], self.visits, tuple(win / sum(wins) for win in wins), expected_vp, line)


def rank(trees: Sequence[Tree], query: Query, seed: int, one_turn: bool) -> tuple[Suggestion, ...]:
    groups: dict[Any, list[Branch]] = defaultdict(list)
    for tree in trees:
        for branch in branches(tree):
            groups[branch.steps if query.only_turns else branch.plan].append(branch)
    plans = [Plan(members, one_turn) for members in groups.values()]
    visit_worth = 0 if one_turn or query.only_turns else trees[0].visit_worth  # in those two, visits say nothing
    plans.sort(key=lambda plan: plan.value + visit_worth * math.log(plan.visits), reverse=True)
    if query.level and not query.only_turns:
        leads = [plan.lead(query.position.seat_to_move) for plan in plans]
        plans.insert(0, plans.pop(pick(LEVELS[query.level], leads, seed)))
    wanted = plans if query.only_turns else plans[: query.max_suggestions]
    return tuple(plan.suggestion(query.position) for plan in wanted)
