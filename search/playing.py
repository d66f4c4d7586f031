"""Whole games between searches, for measuring them."""

import random
from collections.abc import Callable, Sequence
from typing import Any

from nippon.engine import Position, Turn
from nippon.engine.records.history import History, PlayedTurn
from nippon.search.query import Query
from nippon.search.searcher import Searcher

Player = Callable[[Position, int], Turn]  # it gets a seed


def search_player(**query_fields: Any) -> Player:
    searcher = Searcher(memory_mib=16)
    return lambda position, seed: searcher.search(Query(position, seed=seed, max_suggestions=1, **query_fields)).turn


def played_out(start: Position, players: Sequence[Player], seed: int) -> History:
    """`players` are by seat."""
    draws, seeds = random.Random(seed), random.Random(seed + 1)
    position, turns = start, []
    while not position.finished:
        before, turn = position, players[position.seat_to_move](position, seeds.getrandbits(32))
        position, draw = before.apply(turn), None
        if position.draw_due:
            position = position.draw(draw := position.random_draw(draws.getrandbits(32)))
        turns.append(PlayedTurn(before, turn, draw or ()))
    return History(start, (), tuple(turns), position)
