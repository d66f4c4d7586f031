"""What is consistent on a table, but probably a slip of whoever typed it. No game reaches any of it."""

from collections.abc import Iterator
from math import gcd

from nippon.common.text import counted, listed
from nippon.engine import names
from nippon.engine.components import Components, kept_with_the_set
from nippon.engine.components.effects import EFFECTS, Effects, Gains
from nippon.engine.components.schema import Numbers
from nippon.engine.errors import Fault
from nippon.engine.table import PlayerBoard, Table
from nippon.engine.table.covers import factory_tiles, readings


def doubts(table: Table, components: Components, had_last_income: bool) -> Iterator[Fault]:
    """The table has passed `check_table`. `had_last_income` says that all hold the yen that the end leaves them."""
    yield from _early_end(table, had_last_income)
    yield from _missing_rewards(table, components.numbers)
    for seat, player in enumerate(table.players):
        found = (
            *_yen(player, components),
            *_wild_goods(player, components.numbers),
            *_spare_machines(player),
            *_unplaced_tiles(player, components.numbers),
        )
        yield from (Fault(f"players[{seat}].{field}", reason) for field, reason in found)


def _early_end(table: Table, had_last_income: bool) -> Iterator[Fault]:
    if table.marker < names.GOLDEN_SPACE or table.final_turns_left:
        return
    if table.marker == names.GOLDEN_SPACE or not had_last_income:  # a game that was played out ends on space 8
        most = names.FINAL_LAPS * len(table.players)
        advice = f"if it is not, give the turns left to all players together, 1 to {most}"
        yield Fault("final_turns_left", f"is 0 or left out in the last laps, so the game is over; {advice}")


def _missing_rewards(table: Table, numbers: Numbers) -> Iterator[Fault]:
    on_offer, extra_tiles = sum(map(sum, table.rewards)), numbers.rewards.extra_tiles
    if on_offer and table.extra_tiles < extra_tiles:
        found = table.extra_tiles or "0 or left out"
        yield Fault("extra_tiles", f"is {found}, but all {extra_tiles} lie aside while any reward tile is on offer")
    covers = [len(player.achievements) for player in table.players]
    at_set_up = len(names.MULTIPLIERS) * numbers.rewards_left(len(table.players))
    if on_offer + sum(covers) < at_set_up and len(names.ACHIEVEMENTS) not in covers:  # a full board discards tiles
        found = f"{counted(on_offer, 'tile')} on offer and {sum(covers)} on achievements"
        yield Fault("rewards", f"has {found}, but set-up leaves {at_set_up}; are some left out?")


def _yen(player: PlayerBoard, components: Components) -> Iterator[Fault]:
    if player.yen % (coin := _smallest_coin(components)):
        yield Fault("yen", f"is {player.yen}, but all yen in this set comes in {coin}s; write it in full, like 12000")
    elif player.yen > (most := _most_yen(player, components.numbers)):
        yield Fault("yen", f"is {player.yen}, but this board can have brought no more than {most}")


@kept_with_the_set
def _smallest_coin(components: Components) -> int:
    numbers, costs = components.numbers, components.numbers.costs
    prices = (*costs.track_steps, costs.factory, costs.machine, costs.transport, costs.wage)
    incomes = (numbers.start.yen, numbers.rewards.bonus.yen, *numbers.tracks.income.values)
    keys = [effect.key for effect in EFFECTS if effect.is_yen and effect.group == "lasting"]
    lasting = (getattr(effects.lasting, key) for effects in numbers.factories.values() for key in keys)
    return gcd(*prices, *incomes, *lasting, *(gains.yen for gains in _all_gains(numbers))) or 1


def _most_yen(player: PlayerBoard, numbers: Numbers) -> int:
    """A generous bound: the best income so far, and all that can have come since, with nothing spent."""
    owned = [numbers.factories[factory.id] for factory in player.factories]
    income = max(numbers.start.yen, *numbers.tracks.income.values[: player.income_step + 1])
    income += numbers.rewards.bonus.yen + sum(own.lasting.income_yen + own.on.consolidate.yen for own in owned)
    export_yen = sum(own.lasting.export_yen for own in owned)
    contracts = sum(numbers.contract(number).yen + export_yen for number in player.contracts_fulfilled)
    per_part = max(bonus.yen for bonus in numbers.regions.bonus)
    per_part += sum(gains.yen for own in owned for gains in _gains_of(own))
    return income + contracts + len(player.workers) * names.MOST_PER_ACTION * per_part


def has_wild_goods(numbers: Numbers) -> bool:
    return any(gains.wild_goods for gains in _all_gains(numbers))


def _wild_goods(player: PlayerBoard, numbers: Numbers) -> Iterator[Fault]:
    if player.wild_goods and not has_wild_goods(numbers):
        yield Fault("wild_goods", f"is {player.wild_goods}, but nothing in the set {numbers.name} gives wild goods")


def _spare_machines(player: PlayerBoard) -> Iterator[Fault]:
    raisable = [factory.id for factory in player.factories if factory.machine < names.BEST_MACHINE]
    if player.spare_machines and raisable:
        reason = f"a step is spare only while every factory is at +2, and that is not so of {listed(raisable, 'and')}"
        yield Fault("spare_machines", f"is {player.spare_machines}, but {reason}")


def _unplaced_tiles(player: PlayerBoard, numbers: Numbers) -> Iterator[Fault]:
    if not (tiles := factory_tiles(player, numbers)):
        return
    found = readings([cover.multiplier for cover in player.achievements], tiles)
    if unused := min(sorted(reading.unused for reading in found), key=len):
        missing = listed((f"x{tile}" for tile in unused), "and")
        yield Fault("achievements", f"leave out the {missing} that came with this player's factories")


def _all_gains(numbers: Numbers) -> Iterator[Gains]:
    yield from (*numbers.regions.bonus, *numbers.contracts.values())
    for effects in numbers.factories.values():
        yield from _gains_of(effects)


def _gains_of(effects: Effects) -> tuple[Gains, ...]:
    return effects.once, *vars(effects.on).values(), *vars(effects.each).values()
