"""Set-up: the table before the first draw."""

import random
from collections.abc import Sequence

from nippon.common.text import counted
from nippon.engine import names
from nippon.engine.components.schema import Numbers
from nippon.engine.errors import NipponError
from nippon.engine.names import Product
from nippon.engine.table import CitySlot, PlayerBoard, Table


def check_player_count(players: int) -> None:
    if players not in names.PLAYER_COUNTS:
        raise NipponError(f"Nippon is for 2, 3 or 4 players, not {players}")


def check_rewards(numbers: Numbers, players: int, multiplier: int, piles: Sequence[int]) -> None:
    if sum(piles) != (left := numbers.rewards_left(players)):
        raise NipponError(f"{players} players start with {counted(left, f'x{multiplier} reward')}, not {sum(piles)}")


def opening_table(
    numbers: Numbers, players: int, cities: Sequence[Sequence[Product]], rewards: Sequence[Sequence[int]]
) -> Table:
    start = numbers.start
    return Table(
        players=tuple(
            PlayerBoard(vp=vp, yen=start.yen, coal=start.coal, blueprints=start.blueprints) for vp in start.vp[:players]
        ),
        cities=tuple(tuple(map(CitySlot, city)) for city in cities),
        slots=((),) * names.WORKER_SLOTS,
        rows=((),) * numbers.for_players(players).rows,
        rewards=tuple(map(tuple, rewards)),
        extra_tiles=numbers.rewards.extra_tiles,
        draw_due=True,
    )


def random_opening(numbers: Numbers, players: int, generator: random.Random) -> Table:
    check_player_count(players)
    cities = []
    for tile in generator.sample(numbers.cities.tiles, len(names.CITIES)):
        turn = generator.randrange(names.CITY_SLOTS)
        cities.append(tile[turn:] + tile[:turn])
    rewards = []
    for _ in names.MULTIPLIERS:
        kept = generator.sample(names.PILE_KINDS * numbers.rewards.per_pile, numbers.rewards_left(players))
        rewards.append([kept.count(kind) for kind in names.PILE_KINDS])
    return opening_table(numbers, players, cities, rewards)
