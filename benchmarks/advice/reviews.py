"""What reviews find in games of the rated bots."""

import random
from typing import NamedTuple

from benchmarks.advice.games import rated_game
from nippon.advice.review import Review, Verdict
from nippon.search import Searcher


class Showing(NamedTuple):
    """Of one seat in one game."""

    set_name: str
    players: int
    seed: int
    label: int
    budget: int
    verdicts: list[Verdict]


def reviewed(set_name: str, labels: tuple[int, ...], seed: int, budget: int, share: float = 1) -> list[Showing]:
    """`share` is that of the turns which are judged, so that a large budget can see many games."""
    searcher = Searcher(memory_mib=64)
    review = Review(rated_game(set_name, labels, seed, searcher), iterations=budget, seed=seed)
    indexes = sorted(random.Random(seed).sample(range(len(review)), round(share * len(review))))
    verdicts = [review.verdict(index, searcher) for index in indexes]
    return [
        Showing(set_name, len(labels), seed, label, budget, [each for each in verdicts if each.seat == seat])
        for seat, label in enumerate(labels)
    ]
