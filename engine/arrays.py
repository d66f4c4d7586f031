"""Positions and random playouts as NumPy arrays, at the engine's own speed. `nippon.engine` itself loads no NumPy."""

import secrets
from dataclasses import dataclass
from functools import lru_cache
from math import prod

import numpy as np
from numpy.typing import NDArray

from nippon.engine.bridge.arrays import Layout, play_out_into
from nippon.engine.components import Components
from nippon.engine.errors import NipponError
from nippon.engine.position import Position
from nippon.engine.stepping import cursor_of

__all__ = ["Playouts", "array_parts", "position_array", "random_playouts"]

MOST_PLAYOUTS = 10**8


@dataclass(frozen=True, slots=True, eq=False)
class Playouts:
    """A row for each game, and a column for each seat."""

    vp: NDArray[np.intc]  # at the end
    wins: NDArray[np.float64]  # a row adds up to 1: tied winners share it


def random_playouts(position: Position, games: int, seed: int | None = None) -> Playouts:
    """Play so many games to their end, every step and draw uniformly at random. Other threads run meanwhile."""
    if not 1 <= games <= MOST_PLAYOUTS:
        raise NipponError(f"games must be from 1 to {MOST_PLAYOUTS}, not {games}")
    playouts = Playouts(np.empty((games, position.players), np.intc), np.empty((games, position.players)))
    seed = secrets.randbits(64) if seed is None else int(seed) % 2**64
    play_out_into(cursor_of(position), games, seed, playouts.vp, playouts.wins)
    return playouts


def position_array(position: Position, seat: int | None = None) -> NDArray[np.float32]:
    """The whole table as one row of numbers. `seat`, by default the one to move, comes first in each part."""
    layout = layout_for(position.players, position.components)
    array = np.empty(layout.size, np.float32)
    layout.write(cursor_of(position), position.seat_to_move if seat is None else seat, array)
    return array


def array_parts(array: NDArray[np.float32], position: Position) -> dict[str, NDArray[np.float32]]:
    """Views of the parts of an array, or of a stack of them, by name. `position` is any of the same game."""
    layout = layout_for(position.players, position.components)
    if array.shape[-1:] != (layout.size,):
        raise NipponError(f"an array of this game has {layout.size} numbers, but this one has the shape {array.shape}")
    return parts_of(array, layout)


def parts_of(array: NDArray[np.float32], layout: Layout) -> dict[str, NDArray[np.float32]]:
    parts, start = {}, 0
    for name, shape in layout.shapes.items():
        parts[name] = array[..., start : start + prod(shape)].reshape(*array.shape[:-1], *shape)
        start += prod(shape)
    return parts


@lru_cache(maxsize=64)
def layout_for(players: int, components: Components) -> Layout:
    return Layout(cursor_of(Position.new(players, 0, components)))
