"""The numbers that the shipped network was trained on, and those of a set that lie far outside them."""

from collections.abc import Iterator
from typing import NamedTuple

from nippon.engine import Components
from nippon.engine.components import kept_with_the_set
from nippon.search.network.effects import VIEWS

_FAR = 2  # times the highest, or the lowest divided by this


class Number(NamedTuple):
    key: str
    value: int
    lowest: int  # in training
    highest: int

    @property
    def is_far_out(self) -> bool:
        return self.value > _FAR * self.highest or self.value * _FAR < self.lowest

    def __str__(self) -> str:
        trained = f"{self.lowest} to {self.highest}" if self.lowest < self.highest else f"only {self.lowest}"
        return f"{self.key} is {self.value} ({trained} in training)"


@kept_with_the_set
def far_from_training(components: Components, players: int) -> tuple[str, ...]:
    return tuple(str(number) for number in numbers_beside_training(components, players) if number.is_far_out)


def numbers_beside_training(components: Components, players: int) -> Iterator[Number]:
    numbers, board = components.numbers, components.numbers.for_players(players)
    costs, tracks = numbers.costs, numbers.tracks
    yield Number(f"players.{players}.rows", board.rows, min(players, 3), players)
    yield Number(f"players.{players}.row_size", board.row_size, min(players, 3), min(players, 3))
    yield Number(f"players.{players}.transport_spaces", board.transport_spaces, players, players + 4)
    yield Number(f"the highest of players.{players}.region_vp", max(map(max, board.region_vp)), 14, 24)
    yield Number("workers.per_slot", numbers.workers.per_slot, 3, 3)
    yield Number("workers.max_held", numbers.workers.max_held, 6, 6)
    yield Number("the highest of costs.track_steps", max(costs.track_steps), 6000, 6000)
    yield Number("costs.factory", costs.factory, 5000, 7000)
    yield Number("costs.machine", costs.machine, 4000, 6000)
    yield Number("costs.transport", costs.transport, 4000, 6000)
    yield Number("costs.wage", costs.wage, 2000, 4000)
    yield Number("costs.upgrade_blueprints", costs.upgrade_blueprints, 3, 3)
    yield Number("the lowest of tracks.income.values", min(tracks.income.values), 12_000, 12_000)
    yield Number("the highest of tracks.income.values", max(tracks.income.values), 18_000, 40_000)
    yield Number("the highest of tracks.coal.values", max(tracks.coal.values), 7, 13)
    yield Number("the highest of tracks.knowledge.values", max(tracks.knowledge.values), 6, 7)
    yield Number("goods.storage", numbers.goods.storage, 4, 4)
    yield Number("the highest of influence.tiles", max(numbers.influence.tiles), 7, 7)
    yield Number("transport.ship_vp", numbers.transport.ship_vp, 2, 2)
    yield Number("transport.train_influence", numbers.transport.train_influence, 2, 2)
    yield Number("achievements.yen_per_unit", numbers.achievements.yen_per_unit, 6000, 6000)
    for name, contract in numbers.contracts.items():
        yield Number(f"contracts.{name}.yen", contract.yen, 0, 15_000)
        yield Number(f"contracts.{name}.vp", contract.vp, 0, 15)
    for name, effects in numbers.factories.items():
        for effect, view in VIEWS.items():
            group, key = effect.split(".")
            if amount := getattr(getattr(effects, group), key):
                yield Number(f"factories.{name}.{effect}", amount, 0, max(view.amounts))
