"""Is a game that Evaluate calls decided really so? Bots play on after it has said so, and this counts the upsets.

Usage: python -m benchmarks.service.decided [GAMES]
"""

import random
import sys
from collections import Counter

from nippon.engine import Components, Position
from nippon.search import Query, Searcher
from nippon.search.evaluation import Assessor
from nippon.training.selfplay.boxes import varied_components

_ITERATIONS = (6, 30, 100)  # of each seat's searches, by chance, so that some games are one-sided
_PLAYING_ON = 200  # of every seat, once the game is called decided
_LEAST_HOPE = 0.8  # a game whose last mover gave nobody this chance is not evaluated, to save time


def play(seed: int, components: Components, searcher: Searcher) -> Counter[str]:
    generator = random.Random(seed)
    position = Position.new(2 + seed % 3, seed, components)
    strengths = generator.choices(_ITERATIONS, k=position.players)
    leader, called_at = None, 0
    while not position.winners:
        iterations = strengths[position.seat_to_move] if leader is None else _PLAYING_ON
        best = searcher.search(Query(position, iterations=iterations, seed=seed, max_suggestions=1)).suggestions[0]
        position = position.apply(best.turn)
        if leader is None and not position.winners and max(best.win_probability) >= _LEAST_HOPE:
            evaluation = Assessor().evaluate(position, searcher)
            if evaluation.decided:
                chances = evaluation.win_probability
                leader, called_at = chances.index(max(chances)), position.turns_played
        if position.draw_due:
            position = position.draw(position.random_draw(generator.getrandbits(32)))
    if leader is None:
        return Counter(games=1)
    return Counter(games=1, called=1, upsets=leader not in position.winners, turns=position.turns_played - called_at)


def main(games: int) -> None:
    searcher = Searcher(memory_mib=32)
    kinds = {"the default set": lambda _: Components.default(), "sets that were never trained on": varied_components}
    for kind, set_of in kinds.items():
        counts = sum((play(seed, set_of(seed % 1000), searcher) for seed in range(games)), Counter[str]())
        print(f"{kind}: {counts['called']} of {games} games were called decided before their end,", end=" ")
        print(f"{counts['turns'] / counts['called']:.0f} turns early on average; upsets: {counts['upsets']}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 300)
