"""What a set's numbers can put into a player's hands."""

from collections.abc import Iterator
from math import gcd

from nippon.engine.components import Components, kept_with_the_set
from nippon.engine.components.effects import EFFECTS, Gains
from nippon.engine.components.schema import Numbers


@kept_with_the_set
def smallest_coin(components: Components) -> int:
    numbers, costs = components.numbers, components.numbers.costs
    prices = (*costs.track_steps, costs.factory, costs.machine, costs.transport, costs.wage)
    incomes = (numbers.start.yen, numbers.rewards.bonus.yen, *numbers.tracks.income.values)
    keys = [effect.key for effect in EFFECTS if effect.is_yen and effect.group == "lasting"]
    lasting = (getattr(effects.lasting, key) for effects in numbers.factories.values() for key in keys)
    return gcd(*prices, *incomes, *lasting, *(gains.yen for gains in _all_gains(numbers))) or 1


@kept_with_the_set
def has_wild_goods(components: Components) -> bool:
    return any(gains.wild_goods for gains in _all_gains(components.numbers))


def _all_gains(numbers: Numbers) -> Iterator[Gains]:
    yield from (*numbers.regions.bonus, *numbers.contracts.values())
    for effects in numbers.factories.values():
        yield from (effects.once, *vars(effects.on).values(), *vars(effects.each).values())
