"""A position played to the end many times, with each seat's VP by source.

Until the next draw a search plays the same turns every time, so its playouts would all follow one plan. So two kinds of
player take turns at the games: a quick search, and one that picks at random among the turns that look about best.
"""

import math
import random

import numpy as np
from numpy.typing import NDArray

from nippon.engine import Action, Position, names
from nippon.engine.records.vp_sources import ACHIEVEMENT_SOURCES
from nippon.engine.stepping import END_TURN, UPGRADE, Cursor, cursor_of, position_at, walk_turn
from nippon.engine.turns.turn import Turn
from nippon.search import Evaluator, Network, StopFlag
from nippon.search.evaluators import TUNINGS, make_judge, settings_at_table
from nippon.search.forecasts import TO_COME, lead
from nippon.search.levels import Level, pick
from nippon.search.mcts.root.dispatch import Root
from nippon.search.mcts.root.results import findings
from nippon.search.mcts.root.scope import Scope
from nippon.search.mcts.walker import Walker

_ITERATIONS = 12  # a turn, of the search
_PICKER = Level(iterations=16, noise=0.8)
_COLUMN = {source: index for index, source in enumerate(TO_COME)}
_SOURCE_OF = {names.ACTIONS.index(Action.EXPORT): "contracts", names.ACTIONS.index(Action.CONSOLIDATE): "unpaid_wages"}


def played_out(position: Position, turn: Turn, games: int) -> NDArray[np.float64]:
    """By game, seat and source. Game N has the same seeds whatever the turn, so that two turns meet the same luck."""
    root, start, stop = Root(2 << 20), cursor_of(position), StopFlag()
    judge = make_judge(Evaluator.NETWORK, start.compiled, Network.default())
    tuning = settings_at_table(Evaluator.NETWORK, TUNINGS[Evaluator.NETWORK], position.players)
    found = np.zeros((games, position.players, len(TO_COME)))
    for game in range(games):
        cursor, walker, seeds = start.copy(), Walker(root.tree, judge, tuning, game), random.Random(game)
        picks = game % 2 == 1
        _play(cursor, [*walk_turn(position, turn).steps, END_TURN], position, found[game])
        while not cursor.has_ended:
            if cursor.workers_wanted:
                cursor.draw(cursor.random_draw(game))
            iterations, wanted = (_PICKER.iterations, _PICKER.iterations) if picks else (_ITERATIONS, 1)
            root.start(Scope(cursor), walker, iterations, wanted, picks)
            root.run(walker, math.inf, stop)
            turns = findings(root, wanted)
            leads = [lead(each.vp, cursor.seat) for each in turns]
            chosen = turns[pick(_PICKER, leads, leads, seeds.getrandbits(32))] if picks else turns[0]
            _play(cursor, chosen.steps, position, found[game])
        assert tuple(found[game].sum(axis=1) + position.vp) == cursor.vp
    return found


def _play(cursor: Cursor, steps: list[int], start: Position, vp: NDArray[np.float64]) -> None:
    """One turn. Its VP are read off the table, and not from the search's own ledger."""
    seat, before = cursor.seat, cursor.vp
    for step in steps[: steps.index(END_TURN)]:
        cursor.take(step)
    if gained := cursor.vp[seat] - before[seat]:
        vp[seat, _COLUMN[_SOURCE_OF.get(next(step for step in steps if step < UPGRADE), "bonuses")]] += gained
    before = cursor.vp
    cursor.take(END_TURN)
    if cursor.vp == before:
        return
    table = position_at(cursor.copy(), start)
    scoring = 3 if cursor.has_ended else names.SCORING_SPACES.index(table.table.marker) + 1
    for region in table.region_scores(scoring):
        vp[:, _COLUMN["regions"]] += [each.place_vp for each in region.seats]
        vp[:, _COLUMN["ships"]] += [each.ship_vp for each in region.seats]
    for seat, score in enumerate(table.scores() if cursor.has_ended else ()):
        vp[seat, _COLUMN["unpaid_wages"]] += score.unpaid_wages
        for each in score.achievements:
            vp[seat, _COLUMN[ACHIEVEMENT_SOURCES[each.achievement]]] += each.vp
