"""Games of the rated bots, and a store for what takes long to work out."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from nippon.arena import open_pool
from nippon.engine import Components, Record
from nippon.search import Query, Searcher

SETS = ("stand-in-1", "stand-in-2")
Outcome = TypeVar("Outcome")
Job = TypeVar("Job", bound=tuple[object, ...])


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


class _Kept:
    def __init__(self, work: Callable[..., object], folder: Path | None) -> None:
        self._work, self._folder = work, folder

    def __call__(self, job: tuple[object, ...]) -> object:
        if self._folder is None:
            return self._work(*job)
        path = self._folder / "_".join(map(str, job))
        if not path.exists():
            path.write_bytes(pickle.dumps(self._work(*job)))
        return pickle.loads(path.read_bytes())


def outcomes(
    work: Callable[..., Outcome], jobs: Sequence[Job], keep: Path | None, workers: int | None
) -> Iterator[Outcome]:
    """`work(*job)` for each job, in any order. One whose outcome is in the folder `keep` is not done again."""
    if keep:
        keep.mkdir(parents=True, exist_ok=True)
    with open_pool(workers) as pool:
        yield from pool.map(_Kept(work, keep), jobs)  # type: ignore[arg-type]
