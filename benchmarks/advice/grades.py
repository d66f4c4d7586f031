"""How often a review flags the turns of a bot.

Usage: python -m benchmarks.strength.review [--players N...] [--level L] [--iterations N]
"""

import argparse
from collections import Counter

from nippon.advice.review import Grade, Review
from nippon.engine import Record
from nippon.search import Query, Searcher


def game(players: int, level: int, seed: int, searcher: Searcher) -> Record:
    record = Record.new(players, seed)
    while not record.position.finished:
        turn_seed = 1000 * seed + len(record.turns)
        record = record.play(
            searcher.search(Query(record.position, level=level, seed=turn_seed, max_suggestions=1)).turn
        )
        if record.position.draw_due:
            record = record.draw(record.position.random_draw(turn_seed))
    return record


def main() -> None:
    parser = argparse.ArgumentParser(description="Count the grades in games that one level plays against itself.")
    parser.add_argument("--players", type=int, nargs="+", default=[2, 2, 2, 4], help="of each game")
    parser.add_argument("--level", type=int, default=8)
    parser.add_argument("--iterations", type=int, default=20_000, help="of the review, for each turn")
    arguments, searcher, grades = parser.parse_args(), Searcher(), Counter[Grade]()
    for seed, players in enumerate(arguments.players, 1):
        review = Review(game(players, arguments.level, seed, searcher), iterations=arguments.iterations, seed=seed)
        grades.update(review.verdict(index, searcher).grade for index in range(len(review)))
        shares = ", ".join(f"{grade} {grades[grade] / grades.total():.1%}" for grade in Grade)
        print(f"after game {seed}, of {grades.total()} turns: {shares}", flush=True)


if __name__ == "__main__":
    main()
