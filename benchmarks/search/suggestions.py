"""How far the later suggestions can be trusted, against deep searches.

python -m benchmarks.search.suggestions --positions 48
"""

import argparse
import random
import statistics
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from nippon.arena import open_pool
from nippon.engine import Position, Turn
from nippon.search import Query, Searcher, Suggestion

SUGGESTIONS = 3
ITERATIONS = 30_000
DEEP = 60_000  # iterations for each turn that is checked
WIDE_SUGGESTIONS, WIDE = 10, 200_000  # the search that looks for turns that were missed
PLAY = 300  # iterations a turn, in the games that the positions come from
CLOSE = 0.06
CLEARLY_BETTER = 0.02


class Check(NamedTuple):
    players: int
    shares: list[float]  # of the budget, for each suggestion
    errors: list[float]  # the chance shown, less the deep one
    missed_by: float  # how much better than the second best shown a turn is that was not shown
    dominated: bool
    one_action: bool


def positions(count: int) -> Iterator[Position]:
    """One from each of so many games of 2, 3 and 4 players, at a random turn before the last laps."""
    searcher = Searcher()
    for seed in range(count):
        position, seen = Position.new(2 + seed % 3, seed), []
        while not position.table.final_turns_left:
            if position.draw_due:
                position = position.draw(position.random_draw(seed + position.turns_played))
                continue
            if len({choice.turn.action for choice in position.choices()} - {None}) > 1:
                seen.append(position)
            position = position.apply(
                searcher.search(Query(position, iterations=PLAY, seed=seed, max_suggestions=1)).turn
            )
        yield random.Random(seed).choice(seen)


def check(seed: int, position: Position) -> Check:
    searcher, seat = Searcher(), position.seat_to_move

    def lead(each: Suggestion) -> float:
        return each.expected_vp[seat] - max(vp for other, vp in enumerate(each.expected_vp) if other != seat)

    def deep(each: Suggestion) -> float:
        query = Query(position, iterations=DEEP, seed=seed + 1, only_turns=[each.turn])
        return searcher.search(query).suggestions[0].win_probability[seat]

    first, *later = shown = searcher.search(
        Query(position, iterations=ITERATIONS, seed=seed, max_suggestions=SUGGESTIONS)
    ).suggestions
    chances = [deep(each) for each in shown]
    wide = searcher.search(Query(position, iterations=WIDE, seed=seed + 2, max_suggestions=WIDE_SUGGESTIONS))
    turns = [each.turn for each in shown] + [variant.turn for each in shown for variant in each.variants]
    plans = {plan_of(position, turn) for turn in turns}
    unshown = [each for each in wide.suggestions[:2] if plan_of(position, each.turn) not in plans]
    return Check(
        players=position.players,
        shares=[each.visits / ITERATIONS for each in shown],
        errors=[each.win_probability[seat] - chance for each, chance in zip(shown, chances, strict=True)],
        missed_by=max([deep(each) - sorted(chances)[-2] for each in unshown], default=0),
        dominated=any(
            each.win_probability[seat] > first.win_probability[seat] and lead(each) > lead(first) for each in later
        ),
        one_action=len({each.turn.action for each in shown}) == 1,
    )


def plan_of(position: Position, turn: Turn) -> object:
    """What a turn does, whatever its worker's colour."""
    table = position.apply(turn).table
    return turn.action, table.cities, table.rewards, replace(table.players[position.seat_to_move], workers=())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--positions", type=int, default=48)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    with open_pool(options.workers) as pool:
        checks = list(pool.map(partial(check, options.seed), positions(options.positions)))
    print(f"the shown turns had {statistics.mean(sum(each.shares) for each in checks):.0%} of the budget")
    for name, places in ("first", slice(1)), ("later", slice(1, None)):
        errors = [error for each in checks for error in each.errors[places]]
        close, size = sum(abs(error) <= CLOSE for error in errors), statistics.mean(map(abs, errors))
        print(f"{name} suggestions within {CLOSE:.0%}: {close} of {len(errors)}")
        print(f"  mean error {size:.1%}, bias {statistics.mean(errors):+.1%}")
    for players in sorted({each.players for each in checks}):
        errors = [error for each in checks if each.players == players for error in each.errors[1:]]
        print(f"  with {players} players: {sum(abs(error) <= CLOSE for error in errors)} of {len(errors)}")
    missed = [each.missed_by for each in checks]
    print(f"missed a turn {CLEARLY_BETTER:.0%} better than the second: {sum(by > CLEARLY_BETTER for by in missed)}")
    print(f"  the worst miss: {max(missed):.1%}")
    print(f"a later suggestion better in both figures: {sum(each.dominated for each in checks)}")
    print(f"all of one action: {sum(each.one_action for each in checks)} of {len(checks)}")


if __name__ == "__main__":
    main()
