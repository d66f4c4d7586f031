"""How honest the reported odds and scores are, on fresh self-play games. It can draw the curve.

    python -m benchmarks.strength.calibration --games 600 --players 2 --plot calibration.svg
    python -m benchmarks.strength.calibration --players 4 --components unseen
    python -m benchmarks.strength.calibration --components mine.toml --network mine.nnet --fit

The default search plays. For the plot, the heuristic search gives its view of some of the same positions.
"""

import argparse
import random
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from nippon.arena import open_pool
from nippon.common.files import write_file
from nippon.engine import Components, Position
from nippon.search import Evaluator, Network, Query, Searcher
from nippon.search.network import network_of, subnets_of
from nippon.search.network.file import ANY_PLAYERS, Calibration, subnet_for
from nippon.training.selfplay.boxes import FIRST_TRAINING_BOX, varied_components

BINS = 10
POWERS = [hundredths / 100 for hundredths in range(50, 200)]
HEURISTIC_SHARE = 0.25  # of the positions; neighbouring ones say much the same
STAGES = {"before the first scoring": (1, 2), "before the second": (3, 4), "space 5": (5,), "last laps": (6, 7, 8)}
ROW = np.dtype([(name, "f8") for name in ("marker", "turns_left", "win", "vp", "heuristic_win", "won", "final_vp")])

Rows = NDArray[np.void]


def play(options: argparse.Namespace, network: Network | None, seed: int) -> Rows:
    """A row for each seat at each turn."""
    generator, searcher = random.Random(seed), Searcher(memory_mib=32)
    players, iterations, is_unseen = options.players, options.iterations, options.components == "unseen"
    components = varied_components(seed % FIRST_TRAINING_BOX) if is_unseen else Components.load(options.components)
    position, views = Position.new(players, generator.getrandbits(32), components), []
    while not position.finished:
        if position.draw_due:
            position = position.draw(position.random_draw(generator.getrandbits(32)))
            continue
        ask = partial(Query, position, iterations=iterations, seed=generator.getrandbits(32), max_suggestions=1)
        best = searcher.search(ask(network=network)).suggestions[0]
        other = (np.nan,) * players
        if options.plot and generator.random() < HEURISTIC_SHARE:
            other = searcher.search(ask(evaluator=Evaluator.HEURISTIC)).suggestions[0].win_probability
        views.append((position.table.marker, best, other))
        position = position.apply(best.turn)
    won = [(seat in position.winners) / len(position.winners) for seat in range(players)]
    rows = [
        (marker, left, best.win_probability[seat], best.expected_vp[seat], other[seat], won[seat], position.vp[seat])
        for left, (marker, best, other) in enumerate(reversed(views))
        for seat in range(players)
    ]
    return np.array(rows, ROW)


def reliability(rows: Rows, column: str) -> list[tuple[float, float, float]]:
    """For each bin of the reported chance: its mean, how often the seat won, and the bin's share of the rows."""
    bins = np.minimum((rows[column] * BINS).astype(int), BINS - 1)
    groups = [rows[bins == index] for index in np.unique(bins)]
    return [(group[column].mean(), group["won"].mean(), len(group) / len(rows)) for group in groups]


def fitted(calibration: Calibration, rows: Rows, players: int) -> Calibration:
    """The one that would have made these games likeliest, and their VP unbiased."""
    wins, won = rows["win"].reshape(-1, players).clip(1e-4), rows["won"].reshape(-1, players)

    def surprise(power: float) -> float:
        return float(-(won * np.log(wins**power / (wins**power).sum(1, keepdims=True))).sum())

    missing_vp = (rows["final_vp"] - rows["vp"]).sum() / rows["turns_left"].sum()
    return Calibration(calibration.vp_per_turn_left + missing_vp, calibration.sharpness * min(POWERS, key=surprise))


def refitted(network: Network, components: str, players: int, rows: Rows) -> Network:
    subnets = subnets_of(network)
    subnet = subnet_for(subnets, "" if components == "unseen" else Components.load(components).fingerprint, {players})
    new = fitted(subnet.calibration(players), rows, players)
    print(f"calibration: {new.vp_per_turn_left:.3f} VP for each turn left, and sharpness {new.sharpness:.2f}")
    calibrations = tuple(new if size == players else subnet.calibration(size) for size in sorted(ANY_PLAYERS))
    return network_of(*(subnet._replace(calibrations=calibrations) if each is subnet else each for each in subnets))


def plot(curves: dict[str, list[tuple[float, float, float]]]) -> str:
    def at(x: float, y: float) -> tuple[int, int]:
        return round(60 + 320 * x), round(340 - 320 * y)

    parts = ['<rect width="400" height="390" fill="white"/>']
    for tick in (0, 0.25, 0.5, 0.75, 1):
        x, y = at(tick, tick)
        parts.append(f'<path d="M{x} 20V340M60 {y}H380" stroke="#e2e2e2"/>')
        parts.append(f'<text x="{x}" y="357" text-anchor="middle">{tick:.0%}</text>')
        parts.append(f'<text x="54" y="{y + 4}" text-anchor="end">{tick:.0%}</text>')
    parts.append('<path d="M60 340L380 20" stroke="#888"/>')
    parts.append('<text x="220" y="380" text-anchor="middle">reported chance to win</text>')
    parts.append('<text transform="translate(14 180) rotate(-90)" text-anchor="middle">games won</text>')
    for index, (name, colour, dashes) in enumerate(zip(curves, ("#0b5fa5", "#b35900"), ("none", "6 4"), strict=True)):
        pen = f'fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"'
        points = [at(reported, won) for reported, won, _ in curves[name]]
        parts.append(f'<polyline points="{" ".join(f"{x},{y}" for x, y in points)}" {pen}/>')
        parts += [f'<circle cx="{x}" cy="{y}" r="3" fill="{colour}"/>' for x, y in points]
        parts.append(f'<path d="M72 {38 + 18 * index}h28" {pen}/><text x="106" y="{42 + 18 * index}">{name}</text>')
    head = '<svg xmlns="http://www.w3.org/2000/svg" width="400" height="390" font-family="sans-serif" font-size="12">'
    return "\n".join([head, *parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=600)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--iterations", type=int, default=1000)
    parser.add_argument("--components", default="stand-in-1", help="a set, or `unseen` for another in each game")
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--plot", type=Path)
    parser.add_argument("--network", type=Path)
    parser.add_argument("--fit", action="store_true", help="write the calibration that these games ask for into it")
    options = parser.parse_args()
    if options.fit and not options.network:
        parser.error("--fit needs --network")
    network = options.network and Network.load(options.network)
    with open_pool(options.workers) as pool:
        games = list(pool.map(partial(play, options, network), range(options.seed, options.seed + options.games)))
    rows = np.concatenate(games)
    curve = reliability(rows, "win")
    error = sum(share * abs(reported - won) for reported, won, share in curve)
    print(f"calibration error {error:.3f}, Brier score {np.mean((rows['win'] - rows['won']) ** 2):.3f}")
    for stage, markers in STAGES.items():
        errors = [(game["vp"] - game["final_vp"])[np.isin(game["marker"], markers)] for game in games]
        biases, size = np.array([each.mean() for each in errors]), np.abs(np.concatenate(errors)).mean()
        doubt = 1.96 * biases.std() / len(biases) ** 0.5
        print(f"{stage}: mean absolute error {size:.1f} VP, bias {biases.mean():+.1f} ± {doubt:.1f}")
    if options.fit:
        write_file(options.network, bytes(refitted(network, options.components, options.players, rows)))
    if options.plot:
        heuristic = reliability(rows[~np.isnan(rows["heuristic_win"])], "heuristic_win")
        options.plot.write_text(plot({"network": curve, "heuristic": heuristic}), encoding="utf-8")


if __name__ == "__main__":
    main()
