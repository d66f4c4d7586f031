"""Fitting weights to one set. They are kept in the data folder, and only once they have won a match."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from filelock import FileLock, Timeout

from nippon.common.files import write_file
from nippon.common.pools.pool import Pool
from nippon.engine import Components, NipponError
from nippon.engine.components.boxes import keep_version
from nippon.search import Network
from nippon.search.network.shelf import Shelf, fit_file, judging_part
from nippon.training.checkpoint import Checkpoint, load_checkpoint
from nippon.training.match import Match, Outcome
from nippon.training.plan import Plan
from nippon.training.run import Trainer, beginning_of

_MOST_STARTS = 3  # of other sets' weights that are tried, the nearest first
_START_GAMES = 24
_FIRST_CHECK_SECONDS = 60  # each later round is twice as long
_LONGEST_ROUND_SECONDS = 600
_FEWEST_CHECK_GAMES, _CHECK_GAMES_PER_SECOND = 96, 1  # of the round
_ERRORS_AHEAD = 1  # by which new weights must lead
_WINDOW = 400_000  # samples, which take 1.1 GB
_CALIBRATION_SHARE, _LONGEST_CALIBRATION_SECONDS = 0.3, 25  # a short round's weights need as many games as any


@dataclass
class FitStatus:
    doing: str = "choosing the weights to start from"
    seconds: float = 0
    games: int = 0  # of self-play, with those of earlier fits
    started_from: str = ""
    gain: Outcome | None = None  # of the weights that were kept, against those that served when this fit began


class Fit:
    def __init__(self, components: Components, players: int, minutes: float, seed: int | None = None) -> None:
        self.components, self.players, self._seconds = components, players, 60 * minutes
        self.file = fit_file(components, players)
        self.status = FitStatus()
        self._generator, self._began = random.Random(seed), time.monotonic()
        self._shelf = Shelf.current()
        self._before = self._kept = judging_part(self._shelf.network_for(components, players), components, players)

    def run(self, pool: Pool, on_progress: Callable[[FitStatus], object]) -> None:
        """It may be interrupted at any time. The next fit goes on from there."""
        self.file.parent.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(fit_file(self.components, self.players, ".lock"), timeout=0):
                self._run(pool, on_progress)
        except Timeout:
            raise NipponError(f"another fit of this set for {self.players} players is under way") from None

    def _run(self, pool: Pool, on_progress: Callable[[FitStatus], object]) -> None:
        status, path = self.status, fit_file(self.components, self.players, ".checkpoint")

        def tell(doing: str) -> None:
            status.doing, status.seconds, status.games = doing, time.monotonic() - self._began, state.games
            on_progress(status)

        on_progress(status)
        state = load_checkpoint(path) if path.exists() else self._first_state(pool)
        status.started_from = status.started_from or "where the last fit stopped"
        end = state.seconds + _seconds_of_play(self._seconds)
        state.plan = replace(state.plan, minutes=end / 60)
        trainer, length = Trainer(state, path, None, _WINDOW), _FIRST_CHECK_SECONDS
        while state.seconds < end:
            begun = state.seconds
            trainer.train(pool, begun + length if end - begun > 1.5 * length else end, lambda _: tell("playing itself"))
            tell("testing the new weights")
            played = state.seconds - begun
            games = round(max(_FEWEST_CHECK_GAMES, _CHECK_GAMES_PER_SECOND * played))
            if self._keep_if_better(trainer.network, pool, games):
                tell("measuring its odds and ratings")
                trainer.calibrate(pool, min(_CALIBRATION_SHARE * played, _LONGEST_CALIBRATION_SECONDS))
                self._keep(trainer.network)
            length = min(2 * length, _LONGEST_ROUND_SECONDS)
        tell("done")

    def _first_state(self, pool: Pool) -> Checkpoint:
        """Unless the set has weights of its own, a match finds those that play it best."""
        start, self.status.started_from = self._before, "the weights that judge it now"
        starts_near = True
        if not self._shelf.has_own(self.components, self.players):
            general = judging_part(Network.default(), self.components, self.players)
            nearest = self._shelf.nearest(self.components, self.players)[:_MOST_STARTS]
            others = {fitted.network: f"the weights of {fitted.components.name}" for fitted in nearest}
            others[general] = "the general weights"
            self.status.started_from = others.pop(self._before, self.status.started_from)
            seeds = self._seeds(_START_GAMES)
            outcomes = {each: self._match(each, self._before).play(pool, seeds) for each in others}
            best = max(outcomes, key=lambda each: outcomes[each].lead)
            if _is_better(outcomes[best]):
                start, self.status.started_from = best, others[best]
            starts_near = start == self._before and start != general
        plan = Plan(start, self.components, frozenset({self.players}), seed=self._generator.getrandbits(31), adds=False)
        return beginning_of(replace(plan, starts_near=starts_near))

    def _keep_if_better(self, trained: Network, pool: Pool, games: int) -> bool:
        if is_better := _is_better(self._match(trained, self._kept).play(pool, self._seeds(games))):
            self._keep(trained)
            # New games, because the ones that weights were chosen by flatter them.
            self.status.gain = self._match(trained, self._before).play(pool, self._seeds(_FEWEST_CHECK_GAMES))
        return is_better

    def _keep(self, trained: Network) -> None:
        keep_version(self.components)  # by which the weights are found for a set that is near it
        write_file(self.file, bytes(trained))
        self._kept = trained

    def _match(self, challenger: Network, holder: Network) -> Match:
        return Match(challenger, holder, self.components, self.players)

    def _seeds(self, games: int) -> list[int]:
        return [self._generator.getrandbits(63) for _ in range(games // self.players)]


def _seconds_of_play(seconds: float) -> float:
    """The rest of a fit goes to the matches and the calibration, which are a larger share of a short one."""
    return max(0.7 * seconds, 0.9 * seconds - 30)


def _is_better(outcome: Outcome) -> bool:
    return outcome.lead > _ERRORS_AHEAD * outcome.error
