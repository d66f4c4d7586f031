"""Who sits where in each game, and every seed.

A *rotation* is one set-up played once for each seat, with the bots moving round. A *round* gives every table one,
and all the same set-up.
"""

import hashlib
import math
from collections.abc import Iterator
from itertools import combinations, count, islice, permutations
from typing import NamedTuple


class Pairing(NamedTuple):
    number: int  # from 1
    seats: tuple[int, ...]  # the bots' indices

    @property
    def rotation(self) -> int:
        return rotation_of(self.number, len(self.seats))


def rotation_of(game: int, players: int) -> int:
    """Both count from 1."""
    return (game - 1) // players + 1


def set_up_of(game: int, games_per_set_up: int) -> int:
    """Both count from 1."""
    return (game - 1) // games_per_set_up + 1


def derived_seed(*parts: object, bits: int = 32) -> int:
    """A one-way hash, so that no seed tells of another."""
    return int.from_bytes(hashlib.blake2b(" ".join(map(str, parts)).encode(), digest_size=bits // 8).digest())


def pairings(bots: int, players: int, gauntlet: bool, games: int) -> Iterator[Pairing]:
    seatings = (
        table[shift:] + table[:shift] for table in _seatings(bots, players, gauntlet) for shift in range(players)
    )
    return map(Pairing, count(1), islice(seatings, games))


def tables(bots: int, players: int, gauntlet: bool) -> Iterator[tuple[int, ...]]:
    """The tables of one round."""
    if gauntlet:
        return ((0, *(1 + other for other in field)) for field in _groups(bots - 1, players - 1))
    return _groups(bots, players)


def tables_in_a_round(bots: int, players: int, gauntlet: bool) -> int:
    field, seats = bots - gauntlet, players - gauntlet
    return math.comb(field, seats % field)


def _seatings(bots: int, players: int, gauntlet: bool) -> Iterator[tuple[int, ...]]:
    """Rotating never changes who follows whom, so the rounds go through those orders."""
    while True:
        for order in permutations(range(1, players)):
            for table in tables(bots, players, gauntlet):
                yield (table[0], *(table[place] for place in order))


def _groups(bots: int, size: int) -> Iterator[tuple[int, ...]]:
    """Every choice of `size` bots, with as few repeats as will fill it.

    Each choice is followed by its shifts along the list of bots, so that part of a round is nearly even too.
    """
    copies, spare = divmod(size, bots)
    everybody = tuple(range(bots)) * copies
    if not spare:
        yield everybody
        return
    for others in combinations(range(1, bots), spare - 1):
        group = (0, *others)
        if group == min(_shifted(group, -member, bots) for member in group):
            for shifted in dict.fromkeys(_shifted(group, shift, bots) for shift in range(bots)):
                yield everybody + shifted


def _shifted(group: tuple[int, ...], shift: int, bots: int) -> tuple[int, ...]:
    return tuple(sorted((member + shift) % bots for member in group))
