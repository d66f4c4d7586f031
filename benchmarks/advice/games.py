"""Games of the rated bots, and a store for what takes long to work out."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from nippon.arena import open_pool
from nippon.engine import Components, Record
from nippon.search import Query, Searcher

SETS = ("stand-in-1", "stand-in-2")
Outcome = TypeVar("Outcome")


def rated_game(set_name: str, ratings: Sequence[int], seed: int, searcher: Searcher) -> Record:
    """`ratings` are by seat."""
    record = Record.new(len(ratings), seed, Components.shipped(set_name))
    while not record.position.finished:
        position, turn_seed = record.position, (1000 * seed + len(record.turns)) % 2**32
        query = Query(position, elo=ratings[position.seat_to_move], seed=turn_seed, max_suggestions=1)
        record = record.play(searcher.search(query).turn)
        if record.position.draw_due:
            record = record.draw(record.position.random_draw(turn_seed))
    return record


def _kept(work: Callable[..., Outcome], folder: Path | None, job: tuple[object, ...]) -> Outcome:
    if folder is None:
        return work(*job)
    path = folder / "_".join(map(str, job))
    if not path.exists():
        path.write_bytes(pickle.dumps(work(*job)))
    outcome: Outcome = pickle.loads(path.read_bytes())
    return outcome


def outcomes(
    work: Callable[..., Outcome], jobs: Sequence[tuple[object, ...]], keep: Path | None, workers: int | None
) -> Iterator[Outcome]:
    """`work(*job)` for each job, in any order. One whose outcome is in the folder `keep` is not done again."""
    if keep:
        keep.mkdir(parents=True, exist_ok=True)
    with open_pool(workers) as pool:
        yield from pool.map(partial(_kept, work, keep), jobs)
