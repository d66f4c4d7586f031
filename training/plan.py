"""What a training run does, and the network that it makes of its weights."""

from dataclasses import dataclass
from typing import Any

from nippon.common.text import listed
from nippon.engine import Components, NipponError
from nippon.search import Network
from nippon.search.network import network_of, subnets_of
from nippon.search.network.file import (
    ANY_PLAYERS,
    MAX_NETWORK_BYTES,
    Subnet,
    subnet_for,
    subnets_with,
    write_subnets,
)
from nippon.training.learning.model import Model
from nippon.training.learning.schedule import FROM_NOTHING, ON_A_KNOWN_SET, ON_A_NEW_SET, ON_MANY_SETS, Schedule


@dataclass(frozen=True)
class Plan:
    start: Network | None  # None: from nothing
    components: Components | None = None  # None: the shipped sets and varied ones
    players: frozenset[int] = ANY_PLAYERS
    width: int = 0  # of the first layer; 0 for that of the starting network
    seed: int = 0
    minutes: float = 10  # in all, with those before it was resumed
    adds: bool = True  # the starting network stays for all other games
    starts_near: bool = False  # from weights that were fitted to this set or a near one

    @property
    def fingerprint(self) -> str:
        return self.components.fingerprint if self.components else ""

    def identity(self) -> dict[str, Any]:
        """What a run can't change when it resumes."""
        start, units = self.start.fingerprint if self.start else "new", f", {self.width} units" if self.width else ""
        return {
            "the starting network": start + units,
            "the components": self.fingerprint or "varied",
            "the seed": self.seed,
            "the players": listed(sorted(self.players), "and"),
        }

    def schedule(self) -> Schedule:
        if self.start is None:
            return FROM_NOTHING
        if self.components is None:
            return ON_MANY_SETS
        is_known = self.starts_near or self._subnet_of(self.start).components == self.fingerprint
        return ON_A_KNOWN_SET if is_known else ON_A_NEW_SET

    def first_model(self) -> Model:
        if self.start is None:
            return Model(self.width, self.seed)
        subnet = self._subnet_of(self.start)
        if 0 < self.width < subnet.width:
            raise NipponError(f"--units: the starting network has {subnet.width} units, and can only be widened")
        return Model.of(subnet, self.width)

    def network_with(self, trained: Subnet) -> Network:
        if not (self.adds and self.start):
            return network_of(trained)
        trained = trained._replace(players=self.players, components=self.fingerprint)
        data = write_subnets(subnets_with(subnets_of(self.start), trained))
        if len(data) > MAX_NETWORK_BYTES:
            limit = MAX_NETWORK_BYTES >> 20
            raise NipponError(f"the network would outgrow {limit} MiB; give --no-add to keep only the new weights")
        return Network(data)

    def _subnet_of(self, start: Network) -> Subnet:
        """That of the largest table, as a set may have none for all of them."""
        return subnet_for(subnets_of(start), self.fingerprint, {max(self.players)})
