"""The matches of docs/strength.md, against another build's server or any bot. They need an idle machine.

python -m benchmarks.strength.against --build ../release/.venv/bin/nippon
python -m benchmarks.strength.against --against mcts:evaluator=heuristic --games 100 --rows 2 4
"""

import argparse
from contextlib import nullcontext
from pathlib import Path

from benchmarks.strength.matches import match, other_build, report
from nippon.training.selfplay.boxes import varied_components

UNSEEN_SETS = range(5)  # training draws its sets from `FIRST_TRAINING_BOX` on


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    rival = parser.add_mutually_exclusive_group(required=True)
    rival.add_argument("--build", type=Path, help="the `nippon` command of the other build")
    rival.add_argument("--against", help="a bot")
    parser.add_argument("--bot", default="mcts", help="the bot that is measured")
    parser.add_argument("--rows", nargs="+", choices=["2", "3", "4", "unseen"], default=["2", "3", "4", "unseen"])
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    with other_build(options.build) if options.build else nullcontext(options.against) as theirs:
        for row in options.rows:
            sets = [varied_components(seed) for seed in UNSEEN_SETS] if row == "unseen" else [None]
            players, games = 2 if row == "unseen" else int(row), options.games // len(sets)
            matches = [
                match(options.bot, theirs, games, players=players, components=each, seed=seed, workers=options.workers)
                for seed, each in enumerate(sets, options.seed)
            ]
            report(f"{'five unseen sets' if row == 'unseen' else 'the default set'} | {players}", matches)


if __name__ == "__main__":
    main()
