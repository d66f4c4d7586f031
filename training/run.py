"""A training run: workers play, a thread of this process learns, and each new job gets the newest network."""

import itertools
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from threadpoolctl import threadpool_limits

from nippon.common.cores import usable_cores
from nippon.common.files import write_file
from nippon.common.pools.pool import Pool
from nippon.common.text import file_name
from nippon.engine import NipponError
from nippon.search import Network
from nippon.search.network import subnets_of
from nippon.search.network.file import ON_ANY_SET, ON_THEIR_SET, Subnet
from nippon.training.calibration import calibrated
from nippon.training.checkpoint import Checkpoint, load_checkpoint
from nippon.training.learning.learner import Learner, Losses
from nippon.training.learning.schedule import Stage
from nippon.training.plan import Plan
from nippon.training.scouts import GAMES_PER_SCOUT, Find, Finds, Scout
from nippon.training.selfplay.games import Games, Samples

_SAVE_SECONDS = 20
_WINDOW_PER_MINUTE = 80_000
LARGEST_WINDOW = 2_400_000
_WARM_UP_SHARE = 0.04  # of the window: until it holds this much, the few games would be learnt by heart
_MOST_STEPS_AT_ONCE = 40  # where many workers play, each game is learnt from less often, and none of them waits
_CORES_PER_THREAD = 3  # of the learner


class Progress(NamedTuple):
    seconds: float
    games: int
    losses: Losses | None


class Trainer:
    """It saves as it goes. The samples and the scouts' finds are not saved: they are made again."""

    def __init__(self, state: Checkpoint, path: Path, out: Path | None, largest_window: int = LARGEST_WINDOW) -> None:
        """`path` is the checkpoint's, and `out` is for the network so far."""
        self.state, self.plan, self._path, self._out = state, state.plan, path, out
        minutes = max(self.plan.minutes - state.seconds / 60, 0.5)
        window = int(min(largest_window, _WINDOW_PER_MINUTE * minutes))
        self._learner = Learner(state.model, window // min(2, len(self.plan.players)), self.plan.seed + state.games)
        self._learner.average = state.average
        self._warm_up = 0 if self.plan.start is None and not state.games else _WARM_UP_SHARE * window
        self._playing = self._learner.network()
        self._schedule, self._finds = self.plan.schedule(), Finds()
        self._losses: Losses | None = None
        self._saved = state.seconds

    @property
    def network(self) -> Network:
        return self.plan.network_with(self._subnet())

    def calibrate(self, pool: Pool, seconds: float) -> None:
        plan, state = self.plan, self.state
        measured = calibrated(self._subnet(), plan.components, plan.players, pool, seconds, state.games)
        state.calibrations, state.rating_shifts = measured.calibrations, measured.rating_shifts
        self.save()

    def train(self, pool: Pool, until: float, on_progress: Callable[[Progress], object]) -> None:
        """Until the run has had so many seconds."""
        state, fresh = self.state, list[Samples]()
        started, learning = time.monotonic() - state.seconds, None
        try:
            with threadpool_limits(max(1, usable_cores() // _CORES_PER_THREAD)), ThreadPoolExecutor(1) as thread:
                for outcome in pool.map(_outcome_of, self._jobs(until)):
                    if isinstance(outcome, Find):
                        self._finds.add(outcome)
                        continue
                    samples, games = outcome
                    fresh.append(samples)
                    state.games += games
                    state.seconds = time.monotonic() - started
                    if _has_ended(learning):
                        learning, fresh = thread.submit(self._learn, fresh), []
                    on_progress(Progress(state.seconds, state.games, self._losses))
                for work in filter(None, [learning, thread.submit(self._learn, fresh)]):
                    work.result()
        finally:
            self.save()

    def save(self) -> None:
        network, self._saved = self.network, self.state.seconds
        self.state.save(self._path)
        if self._out:
            write_file(self._out, bytes(network))

    def _subnet(self) -> Subnet:
        """The latest weights, with the latest calibration."""
        calibrations = self.state.calibrations or (ON_THEIR_SET if self.plan.components else ON_ANY_SET)
        return subnets_of(self._playing)[0]._replace(calibrations=calibrations, rating_shifts=self.state.rating_shifts)

    def _learn(self, fresh: list[Samples]) -> None:
        for samples in fresh:
            self._learner.add(samples)
        self._warm_up -= (count := sum(map(len, fresh)))
        if count and self._warm_up < 0:
            stage = self._stage()
            self._losses = self._learner.fit(min(stage.steps_for(count), _MOST_STEPS_AT_ONCE), stage)
            self._playing = self._learner.network()
        if self.state.seconds - self._saved > _SAVE_SECONDS:
            self.save()

    def _stage(self) -> Stage:
        return self._schedule.stage_at(self.state.seconds / (60 * self.plan.minutes))

    def _jobs(self, until: float) -> Iterator[Games | Scout]:
        plan, state = self.plan, self.state
        scouted = state.games
        for number in itertools.count(state.games):
            if state.seconds >= until:
                return
            stage, seed = self._stage(), plan.seed << 32 | number
            if stage.scouts and state.games - scouted >= GAMES_PER_SCOUT:
                scouted = state.games
                yield Scout(self._playing, min(plan.players), seed)
            else:
                network = self._finds.leaning(self._playing, seed) if stage.scouts else self._playing
                yield Games(network, stage.games_per_job, seed, stage, plan.components, plan.players)


def _outcome_of(job: Games | Scout) -> tuple[Samples, int] | Find:
    return job()


def _has_ended(work: Future[None] | None) -> bool:
    """Raises what it raised."""
    return work is None or (work.done() and not work.result())


def beginning_of(plan: Plan) -> Checkpoint:
    return Checkpoint(plan, plan.first_model(), plan.first_model())


def checkpoint_beside(out: Path) -> Path:
    return out.with_name(f"{out.name}.checkpoint")


def trainer_for(out: Path, asked: dict[str, Any]) -> Trainer:
    """It goes on from any checkpoint beside `out`. `asked` has those fields of `Plan` that were given."""
    path = checkpoint_beside(out)
    if path.exists():
        state = load_checkpoint(path, asked.get("start"), asked.get("components"))
        earlier, state.plan = state.plan.identity(), replace(state.plan, **asked)
        for name, value in state.plan.identity().items():
            if earlier[name] != value:
                advice = "delete it to start afresh, or choose another --out"
                raise NipponError(
                    f"{file_name(path)}: it belongs to a run with {name} {earlier[name]}, not {value}; {advice}"
                )
    elif out.exists():
        raise NipponError(f"{file_name(out)}: the file exists; delete it, or choose another --out")
    else:
        state = beginning_of(replace(Plan(Network.default()), **asked))
    trainer = Trainer(state, path, out)
    trainer.save()
    return trainer
