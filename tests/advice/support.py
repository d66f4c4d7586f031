"""Verdicts made by hand."""

from nippon.advice.review import Verdict
from nippon.engine import parse_turn


def verdict_on(played="consolidate", best="mines red 1", win=0.0, vp=(100, 100), index=0, *, start=None, **fields):
    """`win` and `vp` are what the best turn adds to the mover's chance, and the VP after it, with the mover's first.

    `start` is the chance and the lead after the turn played, which are even if it is left out.
    """
    players, seat = len(vp), fields.pop("seat", 0)
    chance, lead = start or (1 / players, 0)

    def by_seat(own, *others):
        return (*others[:seat], own, *others[seat:])

    def chances(own):
        return by_seat(own, *[(1 - own) / (players - 1)] * (players - 1))

    figures = chances(chance), by_seat(100 + lead, *[100] * (players - 1)), chances(chance + win), by_seat(*vp)
    return Verdict(
        index, seat, parse_turn(played), parse_turn(best), *figures, fields.pop("iterations", 1000), False, **fields
    )
