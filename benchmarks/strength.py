"""The matches of docs/strength.md. The timed ones need an idle machine, and `openspiel` needs its extra.

python benchmarks/strength.py table --games 400
python benchmarks/strength.py table --games 200 --rows random playout --players 2
python benchmarks/strength.py ladder --games 400
"""

import argparse
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from scipy.stats import binomtest

from nippon.arena import BotStanding, Tournament, play_tournament
from nippon.engine import Components
from nippon.search import LEVELS
from nippon.training.selfplay.boxes import varied_components

MOVE_TIME_MS = 20
OPENSPIEL_GAMES = 20
UNSEEN_SETS = range(5)  # training draws its sets from `FIRST_TRAINING_BOX` on
RIVALS = {
    "random": "random",
    "openspiel": "openspiel-mcts:simulations=100",
    "playout": "mcts:evaluator=playout",
    "heuristic": "mcts:evaluator=heuristic",
    "unseen": "mcts:evaluator=heuristic",
    "tenth": f"mcts:time={MOVE_TIME_MS // 10}",
    "first": f"python:{Path(__file__).with_name('first_bot.py')}:FirstNetwork",
}


def match(
    ours: str, theirs: str, players: int, games: int, components: Components | None = None, seed: int = 1
) -> Sequence[BotStanding]:
    settings = Tournament(
        [ours, theirs], players=players, games=games, seed=seed, gauntlet=True, move_time_ms=MOVE_TIME_MS,
        components=components,
    )  # fmt: skip
    bots = play_tournament(settings).bots
    if any(bot.forfeits for bot in bots):
        raise SystemExit(f"a bot forfeited: {[bot.first_forfeits for bot in bots]}")
    return bots


def report(label: str, matches: Sequence[Sequence[BotStanding]]) -> None:
    """One match has the runner's interval, by rotation. Several are pooled, by game."""
    games, wins = sum(bots[0].games for bots in matches), sum(bots[0].wins for bots in matches)
    low, high = matches[0][0].win_rate_interval or (0, 1)
    if len(matches) > 1:
        low, high = binomtest(round(wins), games).proportion_ci(method="wilson")
    ours, theirs = (sum(bots[side].mean_vp or 0 for bots in matches) / len(matches) for side in (0, 1))
    times = " and ".join(f"{bot.mean_turn_ms:.1f}" for bot in matches[0])
    figures = f"{wins / games:.1%} ({low:.1%} to {high:.1%}) | {ours:.0f} to {theirs:.0f} | {times} ms"
    print(f"| {label} | {games} | {figures} |", flush=True)


def table(options: argparse.Namespace) -> None:
    for players in options.players:
        for row in options.rows or RIVALS:
            games = OPENSPIEL_GAMES if row == "openspiel" else options.games
            sets = [varied_components(seed) for seed in UNSEEN_SETS] if row == "unseen" else [Components.default()]
            matches = [
                match(options.bot, RIVALS[row], players, games // len(sets), components, seed)
                for seed, components in enumerate(sets, 1)
            ]
            report(f"{row} | {players}", matches)


def ladder(options: argparse.Namespace) -> None:
    for lower, higher in pairwise(["random", *(f"mcts:level={level}" for level in LEVELS)]):
        report(higher, [match(higher, lower, 2, options.games)])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["table", "ladder"])
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--players", type=int, nargs="+", default=[2, 4])
    parser.add_argument("--rows", nargs="+", choices=RIVALS)
    parser.add_argument("--bot", default="mcts", help="the bot that is measured")
    arguments = parser.parse_args()
    (table if arguments.what == "table" else ladder)(arguments)
