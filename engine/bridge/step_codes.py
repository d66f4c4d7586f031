"""Phases and steps as `state.pxd` numbers them. They are internal: never stored or sent."""

from enum import IntEnum

SPARE = 6
EXTRA_REWARD = 12
UPGRADE = 24
END_TURN = 27
REGION_SLOTS = 8


class Phase(IntEnum):
    ACTION = 0
    WORKER = 1
    TRACK_STEPS = 2
    FACTORY = 3
    SITE = 4
    PRODUCT = 5
    MACHINE = 6
    CONTRACT = 7
    SUPPLIER = 8
    REGION = 9
    PLACEMENT = 10
    PUSHED_OUT = 11
    REWARD = 12
    ACHIEVEMENT = 13
    TO_END = 14
    DRAW = 15
    GAME_OVER = 16
