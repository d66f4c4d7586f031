"""A training run: workers play, this process learns, and each new job gets the newest network."""

import itertools
import operator
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from nippon.common.files import write_file
from nippon.common.pools.pool import Pool
from nippon.common.text import file_name, listed
from nippon.engine import Components, NipponError
from nippon.search import Network
from nippon.search.network import network_of, subnets_of
from nippon.search.network.file import (
    ANY_PLAYERS,
    MAX_NETWORK_BYTES,
    ON_THEIR_SET,
    Subnet,
    subnet_for,
    subnets_with,
    write_subnets,
)
from nippon.training.learning.checkpoint import load_checkpoint, save_checkpoint
from nippon.training.learning.learner import BATCH, Learner, Losses
from nippon.training.learning.model import Model
from nippon.training.learning.schedule import Stage, stage_at
from nippon.training.selfplay.games import Games

_SAVE_SECONDS = 20
_ITERATIONS_PER_JOB = 2400  # times about a hundred turns: a second or so
_WINDOW_PER_MINUTE = 80_000
_LARGEST_WINDOW = 2_400_000
_WARM_UP_SHARE = 0.04  # of the window: until it holds this much, the few games would be learnt by heart


@dataclass(frozen=True)
class TrainingPlan:
    out: Path
    minutes: float
    start: Network | None  # None: from nothing
    components: Components | None  # None: the shipped sets and varied ones
    width: int  # of the first layer; 0 for that of the starting network
    seed: int
    players: frozenset[int] = ANY_PLAYERS
    adds: bool = False  # the starting network stays for all other games

    @property
    def checkpoint(self) -> Path:
        return self.out.with_name(f"{self.out.name}.checkpoint")

    @property
    def fingerprint(self) -> str:
        return self.components.fingerprint if self.components else ""

    def identity(self) -> dict[str, Any]:
        """What a resumed run must share with the one that saved the checkpoint."""
        start, units = self.start.fingerprint if self.start else "new", f", {self.width} units" if self.width else ""
        return {
            "the starting network": start + units,
            "the components": self.fingerprint or "varied",
            "the seed": self.seed,
            "the players": listed(sorted(self.players), "and"),
        }

    def first_model(self) -> Model:
        if self.start is None:
            return Model(self.width)
        subnet = subnet_for(subnets_of(self.start), self.fingerprint, self.players)
        if 0 < self.width < subnet.width:
            raise NipponError(f"--units: the starting network has {subnet.width} units, and can only be widened")
        return Model.of(subnet, self.width)

    def network_with(self, trained: Subnet) -> Network:
        if self.components:
            trained = trained._replace(calibrations=ON_THEIR_SET)
        if not (self.adds and self.start):
            return network_of(trained)
        trained = trained._replace(players=self.players, components=self.fingerprint)
        data = write_subnets(subnets_with(subnets_of(self.start), trained))
        if len(data) > MAX_NETWORK_BYTES:
            raise NipponError(f"--add: the network would outgrow {MAX_NETWORK_BYTES >> 20} MiB; leave it out")
        return Network(data)


@dataclass(frozen=True)
class Progress:
    seconds: float
    games: int
    losses: Losses | None


class Trainer:
    """Takes up the plan's checkpoint if there is one. The samples are not saved: they are soon made again."""

    def __init__(self, plan: TrainingPlan) -> None:
        torch.set_num_threads(1)  # the other cores play
        torch.manual_seed(plan.seed)
        self.plan = plan
        self.window = int(min(_LARGEST_WINDOW, _WINDOW_PER_MINUTE * max(plan.minutes, 0.5)))
        self.learner = Learner(plan.first_model(), self.window // min(2, len(plan.players)), plan.seed)
        self.seconds, self.games = 0.0, 0
        self.resumed = plan.checkpoint.exists()
        if self.resumed:
            state = load_checkpoint(plan.checkpoint, plan.identity())
            self.seconds, self.games = state["seconds"], state["games"]
            self.learner.restore(state["learner"])
        elif plan.out.exists():
            raise NipponError(f"{file_name(plan.out)}: the file exists; delete it, or choose another --out")
        self.playing = network_of(self.learner.average.subnet())
        self.save()

    @property
    def network(self) -> Network:
        return self.plan.network_with(subnets_of(self.playing)[0])

    def train(self, pool: Pool, on_progress: Callable[[Progress], object]) -> Network:
        started = time.monotonic() - self.seconds
        saved, samples_seen = self.seconds, 0
        warm_up = 0 if self.plan.start is None and not self.games else _WARM_UP_SHARE * self.window
        try:
            for samples, games in pool.map(operator.call, self._jobs()):
                self.learner.add(samples)
                self.games += games
                samples_seen += len(samples)
                losses = None
                if samples_seen > warm_up:
                    stage = self._stage()
                    losses = self.learner.fit(max(1, round(len(samples) * stage.reuse / BATCH)), stage.rate)
                    self.playing = network_of(self.learner.average.subnet())
                self.seconds = time.monotonic() - started
                on_progress(Progress(self.seconds, self.games, losses))
                if self.seconds - saved > _SAVE_SECONDS:
                    self.save()
                    saved = self.seconds
        finally:
            self.save()
        return self.network

    def finish(self) -> None:
        """Only the network stays."""
        self.plan.checkpoint.unlink()

    def save(self) -> None:
        network = self.network
        state = {"seconds": self.seconds, "games": self.games, "learner": self.learner.state()}
        save_checkpoint(self.plan.checkpoint, self.plan.identity(), state)
        write_file(self.plan.out, bytes(network))

    def _stage(self) -> Stage:
        return stage_at(self.seconds / (60 * self.plan.minutes), self.plan.start is None)

    def _jobs(self) -> Iterator[Games]:
        plan = self.plan
        for number in itertools.count(self.games):
            if self.seconds >= 60 * plan.minutes:
                return
            stage = self._stage()
            count, seed = _ITERATIONS_PER_JOB // stage.iterations, plan.seed << 32 | number
            yield Games(self.playing, count, seed, stage.iterations, stage.one_turn, plan.components, plan.players)
